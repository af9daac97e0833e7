"""Gravity, drag, collision and pushing: one tick of movement for every body."""

import math

from wildrock.entity.kernels.body import (
    CLIENT_DRIVEN,
    FIXED,
    IMPACT,
    IN_LAVA,
    IN_WATER,
    LANDED_HARD,
    MOVING,
    NO_ROW,
    SWEEPING,
    WALKING,
    Array,
    Body,
    has_footing,
    roll,
    set_signal,
)
from wildrock.entity.kernels.collision import (
    MISS,
    Bounds,
    Triple,
    X,
    Y,
    Z,
    bounds_at,
    bounds_of,
    cast_ray,
    clip,
    grown,
    is_free,
    shifted,
    state_at,
    traits_in,
)
from wildrock.entity.kernels.spatial import bucket_of, cells_between, first_struck, relink
from wildrock.entity.kernels.water import Media, drift, is_under_water
from wildrock.world.grid import CLIMBABLE, LAVA, WATER, BlockGrid
from wildrock.world.jit import kernel

MAX_SPEED = 10.0
SAFE_FALL = 3.0
AT_REST = 0.003
"""A speed below this is no speed, so that a resting body stops costing anything."""

# The share of its horizontal speed that a walker keeps each tick. The rest is its own to steer.
KEPT_WHEN_FLUNG = 0.91
KEPT_WHEN_WALKING = 0.546

JUMP_SPEED = 0.51
"""Gravity and drag act first, which leaves the game's 0.42."""
LIQUID_KEPT = 0.8
LIQUID_SINKING = 0.02
SWIM_STROKE = 0.04
SWIM_DEPTH = 0.4
SWIM_SLOWDOWN = 0.5
BUOYANCY = 0.01
LEVITATION_SPEED = 0.05
SLOW_FALL_SPEED = 0.1
ESCAPE_SPEED = 0.1

PUSH = 0.03
PUSH_CANDIDATES = 24
"""How many neighbours a walker tests for overlap. The limit keeps a packed pen linear."""

OWNER_IMMUNITY_TICKS = 5
HIT_MARGIN = 0.25


@kernel
def move_bodies(grid: BlockGrid, media: Media, bodies: Array, buckets: Array) -> None:
    for row in range(len(bodies)):
        body = bodies[row]
        if not body.simulated or body.motion in (CLIENT_DRIVEN, FIXED):
            continue
        before = (body.x, body.y, body.z)
        if body.motion == SWEEPING:
            _fly(grid, bodies, buckets, body)
        else:
            if body.signals & IN_WATER and not body.sinks:
                drift(grid, media, body)
            if body.motion == WALKING:
                _push_apart(bodies, buckets, row)
                _walk(grid, body)
            else:
                _tumble(grid, media, body)
            _travel(grid, body)
            _track_fall(grid, body, before[Y])
        set_signal(body, MOVING, before != (body.x, body.y, body.z))
        relink(bodies, buckets, row)


@kernel
def follow_client(grid: BlockGrid, bodies: Array, buckets: Array, row: int, to: Triple) -> None:
    """Put a player where their client says. Whether they stand or fall is ours to judge."""
    body = bodies[row]
    from_y = body.y
    body.x, body.y, body.z = to
    # Clients send 32-bit floats, which can leave the feet a little above or below the floor.
    body.on_ground = not is_free(grid, bounds_at(to[X], to[Y] - 0.05, to[Z], body.half_width, 0.1))
    body.on_ground = body.on_ground and to[Y] <= from_y + 0.01
    if traits_in(grid, bounds_of(body)) & CLIMBABLE:
        body.fall_distance = 0.0
    else:
        _track_fall(grid, body, from_y)
    relink(bodies, buckets, row)


