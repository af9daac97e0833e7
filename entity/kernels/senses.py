"""What each body notices at the start of a tick: its surroundings, players and its target."""

import math

import numpy as np

from wildrock.entity.kernels.body import (
    BURNED,
    CLIENT_DRIVEN,
    DAYTIME,
    HAS_TARGET,
    HURT,
    IN_LAVA,
    IN_SUNLIGHT,
    IN_VOID,
    IN_WATER,
    LOOK_CHANGED,
    LURE_NEAR,
    LURE_WATCH,
    NIGHT,
    ON_FIRE,
    ON_GROUND,
    OUT_OF_LIQUID,
    OUTSIDE_HOME,
    OWNER_FAR,
    OWNER_FIGHTING,
    OWNER_WATCH,
    PLAYER_NEAR,
    RAINING,
    TARGET_IN_REACH,
    TARGET_LOST,
    TARGET_NEAR,
    TARGET_VISIBLE,
    TARGET_WATCH,
    TOUCHED_FIRE,
    TOUCHED_HAZARD,
    TOUCHED_LAVA,
    UNWANTED,
    WALKING,
    Array,
    Body,
    fields,
    roll,
    set_signal,
)
from wildrock.entity.kernels.collision import (
    MISS,
    bounds_of,
    cast_ray,
    grown,
    is_simulated,
    is_under_sky,
    overlaps,
    state_at,
    traits_felt,
)
from wildrock.entity.kernels.prefetch import lines_through, prefetch_body, prefetch_ground
from wildrock.entity.kernels.spatial import distance_squared
from wildrock.entity.kernels.water import Media, breathe
from wildrock.world.grid import FIRE, FULL_CUBE, HARMFUL, LAVA, WATER, BlockGrid, int64
from wildrock.world.jit import brief_kernel, inlined, kernel

VOID_Y = -128.0
LAVA_FIRE_TICKS = 300
FIRE_TICKS = 160
BURN_INTERVAL = 20
ACTIVE_RANGE = 32.0
"""A player this close keeps a mob from counting as idle."""
MELEE_REACH = 0.8
GIVE_UP_FACTOR = 1.5
"""A target is lost this many times farther away than it can be noticed."""
PLAYER_PLACE = np.dtype(fields("f8", "x y z") + fields("i8", "row"))
"""Every body looks at every player, so their positions are first copied side by side."""
_SENSING_LINES = lines_through("watch_radius")
_SKY = DAYTIME | NIGHT | RAINING
_OF_PLAYERS = PLAYER_NEAR | LURE_NEAR | OWNER_FAR | OWNER_FIGHTING


@kernel
def sense(
    grid: BlockGrid,
    media: Media,
    bodies: Array,
    players: Array,
    now: int,
    sky: int,
    peaceful: bool,
) -> None:
    """`sky` holds those of DAYTIME, NIGHT and RAINING that are true."""
    for index in range(len(players)):
        place, player = players[index], bodies[players[index].row]
        place.x, place.y, place.z = player.x, player.y, player.z
    for row in range(len(bodies)):
        prefetch_body(bodies, row, _SENSING_LINES)
        prefetch_ground(grid, bodies, row)
        body = bodies[row]
        if body.runtime_id == 0:
            continue
        body.simulated = is_simulated(grid, body.x, body.z)
        if body.motion != CLIENT_DRIVEN:
            to_player = _notice_players(bodies, players, body)
            if (peaceful and body.monster) or _should_despawn(body, to_player):
                body.notices |= UNWANTED
        if not body.simulated:
            continue
        body.age += 1
        set_signal(body, HURT, now <= body.hurt_until)
        _feel_blocks(grid, body, now)
        body.signals = body.signals & ~_SKY | sky
        set_signal(body, ON_GROUND, body.on_ground)
        if body.home_radius > 0:
            from_home = distance_squared(body, body.home_x, body.home_y, body.home_z)
            set_signal(body, OUTSIDE_HOME, from_home > body.home_radius**2)
        _burn(grid, body, sky == DAYTIME)
        breathe(grid, media, body, now)
        if body.signals & HAS_TARGET:
            watch_target(grid, bodies, row)
        else:
            body.signals &= ~TARGET_NEAR


@brief_kernel
def watch_target(grid: BlockGrid, bodies: Array, row: int) -> None:
    body = bodies[row]
    target = bodies[body.target_row]
    distance = math.sqrt(distance_squared(target, body.x, body.y, body.z))
    present = (
        target.runtime_id == body.target_id
        and target.targetable
        and distance <= GIVE_UP_FACTOR * body.notice_range
    )
    set_signal(body, TARGET_NEAR, present and distance <= body.watch_radius[TARGET_WATCH])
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


@inlined
def _notice_players(bodies: Array, places: Array, body: Body) -> float:
    """Returns how far the nearest is. One who is unseen counts for that, but is not noticed."""
    nearest, noticed = math.inf, 0
    farthest = (
        math.inf if body.keeper_id else max(body.notice_range, body.watch_radius[LURE_WATCH]) ** 2
    )
    for index in range(len(places)):
        place = places[index]
        squared = distance_squared(place, body.x, body.y, body.z)
        nearest = squared if squared < nearest else nearest
        if squared > farthest:
            continue
        player = bodies[place.row]
        if squared <= body.notice_range**2 and not player.unseen:
            noticed |= PLAYER_NEAR
        lures = player.holding and player.holding & body.watch_mask[LURE_WATCH]
        if lures and squared <= body.watch_radius[LURE_WATCH] ** 2:
            noticed |= LURE_NEAR
        if body.keeper_id != 0 and body.keeper_id == player.unique_id and not player.unseen:
            noticed |= OWNER_FAR if squared > body.watch_radius[OWNER_WATCH] ** 2 else 0
            noticed |= OWNER_FIGHTING if player.fighting else 0
    body.signals = body.signals & ~_OF_PLAYERS | noticed
    return math.sqrt(nearest)


@inlined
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
        and roll(body, int64(body.despawn_one_in)) == 0
    )


@inlined
def _feel_blocks(grid: BlockGrid, body: Body, now: int) -> None:
    body.touching = touching = traits_felt(grid, bounds_of(body))
    set_signal(body, IN_WATER, touching & WATER != 0)
    set_signal(body, IN_LAVA, touching & LAVA != 0)
    set_signal(body, OUT_OF_LIQUID, touching & (WATER | LAVA) == 0)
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


@inlined
def _stands_on_hazard(grid: BlockGrid, body: Body) -> bool:
    floor = grid.traits[state_at(grid, body.x, body.y - 0.1, body.z)]
    return body.on_ground and floor & HARMFUL != 0 and floor & FULL_CUBE != 0


@inlined
def _burn(grid: BlockGrid, body: Body, sunny: bool) -> None:
    on_the_second = (body.age + body.runtime_id) % BURN_INTERVAL == 0
    if not sunny:
        body.signals &= ~IN_SUNLIGHT
    elif on_the_second and body.motion == WALKING:
        exposed = is_under_sky(grid, body.x, body.y + body.eye_height, body.z)
        set_signal(body, IN_SUNLIGHT, exposed)
        if exposed and body.burns_in_daylight:
            body.fire_ticks = max(body.fire_ticks, FIRE_TICKS)
    if body.signals & IN_WATER or body.fireproof:
        body.fire_ticks = 0
    burning = body.fire_ticks > 0
    if burning != (body.signals & ON_FIRE != 0):
        set_signal(body, ON_FIRE, burning)
        body.notices |= LOOK_CHANGED
    if burning:
        body.fire_ticks -= 1
        if on_the_second:
            body.notices |= BURNED
