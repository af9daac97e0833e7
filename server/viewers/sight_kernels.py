"""Working out what each client has yet to be told of the actors around it.

One call serves every client, because each call lets the network thread take the GIL.
"""

import math
from typing import NamedTuple

import numpy as np

from wildrock.entity.kernels.body import CLIENT_DRIVEN, Array, Body, fields
from wildrock.server.viewers.kernels import begin_pose, copy_move
from wildrock.world.jit import kernel

VIEW_RANGE = 64.0
PLAYER_VIEW_RANGE = 128.0
VIEW_MARGIN = 8.0
"""An actor vanishes this much farther out than it appears, so that none flickers at the edge."""
APPEARANCES_PER_TICK = 48
"""To one client."""
INTRODUCTIONS_PER_TICK = 128
"""Different actors, among all clients. Describing one is far slower than moving it."""

EVERY_TICK_WITHIN, EVERY_OTHER_TICK_WITHIN = 24.0, 48.0
CONGESTED_SLOWDOWN = 4
MOVES_PER_TICK = 200
"""To one client, which makes about 70 kB a second. Of more, the most urgent are sent."""
URGENCIES = 1024
_URGENT_WITHIN = 4.0
"""All that are nearer are equally urgent."""
_URGENCY_STEPS = 512
_PLAYER_URGENCY = 3.0

MARK = np.dtype(
    [
        *fields("f8", "x z reach weight"),
        *fields("i8", "runtime_id changed_at"),
        *fields("i4", "chunk_x chunk_z"),
        ("introduced", "?"),
    ],
    align=True,
)
"""The little of a body that every client looks at, packed so that all stay in the CPU's cache.

The runtime id is 0 if there is nothing to see.
"""

EYE = np.dtype(
    [
        *fields("i8", "seat row chunk_x chunk_z"),
        # Actors appear only in chunks whose squared offset is at most this: the client has them.
        ("complete_within", "i8"),
        ("kept_within", "i8"),
        ("congested", "i8"),
        ("most_moves", "i8"),  # At most MOVES_PER_TICK.
    ]
)
TALLY = np.dtype(fields("i8", "vanished appeared move_bytes introduced"))
"""How much had been put into `Changes` when a client was done with."""
DUE_MOVE = np.dtype(fields("i4", "row urgency"))


class Sightings(NamedTuple):
    """What each client has been shown of each body, by seat and then by row."""

    runtime_ids: Array
    told_at: Array


class Changes(NamedTuple):
    """Room for the results, with one client's after another's."""

    tallies: Array
    vanished_ids: Array
    appeared_rows: Array
    moves: Array


class Scratch(NamedTuple):
    marks: Array
    due: Array
    due_by_urgency: Array


@kernel
def update_sights(
    bodies: Array, poses: Array, eyes: Array, now: int, seen: Sightings, room: Scratch, out: Changes
) -> None:
    """Fill `out`. Its first tally stays empty, and the rest follow the eyes."""
    _mark(bodies, poses, room.marks)
    for index in range(len(eyes)):
        eye = eyes[index]
        out.tallies[index + 1] = out.tallies[index]
        tally = out.tallies[index + 1]
        due = _look_around(bodies, poses, eye, now, seen, room, out, tally)
        _send_moves(poses, eye, now, seen, room, due, out.moves, tally)


@kernel
def _mark(bodies: Array, poses: Array, marks: Array) -> None:
    for row in range(len(bodies)):
        body, mark = bodies[row], marks[row]
        mark.x, mark.z, mark.runtime_id = body.x, body.z, 0 if body.unseen else body.runtime_id
        mark.chunk_x, mark.chunk_z = math.floor(body.x) >> 4, math.floor(body.z) >> 4
        mark.changed_at, mark.introduced = poses[row].changed_at, False
        is_player = body.motion == CLIENT_DRIVEN
        mark.reach = PLAYER_VIEW_RANGE if is_player else VIEW_RANGE
        mark.weight = _PLAYER_URGENCY if is_player else 1.0