@kernel
def _walk(grid: BlockGrid, body: Body) -> None:
    swimming = body.signals & (IN_WATER | IN_LAVA) != 0
    effort = 1.0
    if swimming:
        kept, effort = LIQUID_KEPT, SWIM_SLOWDOWN
    elif body.flung:
        kept, effort = KEPT_WHEN_FLUNG, 0.0
    elif body.on_ground:
        kept = KEPT_WHEN_FLUNG * _friction(grid, body)
    else:
        kept = KEPT_WHEN_WALKING
    body.vx = body.vx * kept + body.wanted_vx * effort * (1.0 - kept)
    body.vz = body.vz * kept + body.wanted_vz * effort * (1.0 - kept)

    afloat = swimming and _is_submerged(grid, body, min(SWIM_DEPTH, body.height / 2))
    if body.wants_jump and afloat:
        body.vy += SWIM_STROKE
    if body.wants_jump and (body.on_ground or (swimming and body.hit_block)):
        body.vy = max(body.vy, JUMP_SPEED + body.jump_boost)
    body.wants_jump = False
    if swimming:
        body.vy = body.vy * LIQUID_KEPT - LIQUID_SINKING
    else:
        _fall(body)


@kernel
def _tumble(grid: BlockGrid, media: Media, body: Body) -> None:
    kept = 1.0 - body.drag
    x, y, z = body.x, body.y, body.z
    in_water = body.signals & IN_WATER != 0 and is_under_water(grid, media, x, y, z)
    if (in_water or body.signals & IN_LAVA) and not body.sinks:
        kept = LIQUID_KEPT
        if in_water:
            submerged = is_under_water(grid, media, x, y + body.height, z)
        else:
            submerged = _is_submerged(grid, body, body.height)
        body.vy = body.vy * LIQUID_KEPT + (BUOYANCY if submerged else 0.0)
    else:
        _fall(body)
        if body.on_ground:
            kept *= _friction(grid, body)
    body.vx *= kept
    body.vz *= kept
    if body.collides and not is_free(grid, bounds_of(body)):
        # A block was put on it. Rising out is better than being lost inside.
        body.y += ESCAPE_SPEED
        body.vy = 0.0


@kernel
def _fall(body: Body) -> None:
    if body.levitation > 0:
        body.vy += (LEVITATION_SPEED * body.levitation - body.vy) * 0.2
        return
    if not body.weightless:
        body.vy -= body.gravity
    fastest = SLOW_FALL_SPEED if body.slow_falling else body.max_fall_speed
    body.vy = max(body.vy * (1.0 - body.drag), -fastest)


@kernel
def _friction(grid: BlockGrid, body: Body) -> float:
    return grid.friction[state_at(grid, body.x, body.y - 0.5, body.z)]


@kernel
def _is_submerged(grid: BlockGrid, body: Body, depth: float) -> bool:
    traits = grid.traits[state_at(grid, body.x, body.y + depth, body.z)]
    return traits & (WATER | LAVA) != 0


@kernel
def _limited(speed: float, wanted: float) -> float:
    return 0.0 if abs(speed) < AT_REST and wanted == 0.0 else max(-MAX_SPEED, min(speed, MAX_SPEED))


@kernel
def _travel(grid: BlockGrid, body: Body) -> None:
    """Move by the velocity, along y, then x, then z, stepping up what is low enough."""
    vx, vy, vz = (
        _limited(body.vx, body.wanted_vx),
        _limited(body.vy, 0.0),
        _limited(body.vz, body.wanted_vz),
    )
    dx, dy, dz = vx, vy, vz
    if body.collides:
        dy = clip(grid, bounds_of(body), Y, vy)
        body.on_ground = vy < 0.0 and dy != vy
        box = shifted(bounds_of(body), 0.0, dy, 0.0)
        dx, dz = _slide(grid, box, vx, vz)
        if dy != vy:
            vy = 0.0
        can_step = body.on_ground or body.signals & IN_WATER != 0
        if (dx != vx or dz != vz) and can_step and body.step_height > 0.0:
            lift = clip(grid, box, Y, body.step_height)
            over_x, over_z = _slide(grid, shifted(box, 0.0, lift, 0.0), vx, vz)
            if over_x**2 + over_z**2 > dx**2 + dz**2:
                dx, dz = over_x, over_z
                dy += lift + clip(grid, shifted(box, dx, lift, dz), Y, -lift)
    body.hit_block = dx != vx or dz != vz
    body.x, body.y, body.z = body.x + dx, body.y + dy, body.z + dz
    body.vx, body.vy, body.vz = vx if dx == vx else 0.0, vy, vz if dz == vz else 0.0
    if has_footing(body):
        body.flung = False


