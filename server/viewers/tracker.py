"""Which clients see which actors, as both come and go."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable
from functools import partial
from typing import TYPE_CHECKING

from wildrock.entity import Actor, Entity
from wildrock.entity.appearance.reports import BossBarChanged, Report, Seated, Teleported, Unseated
from wildrock.protocol.packets import Packet, RemoveActor
from wildrock.server.players.client import Client, encode, send_several_to, send_to
from wildrock.server.riding import links
from wildrock.server.viewers import appearance
from wildrock.server.viewers.boss_bars import BossBars
from wildrock.server.viewers.goal_labels import GoalLabels
from wildrock.server.viewers.move_share import MoveShare
from wildrock.server.viewers.reports import show_report
from wildrock.server.viewers.sights import Sights
from wildrock.server.viewers.stand_ins import StandInNotices
from wildrock.world import ItemStack
from wildrock.world.tables import VersionTables

if TYPE_CHECKING:
    from wildrock.server.game import Game
    from wildrock.server.players.player import Player


class Viewers:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.goal_labels = GoalLabels()
        self.boss_bars = BossBars(game)
        self.move_share = MoveShare()
        self._stand_ins = StandInNotices()
        self._viewers_of: dict[int, dict[Client, None]] = {}
        """By runtime id. Dicts, because a set's order would differ from run to run."""
        self._sights = Sights()
        self._outfits: dict[Player, tuple[ItemStack | None, ...]] = {}
        self._revisions: dict[Player, int] = {}
        """Of each inventory, when its outfit was last looked at."""
        self._introductions: dict[Hashable, tuple[bytes, bool]] = {}
        """This tick's, because clients that stand together come to see the same actors."""
        self._removals: dict[tuple[int, int], bytes] = {}

    def of(self, actor: Actor) -> Collection[Client]:
        """The clients that have been shown an actor. A player is not among their own."""
        return self._viewers_of.get(actor.runtime_id, ())

    def send_to_viewers(
        self, actor: Actor, what: Packet | Callable[[VersionTables], Packet]
    ) -> None:
        send_to(self.of(actor), what)

    def show(self, report: Report) -> None:
        actor = report.actor
        viewers, player = self.of(actor), self._game.player_of(actor)
        if isinstance(report, BossBarChanged) and isinstance(actor, Entity):
            self.boss_bars.track(actor)
        elif isinstance(report, Teleported) and viewers:
            self._sights.note_teleport(actor)
        elif isinstance(report, (Seated, Unseated)):
            links.announce(self._game, actor, report.vehicle)
        if viewers or player is not None:
            show_report(report, viewers, player)
            self.goal_labels.overwritten(actor)

    def show_afresh(self, actor: Actor) -> None:
        """Take an actor from every client, so that it is added again as it now is."""
        for client in self.of(actor):
            self.boss_bars.hide(client, actor.runtime_id)
        send_to(self._viewers_of.pop(actor.runtime_id, ()), RemoveActor(actor.runtime_id))
        self.goal_labels.overwritten(actor)
        self._sights.unsee(actor)

    def forget(self, player: Player) -> None:
        """A player is leaving: they see nothing more, and nobody sees them."""
        self.show_afresh(player)
        self.goal_labels.switch_off(player)
        self._outfits.pop(player, None)
        self._revisions.pop(player, None)
        for runtime_id in self._sights.forget(player):
            self._unsee(player.client, runtime_id)

    def tick(self) -> None:
        entities, players = self._game.entities, self._game.players
        for player in players:
            self._show_outfit(player)
        news = self._sights.update(entities, players, self.move_share.for_each_of(len(players)))
        for player, vanished_ids, appeared_rows, moves in news:
            client = player.client
            for runtime_id in vanished_ids:
                self._unsee(client, runtime_id)
                client.send_encoded(self._removal(runtime_id, client.protocol))
            if len(appeared_rows):
                for actor in entities._actors_in(appeared_rows):
                    self._introduce(actor, player)
            if moves:
                client.send_encoded(moves)
        self._introductions.clear()
        self._removals.clear()
        self.goal_labels.tick()
        self.boss_bars.tick()

    def _introduce(self, actor: Actor, viewer: Player) -> None:
        client = viewer.client
        self._viewers_of.setdefault(actor.runtime_id, {})[client] = None
        ties = links.known_to(self._game, client, actor)
        key = (actor, client.protocol, client.version, ties)
        if (known := self._introductions.get(key)) is None:
            self._sights.lift(actor, appearance.move_offset(actor))
            packets = appearance.introduce(actor, self._game.player_of(actor), client.version, ties)
            framed = b"".join(encode(each, client.protocol) for each in packets)
            known = self._introductions[key] = framed, appearance.has_model(actor, client.version)
        framed, has_model = known
        client.send_encoded(framed)
        if not has_model:
            self._stand_ins.shown(viewer, actor)

    def _removal(self, runtime_id: int, protocol: int) -> bytes:
        if (key := (runtime_id, protocol)) not in self._removals:
            self._removals[key] = encode(RemoveActor(runtime_id), protocol)
        return self._removals[key]

    def _show_outfit(self, player: Player) -> None:
        inventory = player.inventory
        if inventory.revision == self._revisions.get(player):
            return
        self._revisions[player] = inventory.revision
        outfit = (inventory.held, inventory.offhand, *inventory.armour)
        if outfit != self._outfits.get(player):
            self._outfits[player] = outfit
            send_several_to(self.of(player), partial(appearance.outfit, player))

    def _unsee(self, client: Client, runtime_id: int) -> None:
        self.boss_bars.hide(client, runtime_id)
        viewers = self._viewers_of[runtime_id]
        del viewers[client]
        if not viewers:
            del self._viewers_of[runtime_id]
