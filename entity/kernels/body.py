"""The record that holds an actor's per-tick numbers, and the constants that kernels share."""

from typing import Any

import numpy as np

from wildrock.world.jit import kernel

Body = Any
"""One BODY record. Type checkers cannot see a record's fields."""
Array = Any

NO_ROW = -1
NEVER = 1 << 62

# How a body moves.
CLIENT_DRIVEN, WALKING, TUMBLING, SWEEPING, FIXED = range(5)

# Where a journey stands.
IDLE, TRAVELLING, ARRIVED, GAVE_UP = range(4)

# What the head follows.
LOOK_AHEAD, LOOK_AT_POINT, LOOK_AT_ACTOR = range(3)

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

# Notices: things that a kernel found and Python must act on, once.
LANDED_HARD = 1 << 0
IN_VOID = 1 << 1
TOUCHED_LAVA = 1 << 2
TOUCHED_FIRE = 1 << 3
TOUCHED_HAZARD = 1 << 4
BURNED = 1 << 5
FIRE_CHANGED = 1 << 6
UNWANTED = 1 << 7
DROWNED = 1 << 8
SMOTHERED = 1 << 9

MAX_WAYPOINTS = 48
WAYPOINT = np.dtype([("x", "i4"), ("y", "f4"), ("z", "i4")])
"""A block, and the height of the floor there."""


def _fields(dtype: str, names: str) -> list[tuple[str, str]]:
    return [(name, dtype) for name in names.split()]


BODY = np.dtype(
    [
        # Runtime ids are never reused, so one is also the row's generation. 0 marks a free row.
        ("runtime_id", "i8"),
        ("families", "i8"),
        ("dice", "u8"),
        # Place and motion. Positions are of the feet.
        *_fields("f8", "x y z vx vy vz half_width height eye_height step_height"),
        *_fields("f8", "gravity drag max_fall_speed fall_distance landed_from"),
        *_fields("f8", "yaw pitch head_yaw"),
        ("motion", "u1"),
        *_fields("?", "simulated collides weightless on_ground hit_block flung stuck sinks"),
        ("unseen", "?"),  # Shown to nobody and found by no search, as a spectator is.
        # The spatial index: a doubly linked list for each bucket of cells.
        *_fields("i4", "cell_x cell_z previous_in_bucket next_in_bucket"),
        # Waking.
        *_fields("i8", "age wake_at"),
        *_fields("i4", "signals listens notices"),
        # Harm.
        *_fields("i8", "immune_until hurt_until"),
        ("absorption", "f8"),
        ("fire_ticks", "i4"),
        *_fields("?", "hittable targetable fireproof burns_in_daylight takes_fall_damage"),
        # Breath. A player who crawls, swims or sleeps draws it lower than their eye height.
        ("air", "i4"),
        ("breath_height", "f4"),
        *_fields("?", "breathes has_gills"),
        # Status effects.
        *_fields("?", "slow_falling water_breathing"),
        *_fields("f4", "speed_factor jump_boost levitation"),
        # Despawning. A distance of 0 switches its rule off.
        *_fields("?", "persistent monster despawns_at_edge"),
        *_fields("f4", "despawn_beyond may_despawn_beyond"),
        *_fields("i4", "despawn_one_in despawn_after_idle idle_ticks"),
        # Senses.
        ("target_id", "i8"),
        *_fields("i4", "target_row seen_ticks unseen_ticks forget_after"),
        ("notice_range", "f4"),
        # Navigation.
        *_fields("f8", "destination_x destination_y destination_z"),
        *_fields("i8", "leader_id repath_at"),
        *_fields("i4", "leader_row path_index path_length stalled_ticks failures"),
        *_fields("f4", "speed speed_multiplier stop_within water_cost closest_yet"),
        ("journey", "u1"),
        *_fields("?", "wants_path path_complete goes_straight"),
        # Controls.
        *_fields("f8", "wanted_vx wanted_vz look_x look_y look_z"),
        ("look_id", "i8"),
        ("look_row", "i4"),
        ("look_mode", "u1"),
        ("wants_jump", "?"),
        # Projectiles.
        *_fields("i8", "owner_id struck_id"),
    ],
    align=True,
)


@kernel
def roll(body: Body, sides: int) -> int:
    """A number below `sides` from the body's own dice, which the world's RNG seeded."""
    body.dice = body.dice * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return np.int64(body.dice >> np.uint64(33)) % sides  # type: ignore[return-value]


@kernel
def set_signal(body: Body, signal: int, holds: bool) -> None:
    body.signals = body.signals | signal if holds else body.signals & ~signal


@kernel
def has_footing(body: Body) -> bool:
    """Whether it is not falling, and so can steer."""
    hovers = body.weightless or body.gravity == 0.0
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
