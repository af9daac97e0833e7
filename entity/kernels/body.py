"""The record that holds an actor's per-tick numbers, and the constants that kernels share."""

import math
from typing import Any

import numpy as np

from wildrock.world.grid import int64
from wildrock.world.jit import kernel

Body = Any
"""One BODY record. Type checkers cannot see a record's fields."""
Array = Any

NO_ROW = -1
NEVER = 1 << 62
_FINE = 1 << 24

# How a body moves.
CLIENT_DRIVEN, WALKING, TUMBLING, SWEEPING, FIXED = range(5)

# How a mob gets about, numbered as Gait is.
WALKS, CLIMBS, HOPS, FLIES, SWIMS = range(5)

# What guides a journey.
BY_PATH, BY_LINE, BY_HEADING, BY_CAREFUL_HEADING, BY_STEERING = range(5)

# Where a journey stands.
IDLE, TRAVELLING, ARRIVED, GAVE_UP = range(4)

# What the head follows.
LOOK_AHEAD, LOOK_AT_POINT, LOOK_AT_ACTOR, LOOK_AROUND = range(4)

# Signals: conditions that wake a sleeping behaviour for as long as they hold.
IN_WATER = 1 << 0
IN_LAVA = 1 << 1
ON_FIRE = 1 << 2
HURT = 1 << 3
PLAYER_NEAR = 1 << 4
HAS_TARGET = 1 << 5
TARGET_VISIBLE = 1 << 6
TARGET_IN_REACH = 1 << 7
TARGET_LOST = 1 << 8
PATH_ENDED = 1 << 9
MOVING = 1 << 10
IMPACT = 1 << 11
DAYTIME = 1 << 12
NIGHT = 1 << 13
RAINING = 1 << 14
IN_SUNLIGHT = 1 << 15
ON_GROUND = 1 << 16
OUT_OF_LIQUID = 1 << 17
DOOR_AHEAD = 1 << 18
OUTSIDE_HOME = 1 << 19
HAS_RIDER = 1 << 20
RIDING = 1 << 21
OWNER_FIGHTING = 1 << 22
# Each of these has a radius and a mask of names in `watch_radius` and `watch_mask`.
WATCHED = tuple(1 << bit for bit in range(23, 29))
TARGET_NEAR, LURE_NEAR, OWNER_FAR, PREY_NEAR, THREAT_NEAR, FRIEND_NEAR = WATCHED
TARGET_WATCH, LURE_WATCH, OWNER_WATCH, PREY_WATCH = range(4)
STRAYED = 1 << 29
HERD_LEAVING = 1 << 30
FIRST_RAISED_BIT = 32
"""Kernels leave the signals from here up alone. Python raises them."""

# Notices: things that a kernel found and Python must act on, once.
LANDED_HARD = 1 << 0
IN_VOID = 1 << 1
TOUCHED_LAVA = 1 << 2
TOUCHED_FIRE = 1 << 3
TOUCHED_HAZARD = 1 << 4
BURNED = 1 << 5
LOOK_CHANGED = 1 << 6
UNWANTED = 1 << 7
DROWNED = 1 << 8
SMOTHERED = 1 << 9
HOPPED = 1 << 10
FLOPPED = 1 << 11

MAX_WAYPOINTS = 48
WAYPOINT = np.dtype([("x", "i4"), ("y", "f4"), ("z", "i4")])
"""A block, and the height of the floor there."""


def fields(dtype: str, names: str) -> list[tuple[str, str]]:
    return [(name, dtype) for name in names.split()]


CACHE_LINE = 64


def whole_lines(members: list[Any]) -> np.dtype[np.void]:
    """A record that fills an odd number of cache lines, which spreads a table over the cache."""
    packed = np.dtype(members, align=True)
    spare = -(packed.itemsize + CACHE_LINE) % (2 * CACHE_LINE)
    return np.dtype([*members, ("spare", "u1", spare)], align=True)


