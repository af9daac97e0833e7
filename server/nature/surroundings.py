"""Small questions about what is around a block."""

from wildrock.world import BlockPos, BlockState, Face
from wildrock.world.world import World

SIDES = (Face.NORTH, Face.SOUTH, Face.WEST, Face.EAST)
NOT_BELOW = (Face.UP, *SIDES)

_AXES = {Face.DOWN: 1, Face.UP: 1, Face.NORTH: 2, Face.SOUTH: 2, Face.WEST: 0, Face.EAST: 0}
_WHOLE = 0.999


def light_at(world: World, pos: BlockPos, sky_darkness: int = 0) -> int:
    return max(world.sky_light(pos) - sky_darkness, world.block_light(pos))


def seals(block: BlockState, face: Face) -> bool:
    """Whether its shape fills the whole of this side of its place."""
    axis, is_far_side = _AXES[face], face & 1
    u, v = (other for other in range(3) if other != axis)
    touching = (b for b in block.boxes if (b[axis + 3] >= 1 if is_far_side else b[axis] <= 0))
    return sum((b[u + 3] - b[u]) * (b[v + 3] - b[v]) for b in touching) >= _WHOLE


def neighbours(pos: tuple[int, int, int]) -> tuple[tuple[int, int, int], ...]:
    """As plain tuples, which are several times faster to make."""
    x, y, z = pos
    return (x, y - 1, z), (x, y + 1, z), (x, y, z - 1), (x, y, z + 1), (x - 1, y, z), (x + 1, y, z)
