"""Who is shown which boss's bar."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from wildrock.entity import Entity, Mob
from wildrock.protocol.packets import Attribute, BossAction, BossEvent, UpdateAttributes
from wildrock.server.players.abilities import health_attributes
from wildrock.server.players.client import Client

if TYPE_CHECKING:
    from wildrock.server.game import Game
    from wildrock.server.players.player import Player


class BossBars:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._bosses: dict[Entity, None] = {}
        self._shown: dict[tuple[Client, int], BossEvent] = {}
        """What each client now shows, by the boss's runtime id."""
        self._asked_for: set[tuple[Client, int]] = set()

    def track(self, entity: Entity) -> None:
        self._bosses[entity] = None

    def hide(self, client: Client, runtime_id: int) -> None:
        """This must reach a client before the boss itself is taken away."""
        if self._shown and (shown := self._shown.pop((client, runtime_id), None)):
            client.send(replace(shown, action=BossAction.HIDE))

    def handle(self, player: Player, packet: BossEvent) -> None:
        """Only a query is answered: the rest are a client's own answers to us."""
        key = (player.client, packet.boss_id)
        if packet.action is BossAction.QUERY and key in self._shown:
            self._asked_for.add(key)

    def tick(self) -> None:
        """Runs after clients have been told of the actors that have come into sight."""
        for boss in list(self._bosses):
            bar, viewers = None if boss.removed else boss.boss_bar, self._game.viewers.of(boss)
            for player in self._game.players:
                if bar and player.client in viewers and boss.distance_to(player) <= bar.hud_range:
                    wanted = BossEvent(
                        boss.runtime_id,
                        player.runtime_id,
                        title=boss.name or bar.title,
                        progress=boss.health / boss.max_health,
                        colour=int(bar.colour),
                    )
                    # Only a mob's health is sent as a matter of course.
                    health = None if isinstance(boss, Mob) else partial(health_attributes, boss)
                    self.show(player.client, wanted, health)
                else:
                    self.hide(player.client, boss.runtime_id)
            if bar is None:
                del self._bosses[boss]
        self._asked_for.clear()

    def show(
        self, client: Client, wanted: BossEvent, health: Callable[[], tuple[Attribute, ...]] | None
    ) -> None:
        """Send what differs from the bar that it has. Call it every tick, to answer queries."""
        key = (client, wanted.boss_id)
        shown = None if key in self._asked_for else self._shown.get(key)
        if shown == wanted:
            return
        self._shown[key] = wanted
        if health is not None:
            client.send(UpdateAttributes(wanted.boss_id, health()))
        if shown is None:
            client.send(wanted)
            return
        for action, changed in (
            (BossAction.PROGRESS, shown.progress != wanted.progress),
            (BossAction.TITLE, shown.title != wanted.title),
            (BossAction.STYLE, shown.colour != wanted.colour),
        ):
            if changed:
                client.send(replace(wanted, action=action))
