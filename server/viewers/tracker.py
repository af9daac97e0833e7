"""Which clients see which actors, as both come and go."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING

import numpy as np

from wildrock.entity import Actor, Entity
from wildrock.entity.kernels.body import Array
from wildrock.entity.reports import BossBarChanged, Report, Seated, Teleported, Unseated
from wildrock.protocol.packets import Packet, RemoveActor
from wildrock.server.players.chunk_view import disc_limit
from wildrock.server.players.client import Client, send_to
from wildrock.server.riding import links
from wildrock.server.viewers import appearance, kernels
from wildrock.server.viewers.boss_bars import BossBars
from wildrock.server.viewers.goal_labels import GoalLabels
from wildrock.server.viewers.reports import show_report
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
        self._stand_ins = StandInNotices()
        self._viewers_of: dict[int, dict[Client, None]] = {}
        """By runtime id. Dicts, because a set's order would differ from run to run."""
        self._sightings: dict[Player, Array] = {}
        self._outfits: dict[Player, tuple[ItemStack | None, ...]] = {}
        self._poses = np.zeros(0, kernels.POSE)
        self._changes = _room_for(0)
        self._round = 0
        """How often moves have been sent. The console acts between the game's ticks."""

    def of(self, actor: Actor) -> Collection[Client]:
        """The clients that have been shown an actor. A player is not among their own."""
        return self._viewers_of.get(actor.runtime_id, ())

    def send_to_viewers(
        self, actor: Actor, what: Packet | Callable[[VersionTables], Packet]
    ) -> None:
        send_to(self.of(actor), what)

    def show(self, report: Report) -> None:
        actor = report.actor
        if isinstance(report, BossBarChanged) and isinstance(actor, Entity):
            self.boss_bars.track(actor)
        if isinstance(report, Teleported) and self.of(actor):
            self._poses[actor._row]["teleported_at"] = self._round + 1
        if isinstance(report, Seated | Unseated):
            links.announce(self._game, actor, report.vehicle)
        player = self._game.player_of(actor)
        if player is not None or self.of(actor):
            show_report(report, self.of(actor), player)
            self.goal_labels.overwritten(actor)

    def show_afresh(self, actor: Actor) -> None:
        """Take an actor from every client, so that it is added again as it now is."""
        for client in self.of(actor):
            self.boss_bars.hide(client, actor.runtime_id)
        send_to(self._viewers_of.pop(actor.runtime_id, ()), RemoveActor(actor.runtime_id))
        self.goal_labels.overwritten(actor)
        for sightings in self._sightings.values():
            if (
                actor._row < len(sightings)
                and sightings[actor._row]["runtime_id"] == actor.runtime_id
            ):
                sightings[actor._row] = 0

    def forget(self, player: Player) -> None:
        """A player is leaving: they see nothing more, and nobody sees them."""
        self.show_afresh(player)
        self.goal_labels.switch_off(player)
        self._outfits.pop(player, None)
        if (sightings := self._sightings.pop(player, None)) is not None:
            for runtime_id in sightings["runtime_id"][sightings["runtime_id"] != 0].tolist():
                self._unsee(player.client, runtime_id)

    def tick(self) -> None:
        self._round += 1
        bodies, now = self._game.entities._bodies, self._round
        if len(self._poses) < len(bodies.records):
            self._poses = _grown(self._poses, len(bodies.records))
            self._changes = _room_for(len(bodies.records))
        kernels.encode_moves(bodies.used, self._poses, now)
        for player in self._game.players:
            self._show_outfit(player)
            self._update_sight(player, bodies.used, now)
        self.goal_labels.tick()
        self.boss_bars.tick()

    def _update_sight(self, player: Player, bodies: Array, now: int) -> None:
        client, view, changes = player.client, player.view, self._changes
        sightings = self._sightings.get(player, _NO_SIGHTINGS)
        if len(sightings) < len(self._poses):
            sightings = self._sightings[player] = _grown(sightings, len(self._poses))
        if (mount := player.rider.predicted) is not None:
            sightings["told_at"][mount._row] = now
        kept_within = disc_limit(view.radius)
        eye = kernels.Eye(
            player._row, *view.centre, view.complete_within, kept_within, client.congested
        )
        vanished, appeared, move_bytes = kernels.update_sight(
            bodies, self._poses, sightings, eye, now, changes
        )
        for runtime_id in changes.vanished_ids[:vanished].tolist():
            self._unsee(client, runtime_id)
            client.send(RemoveActor(runtime_id))
        for actor in self._game.entities._actors_in(changes.appeared_rows[:appeared]):
            self._viewers_of.setdefault(actor.runtime_id, {})[client] = None
            self._poses["lift"][actor._row] = appearance.move_offset(actor)
            shown, ties = self._game.player_of(actor), links.known_to(self._game, client, actor)
            for packet in appearance.introduce(actor, shown, client.version, ties):
                client.send(packet)
            self._stand_ins.shown(player, actor)
        if move_bytes:
            client.send_encoded(changes.moves[:move_bytes].tobytes())

    def _show_outfit(self, player: Player) -> None:
        inventory = player.inventory
        outfit = (inventory.held, inventory.offhand, *inventory.armour)
        if outfit != self._outfits.get(player):
            self._outfits[player] = outfit
            for client in self.of(player):
                for packet in appearance.outfit(player, client.version):
                    client.send(packet)

    def _unsee(self, client: Client, runtime_id: int) -> None:
        self.boss_bars.hide(client, runtime_id)
        viewers = self._viewers_of[runtime_id]
        del viewers[client]
        if not viewers:
            del self._viewers_of[runtime_id]


_NO_SIGHTINGS = np.zeros(0, kernels.SIGHTING)


def _grown(records: Array, length: int) -> Array:
    return np.concatenate((records, np.zeros(length - len(records), records.dtype)))


def _room_for(bodies: int) -> kernels.Changes:
    return kernels.Changes(
        np.zeros(bodies, np.int64),
        np.zeros(kernels.APPEARANCES_PER_TICK, np.int32),
        np.zeros(bodies * kernels.MAX_MOVE_BYTES, np.uint8),
    )
