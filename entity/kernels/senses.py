"""What each body notices at the start of a tick: its surroundings, players and its target."""

import math

from wildrock.entity.kernels.body import (
    BURNED,
    CLIENT_DRIVEN,
    FIRE_CHANGED,
    HAS_TARGET,
    HURT,
    IN_LAVA,
    IN_VOID,
    IN_WATER,
    ON_FIRE,
    PLAYER_NEAR,
    TARGET_IN_REACH,
    TARGET_LOST,
    TARGET_VISIBLE,
    TOUCHED_FIRE,
    TOUCHED_HAZARD,
    TOUCHED_LAVA,
    UNWANTED,
    Array,
    Body,
    roll,
    set_signal,
)
from wildrock.entity.kernels.collision import (
    MISS,
    bounds_of,
    cast_ray,
    grown,
    is_simulated,
    overlaps,
    state_at,
    traits_felt,
)
from wildrock.entity.kernels.spatial import distance_squared
from wildrock.entity.kernels.water import Media, breathe
from wildrock.world.grid import FIRE, FULL_CUBE, HARMFUL, LAVA, WATER, BlockGrid, sees_sky
from wildrock.world.jit import kernel

VOID_Y = -128.0
LAVA_FIRE_TICKS = 300
FIRE_TICKS = 160
BURN_INTERVAL = 20
ACTIVE_RANGE = 32.0
"""A player this close keeps a mob from counting as idle."""
MELEE_REACH = 0.8
GIVE_UP_FACTOR = 1.5
"""A target is lost this many times farther away than it can be noticed."""


@kernel
def sense(
    grid: BlockGrid,
    media: Media,
    bodies: Array,
    player_rows: Array,
    now: int,
    sunny: bool,
    peaceful: bool,
) -> None:
    for row in range(len(bodies)):
        body = bodies[row]
        if body.runtime_id == 0:
            continue
        body.simulated = is_simulated(grid, body.x, body.z)
        if body.motion != CLIENT_DRIVEN:
            to_player = _distance_to_nearest(bodies, player_rows, body)
            set_signal(body, PLAYER_NEAR, to_player <= body.notice_range)
            if (peaceful and body.monster) or _should_despawn(body, to_player):
                body.notices |= UNWANTED
        if not body.simulated:
            continue
        body.age += 1
        set_signal(body, HURT, now <= body.hurt_until)
        _feel_blocks(grid, body, now)
        _burn(grid, body, sunny)
        breathe(grid, media, body, now)
        if body.signals & HAS_TARGET:
            watch_target(grid, bodies, row)


@kernel
def watch_target(grid: BlockGrid, bodies: Array, row: int) -> None:
    body = bodies[row]
    target = bodies[body.target_row]
    present = (
        target.runtime_id == body.target_id
        and target.targetable
        and distance_squared(target, body.x, body.y, body.z)
        <= (GIVE_UP_FACTOR * body.notice_range) ** 2
    )
    visible = present and _sees(grid, body, target)
    body.seen_ticks = body.seen_ticks + 1 if visible else 0
    body.unseen_ticks = 0 if visible else body.unseen_ticks + 1
    reach = grown(bounds_of(body), MELEE_REACH, 0.0, MELEE_REACH)
    set_signal(body, TARGET_VISIBLE, visible)
    set_signal(body, TARGET_IN_REACH, visible and overlaps(reach, bounds_of(target)))
    set_signal(body, TARGET_LOST, not present or body.unseen_ticks > body.forget_after)


@kernel
def _sees(grid: BlockGrid, body: Body, other: Body) -> bool:
    eye_y = body.y + body.eye_height
    travel = (other.x - body.x, other.y + other.eye_height - eye_y, other.z - body.z)
    return cast_ray(grid, (body.x, eye_y, body.z), travel) == MISS


@kernel
def _distance_to_nearest(bodies: Array, rows: Array, body: Body) -> float:
    nearest = math.inf
    for index in range(len(rows)):
        nearest = min(nearest, distance_squared(bodies[rows[index]], body.x, body.y, body.z))
    return math.sqrt(nearest)


@kernel
def _should_despawn(body: Body, to_player: float) -> bool:
    if to_player <= ACTIVE_RANGE:
        body.idle_ticks = 0
    elif body.simulated:
        body.idle_ticks += 1
    if body.persistent or to_player == math.inf:
        return False
    if 0 < body.despawn_beyond < to_player:
        return True
    if not body.simulated:
        return body.despawns_at_edge
    return (
        0 < body.may_despawn_beyond < to_player
        and body.idle_ticks >= body.despawn_after_idle
        and roll(body, body.despawn_one_in) == 0
    )


@kernel
def _feel_blocks(grid: BlockGrid, body: Body, now: int) -> None:
    touching = traits_felt(grid, bounds_of(body))
    set_signal(body, IN_WATER, touching & WATER != 0)
    set_signal(body, IN_LAVA, touching & LAVA != 0)
    notice = 0
    if body.y < VOID_Y:
        notice = IN_VOID
    elif touching & (LAVA | FIRE):
        if not body.fireproof:
            notice = TOUCHED_LAVA if touching & LAVA else TOUCHED_FIRE
            lasts = LAVA_FIRE_TICKS if touching & LAVA else FIRE_TICKS
            body.fire_ticks = max(body.fire_ticks, lasts)
    elif body.hittable and (touching & HARMFUL or _stands_on_hazard(grid, body)):
        notice = TOUCHED_HAZARD
    # Lava outdoes the burning that it causes, so it must not wait for that immunity to end.
    if now >= body.immune_until or notice == TOUCHED_LAVA:
        body.notices |= notice


@kernel
def _stands_on_hazard(grid: BlockGrid, body: Body) -> bool:
    floor = grid.traits[state_at(grid, body.x, body.y - 0.1, body.z)]
    return body.on_ground and floor & HARMFUL != 0 and floor & FULL_CUBE != 0


@kernel
def _burn(grid: BlockGrid, body: Body, sunny: bool) -> None:
    on_the_second = (body.age + body.runtime_id) % BURN_INTERVAL == 0
    if on_the_second and sunny and body.burns_in_daylight:
        eye_y = math.floor(body.y + body.eye_height)
        if sees_sky(grid, math.floor(body.x), eye_y, math.floor(body.z)):
            body.fire_ticks = max(body.fire_ticks, FIRE_TICKS)
    if body.signals & IN_WATER or body.fireproof:
        body.fire_ticks = 0
    burning = body.fire_ticks > 0
    if burning != (body.signals & ON_FIRE != 0):
        set_signal(body, ON_FIRE, burning)
        body.notices |= FIRE_CHANGED
    if burning:
        body.fire_ticks -= 1
        if on_the_second:
            body.notices |= BURNED
