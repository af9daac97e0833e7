"""Gravity, drag, collision and pushing: one tick of movement for every body."""

import math

from wildrock.entity.kernels.body import (
    CLIENT_DRIVEN,
    CLIMBS,
    FIXED,
    FLIES,
    IMPACT,
    IN_LAVA,
    IN_WATER,
    LANDED_HARD,
    MOVING,
    NO_ROW,
    RIDING,
    SWEEPING,
    WALKING,
    Array,
    Body,
    fraction,
    has_footing,
    is_buoyant,
    level_length,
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
    is_open_over_cubes,
    shifted,
    state_at,
    traits_in,
)
from wildrock.entity.kernels.company import is_steering
from wildrock.entity.kernels.gaits import LIQUID_KEPT, fall, friction_under, is_submerged, propel
from wildrock.entity.kernels.prefetch import (
    lines_through,
    prefetch_body,
    prefetch_ground,
    prefetch_neighbours,
)
from wildrock.entity.kernels.spatial import bucket_of, cells_between, entry_of, first_struck, relink
from wildrock.entity.kernels.steps import is_over_a_drop
from wildrock.entity.kernels.water import Media, drift, is_under_water
from wildrock.world.grid import CLIMBABLE, FULL_CUBE, LAVA, SOLID, WATER, BlockGrid, int64
from wildrock.world.jit import brief_kernel, inlined, kernel

MAX_SPEED = 10.0
SAFE_FALL = 3.0
AT_REST = 0.003
"""A speed below this is no speed, so that a resting body stops costing anything."""

BUOYANCY = 0.01
ESCAPE_SPEED = 0.1
WEB_KEPT = 0.25

PUSH = 0.03
PUSH_CANDIDATES = 24
"""How many neighbours a walker tests for overlap. The limit keeps a packed pen linear."""

LONGEST_DOZE = 16
"""A resting body gets a whole tick this often, in case what came to overlap it does not walk."""

OWNER_IMMUNITY_TICKS = 5
HIT_MARGIN = 0.25

_MOVING_LINES = lines_through("max_fall_speed")


@kernel
def move_bodies(grid: BlockGrid, media: Media, bodies: Array, buckets: Array) -> None:
    for row in range(len(bodies)):
        prefetch_body(bodies, row, _MOVING_LINES)
        prefetch_ground(grid, bodies, row)
        prefetch_neighbours(bodies, buckets, row)
        body = bodies[row]
        if not body.simulated or body.motion in (CLIENT_DRIVEN, FIXED):
            continue
        if body.signals & RIDING or body.client_steers:
            continue
        if _is_at_rest(grid, body):
            body.signals &= ~MOVING
            continue
        before = (body.x, body.y, body.z)
        if body.motion == SWEEPING:
            _fly(grid, bodies, buckets, body)
        else:
            if body.signals & IN_WATER and not body.sinks:
                drift(grid, media, body)
            if body.motion == WALKING:
                _push_apart(bodies, buckets, row)
                propel(grid, body)
                _struggle(grid, media, body)
                if is_steering(body) and body.gait < FLIES:
                    _balk(grid, body)
            else:
                _tumble(grid, media, body)
            _travel(grid, body)
            _track_fall(grid, body, before[Y])
        set_signal(body, MOVING, before != (body.x, body.y, body.z))
        relink(bodies, buckets, row)


@inlined
def _is_at_rest(grid: BlockGrid, body: Body) -> bool:
    """Whether a tick of physics would change nothing. Nothing is remembered, so none can be missed.

    Whoever walks into a body jostles it, and that has it look round for what to step away from.
    """
    moves = (body.vx != 0.0) | (body.vy != 0.0) | (body.vz != 0.0) | (body.fall_distance != 0.0)
    wants = (body.wanted_vx != 0.0) | (body.wanted_vz != 0.0) | body.wants_jump | body.wants_climb
    stirred = body.jostled | body.flung | body.hit_block | body.climbing
    if (
        moves | wants | stirred
        or not body.on_ground
        or (body.age + body.runtime_id) % LONGEST_DOZE == 0
    ):
        return False
    weighs = body.gravity > 0.0 and body.levitation == 0.0 and not body.weightless
    settles = body.gait < FLIES and body.rest_ticks == 0 and body.collides
    clear = not body.touching & (SOLID | WATER | LAVA)
    return weighs and settles and clear and _stands_on_a_cube(grid, body)


@inlined
def _stands_on_a_cube(grid: BlockGrid, body: Body) -> bool:
    floor = state_at(grid, body.x, body.y - 0.5, body.z)
    return body.y == math.floor(body.y) and grid.traits[floor] & FULL_CUBE != 0


