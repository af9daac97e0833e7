"""Where a new or respawning player is put."""

from __future__ import annotations

from itertools import product
from typing import TYPE_CHECKING

from wildrock.world import BlockPos, Trait, Vec3
from wildrock.world.geometry import MIN_Y

if TYPE_CHECKING:
    from wildrock.server.game import Game
    from wildrock.server.players.player import Player
    from wildrock.world.world import World

SEARCH_RADIUS = 16

_IN_THE_VOID_Y = 64
_IN_THE_WAY = Trait.SOLID | Trait.HARMFUL
_NEAREST_FIRST = sorted(
    product(range(-SEARCH_RADIUS, SEARCH_RADIUS + 1), repeat=2), key=lambda o: o[0] ** 2 + o[1] ** 2
)


def spawn_position(game: Game) -> Vec3:
    """The world's spawn, or the nearest safe place if that was built over, dug out or flooded."""
    spawn = game.level.spawn
    for x, z in _NEAREST_FIRST:
        if feet := _footing(game.world, spawn.offset(x, 0, z)):
            return feet.bottom_centre
    return spawn.bottom_centre


def surface_near(world: World, near: BlockPos) -> BlockPos:
    """The nearest dry ground under open sky, or else the top of whatever is there."""
    for x, z in _NEAREST_FIRST:
        x, z = near.x + x, near.z + z
        if feet := _footing(world, BlockPos(x, world.highest_block_y(x, z) + 1, z)):
            ground = world.get_block(feet.offset(0, -1, 0))
            if Trait.SOLID in ground.traits and not ground.name.endswith("leaves"):
                return feet
    top = world.highest_block_y(near.x, near.z)
    return BlockPos(near.x, top + 1 if top >= MIN_Y else _IN_THE_VOID_Y, near.z)


def lift_from_stand_in(player: Player) -> None:
    """Someone saved in a chunk that cannot be read may come back inside what replaces it."""
    world, head = player.game.world, player.eye_position.block
    if not world.is_writable(head.chunk) and Trait.FULL_CUBE in world.get_block(head).traits:
        player.place(head._replace(y=world.highest_block_y(head.x, head.z) + 1).bottom_centre)


def _footing(world: World, feet: BlockPos) -> BlockPos | None:
    def traits(up: int) -> Trait:
        return world.get_block(feet.offset(0, up, 0)).traits

    if not world.is_writable(feet.chunk):
        return None
    top = world.highest_block_y(feet.x, feet.z)
    feet = feet._replace(y=min(max(feet.y, MIN_Y), top + 1))
    while (traits(0) | traits(1)) & _IN_THE_WAY or traits(1) & Trait.WATER:
        feet = feet.offset(0, 1, 0)
    while feet.y > MIN_Y and not traits(-1) & (_IN_THE_WAY | Trait.WATER):
        feet = feet.offset(0, -1, 0)
    return feet if feet.y > MIN_Y and not traits(-1) & Trait.HARMFUL else None
