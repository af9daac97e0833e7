"""Bending a course round what lies ahead: walls, ledges, harm, and the wrong element."""

import math

from wildrock.entity.kernels.body import FLIES, IN_WATER, Body
from wildrock.entity.kernels.collision import (
    MISS,
    Y,
    bounds_of,
    clip,
    grown,
    is_simulated,
    rise_to_clear,
    shifted,
    state_at,
    traits_in,
)
from wildrock.entity.kernels.company import Company
from wildrock.entity.kernels.steps import (
    JUMP_HEIGHT,
    Walker,
    fits_afloat,
    is_over_a_drop,
    with_floor,
)
from wildrock.world.grid import HARMFUL, SOLID, WATER, BlockGrid, int64
from wildrock.world.jit import kernel

STRIDE, WINGBEAT = 0.6, 1.0
"""How far apart the places are that a walker tests, and a flyer or swimmer."""
VEER = math.radians(36)
VEERS = 5
STEEPEST = 1.0
HIGHEST_JUMP = 1.5


@kernel
def find_way(
    grid: BlockGrid, walker: Walker, body: Body, company: Company, reach: float, max_drop: float
) -> bool:
    """Turn the course by as little as leaves `reach` blocks clear. False if nothing does.

    It tries first the side that it took last, or it would dither in front of a wall.
    """
    for attempt in range(2 * VEERS):
        left = company.veers_left == (attempt % 2 == 1)
        x, z = company.course_x, company.course_z
        if attempt:
            angle = VEER * ((attempt + 1) // 2) * (1.0 if left else -1.0)
            sine, cosine = math.sin(angle), math.cos(angle)
            x, z = x * cosine - z * sine, x * sine + z * cosine
        if body.gait >= FLIES:
            climb = _open_climb(grid, walker, body, x, company.climb, z, reach)
        else:
            climb = 0.0 if _can_walk(grid, body, x, z, reach, max_drop) else MISS
        if climb != MISS:
            company.course_x, company.climb, company.course_z = x, climb, z
            if attempt:
                company.veers_left = left
            return True
    return False


@kernel
def height_above_ground(grid: BlockGrid, x: float, y: float, z: float, deepest: int) -> float:
    """Treetops and water count as ground."""
    for down in range(deepest):
        if grid.traits[state_at(grid, x, y - down, z)] & (SOLID | WATER | HARMFUL):
            return max(y - math.floor(y - down) - 1.0, 0.0)
    return float(deepest)


@kernel
def _open_climb(
    grid: BlockGrid, walker: Walker, body: Body, x: float, wanted: float, z: float, reach: float
) -> float:
    """The slope at which it can go this way: the one it wants, or level, over or under."""
    for climb in (wanted, 0.0, STEEPEST, -STEEPEST):
        here, is_open = (body.x, body.y, body.z), True
        for _ in range(math.ceil(reach / WINGBEAT)):
            there = (here[0] + x * WINGBEAT, here[1] + climb * WINGBEAT, here[2] + z * WINGBEAT)
            if not fits_afloat(grid, walker, here, there):
                is_open = False
                break
            here = there
        if is_open:
            return climb
    return MISS


@kernel
def _can_walk(
    grid: BlockGrid, body: Body, x: float, z: float, reach: float, max_drop: float
) -> bool:
    if not is_simulated(grid, body.x + x * reach, body.z + z * reach):
        return False
    box, wet = bounds_of(body), body.signals & IN_WATER != 0
    if not (body.on_ground or wet):  # From the top of a jump, a fence would look low.
        box = shifted(box, 0.0, clip(grid, box, int64(Y), -HIGHEST_JUMP), 0.0)
    inset = 0.9 * body.half_width
    shunned = HARMFUL if wet else HARMFUL | WATER
    # One that already stands on the brink must be let walk away from it.
    shunned_underfoot = shunned & ~traits_in(grid, with_floor(box))
    for stride in range(math.ceil(reach / STRIDE)):
        box = shifted(box, x * STRIDE, 0.0, z * STRIDE)
        rise = rise_to_clear(grid, box, JUMP_HEIGHT)
        if rise == MISS:
            return False
        if rise == 0.0:
            rise = clip(grid, box, int64(Y), -max_drop - 0.01)
        swimming = wet and traits_in(grid, with_floor(box)) & WATER != 0
        if not swimming or rise > 0.0:
            if rise < -max_drop:
                return False
            box = shifted(box, 0.0, rise, 0.0)
            # Hanging half over a cliff, it would take one nudge from a neighbour to fall.
            if stride and not swimming and is_over_a_drop(grid, grown(box, -inset, 0.0, -inset)):
                return False
        met = traits_in(grid, with_floor(box))
        if met & shunned_underfoot or (met & shunned and traits_in(grid, box) & shunned):
            return False
    return True
