"""How each kind of legs, wings or fins turns the velocity that a mob wants into the one it has."""

from wildrock.entity.kernels.body import (
    CLIMBS,
    FLOPPED,
    HOPPED,
    HOPS,
    IN_LAVA,
    IN_WATER,
    LOOK_CHANGED,
    SWIMS,
    TRAVELLING,
    Body,
    fraction,
    is_buoyant,
    level_length,
)
from wildrock.entity.kernels.collision import (
    bounds_of,
    grown,
    is_free,
    shifted,
    state_at,
    traits_in,
)
from wildrock.world.grid import HARMFUL, LAVA, WATER, BlockGrid
from wildrock.world.jit import inlined, kernel

# The share of its speed that a mob keeps each tick. The rest is its own to steer.
KEPT_WHEN_FLUNG = 0.91
KEPT_WHEN_WALKING = 0.546
KEPT_WHEN_BUOYANT = 0.75
LIQUID_KEPT = 0.8

JUMP_SPEED = 0.51
"""Gravity and drag act first, which leaves the game's 0.42."""
LIQUID_SINKING = 0.02
SWIM_STROKE = 0.04
SWIM_DEPTH = 0.4
SWIM_SLOWDOWN = 0.5
LEVITATION_SPEED = 0.05
SLOW_FALL_SPEED = 0.1

CLIMB_SPEED, DESCENT_SPEED = 0.2, 0.3
WALL_REACH = 0.55
"""How far from a wall a climber can hold on to it."""

HOP_SPEED = 0.36
HOP_HEIGHT = 0.65
"""A little more than that speed reaches."""
LONGEST_REST = 8
HURRYING = 0.25
"""A hopper this fast, in blocks per tick, does not rest between hops."""

FLOP_SPEED, FLOP_SCATTER = 0.4, 0.2

FLUTTER_SPEED = 0.15
FLUTTER_LOOKAHEAD = 0.9


@inlined
def propel(grid: BlockGrid, body: Body) -> None:
    if is_buoyant(body):
        _glide(grid, body)
    elif body.gait == SWIMS:
        _flop(body)
    else:
        _walk(grid, body)
        if body.gait == CLIMBS or body.climbing:
            _cling(grid, body)
    body.wants_jump = body.wants_climb = False


@kernel
def fall(body: Body) -> None:
    if body.levitation > 0:
        body.vy += (LEVITATION_SPEED * body.levitation - body.vy) * 0.2
        return
    if not body.weightless:
        body.vy -= body.gravity
    fastest = SLOW_FALL_SPEED if body.slow_falling else body.max_fall_speed
    body.vy = max(body.vy * (1.0 - body.drag), -fastest)


@inlined
def friction_under(grid: BlockGrid, body: Body) -> float:
    return grid.friction[state_at(grid, body.x, body.y - 0.5, body.z)]


@kernel
def is_submerged(grid: BlockGrid, body: Body, depth: float) -> bool:
    traits = grid.traits[state_at(grid, body.x, body.y + depth, body.z)]
    return traits & (WATER | LAVA) != 0


@inlined
def _walk(grid: BlockGrid, body: Body) -> None:
    swimming = body.signals & (IN_WATER | IN_LAVA) != 0
    effort = 1.0
    if swimming:
        kept, effort = LIQUID_KEPT, SWIM_SLOWDOWN
        if body.float_chance > 0 and fraction(body) < body.float_chance:
            body.wants_jump = True
    elif body.flung:
        kept, effort = KEPT_WHEN_FLUNG, 0.0
    elif body.on_ground:
        kept = KEPT_WHEN_FLUNG * friction_under(grid, body)
        if body.gait == HOPS and not _hops(body):
            effort = 0.0
    else:
        kept = KEPT_WHEN_WALKING
    body.vx = body.vx * kept + body.wanted_vx * effort * (1.0 - kept)
    body.vz = body.vz * kept + body.wanted_vz * effort * (1.0 - kept)

    afloat = swimming and is_submerged(grid, body, min(SWIM_DEPTH, body.height / 2))
    if body.wants_jump and afloat:
        body.vy += SWIM_STROKE
    if body.wants_jump and (body.on_ground or (swimming and body.hit_block)):
        body.vy = max(body.vy, JUMP_SPEED + body.jump_boost)
    if swimming:
        body.vy = body.vy * LIQUID_KEPT - LIQUID_SINKING
    else:
        fall(body)


@kernel
def _hops(body: Body) -> bool:
    """Take off if it has somewhere to go and has rested. Returns whether it did."""
    speed = level_length(body.wanted_vx, body.wanted_vz)
    if not body.wants_jump and (body.rest_ticks > 0 or speed == 0.0):
        body.rest_ticks = max(body.rest_ticks - 1, 0)
        return False
    body.vy, body.rest_ticks = HOP_SPEED, int(LONGEST_REST * max(1.0 - speed / HURRYING, 0.0))
    body.notices |= HOPPED
    return True


@kernel
def _cling(grid: BlockGrid, body: Body) -> None:
    """Go up the wall that it presses on, or slide safely down one that it falls past."""
    climbing = body.wants_climb
    if climbing:
        body.vy = CLIMB_SPEED
    elif body.vy < -DESCENT_SPEED and body.gait == CLIMBS and body.hittable and not body.flung:
        climbing = not is_free(grid, grown(bounds_of(body), WALL_REACH, 0.0, WALL_REACH))
        if climbing:
            body.vy = -DESCENT_SPEED
    if climbing != body.climbing:
        body.climbing = climbing
        body.notices |= LOOK_CHANGED


@kernel
def _glide(grid: BlockGrid, body: Body) -> None:
    if body.perches and body.journey != TRAVELLING:
        body.wanted_vy = _flutter(grid, body)
    steered = 1.0 - KEPT_WHEN_BUOYANT
    body.vx += (body.wanted_vx - body.vx) * steered
    body.vy += (body.wanted_vy - body.vy) * steered
    body.vz += (body.wanted_vz - body.vz) * steered
    if body.gait == SWIMS and not is_submerged(grid, body, body.height + max(body.vy, 0.0)):
        body.vy = min(body.vy, 0.0 if is_submerged(grid, body, body.height) else -LIQUID_SINKING)


@kernel
def _flutter(grid: BlockGrid, body: Body) -> float:
    """An idle bird comes down, but not on to water or harm."""
    if body.signals & (IN_WATER | IN_LAVA):
        return FLUTTER_SPEED
    below = traits_in(grid, shifted(bounds_of(body), 0.0, -FLUTTER_LOOKAHEAD, 0.0))
    return 0.0 if below & (WATER | HARMFUL) and not body.on_ground else -FLUTTER_SPEED


@kernel
def _flop(body: Body) -> None:
    if body.on_ground and not body.flung:
        body.vx = body.vz = 0.0
        if body.hittable:
            body.vx = FLOP_SCATTER * (fraction(body) - 0.5)
            body.vz = FLOP_SCATTER * (fraction(body) - 0.5)
            body.vy = FLOP_SPEED
            body.notices |= FLOPPED
    body.vx *= KEPT_WHEN_FLUNG
    body.vz *= KEPT_WHEN_FLUNG
    fall(body)
