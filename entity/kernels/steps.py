"""Which single moves a mob can make, and what each costs.

A step on foot is possible if the box swept from one place to the next can be lifted clear within a
jump and then finds a floor within a safe drop. That one test covers width, headroom, slabs,
fences, doors and corners.
"""

import math
from typing import NamedTuple

from wildrock.entity.kernels.body import CLIMBS, DAYTIME, RAINING, SWIMS, Array, Body, level_length
from wildrock.entity.kernels.collision import (
    MISS,
    Bounds,
    Triple,
    Y,
    bounds_at,
    clip,
    grown,
    is_free,
    is_simulated,
    rise_to_clear,
    shifted,
    state_at,
    traits_felt,
    traits_in,
)
from wildrock.entity.kernels.doors import AS_THEY_ARE, AS_WALLS, UNLATCHED
from wildrock.entity.kernels.gaits import WALL_REACH
from wildrock.world.grid import HARMFUL, WATER, BlockGrid, int64
from wildrock.world.jit import brief_kernel, inlined, kernel

JUMP_HEIGHT = 1.2
MAX_DROP = 3.0
MAX_CLIMB = 24.0
LEVEL_ENOUGH = 0.3
DROP_COST = 0.5
JUMP_COST = 0.5
WATER_COST, AVOIDED_WATER_COST = 1.0, 8.0
HAZARD_COST, NEAR_HAZARD_COST = 16.0, 4.0
HAZARD_MARGIN = 0.5
SWIMMING_HEIGHT = 0.5
"""Where a walker's feet are in the top block of water."""


class Walker(NamedTuple):
    """All that a search needs to know of a mob."""

    half_width: float
    height: float
    gait: int
    water_cost: float
    doors: int
    avoids_sun: bool


@brief_kernel
def walker_of(bodies: Array, row: int) -> Walker:
    body = bodies[row]
    doors = UNLATCHED if body.can_open_doors or body.can_break_doors else AS_THEY_ARE
    return Walker(
        body.half_width,
        body.height,
        int64(body.gait),
        AVOIDED_WATER_COST if body.avoid_water else WATER_COST,
        doors if body.can_pass_doors else AS_WALLS,
        body.avoid_sun and body.signals & (DAYTIME | RAINING) == DAYTIME,
    )


@kernel
def footprint(half_width: float) -> int:
    """The side, in blocks, of the square that a walker stands in."""
    return max(1, math.ceil(2 * half_width))


@kernel
def centred(coordinate: float, side: int) -> float:
    return math.floor(coordinate - side / 2 + 0.5) + side / 2


@kernel
def box_at(walker: Walker, feet: Triple) -> Bounds:
    return bounds_at(feet[0], feet[1], feet[2], walker.half_width, walker.height)


@kernel
def with_floor(box: Bounds) -> Bounds:
    return (box[0], box[1] - 0.1, box[2], box[3], box[4], box[5])


@kernel
def is_over_a_drop(grid: BlockGrid, box: Bounds) -> bool:
    """Whether a fall from here would hurt."""
    return clip(grid, box, int64(Y), -MAX_DROP - 0.01) < -MAX_DROP


@kernel
def _swept(walker: Walker, start: Triple, end: Triple) -> Bounds:
    a, b = box_at(walker, start), box_at(walker, end)
    return (
        min(a[0], b[0]), min(a[1], b[1]), min(a[2], b[2]),
        max(a[3], b[3]), max(a[4], b[4]), max(a[5], b[5]),
    )  # fmt: skip


@kernel
def fits_afloat(grid: BlockGrid, walker: Walker, start: Triple, end: Triple) -> bool:
    """Whether a flyer can make a short move through the air, or a swimmer through water."""
    x, y, z = end
    if not (is_simulated(grid, x, z) and is_free(grid, _swept(walker, start, end))):
        return False
    if traits_in(grid, box_at(walker, end)) & HARMFUL:
        return False
    wet = grid.traits[state_at(grid, x, y + walker.height, z)] & WATER != 0
    return wet == (walker.gait == SWIMS)


@inlined
def step_on_foot(
    grid: BlockGrid, walker: Walker, node: Body, x: float, z: float, diagonal: bool
) -> tuple[float, float, bool]:
    """Where one step lands, what it costs (MISS if it cannot be made) and whether that hurts."""
    impossible = (0.0, MISS, False)
    if not is_simulated(grid, x, z):
        return impossible
    here = (node.x, node.y, node.z)
    swept = _swept(walker, here, (x, node.y, z))
    highest, deepest = (MAX_CLIMB, MAX_CLIMB) if walker.gait == CLIMBS else (JUMP_HEIGHT, MAX_DROP)
    # Jumping or dropping across a corner would slide the mob into the block beside it.
    if diagonal:
        highest = deepest = LEVEL_ENOUGH
    rise = rise_to_clear(grid, swept, highest)
    if rise == MISS:
        return impossible
    if rise > JUMP_HEIGHT and clip(grid, box_at(walker, here), int64(Y), rise) < rise:
        return impossible
    top = node.y + rise
    drop = clip(grid, box_at(walker, (x, top, z)), int64(Y), -max(deepest, MAX_DROP) - 0.01)
    y = top + drop
    toll = level_length(x - node.x, z - node.z) + JUMP_COST * rise
    # Everything that the body may pass through, and a margin.
    passage = (swept[0], min(y, node.y), swept[2], swept[3], top + walker.height, swept[5])
    around = traits_in(grid, grown(with_floor(passage), HAZARD_MARGIN, 0.0, HAZARD_MARGIN))
    surface = _water_surface(grid, x, y, top, z) if around & WATER else MISS
    if surface != MISS:
        y = max(y, surface)
        toll += walker.water_cost
    if top - y > deepest:
        return impossible
    if top - y > MAX_DROP:
        # A climber needs the wall to go on until it is safe to let go.
        letting_go = bounds_at(x, y + MAX_DROP - 1.0, z, walker.half_width + WALL_REACH, 1.0)
        if is_free(grid, letting_go):
            return impossible

    in_hazard = False
    if around & HARMFUL:
        column = bounds_at(x, y, z, walker.half_width, top - y + walker.height)
        in_hazard = traits_in(grid, with_floor(column)) & HARMFUL != 0
        brushes = traits_felt(grid, shifted(swept, 0.0, rise, 0.0)) & HARMFUL != 0
        if (in_hazard or brushes) and not node.in_hazard:
            return impossible
        toll += HAZARD_COST if in_hazard else NEAR_HAZARD_COST
    return y, toll + DROP_COST * (top - y), in_hazard


@kernel
def _water_surface(grid: BlockGrid, x: float, bottom: float, top: float, z: float) -> float:
    for y in range(math.floor(top), math.floor(bottom) - 1, -1):
        if grid.traits[state_at(grid, x, float(y), z)] & WATER:
            return y + SWIMMING_HEIGHT
    return MISS
