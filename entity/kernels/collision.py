"""Boxes and rays against the blocks' real collision shapes."""

import math

from wildrock.entity.kernels.body import Body
from wildrock.world.grid import (
    FIRE,
    FULL_CUBE,
    HARMFUL,
    LAVA,
    SOLID,
    BlockGrid,
    block_at,
    block_in_row,
    chunk_row,
    sees_sky,
)
from wildrock.world.jit import brief_kernel, inlined, kernel

Bounds = tuple[float, float, float, float, float, float]
"""Minimum x, y, z, then maximum x, y, z."""
Triple = tuple[float, float, float]

X, Y, Z = 0, 1, 2
SLACK = 1e-5
"""Boxes that overlap by less than this only touch. It absorbs rounding."""
FENCE_OVERHANG = 0.5
"""How far a collision shape may rise above its own block."""
GRAZE = 0.15
MISS = math.inf


@kernel
def bounds_at(x: float, y: float, z: float, half_width: float, height: float) -> Bounds:
    return (x - half_width, y, z - half_width, x + half_width, y + height, z + half_width)


@kernel
def bounds_of(body: Body) -> Bounds:
    return bounds_at(body.x, body.y, body.z, body.half_width, body.height)


@kernel
def shifted(box: Bounds, x: float, y: float, z: float) -> Bounds:
    return (box[0] + x, box[1] + y, box[2] + z, box[3] + x, box[4] + y, box[5] + z)


@kernel
def grown(box: Bounds, x: float, y: float, z: float) -> Bounds:
    return (box[0] - x, box[1] - y, box[2] - z, box[3] + x, box[4] + y, box[5] + z)


@kernel
def overlaps(a: Bounds, b: Bounds) -> bool:
    return (
        a[0] < b[3] - SLACK
        and b[0] < a[3] - SLACK
        and a[1] < b[4] - SLACK
        and b[1] < a[4] - SLACK
        and a[2] < b[5] - SLACK
        and b[2] < a[5] - SLACK
    )


@kernel
def _cells(low: float, high: float) -> range:
    return range(math.floor(low + SLACK), math.floor(high - SLACK) + 1)


@kernel
def shape_of(grid: BlockGrid, index: int, x: int, y: int, z: int) -> Bounds:
    boxes = grid.boxes
    return (
        boxes[index, 0] + x, boxes[index, 1] + y, boxes[index, 2] + z,
        boxes[index, 3] + x, boxes[index, 4] + y, boxes[index, 5] + z,
    )  # fmt: skip


@kernel
def _shapes(grid: BlockGrid, state: int) -> range:
    return range(grid.box_start[state], grid.box_start[state] + grid.box_count[state])


@kernel
def clip(grid: BlockGrid, box: Bounds, axis: int, distance: float) -> float:
    """How much of `distance` the box can travel along an axis. It passes out of what it is in."""
    if distance == 0.0:
        return 0.0
    face = box[axis + 3] if distance > 0 else box[axis]
    low, high = min(face, face + distance) - 2 * SLACK, max(face, face + distance) + 2 * SLACK
    ahead = (
        low if axis == X else box[0], low if axis == Y else box[1], low if axis == Z else box[2],
        high if axis == X else box[3], high if axis == Y else box[4], high if axis == Z else box[5],
    )  # fmt: skip
    forwards = distance > 0
    for x in _cells(ahead[0], ahead[3]):
        for z in _cells(ahead[2], ahead[5]):
            row = chunk_row(grid, x >> 4, z >> 4)
            for y in _cells(ahead[1] - FENCE_OVERHANG, ahead[4]):
                for index in _shapes(grid, block_in_row(grid, row, x, y, z)):
                    solid = shape_of(grid, index, x, y, z)
                    if not overlaps(solid, ahead):
                        continue
                    if forwards and solid[axis] >= face - SLACK:
                        distance = min(distance, max(solid[axis] - face, 0.0))
                    elif not forwards and solid[axis + 3] <= face + SLACK:
                        distance = max(distance, min(solid[axis + 3] - face, 0.0))
    return distance


@kernel
def highest_top(grid: BlockGrid, box: Bounds) -> float:
    """The top of the highest shape that overlaps the box, or minus infinity if it is free."""
    top = -math.inf
    for x in _cells(box[0], box[3]):
        for z in _cells(box[2], box[5]):
            row = chunk_row(grid, x >> 4, z >> 4)
            for y in _cells(box[1] - FENCE_OVERHANG, box[4]):
                for index in _shapes(grid, block_in_row(grid, row, x, y, z)):
                    solid = shape_of(grid, index, x, y, z)
                    if overlaps(solid, box):
                        top = max(top, solid[4])
    return top


@kernel
def is_free(grid: BlockGrid, box: Bounds) -> bool:
    return highest_top(grid, box) == -math.inf


