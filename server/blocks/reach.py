"""Which blocks a player can get at."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.entity.actor import WORLD_LIMIT
from wildrock.world import BlockPos
from wildrock.world.geometry import MAX_Y, MIN_Y
from wildrock.world.world import World

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

SURVIVAL_REACH, CREATIVE_REACH = 8.0, 14.0
"""From the eyes to a block's centre, with room for lag and for touch screens."""


def reaches(player: Player, pos: BlockPos, leeway: float = 0.0) -> bool:
    reach = CREATIVE_REACH if player.is_creative else SURVIVAL_REACH
    return player.eye_position.distance_to(pos.centre) <= reach + leeway


def is_editable(world: World, pos: BlockPos) -> bool:
    in_the_world = MIN_Y <= pos.y <= MAX_Y and max(abs(pos.x), abs(pos.z)) < WORLD_LIMIT
    return in_the_world and world.is_writable(pos.chunk)


def may_change(player: Player, pos: BlockPos) -> bool:
    return player.can_build and reaches(player, pos) and is_editable(player.game.world, pos)
