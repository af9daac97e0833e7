"""Where a player can be put down."""

from wildrock.world import BlockPos, Trait, Vec3
from wildrock.world.world import World

_PLAYER_HEIGHT = 1.8
_LOW = 0.6
"""A carpet, a slab or a bed is something to stand on, and no obstacle."""


def top_of(world: World, pos: BlockPos) -> float:
    """How high the block's shape reaches above its base."""
    return max((box.max_y for box in world.get_block(pos).boxes), default=0.0)


def room_in(world: World, pos: BlockPos) -> Vec3 | None:
    """Where the feet would be of a player in this block, if they fit and come to no harm."""
    floor = top_of(world, pos)
    above = [pos.offset(0, up, 0) for up in range(1, int(floor + _PLAYER_HEIGHT) + 1)]
    if floor > _LOW or any(world.get_block(each).boxes for each in above):
        return None
    touched = (pos.offset(0, -1, 0), pos, *above)
    if any(world.get_block(each).traits & Trait.HARMFUL for each in touched):
        return None
    return pos.bottom_centre + (0.0, floor, 0.0)


def footing_in(world: World, pos: BlockPos) -> Vec3 | None:
    """As `room_in`, if there is also something to stand on."""
    supported = top_of(world, pos) > 0 or _LOW < top_of(world, pos.offset(0, -1, 0)) <= 1
    return room_in(world, pos) if supported else None