@kernel
def _slide(grid: BlockGrid, box: Bounds, vx: float, vz: float) -> tuple[float, float]:
    dx = clip(grid, box, X, vx)
    return dx, clip(grid, shifted(box, dx, 0.0, 0.0), Z, vz)


@kernel
def _track_fall(grid: BlockGrid, body: Body, from_y: float) -> None:
    # A fast faller reaches the bed of shallow water in the very tick in which it enters.
    splashes = body.y < from_y and traits_in(grid, bounds_of(body)) & WATER != 0
    if splashes or body.slow_falling or body.y > from_y:
        body.fall_distance = 0.0
        return
    body.fall_distance += from_y - body.y
    if body.on_ground:
        if body.fall_distance > SAFE_FALL and body.takes_fall_damage:
            body.landed_from = body.fall_distance
            body.notices |= LANDED_HARD
        body.fall_distance = 0.0


@kernel
def _push_apart(bodies: Array, buckets: Array, row: int) -> None:
    """Nudge a walker away from those it overlaps, so that crowds spread out."""
    body = bodies[row]
    if not (body.hittable and body.collides):
        return
    reach = 2 * body.half_width
    push_x, push_z, tested = 0.0, 0.0, 0
    for cell_x in cells_between(body.x - reach, body.x + reach):
        for cell_z in cells_between(body.z - reach, body.z + reach):
            # In its own cell it starts from itself, so that not everyone tests the same few.
            home = cell_x == body.cell_x and cell_z == body.cell_z
            first = buckets[bucket_of(cell_x, cell_z)]
            other_row = _next_round(body, first) if home else first
            limit = tested + PUSH_CANDIDATES
            while other_row != NO_ROW and other_row != row and tested < limit:
                other = bodies[other_row]
                away_x, away_z = body.x - other.x, body.z - other.z
                apart = max(abs(away_x), abs(away_z))
                level = body.y < other.y + other.height and other.y < body.y + body.height
                if other.hittable and level and apart < body.half_width + other.half_width:
                    if apart < 0.01:
                        away_x, away_z, apart = roll(body, 21) - 10.0, roll(body, 21) - 10.0, 10.0
                    push_x += away_x / apart
                    push_z += away_z / apart
                other_row = _next_round(other, first) if home else other.next_in_bucket
                tested += 1
    strength = PUSH / max(1.0, math.hypot(push_x, push_z))
    body.vx += push_x * strength
    body.vz += push_z * strength


@kernel
def _next_round(body: Body, first: int) -> int:
    return first if body.next_in_bucket == NO_ROW else body.next_in_bucket


@kernel
def _fly(grid: BlockGrid, bodies: Array, buckets: Array, body: Body) -> None:
    """Sweep a projectile along this tick's whole path, and stop it at the first thing on it."""
    start = (body.x, body.y, body.z)
    if body.stuck:
        tip = grown(bounds_at(body.x, body.y, body.z, 0.0, 0.0), 0.05, 0.05, 0.05)
        body.stuck = not is_free(grid, tip)
        return
    _fall(body)
    kept = LIQUID_KEPT if body.signals & IN_WATER else 1.0 - body.drag
    body.vx, body.vy, body.vz = (
        _limited(body.vx * kept, 0.0),
        _limited(body.vy, 0.0),
        _limited(body.vz * kept, 0.0),
    )
    travel = (body.vx, body.vy, body.vz)

    to_block = cast_ray(grid, start, travel)
    spared_id = body.owner_id if body.age <= OWNER_IMMUNITY_TICKS else 0
    struck_id, to_actor = first_struck(bodies, buckets, start, travel, HIT_MARGIN, spared_id)
    along = min(to_block, to_actor, 1.0)
    body.x += travel[X] * along
    body.y += travel[Y] * along
    body.z += travel[Z] * along
    body.yaw = math.degrees(math.atan2(-body.vx, body.vz))
    body.pitch = -math.degrees(math.atan2(body.vy, math.hypot(body.vx, body.vz)))
    body.head_yaw = body.yaw
    body.struck_id = struck_id if to_actor < to_block else 0
    body.hit_block = to_block <= to_actor and to_block != MISS
    set_signal(body, IMPACT, body.hit_block or body.struck_id != 0)
