"""A player's own respawn point: a bed, or a place that `spawnpoint` gave them."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from wildrock.protocol.packets import SetSpawnPosition, SpawnKind
from wildrock.server.players.spawn import spawn_position
from wildrock.server.survival.beds import Bed
from wildrock.server.survival.footing import room_in
from wildrock.world import BlockPos, Vec3

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

_SEARCH_REACH = 2
"""How far from a bed's head the way out of it may be."""


class RespawnPoint(NamedTuple):
    feet: BlockPos
    bed: BlockPos | None


class Home:
    def __init__(self, player: Player) -> None:
        self.point: RespawnPoint | None = None
        self._player = player
        self._world = player.game.world

    def set(self, feet: BlockPos, *, bed: BlockPos | None = None) -> bool:
        """Returns whether that is news. Another side of the same bed is not."""
        before, self.point = self.point, RespawnPoint(feet, bed)
        self.announce()
        return before is None or (before.bed or before.feet) != (bed or feet)

    def announce(self) -> None:
        if self.point is not None:
            feet, bed = self.point
            self._player.send(
                SetSpawnPosition(kind=SpawnKind.PLAYER, position=feet, block_position=bed or feet)
            )

    @property
    def roughly(self) -> Vec3:
        """Where they will probably respawn. It needs no chunk."""
        return self.point.feet.bottom_centre if self.point else spawn_position(self._player.game)

    @property
    def is_loaded(self) -> bool:
        """Whether `find` can see all that it must."""
        if self.point is None:
            return True
        centre, span = self.point.bed or self.point.feet, (-_SEARCH_REACH, _SEARCH_REACH)
        return all(self._world.is_loaded(centre.offset(x, 0, z).chunk) for x in span for z in span)

    def find(self) -> Vec3:
        """Where to respawn. If that cannot be here, they are told so, and a lost bed forgotten."""
        player, point = self._player, self.point
        if point is None:
            return spawn_position(player.game)
        if point.bed is None:
            if feet := room_in(self._world, point.feet):
                return feet
            player.send_message("Your respawn point was obstructed.")
        else:
            bed = Bed.at(self._world, point.bed)
            if feet := bed and bed.way_out(self._world):
                return feet
            self.point = None
            player.send_message("Your home bed was missing or obstructed.")
        return spawn_position(player.game)
