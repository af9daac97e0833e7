"""The kernels that bring light up to date, a bounded number of steps at a time.

A block's level is the greater of what it gives off and its brightest neighbour's less its own
opacity, or less 1 if it is clear. Two queues hold the blocks where that may not be so. Darkening
goes first, and puts out all that may have depended on a change. Spreading then refills it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wildrock.world.grid import FLOOR_Y, SECTIONS, BlockGrid, block_in_row, chunk_row, int64
from wildrock.world.jit import kernel
from wildrock.world.light.levels import (
    BLOCK,
    DARK_SLOT,
    FULL,
    SKY,
    TOP_Y,
    LightGrid,
    column_of,
    light_in_row,
    lowest_open,
    store,
)

HEAD, TAIL = range(2)
TASK_FIELDS = 6
ROOM_FOR_STEP = 8
"""The most tasks that one step adds to a queue, and the most slots that it takes."""
ROOM_FOR_CHANGE = 3
ROOM_FOR_CHUNK = 3 * 18 * 18 * 16 * SECTIONS

_X, _Y, _Z, _TOP, _CHANNEL, _LEVEL = range(TASK_FIELDS)
_UNKNOWN = int64(0)
_SIDES = np.array([(1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1), (0, 1, 0), (0, -1, 0)])
_SIDEWAYS = 4


class Queue(NamedTuple):
    tasks: NDArray[np.int32]
    """Each covers the blocks from y up to a top, and may give the level that they had or have."""
    ends: NDArray[np.int64]


@kernel
def _push(queue: Queue, x: int, y: int, z: int, top: int, channel: int, level: int) -> None:
    task = queue.tasks[queue.ends[TAIL]]
    task[_X], task[_Y], task[_Z], task[_TOP], task[_CHANNEL], task[_LEVEL] = (
        x, y, z, top, channel, level,
    )  # fmt: skip
    queue.ends[TAIL] += 1


@kernel
def note_changes(
    grid: BlockGrid, light: LightGrid, positions: NDArray[np.int64], darkening: Queue
) -> None:
    for n in range(len(positions)):
        x, y, z = positions[n, 0], positions[n, 1], positions[n, 2]
        row = chunk_row(grid, x >> 4, z >> 4)
        if row < 0:
            continue
        _push(darkening, x, y, z, y, BLOCK, _UNKNOWN)
        _push(darkening, x, y, z, y, SKY, _UNKNOWN)
        old = int64(light.open_from[column_of(row, x, z)])
        new = lowest_open(grid, light, row, x, z) if y >= old - 1 else old
        if new != old:
            light.open_from[column_of(row, x, z)] = new
            _push(darkening, x, min(old, new), z, max(old, new) - 1, SKY, FULL * (new > old))


@kernel
def note_chunk(
    grid: BlockGrid,
    light: LightGrid,
    chunk_x: int,
    chunk_z: int,
    darkening: Queue,
    spreading: Queue,
) -> None:
    """Queue the sources in a newly pooled chunk, and the blocks that face it from outside."""
    own_row, west, north = chunk_row(grid, chunk_x, chunk_z), 16 * chunk_x, 16 * chunk_z
    for section in range(SECTIONS):
        slot = grid.slots[own_row * SECTIONS + section]
        for cell in range(4096 if slot else 0):
            if light.emission[grid.cells[np.uint64(slot << 12 | cell)]]:
                x, z = west + (cell >> 8), north + (cell >> 4 & 15)
                y = FLOOR_Y + 16 * section + (cell & 15)
                _push(spreading, x, y, z, y, BLOCK, _UNKNOWN)

    for place in range(18 * 18):
        x, z = west - 1 + place // 18, north - 1 + place % 18
        row = chunk_row(grid, x >> 4, z >> 4)
        if row < 0:
            continue
        shaded_to = int64(light.open_from[column_of(row, x, z)]) - 1
        lit_from = max(shaded_to, FLOOR_Y)
        for side in range(_SIDEWAYS):
            near_x, near_z = x + _SIDES[side, 0], z + _SIDES[side, 2]
            near = chunk_row(grid, near_x >> 4, near_z >> 4)
            if near >= 0:
                lit_from = min(lit_from, light.open_from[column_of(near, near_x, near_z)])
        for y in range(lit_from, shaded_to + 1):
            if light.opacity[block_in_row(grid, row, x, y, z)] < FULL:
                _push(spreading, x, y, z, y, SKY, _UNKNOWN)

        for section in range(SECTIONS if row != own_row else 0):
            if light.slots[row * SECTIONS + section] == DARK_SLOT:
                continue
            for n in range(2 * 16):
                y, channel = FLOOR_Y + 16 * section + (n >> 1), SKY if n & 1 else BLOCK
                level = light_in_row(light, row, x, y, z, channel)
                if level and (channel == BLOCK or y <= shaded_to):
                    # It may have come from this chunk, as that was when it was last pooled.
                    stale = level > _offered(grid, light, row, x, y, z, channel)
                    _push(darkening if stale else spreading, x, y, z, y, channel, _UNKNOWN)


@kernel
def settle(
    grid: BlockGrid, light: LightGrid, darkening: Queue, spreading: Queue, steps: int
) -> int:
    """Stops early when it is done, or short of room. Returns the steps that are left."""
    while steps > 0 and light.free_slots[0] >= ROOM_FOR_STEP:
        darkens = darkening.ends[HEAD] < darkening.ends[TAIL]
        queue = darkening if darkens else spreading
        if (
            queue.ends[HEAD] == queue.ends[TAIL]
            or darkening.ends[TAIL] + ROOM_FOR_STEP > len(darkening.tasks)
            or spreading.ends[TAIL] + ROOM_FOR_STEP > len(spreading.tasks)
        ):
            break
        steps -= 1
        task = queue.tasks[queue.ends[HEAD]]
        x, y, z = int64(task[_X]), int64(task[_Y]), int64(task[_Z])
        channel, given = int64(task[_CHANNEL]), int64(task[_LEVEL])
        task[_Y] += 1
        queue.ends[HEAD] += y == task[_TOP]
        row = chunk_row(grid, x >> 4, z >> 4)
        if row < 0:
            continue

        level = light_in_row(light, row, x, y, z, channel)
        if darkens:
            is_open = channel == SKY and level == FULL
            level = 0 if is_open else max(level, given)
            store(light, row, x, y, z, channel, int64(0))
            if is_open or _offered(grid, light, row, x, y, z, channel):
                _push(spreading, x, y, z, y, channel, _UNKNOWN)
        elif not given:
            offered = _offered(grid, light, row, x, y, z, channel)
            if offered > level:
                level = offered
                store(light, row, x, y, z, channel, level)

        for side in range(len(_SIDES) if level > 1 else 0):
            near_x, near_y, near_z = x + _SIDES[side, 0], y + _SIDES[side, 1], z + _SIDES[side, 2]
            crosses = (near_x ^ x | near_z ^ z) >> 4
            near = chunk_row(grid, near_x >> 4, near_z >> 4) if crosses else row
            if near < 0 or not FLOOR_Y <= near_y <= TOP_Y:
                continue
            had = light_in_row(light, near, near_x, near_y, near_z, channel)
            if darkens:
                if 0 < had < level:
                    store(light, near, near_x, near_y, near_z, channel, int64(0))
                    _push(darkening, near_x, near_y, near_z, near_y, channel, had)
            elif had < level - 1:
                state = block_in_row(grid, near, near_x, near_y, near_z)
                gets = level - max(light.opacity[state], 1)
                if gets > had:
                    store(light, near, near_x, near_y, near_z, channel, gets)
                    _push(spreading, near_x, near_y, near_z, near_y, channel, gets)
    return steps


@kernel
def _offered(
    grid: BlockGrid, light: LightGrid, row: int, x: int, y: int, z: int, channel: int
) -> int:
    """The level that a block should have, if its neighbours' are right and it is not open."""
    state = block_in_row(grid, row, x, y, z)
    level = int64(light.emission[state]) if channel == BLOCK else 0
    cost = max(light.opacity[state], 1)
    for side in range(len(_SIDES) if cost < FULL else 0):
        near_x, near_y, near_z = x + _SIDES[side, 0], y + _SIDES[side, 1], z + _SIDES[side, 2]
        crosses = (near_x ^ x | near_z ^ z) >> 4
        near = chunk_row(grid, near_x >> 4, near_z >> 4) if crosses else row
        level = max(level, light_in_row(light, near, near_x, near_y, near_z, channel) - cost)
    return level
