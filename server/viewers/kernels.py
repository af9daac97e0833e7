"""Encoding every move once, and working out what each client has yet to be told."""

import math
from typing import NamedTuple

import numpy as np

from wildrock.entity.kernels.body import CLIENT_DRIVEN, SWEEPING, Array, Body
from wildrock.world.jit import kernel

VIEW_RANGE = 64.0
PLAYER_VIEW_RANGE = 128.0
VIEW_MARGIN = 8.0
"""An actor vanishes this much farther out than it appears, so that none flickers at the edge."""
APPEARANCES_PER_TICK = 48
EVERY_TICK_WITHIN, EVERY_OTHER_TICK_WITHIN = 24.0, 48.0
CONGESTED_SLOWDOWN = 4

MOVE_EPSILON = 1e-4
MAX_MOVE_BYTES = 28
_MOVE_ACTOR_ABSOLUTE = 18
_ON_GROUND, _TELEPORT = 1, 2
_DEGREES_PER_STEP = 360 / 256

POSE = np.dtype(
    [
        ("runtime_id", "i8"),
        # When `packet` last changed, and when that was by a teleport.
        *[(name, "i8") for name in ("changed_at", "teleported_at")],
        *[(name, "f8") for name in ("x", "y", "z", "lift")],
        ("angles", "i4"),
        *[(name, "u1") for name in ("length", "flags_at")],
        ("packet", "u1", MAX_MOVE_BYTES),
    ],
    align=True,
)
"""A body's latest MoveActorAbsolute, framed. It is the same in every protocol version."""

SIGHTING = np.dtype([("runtime_id", "i8"), ("told_at", "i8")])
"""What one client has been shown of one row."""


class Eye(NamedTuple):
    row: int
    chunk_x: int
    chunk_z: int
    complete_within: int
    """Actors appear only in chunks whose squared offset is at most this: the client has them."""
    kept_within: int
    congested: bool


class Changes(NamedTuple):
    """Room for one client's results."""

    vanished_ids: Array
    appeared_rows: Array
    moves: Array


@kernel
def encode_moves(bodies: Array, poses: Array, now: int) -> None:
    for row in range(len(bodies)):
        body, pose = bodies[row], poses[row]
        # Only what some client has been shown has a pose.
        if body.runtime_id == 0 or pose.runtime_id != body.runtime_id:
            continue
        angles = _angles(body)
        shift = max(abs(body.x - pose.x), abs(body.y - pose.y), abs(body.z - pose.z))
        if shift > MOVE_EPSILON or angles != pose.angles:
            pose.x, pose.y, pose.z, pose.angles = body.x, body.y, body.z, angles
            pose.changed_at = now
            _write_packet(pose, _ON_GROUND if body.on_ground else 0)


@kernel
def _angles(body: Body) -> int:
    """Pitch, yaw and head yaw in 256ths of a turn. The game draws projectiles mirrored."""
    sign = -1.0 if body.motion == SWEEPING else 1.0
    pitch, yaw = _steps(sign * body.pitch), _steps(sign * body.yaw)
    return pitch | yaw << 8 | _steps(sign * body.head_yaw) << 16


@kernel
def _steps(degrees: float) -> int:
    return round(degrees / _DEGREES_PER_STEP) & 0xFF


@kernel
def _write_packet(pose: Body, flags: int) -> None:
    packet = pose.packet
    packet[1] = _MOVE_ACTOR_ABSOLUTE
    at, rest = 2, pose.runtime_id
    while rest >= 0x80:
        packet[at] = rest & 0x7F | 0x80
        at, rest = at + 1, rest >> 7
    packet[at], packet[at + 1] = rest, flags
    pose.flags_at = at + 1
    at += 2
    for coordinate in (pose.x, pose.y + pose.lift, pose.z):
        at = _write_bytes(packet, at, np.float32(coordinate).view(np.int32), 4)
    at = _write_bytes(packet, at, pose.angles, 3)
    packet[0], pose.length = at - 1, at


@kernel
def _write_bytes(packet: Array, at: int, value: Array, count: int) -> int:
    for index in range(count):
        packet[at + index] = value >> 8 * index & 0xFF
    return at + count


@kernel
def update_sight(
    bodies: Array, poses: Array, sightings: Array, eye: Eye, now: int, out: Changes
) -> tuple[int, int, int]:
    """Fill `out` for one client. Returns how much of each of its arrays was used."""
    viewer = bodies[eye.row]
    vanished = appeared = move_bytes = 0
    for row in range(len(bodies)):
        body, sighting = bodies[row], sightings[row]
        if row == eye.row or (body.runtime_id == 0 and sighting.runtime_id == 0):
            continue
        distance = math.sqrt((body.x - viewer.x) ** 2 + (body.z - viewer.z) ** 2)
        reach = PLAYER_VIEW_RANGE if body.motion == CLIENT_DRIVEN else VIEW_RANGE
        across, along = (
            (math.floor(body.x) >> 4) - eye.chunk_x,
            (math.floor(body.z) >> 4) - eye.chunk_z,
        )
        chunk_offset = across * across + along * along
        present = body.runtime_id != 0 and not body.unseen

        if sighting.runtime_id != 0:
            near = distance <= reach + VIEW_MARGIN and chunk_offset <= eye.kept_within
            if present and near and sighting.runtime_id == body.runtime_id:
                if poses[row].changed_at > sighting.told_at and _is_due(distance, eye, now + row):
                    move_bytes = _copy_move(poses[row], sighting, out.moves, move_bytes)
                    sighting.told_at = now
                continue
            out.vanished_ids[vanished] = sighting.runtime_id
            vanished += 1
            sighting.runtime_id = 0
        near = distance <= reach and chunk_offset <= eye.complete_within
        if present and near and appeared < APPEARANCES_PER_TICK:
            out.appeared_rows[appeared] = row
            appeared += 1
            sighting.runtime_id, sighting.told_at = body.runtime_id, now
            _begin_pose(body, poses[row])
    return vanished, appeared, move_bytes


@kernel
def _begin_pose(body: Body, pose: Body) -> None:
    if pose.runtime_id != body.runtime_id:
        pose.runtime_id, pose.angles = body.runtime_id, _angles(body)
        pose.x, pose.y, pose.z = body.x, body.y, body.z


@kernel
def _is_due(distance: float, eye: Eye, turn: int) -> bool:
    period = 1 if distance <= EVERY_TICK_WITHIN else 2 if distance <= EVERY_OTHER_TICK_WITHIN else 4
    return turn % (period * CONGESTED_SLOWDOWN if eye.congested else period) == 0


@kernel
def _copy_move(pose: Body, sighting: Body, moves: Array, at: int) -> int:
    for index in range(pose.length):
        moves[at + index] = pose.packet[index]
    if pose.teleported_at > sighting.told_at:
        moves[at + pose.flags_at] |= _TELEPORT
    return at + pose.length