@brief_kernel
def follow_client(grid: BlockGrid, bodies: Array, buckets: Array, row: int, to: Triple) -> None:
    """Put a player where their client says. Whether they stand or fall is ours to judge."""
    body = bodies[row]
    if body.signals & RIDING:
        return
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
    if body.hittable:
        _jostle(bodies, buckets, row)


@brief_kernel
def carry_riders(bodies: Array, buckets: Array, rider_rows: Array) -> None:
    """Put each rider on its seat. One who also carries must be listed before its own riders."""
    for index in range(len(rider_rows)):
        row = int64(rider_rows[index])
        rider = bodies[row]
        vehicle = bodies[rider.vehicle_row]
        sine, cosine = math.sin(math.radians(vehicle.yaw)), math.cos(math.radians(vehicle.yaw))
        rider.x = vehicle.x + rider.seat_x * cosine - rider.seat_z * sine
        rider.y = vehicle.y + rider.seat_y
        rider.z = vehicle.z + rider.seat_x * sine + rider.seat_z * cosine
        rider.vx = rider.vy = rider.vz = rider.fall_distance = 0.0
        rider.on_ground = False
        if rider.motion != CLIENT_DRIVEN:
            rider.yaw = vehicle.yaw
        relink(bodies, buckets, row)


@inlined
def _struggle(grid: BlockGrid, media: Media, body: Body) -> None:
    """A cobweb at its feet or head takes most of its speed, and all of its fall."""
    feet = state_at(grid, body.x, body.y, body.z)
    head = state_at(grid, body.x, body.y + body.eye_height, body.z)
    if (media.snares[feet] or media.snares[head]) and body.gait != CLIMBS:
        body.vx, body.vy, body.vz = body.vx * WEB_KEPT, body.vy * WEB_KEPT, body.vz * WEB_KEPT
        body.fall_distance = 0.0


@kernel
def _balk(grid: BlockGrid, body: Body) -> None:
    """One that steers digs in its heels where a swerve or the crowd would carry it off a cliff."""
    if body.flung or body.signals & (IN_WATER | IN_LAVA):
        return
    # A fall is counted from the top of a jump, so one in the air has less to spare.
    box = shifted(bounds_of(body), 0.0, body.fall_distance, 0.0)
    if is_over_a_drop(grid, shifted(box, body.vx, 0.0, body.vz)) and not is_over_a_drop(grid, box):
        body.vx = body.vz = 0.0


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
            submerged = is_submerged(grid, body, body.height)
        body.vy = body.vy * LIQUID_KEPT + (BUOYANCY if submerged else 0.0)
    else:
        fall(body)
        if body.on_ground:
            kept *= friction_under(grid, body)
    body.vx *= kept
    body.vz *= kept
    if body.collides and not is_free(grid, bounds_of(body)):
        # A block was put on it. Rising out is better than being lost inside.
        body.y += ESCAPE_SPEED
        body.vy = 0.0


@kernel
def _limited(speed: float, wanted: float) -> float:
    return 0.0 if abs(speed) < AT_REST and wanted == 0.0 else max(-MAX_SPEED, min(speed, MAX_SPEED))


@inlined
def _travel(grid: BlockGrid, body: Body) -> None:
    """Move by the velocity, along y, then x, then z, stepping up what is low enough."""
    vx, vy, vz = (
        _limited(body.vx, body.wanted_vx),
        _limited(body.vy, body.wanted_vy),
        _limited(body.vz, body.wanted_vz),
    )
    dx, dy, dz = vx, vy, vz
    if body.collides and vy < 0.0 and _has_a_level_way(grid, body, vx, vz):
        body.on_ground, dy, vy = True, 0.0, 0.0
    elif body.collides:
        dy = clip(grid, bounds_of(body), int64(Y), vy)
        body.on_ground = vy < 0.0 and dy != vy
        box = shifted(bounds_of(body), 0.0, dy, 0.0)
        dx, dz = _slide(grid, box, vx, vz)
        if dy != vy:
            vy = 0.0
        can_step = body.on_ground or body.signals & IN_WATER != 0
        if (dx != vx or dz != vz) and can_step and body.step_height > 0.0:
            lift = clip(grid, box, int64(Y), body.step_height)
            over_x, over_z = _slide(grid, shifted(box, 0.0, lift, 0.0), vx, vz)
            if over_x**2 + over_z**2 > dx**2 + dz**2:
                dx, dz = over_x, over_z
                dy += lift + clip(grid, shifted(box, dx, lift, dz), int64(Y), -lift)
    body.hit_block = dx != vx or dz != vz
    body.x, body.y, body.z = body.x + dx, body.y + dy, body.z + dz
    body.vx, body.vy, body.vz = vx if dx == vx else 0.0, vy, vz if dz == vz else 0.0
    if has_footing(body):
        body.flung = False


