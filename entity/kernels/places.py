"""Looking for somewhere to go: a spot to be in, or blocks of some kind."""

import math
from typing import NamedTuple

from wildrock.entity.kernels.body import FLIES, OUTSIDE_HOME, Array, fraction
from wildrock.entity.kernels.collision import (
    MISS,
    Triple,
    Y,
    clip,
    grown,
    is_free,
    is_simulated,
    is_under_sky,
    shifted,
    traits_in,
)
from wildrock.entity.kernels.steps import (
    Walker,
    box_at,
    centred,
    fits_afloat,
    footprint,
    walker_of,
    with_floor,
)
from wildrock.world.grid import HARMFUL, WATER, BlockGrid, block_in_row, chunk_row, int64
from wildrock.world.jit import brief_kernel

ATTEMPTS = 10
PICKY_ATTEMPTS = 30
"""For shade, air and water, which may be a small part of what is in range."""
ELBOW_ROOM = 0.15
"""A mob may stop this far from its spot."""
BEARING_SPREAD = math.radians(120)


class Wish(NamedTuple):
    """What a random spot must be like."""

    around: Triple
    xz_dist: float
    y_dist: int
    bearing: float
    """Radians from the x axis towards the z axis, or MISS for any."""
    farthest: float
    """How far along a bearing it may be."""
    shaded: bool


@brief_kernel
def random_spot(grid: BlockGrid, bodies: Array, row: int, wish: Wish) -> Triple:
    """A place for this mob that suits the wish. Its y is MISS if none was found."""
    body, walker = bodies[row], walker_of(bodies, row)
    afloat = walker.gait >= FLIES
    homebound = body.home_radius > 0 and not body.signals & OUTSIDE_HOME
    for _ in range(PICKY_ATTEMPTS if afloat or wish.shaded or homebound else ATTEMPTS):
        x, y, z = wish.around
        first, second = fraction(body), fraction(body)
        if wish.bearing == MISS:
            x, z = x + (2 * first - 1) * wish.xz_dist, z + (2 * second - 1) * wish.xz_dist
        else:
            angle = wish.bearing + (first - 0.5) * BEARING_SPREAD
            distance = math.sqrt(second) * wish.farthest
            x, z = x + distance * math.cos(angle), z + distance * math.sin(angle)
        if afloat:
            y += (2 * fraction(body) - 1) * wish.y_dist
        x, y, z = settle(grid, walker, (x, y, z), 0 if afloat else wish.y_dist)
        if y == MISS or (wish.shaded and is_under_sky(grid, x, y + body.eye_height, z)):
            continue
        from_home = (x - body.home_x) ** 2 + (y - body.home_y) ** 2 + (z - body.home_z) ** 2
        if not homebound or from_home <= body.home_radius**2:
            return x, y, z
    return 0.0, MISS, 0.0


@brief_kernel
def settle(grid: BlockGrid, walker: Walker, near: Triple, reach: int) -> Triple:
    """The safe place nearest in height to `near`, dry for a walker. Its y is MISS if none is."""
    side = footprint(walker.half_width)
    x, z = centred(near[0], side), centred(near[2], side)
    if not is_simulated(grid, x, z):
        return x, MISS, z
    for attempt in range(2 * reach + 1):
        y = float(math.floor(near[Y]) + ((attempt + 1) // 2 if attempt % 2 else -(attempt // 2)))
        if walker.gait >= FLIES:
            spot = (x, y + -walker.height % 1 / 2, z)
            if fits_afloat(grid, walker, spot, spot):
                return spot
            continue
        box = box_at(walker, (x, y + 1.0, z))
        drop = clip(grid, box, int64(Y), -1.01)
        if drop != -1.01:
            box = shifted(box, 0.0, drop, 0.0)
            dry = is_free(grid, box) and not traits_in(grid, with_floor(box)) & WATER
            elbow_room = grown(with_floor(box), ELBOW_ROOM, 0.0, ELBOW_ROOM)
            if dry and not traits_in(grid, elbow_room) & HARMFUL:
                return x, box[1], z
    return x, MISS, z


@brief_kernel
def find_blocks(
    grid: BlockGrid,
    wanted: Array,
    centre: tuple[int, int, int],
    xz_dist: int,
    y_dist: int,
    found: Array,
) -> int:
    """List x, y, z and the squared distance of each block whose state is `wanted`, in no order."""
    count = 0
    for x in range(centre[0] - xz_dist, centre[0] + xz_dist + 1):
        for z in range(centre[2] - xz_dist, centre[2] + xz_dist + 1):
            row = chunk_row(grid, x >> 4, z >> 4)
            for y in range(centre[1] - y_dist, centre[1] + y_dist + 1):
                if wanted[block_in_row(grid, row, x, y, z)]:
                    found[count, 0], found[count, 1], found[count, 2] = x, y, z
                    found[count, 3] = (
                        (x - centre[0]) ** 2 + (y - centre[1]) ** 2 + (z - centre[2]) ** 2
                    )
                    count += 1
    return count