@inlined
def is_open_over_cubes(grid: BlockGrid, box: Bounds) -> bool:
    """Whether a box on a whole y is in no block with a shape, and over none but whole cubes."""
    feet = math.floor(box[1])
    for x in range(math.floor(box[0]), math.floor(box[3]) + 1):
        for z in range(math.floor(box[2]), math.floor(box[5]) + 1):
            row = chunk_row(grid, x >> 4, z >> 4)
            below = grid.traits[block_in_row(grid, row, x, feet - 1, z)]
            met = 0 if below & FULL_CUBE else below
            for y in range(feet, math.floor(box[4]) + 1):
                met |= grid.traits[block_in_row(grid, row, x, y, z)]
            if met & SOLID:
                return False
    return True


@kernel
def rise_to_clear(grid: BlockGrid, box: Bounds, limit: float) -> float:
    """How far the box must be lifted to be free, or MISS if that is more than `limit`."""
    rise = 0.0
    while rise <= limit:
        top = highest_top(grid, shifted(box, 0.0, rise, 0.0))
        if top == -math.inf:
            return rise
        rise = top - box[1]
    return MISS


@inlined
def traits_in(grid: BlockGrid, box: Bounds) -> int:
    """The traits of every block that the box reaches into, together."""
    traits = 0
    for x in _cells(box[0], box[3]):
        for z in _cells(box[2], box[5]):
            row = chunk_row(grid, x >> 4, z >> 4)
            for y in _cells(box[1], box[4]):
                traits |= grid.traits[block_in_row(grid, row, x, y, z)]
    return traits


@inlined
def traits_felt(grid: BlockGrid, box: Bounds) -> int:
    """The traits that affect a body in this box. Only a solid hazard hurts at a mere graze."""
    traits = traits_in(grid, box)
    if traits & (LAVA | FIRE) or traits & (HARMFUL | SOLID) == HARMFUL:
        graze = min(GRAZE, (box[3] - box[0]) / 4)
        return traits_in(grid, grown(box, -graze, 0.0, -graze))
    return traits


@inlined
def state_at(grid: BlockGrid, x: float, y: float, z: float) -> int:
    return block_at(grid, math.floor(x), math.floor(y), math.floor(z))


@kernel
def is_under_sky(grid: BlockGrid, x: float, y: float, z: float) -> bool:
    return sees_sky(grid, math.floor(x), math.floor(y), math.floor(z))


@inlined
def is_simulated(grid: BlockGrid, x: float, z: float) -> bool:
    row = chunk_row(grid, math.floor(x) >> 4, math.floor(z) >> 4)
    return row >= 0 and grid.simulated[row]


@kernel
def ray_enters(box: Bounds, start: Triple, travel: Triple) -> float:
    """The fraction of `travel` after which a ray is inside the box, or MISS."""
    enter, leave = 0.0, 1.0
    for axis in range(3):
        if travel[axis] == 0.0:
            # One face counts as inside, or a ray could slip along the seam between two blocks.
            if not box[axis] <= start[axis] < box[axis + 3]:
                return MISS
            continue
        first = (box[axis] - start[axis]) / travel[axis]
        second = (box[axis + 3] - start[axis]) / travel[axis]
        enter, leave = max(enter, min(first, second)), min(leave, max(first, second))
    return enter if enter <= leave and leave > 0.0 else MISS


@kernel
def _first_crossing(start: float, travel: float) -> float:
    if travel == 0.0:
        return MISS
    return (math.floor(start) + (1 if travel > 0 else 0) - start) / travel


@brief_kernel
def cast_ray(grid: BlockGrid, start: Triple, travel: Triple) -> float:
    """The fraction of `travel` after which a ray meets a block, or MISS. It skips no block."""
    x, y, z = math.floor(start[X]), math.floor(start[Y]), math.floor(start[Z])
    cross_x = _first_crossing(start[X], travel[X])
    cross_y = _first_crossing(start[Y], travel[Y])
    cross_z = _first_crossing(start[Z], travel[Z])
    while True:
        nearest = MISS
        for index in _shapes(grid, block_at(grid, x, y, z)):
            nearest = min(nearest, ray_enters(shape_of(grid, index, x, y, z), start, travel))
        if nearest != MISS or min(cross_x, cross_y, cross_z) > 1.0:
            return nearest
        if cross_x <= cross_y and cross_x <= cross_z:
            x += 1 if travel[X] > 0 else -1
            cross_x += 1.0 / abs(travel[X])
        elif cross_y <= cross_z:
            y += 1 if travel[Y] > 0 else -1
            cross_y += 1.0 / abs(travel[Y])
        else:
            z += 1 if travel[Z] > 0 else -1
            cross_z += 1.0 / abs(travel[Z])