@inlined
def _has_a_level_way(grid: BlockGrid, body: Body, vx: float, vz: float) -> bool:
    """Most steps are on whole blocks with no shape near, which one look can tell."""
    if not _stands_on_a_cube(grid, body):
        return False
    halfway = shifted(bounds_of(body), vx / 2, 0.0, vz / 2)
    return is_open_over_cubes(grid, grown(halfway, abs(vx) / 2, 0.0, abs(vz) / 2))


@kernel
def _slide(grid: BlockGrid, box: Bounds, vx: float, vz: float) -> tuple[float, float]:
    dx = clip(grid, box, int64(X), vx)
    return dx, clip(grid, shifted(box, dx, 0.0, 0.0), int64(Z), vz)


@inlined
def _track_fall(grid: BlockGrid, body: Body, from_y: float) -> None:
    # A fast faller reaches the bed of shallow water in the very tick in which it enters.
    splashes = body.y < from_y and traits_in(grid, bounds_of(body)) & WATER != 0
    if splashes or body.slow_falling or body.climbing or body.y > from_y or is_buoyant(body):
        body.fall_distance = 0.0
        return
    body.fall_distance += from_y - body.y
    if body.on_ground:
        if body.fall_distance > SAFE_FALL and body.takes_fall_damage:
            body.landed_from = body.fall_distance
            body.notices |= LANDED_HARD
        body.fall_distance = 0.0


@inlined
def _push_apart(bodies: Array, buckets: Array, row: int) -> None:
    """Nudge a walker away from those it overlaps, so that crowds spread out."""
    body = bodies[row]
    body.jostled = False
    if not body.hittable:
        return
    push_x, push_z = _jostle(bodies, buckets, row)
    if body.collides and not body.unpushable and (push_x != 0.0 or push_z != 0.0):
        strength = PUSH / max(1.0, level_length(push_x, push_z))
        body.vx += push_x * strength
        body.vz += push_z * strength


@kernel
def _jostle(bodies: Array, buckets: Array, row: int) -> tuple[float, float]:
    """Rouse those that a body overlaps. Returns the sum of the ways that lead from them."""
    body = bodies[row]
    reach = 2 * body.half_width
    push_x, push_z = 0.0, 0.0
    for cell_x in cells_between(body.x - reach, body.x + reach):
        for cell_z in cells_between(body.z - reach, body.z + reach):
            # In its own cell it starts from itself, so that not everyone tests the same few.
            bucket = bucket_of(cell_x, cell_z)
            home, first = bucket == body.bucket, int64(buckets[bucket].next)
            wraps_to = first if home else NO_ROW
            other_row = _next_round(buckets, row, first) if home else first
            for _ in range(PUSH_CANDIDATES):
                if other_row in (int64(NO_ROW), row):
                    break
                other = bodies[other_row]
                away_x, away_z = body.x - other.x, body.z - other.z
                apart = max(abs(away_x), abs(away_z))
                if apart < body.half_width + other.half_width and _bumps(body, other):
                    if apart < 0.01:
                        away_x, away_z, apart = fraction(body) - 0.5, fraction(body) - 0.5, 0.5
                    push_x += away_x / apart
                    push_z += away_z / apart
                    other.jostled = other.motion == WALKING
                other_row = _next_round(buckets, other_row, wraps_to)
    return push_x, push_z


@kernel
def _bumps(body: Body, other: Body) -> bool:
    level = body.y < other.y + other.height and other.y < body.y + body.height
    return level and other.hittable and not other.signals & RIDING


@inlined
def _next_round(buckets: Array, row: int, wraps_to: int) -> int:
    following = int64(entry_of(buckets, row).next)
    return wraps_to if following == NO_ROW else following


@kernel
def _fly(grid: BlockGrid, bodies: Array, buckets: Array, body: Body) -> None:
    """Sweep a projectile along this tick's whole path, and stop it at the first thing on it."""
    start = (body.x, body.y, body.z)
    if body.stuck:
        tip = grown(bounds_at(body.x, body.y, body.z, 0.0, 0.0), 0.05, 0.05, 0.05)
        body.stuck = not is_free(grid, tip)
        return
    fall(body)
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
    body.pitch = -math.degrees(math.atan2(body.vy, level_length(body.vx, body.vz)))
    body.head_yaw = body.yaw
    body.struck_id = struck_id if to_actor < to_block else 0
    body.hit_block = to_block <= to_actor and to_block != MISS
    set_signal(body, IMPACT, body.hit_block or body.struck_id != 0)
