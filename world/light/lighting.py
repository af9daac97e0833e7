"""Keeps the light in step with a pool's chunks, within a budget for each tick."""

from array import array

import numpy as np
from numpy.typing import NDArray

from wildrock.world.chunks.chunk import SECTION_COUNT, ChunkKey
from wildrock.world.chunks.palette import CELLS
from wildrock.world.geometry import MAX_Y, MIN_Y
from wildrock.world.grid import BlockPool, grown
from wildrock.world.light.levels import DARK_SLOT, LightGrid, light_in_row, measure_chunk
from wildrock.world.light.spreading import (
    ROOM_FOR_CHANGE,
    ROOM_FOR_CHUNK,
    ROOM_FOR_STEP,
    TAIL,
    TASK_FIELDS,
    Queue,
    note_changes,
    note_chunk,
    settle,
)
from wildrock.world.tables import BlockTable

STEPS_PER_TICK = 40_000
"""A step lights or darkens one block. Counting these, and not time, keeps the game repeatable."""

_STEPS_PER_CHUNK = 1_000
_BACKLOG_TICKS = 32
"""The budget grows to keep a backlog this short, or work that never lets up would fill memory."""
_QUEUE_SIZE = 2 * ROOM_FOR_CHUNK
_FIRST_SLOTS = 16


class Lighting:
    """Exact in a chunk whose eight neighbours are pooled, since light travels under 16 blocks."""

    def __init__(self, pool: BlockPool, blocks: BlockTable) -> None:
        self.grid = LightGrid(
            open_from=np.zeros(0, np.int16),
            slots=np.zeros(0, np.int32),
            cells=np.zeros(CELLS, np.uint8),
            lit_cells=np.zeros(1, np.int32),
            free_slots=np.zeros(1, np.int32),
            emission=blocks.energy.light_emission,
            opacity=blocks.energy.light_opacity,
        )
        """Replaced when it has to grow."""
        self._pool = pool
        self._changed = array("q")
        self._arrivals: dict[ChunkKey, None] = {}
        self._darkening, self._spreading = _Tasks(), _Tasks()
        self._steps = STEPS_PER_TICK
        self.is_settled = True

    def add(self, pos: ChunkKey) -> None:
        """Call once the chunk is in the pool."""
        rows = len(self._pool.grid.simulated)
        if len(self.grid.slots) < rows * SECTION_COUNT:
            self.grid = self.grid._replace(
                open_from=grown(self.grid.open_from, rows * 16 * 16),
                slots=grown(self.grid.slots, rows * SECTION_COUNT),
            )
        measure_chunk(self._pool.grid, self.grid, self._pool.row_of(pos))
        self._arrivals[pos] = None
        self.is_settled = False

    def remove(self, pos: ChunkKey) -> None:
        """Call before the chunk leaves the pool."""
        self._arrivals.pop(pos, None)
        first = self._pool.row_of(pos) * SECTION_COUNT
        slots = self.grid.slots[first : first + SECTION_COUNT]
        used = slots[slots != DARK_SLOT]
        self.grid.cells.reshape(-1, CELLS)[used] = self.grid.lit_cells[used] = 0
        self._free(used)
        slots[:] = DARK_SLOT

    def note_change(self, x: int, y: int, z: int) -> None:
        """The block here gives off or lets through a different amount of light."""
        self._changed.extend((x, y, z))
        self.is_settled = False

    def level(self, pos: tuple[int, int, int], channel: int) -> int:
        if not self.is_settled:
            self._catch_up()
        x, y, z = pos
        row = self._pool.row_of((x >> 4, z >> 4))
        return light_in_row(
            self.grid, row, x & 15, min(max(y, MIN_Y - 1), MAX_Y + 1), z & 15, channel
        )

    def tick(self) -> None:
        backlog = len(self._darkening) + len(self._spreading)
        self._steps = max(STEPS_PER_TICK, backlog // _BACKLOG_TICKS)
        if not self.is_settled:
            self._catch_up()

    def _catch_up(self) -> None:
        blocks, darkening, spreading = self._pool.grid, self._darkening, self._spreading
        if self._changed:
            positions, self._changed = np.array(self._changed).reshape(-1, 3), array("q")
            note_changes(
                blocks, self.grid, positions, darkening.fit(len(positions) * ROOM_FOR_CHANGE)
            )
        while self._steps > 0 and (darkening or spreading or self._arrivals):
            if darkening or spreading:
                if self.grid.free_slots[0] < ROOM_FOR_STEP:
                    self._add_slots()
                queues = darkening.fit(ROOM_FOR_STEP), spreading.fit(ROOM_FOR_STEP)
                self._steps = settle(blocks, self.grid, *queues, self._steps)
            else:
                pos = next(iter(self._arrivals))
                del self._arrivals[pos]
                queues = darkening.fit(ROOM_FOR_CHUNK), spreading.fit(ROOM_FOR_CHUNK)
                note_chunk(blocks, self.grid, *pos, *queues)
                self._steps -= _STEPS_PER_CHUNK
        self.is_settled = not (darkening or spreading or self._arrivals)

    def _add_slots(self) -> None:
        old = len(self.grid.lit_cells)
        new = max(2 * old, _FIRST_SLOTS)
        self.grid = self.grid._replace(
            cells=grown(self.grid.cells, new * CELLS),
            lit_cells=grown(self.grid.lit_cells, new),
            free_slots=grown(self.grid.free_slots, new),
        )
        self._free(np.arange(new - 1, old - 1, -1, dtype=np.int32))

    def _free(self, slots: NDArray[np.int32]) -> None:
        free = self.grid.free_slots
        free[free[0] + 1 : free[0] + 1 + len(slots)] = slots
        free[0] += len(slots)


class _Tasks:
    """A queue, and the allocating that kernels cannot do for it."""

    def __init__(self) -> None:
        # Only the part that has been written to takes up memory.
        self._queue = Queue(np.empty((_QUEUE_SIZE, TASK_FIELDS), np.int32), np.zeros(2, np.int64))

    def __len__(self) -> int:
        head, tail = self._queue.ends.tolist()
        return int(tail - head)

    def fit(self, room: int) -> Queue:
        """The queue, with room for this many more."""
        tasks, ends = self._queue
        waiting = len(self)
        if not waiting or ends[TAIL] + room > len(tasks):
            size = max(_QUEUE_SIZE, 2 * waiting + room)
            moved = tasks if size == len(tasks) else np.empty((size, TASK_FIELDS), np.int32)
            moved[:waiting] = tasks[ends[TAIL] - waiting : ends[TAIL]]
            ends[:] = 0, waiting
            self._queue = Queue(moved, ends)
        return self._queue
