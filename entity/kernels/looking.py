"""The look control: turning bodies towards where they go, and heads towards what they watch."""

import math

from wildrock.entity.kernels.body import (
    LOOK_AHEAD,
    LOOK_AROUND,
    LOOK_AT_ACTOR,
    SWIMS,
    WALKING,
    Array,
    Body,
    fraction,
    level_length,
)
from wildrock.world.jit import kernel

HEAD_TURN = 20.0
"""Degrees per tick, unless a goal asks otherwise."""
NECK_LIMIT = 75.0
"""How far the head turns, in degrees, before the body must follow."""


@kernel
def turn_bodies(bodies: Array) -> None:
    for row in range(len(bodies)):
        body = bodies[row]
        if body.motion != WALKING or not body.simulated or body.client_steers:
            continue
        walking = body.wanted_vx != 0.0 or body.wanted_vz != 0.0
        if walking:
            body.yaw = _turned(body.yaw, _yaw_along(body.wanted_vx, body.wanted_vz), body.max_turn)
        if body.look_mode == LOOK_AT_ACTOR:
            _track(body, bodies[body.look_row])
        if body.look_mode == LOOK_AROUND:
            _glance(body)
        if body.look_mode in (LOOK_AHEAD, LOOK_AROUND):
            aside = body.look_mode == LOOK_AROUND and body.glancing
            yaw = body.glance_yaw if aside else body.yaw
            dive = 0.0
            if body.gait == SWIMS and walking:
                dive = _pitch_along(body.wanted_vx, body.wanted_vy, body.wanted_vz)
            body.head_yaw = _turned(body.head_yaw, yaw, HEAD_TURN)
            body.pitch = _turned(body.pitch, dive, HEAD_TURN)
        else:
            x, z = body.look_x - body.x, body.look_z - body.z
            rise = body.look_y - body.y - body.eye_height
            body.head_yaw = _turned(body.head_yaw, _yaw_along(x, z), body.yaw_speed)
            body.pitch = _turned(body.pitch, _pitch_along(x, rise, z), body.pitch_speed)
        if walking:
            body.head_yaw = _turned(body.yaw, body.head_yaw, NECK_LIMIT)
        else:
            body.yaw = _turned(body.head_yaw, body.yaw, NECK_LIMIT)


@kernel
def _glance(body: Body) -> None:
    """Look aside and ahead by turns."""
    body.glance_ticks -= 1
    if body.glance_ticks > 0:
        return
    body.glancing = not body.glancing
    if body.glancing:
        body.glance_yaw = body.yaw + (fraction(body) - 0.5) * body.glance_angle
        spread = body.longest_glance - body.shortest_glance + 1
        body.glance_ticks = body.shortest_glance + int(fraction(body) * spread)
    else:
        body.glance_ticks = int(2 * fraction(body) * body.glance_pause)


@kernel
def _track(body: Body, watched: Body) -> None:
    if watched.runtime_id == body.look_id:
        body.look_x, body.look_y, body.look_z = watched.x, watched.y + watched.eye_height, watched.z
    else:
        body.look_mode = LOOK_AHEAD


@kernel
def _pitch_along(x: float, y: float, z: float) -> float:
    return -math.degrees(math.atan2(y, level_length(x, z)))


@kernel
def _yaw_along(x: float, z: float) -> float:
    return math.degrees(math.atan2(-x, z))


@kernel
def _wrapped(angle: float) -> float:
    if -180.0 <= angle < 180.0:
        return angle
    return angle - 360.0 * math.floor((angle + 180.0) / 360.0)


@kernel
def _turned(angle: float, towards: float, limit: float) -> float:
    return _wrapped(angle + max(-limit, min(_wrapped(towards - angle), limit)))
