"""The move control: the velocity that leads to a point or along a heading, and when to jump."""

import math

from wildrock.entity.kernels.body import (
    CLIMBS,
    FLIES,
    HOPS,
    IN_LAVA,
    IN_WATER,
    MOVING,
    Body,
    has_footing,
    level_length,
)
from wildrock.entity.kernels.collision import (
    MISS,
    Y,
    bounds_at,
    bounds_of,
    clip,
    rise_to_clear,
    shifted,
    traits_in,
)
from wildrock.entity.kernels.gaits import HOP_HEIGHT
from wildrock.entity.kernels.steps import JUMP_HEIGHT, LEVEL_ENOUGH, MAX_DROP, footprint, with_floor
from wildrock.world.grid import HARMFUL, WATER, BlockGrid, int64
from wildrock.world.jit import inlined, kernel

SPEED_FACTOR = 2.2
"""On foot, blocks per tick are this times the square of the movement attribute."""
HOPPING_FACTOR, FASTEST_HOP = 1.5, 0.4
"""A hopper makes up in the air for its rests."""
WAYPOINT_RADIUS = 0.3
BRAKING_TICKS = 3.0
JUMP_PROBE = 0.2


@inlined
def head_for(grid: BlockGrid, body: Body, x: float, y: float, z: float) -> bool:
    """Want the velocity that leads to a point. Returns True once there.

    On foot `y` is the floor there, or infinity if any will do.
    """
    afloat, speed = body.gait >= FLIES, pace(body)
    dx, dy, dz = x - body.x, y - body.y, z - body.z
    distance = level_length(dx, dz)
    # A mob that fills its corridor must line up well before it turns into it.
    room = min(footprint(body.half_width) / 2 - body.half_width, WAYPOINT_RADIUS)
    if afloat:
        distance = math.sqrt(distance**2 + dy**2)
        if distance <= max(0.1, speed, room):
            return True
        speed = min(speed, max(distance / BRAKING_TICKS, 0.1))
    elif distance <= max(0.05, speed, room):
        # Going on before it has come down could carry it over the ledge that it meant to land on.
        is_down = has_footing(body) and -dy <= LEVEL_ENOUGH
        skips = body.gait == HOPS and -dy <= HOP_HEIGHT
        if is_down or skips or body.signals & (IN_WATER | IN_LAVA):
            return True
        speed = min(speed, distance / 2)
    remaining = distance + abs(dy) if body.gait == CLIMBS and y != math.inf else distance
    if remaining < body.closest_yet - 0.02:
        body.closest_yet, body.stalled_ticks = remaining, 0
    else:
        body.stalled_ticks += 1
    distance = max(distance, 1e-9)
    if afloat:
        body.wanted_vy = dy / distance * speed
    _go(grid, body, dx / distance, dz / distance, speed, dy)
    return False


@inlined
def keep_heading(grid: BlockGrid, body: Body, careful: bool) -> None:
    x, z, speed = body.heading_x, body.heading_z, pace(body)
    body.stalled_ticks = (
        0 if body.signals & MOVING and not body.hit_block else body.stalled_ticks + 1
    )
    if careful and _is_unsafe_ahead(grid, body, x, z, speed):
        return
    if body.gait >= FLIES:
        body.wanted_vy = body.heading_y * speed
    _go(grid, body, x, z, speed, math.inf)


@inlined
def pace(body: Body) -> float:
    """In blocks per tick."""
    speed = 1.0 * body.speed * body.speed_factor * body.speed_multiplier
    if body.gait >= FLIES:
        return speed
    speed = SPEED_FACTOR * speed * speed
    return min(HOPPING_FACTOR * speed, FASTEST_HOP) if body.gait == HOPS else speed


@inlined
def _go(grid: BlockGrid, body: Body, x: float, z: float, speed: float, climb: float) -> None:
    """Push along a direction, and get over what is in the way if the floor beyond is higher."""
    body.wanted_vx, body.wanted_vz = x * speed, z * speed
    if body.gait >= FLIES:
        return
    if body.gait == CLIMBS and body.hit_block and climb > 0.0:
        body.wants_climb = True
    elif body.gait == HOPS and body.step_height < climb < math.inf:
        body.wants_jump = body.wants_jump or body.on_ground
    elif (body.hit_block or body.gait == HOPS) and has_footing(body):
        ahead = shifted(bounds_of(body), JUMP_PROBE * x, 0.0, JUMP_PROBE * z)
        walked_up = body.step_height if body.on_ground else 0.0
        if walked_up < rise_to_clear(grid, ahead, JUMP_HEIGHT) < MISS:
            body.wants_jump = True


@kernel
def _is_unsafe_ahead(grid: BlockGrid, body: Body, x: float, z: float, speed: float) -> bool:
    """Whether there is harm, or a cliff, within the distance that it needs to stop."""
    reach = body.half_width + BRAKING_TICKS * speed
    for stride in range(1, math.ceil(2 * reach) + 1):
        along = min(stride / 2, reach)
        ahead = bounds_at(
            body.x + x * along, body.y, body.z + z * along, body.half_width, body.height
        )
        drop = 0.0 if body.gait >= FLIES else clip(grid, ahead, int64(Y), -MAX_DROP - 0.01)
        passed = traits_in(
            grid, with_floor((ahead[0], ahead[1] + drop, ahead[2], ahead[3], ahead[4], ahead[5]))
        )
        if passed & HARMFUL or (drop < -MAX_DROP and not passed & WATER):
            return True
    return False