# A large table is far larger than the cache, so fields that are read together lie together, and
# those that every body needs in every tick come first.
BODY = whole_lines(
    [
        # The first line is all that a search reads of a neighbour. Positions are of the feet.
        *fields("f8", "x y z half_width height"),
        ("families", "i8"),
        ("previous_in_bucket", "i4"),  # The spatial index is a doubly linked list for each bucket.
        ("species", "u4"),  # Shared by those who keep each other company. 0 if it keeps none.
        *fields("?", "simulated hittable targetable jostled"),
        ("unseen", "?"),  # Shown to nobody and found by no search, as a spectator is.
        *fields("u1", "motion journey guide"),
        # Runtime ids are never reused, so one is also the row's generation. 0 marks a free row.
        ("runtime_id", "i8"),
        # Waking.
        *fields("i8", "age wake_at signals listens"),
        ("scan_at", "i8"),  # When it next looks for the families that it watches. 0 if it has none.
        *fields("i4", "notices bucket"),
        *fields("?", "wants_path wants_jump wants_climb climbing client_steers"),
        *fields("?", "on_ground hit_block flung"),
        # Motion.
        *fields("f8", "vx vy vz wanted_vx wanted_vy wanted_vz gravity fall_distance"),
        # Turning.
        *fields("f8", "yaw pitch head_yaw max_turn"),
        *fields("i4", "glance_ticks rest_ticks"),
        *fields("f4", "glance_yaw levitation"),
        *fields("u1", "look_mode gait"),
        *fields("?", "glancing collides weightless stuck sinks perches unpushable slow_falling"),
        *fields("?", "fireproof burns_in_daylight takes_fall_damage monster"),
        ("touching", "u2"),  # The traits of the blocks that it is in.
        # Harm, and breath. A player who crawls, swims or sleeps draws it below their eye height.
        *fields("i8", "immune_until hurt_until"),
        *fields("i4", "fire_ticks air"),
        ("breath_height", "f4"),
        *fields("?", "breathes has_gills needs_water water_breathing"),
        # Senses.
        ("keeper_id", "i8"),  # The unique id of a pet's owner.
        *fields("f4", "notice_range home_radius"),
        # Despawning. A distance of 0 switches its rule off.
        *fields("f4", "despawn_beyond may_despawn_beyond"),
        ("idle_ticks", "i4"),
        *fields("?", "persistent despawns_at_edge"),
        ("watch_radius", "f4", len(WATCHED)),
        # What a walking body needs besides.
        ("dice", "u8"),
        *fields("f8", "eye_height step_height drag max_fall_speed"),
        *fields("f4", "speed speed_multiplier speed_factor jump_boost float_chance closest_yet"),
        # Navigation.
        *fields("i4", "leader_row path_index path_length stalled_ticks failures door_ticks"),
        *fields("i8", "leader_id repath_at"),
        *fields("f4", "stop_within stay_above"),
        ("path_complete", "?"),
        *fields("?", "avoid_water avoid_sun can_pass_doors can_open_doors can_break_doors"),
        *fields("f8", "destination_x destination_y destination_z heading_x heading_y heading_z"),
        *fields("i4", "door_x door_y door_z"),
        # The last whole search by it, the last by a scout for it, and the last to find a way in.
        *fields("i8", "searched_at sought_at exposed_at"),
        ("thwarted_by", "i8"),  # The leader that its last search failed to reach.
        # Its target, and what else it watches.
        ("target_id", "i8"),
        *fields("i4", "target_row seen_ticks unseen_ticks forget_after"),
        ("watch_mask", "i8", len(WATCHED)),
        # The look control.
        *fields("f8", "look_x look_y look_z yaw_speed pitch_speed"),
        ("look_id", "i8"),
        *fields("i4", "look_row shortest_glance longest_glance"),
        *fields("f4", "glance_pause glance_angle"),
        # What is seldom needed.
        *fields("i4", "despawn_one_in despawn_after_idle vehicle_row"),
        *fields("f4", "seat_x seat_y seat_z"),
        ("fighting", "?"),  # This and the next two are what mobs notice of a player.
        *fields("i8", "unique_id holding"),  # The held item is a mask.
        *fields("f8", "home_x home_y home_z landed_from absorption"),
        *fields("i8", "owner_id struck_id"),  # Of a projectile.
    ],
)


@kernel
def level_length(x: float, z: float) -> float:
    """`math.hypot` takes several times as long, to guard against sizes that we never have."""
    return math.sqrt(x * x + z * z)


@kernel
def roll(body: Body, sides: int) -> int:
    """A number below `sides` from the body's own dice, which the world's RNG seeded."""
    body.dice = body.dice * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return np.int64(body.dice >> np.uint64(33)) % sides  # type: ignore[return-value]


@kernel
def fraction(body: Body) -> float:
    """A number from 0 up to 1, from the same dice."""
    return roll(body, int64(_FINE)) / _FINE


@kernel
def set_signal(body: Body, signal: int, holds: bool) -> None:
    body.signals = body.signals | signal if holds else body.signals & ~signal


@kernel
def is_buoyant(body: Body) -> bool:
    """Whether it steers in three dimensions: a living flyer, or a swimmer in water."""
    return body.hittable and (
        body.gait == FLIES or (body.gait == SWIMS and body.signals & IN_WATER != 0)
    )


@kernel
def has_footing(body: Body) -> bool:
    """Whether it is not falling, and so can steer."""
    hovers = body.weightless or body.gravity == 0.0 or is_buoyant(body)
    return body.on_ground or hovers or body.signals & (IN_WATER | IN_LAVA) != 0


@kernel
def collect_awake(bodies: Array, now: int, rows: Array) -> int:
    """List the bodies whose behaviour is due. Each stays awake until it sleeps again."""
    count = 0
    for row in range(len(bodies)):
        body = bodies[row]
        due = body.wake_at <= now or body.signals & body.listens
        if due and body.simulated and body.motion != CLIENT_DRIVEN:
            body.wake_at = 0
            rows[count] = row
            count += 1
    return count


@kernel
def collect_notices(bodies: Array, rows: Array) -> int:
    count = 0
    for row in range(len(bodies)):
        if bodies[row].notices:
            rows[count] = row
            count += 1
    return count