@kernel
def _look_around(
    bodies: Array,
    poses: Array,
    eye: Body,
    now: int,
    seen: Sightings,
    room: Scratch,
    out: Changes,
    tally: Body,
) -> int:
    """Note what vanishes and appears. Returns how many moves it has put into `room.due`."""
    marks, shown, told_at = room.marks, seen.runtime_ids[eye.seat], seen.told_at[eye.seat]
    x, z, own_row, moves = marks[eye.row].x, marks[eye.row].z, eye.row, room.due
    slowdown = CONGESTED_SLOWDOWN if eye.congested else 1
    due, most_appeared = 0, tally.appeared + APPEARANCES_PER_TICK
    for row in range(len(bodies)):
        mark = marks[row]
        squared = (mark.x - x) ** 2 + (mark.z - z) ** 2
        if (squared > PLAYER_VIEW_RANGE**2 and shown[row] == 0) or row == own_row:
            continue
        offset = (mark.chunk_x - eye.chunk_x) ** 2 + (mark.chunk_z - eye.chunk_z) ** 2

        if shown[row] != 0:
            near = squared <= (mark.reach + VIEW_MARGIN) ** 2 and offset <= eye.kept_within
            if near and shown[row] == mark.runtime_id:
                # Written either way, and kept if due: a CPU would guess a branch wrong too often.
                moves[due].row = row
                due += _is_turn(squared, slowdown, now + row) & (mark.changed_at > told_at[row])
                continue
            out.vanished_ids[tally.vanished], shown[row] = shown[row], 0
            tally.vanished += 1

        near = squared <= mark.reach**2 and offset <= eye.complete_within
        affordable = mark.introduced or tally.introduced < INTRODUCTIONS_PER_TICK
        if mark.runtime_id != 0 and near and affordable and tally.appeared < most_appeared:
            out.appeared_rows[tally.appeared] = row
            tally.appeared += 1
            tally.introduced += not mark.introduced
            shown[row], told_at[row], mark.introduced = mark.runtime_id, now, True
            begin_pose(bodies[row], poses[row])
    return due


@kernel
def _is_turn(squared_distance: float, slowdown: int, turn: int) -> bool:
    period = slowdown << (squared_distance > EVERY_TICK_WITHIN**2)
    period <<= squared_distance > EVERY_OTHER_TICK_WITHIN**2
    return turn & (period - 1) == 0  # Periods are powers of two, and dividing is slow.


@kernel
def _rank(marks: Array, own_row: int, now: int, told_at: Array, moves: Array, due: int) -> None:
    """Urgency grows as a move waits, so the farthest gets its turn too."""
    x, z = marks[own_row].x, marks[own_row].z
    for index in range(due):
        move = moves[index]
        mark = marks[move.row]
        distance = max(math.sqrt((mark.x - x) ** 2 + (mark.z - z) ** 2), _URGENT_WITHIN)
        urgency = _URGENCY_STEPS * mark.weight * (now - told_at[move.row]) / distance
        move.urgency = int(min(urgency, URGENCIES - 1))


@kernel
def _send_moves(
    poses: Array,
    eye: Body,
    now: int,
    seen: Sightings,
    room: Scratch,
    due: int,
    moves: Array,
    tally: Body,
) -> None:
    told_at, most = seen.told_at[eye.seat], eye.most_moves
    least, ties, start = -1, 0, 0
    if due > most:
        _rank(room.marks, eye.row, now, told_at, room.due, due)
        least, ties = _cut_off(room, due, most)
        start = now * most % due  # Ties go to whichever comes first, so it moves on each tick.
    for index in range(start, start + due):
        move = room.due[index if index < due else index - due]
        if move.urgency > least or (move.urgency == least and ties > 0):
            ties -= move.urgency == least
            row = move.row
            tally.move_bytes = copy_move(poses[row], told_at[row], moves, tally.move_bytes)
            told_at[row] = now


@kernel
def _cut_off(room: Scratch, due: int, most: int) -> tuple[int, int]:
    """The least urgency for which there is room, and for how many that have just that."""
    counts = room.due_by_urgency
    counts[:] = 0
    for index in range(due):
        counts[room.due[index].urgency] += 1
    least, left = URGENCIES - 1, most
    while counts[least] < left:
        left -= counts[least]
        least -= 1
    return least, left
