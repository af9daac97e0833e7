"""Encoding every move once, for all the clients that see it."""

import numpy as np

from wildrock.entity.kernels.body import SWEEPING, Array, Body
from wildrock.world.jit import kernel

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
def begin_pose(body: Body, pose: Body) -> None:
    if pose.runtime_id != body.runtime_id:
        pose.runtime_id, pose.angles = body.runtime_id, _angles(body)
        pose.x, pose.y, pose.z = body.x, body.y, body.z


@kernel
def copy_move(pose: Body, told_at: int, moves: Array, at: int) -> int:
    """Write it for a client that last heard of the body at `told_at`. Returns where it ends."""
    for index in range(pose.length):
        moves[at + index] = pose.packet[index]
    if pose.teleported_at > told_at:
        moves[at + pose.flags_at] |= _TELEPORT
    return at + pose.length
