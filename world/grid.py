"""The blocks around simulated chunks, laid out for kernels to read.

A hash index gives a chunk's row, the row gives a slot for each of its sections, and a slot holds
4096 state ids. Sections that are alike share a slot until one of them is written to.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from wildrock.world.chunks.chunk import Chunk, ChunkKey, Section
from wildrock.world.jit import kernel
from wildrock.world.tables import BlockTable

# The kernel cache notices edits only to files like this one, so these are spelled out here
# instead of imported. A test holds each to its original.
SOLID = 1 << 0
FULL_CUBE = 1 << 1
BLOCKS_SKY = 1 << 2
WATER = 1 << 3
LAVA = 1 << 4
FIRE = 1 << 5
HARMFUL = 1 << 6
CLIMBABLE = 1 << 7
AIR = 0
UNLOADED = 0xFFFF
"""The state id read where no chunk is pooled: a solid cube."""
FLOOR_Y = -64
SECTIONS = 24

NO_ROW = -1

int64 = cast(Callable[[Any], int], np.int64)
"""Numba compiles a kernel anew for each narrower or constant argument. This prevents that."""

_CELLS = 4096
_AIR_SLOT = 0
_X, _Z, _ROW = range(3)
_BUCKETS_PER_ROW = 4
_FIRST_CAPACITY = 16
_FEW_SLOTS, _MANY_SLOTS = 128, 16_384
"""Real terrain goes from one to the other at once, since copying a large pool stalls a tick."""

_Number = TypeVar("_Number", bound=np.generic)


class BlockGrid(NamedTuple):
    buckets: NDArray[np.int32]
    """An open-addressed table of chunk x, chunk z and row. Its length is a power of two."""
    slots: NDArray[np.int32]
    """By row * SECTIONS + section."""
    cells: NDArray[np.uint16]
    """By slot << 12 | x << 8 | z << 4 | y."""
    simulated: NDArray[np.bool_]
    """By row: whether entities tick in the chunk."""

    # The rest is by state id.
    traits: NDArray[np.uint16]
    box_start: NDArray[np.int32]
    box_count: NDArray[np.uint8]
    boxes: NDArray[np.float64]
    """From `box_start` on: the lowest x, y and z of each box within its block, then the highest."""
    friction: NDArray[np.float32]


def _scatter(chunk_x: int, chunk_z: int) -> int:
    return (chunk_x * 0x9E3779B1 + chunk_z * 0x7FEB352D) >> 16


_compiled_scatter = kernel(_scatter)


@kernel
def chunk_row(grid: BlockGrid, chunk_x: int, chunk_z: int) -> int:
    """The chunk's row, or -1 if it is not pooled."""
    buckets = grid.buckets
    mask = len(buckets) - 1
    probe = _compiled_scatter(chunk_x, chunk_z)
    while True:
        bucket = np.uint64(probe & mask)  # Unsigned, which spares the check for negative indices.
        row = int64(buckets[bucket, _ROW])
        if row == NO_ROW or (buckets[bucket, _X] == chunk_x and buckets[bucket, _Z] == chunk_z):
            return row
        probe += 1


@kernel
def block_in_row(grid: BlockGrid, row: int, x: int, y: int, z: int) -> int:
    """The state id at these world coordinates, which lie in the chunk of this row."""
    if row < 0:
        return UNLOADED
    section = (y - FLOOR_Y) >> 4
    if not 0 <= section < SECTIONS:
        return AIR
    slot = grid.slots[np.uint64(row * SECTIONS + section)]
    return int(grid.cells[np.uint64(slot << 12 | (x & 15) << 8 | (z & 15) << 4 | y & 15)])


@kernel
def block_at(grid: BlockGrid, x: int, y: int, z: int) -> int:
    return block_in_row(grid, chunk_row(grid, x >> 4, z >> 4), x, y, z)


@kernel
def sees_sky(grid: BlockGrid, x: int, y: int, z: int) -> bool:
    """Whether no block at or above this one shades it. False where no chunk is pooled."""
    row = chunk_row(grid, x >> 4, z >> 4)
    if row < 0:
        return False
    height = max(y - FLOOR_Y, 0)
    for section in range(height >> 4, SECTIONS):
        slot = grid.slots[np.uint64(row * SECTIONS + section)]
        if slot != _AIR_SLOT:
            column = slot << 12 | (x & 15) << 8 | (z & 15) << 4
            for level in range(max(height - 16 * section, 0), 16):
                if grid.traits[grid.cells[np.uint64(column | level)]] & BLOCKS_SKY:
                    return False
    return True


class BlockPool:
    """Keeps a grid in step with the chunks put into it. `grid` is replaced when it has to grow."""

    def __init__(self, blocks: BlockTable) -> None:
        self.grid = BlockGrid(
            buckets=np.full((_FIRST_CAPACITY * _BUCKETS_PER_ROW, 3), NO_ROW, np.int32),
            slots=np.zeros(_FIRST_CAPACITY * SECTIONS, np.int32),
            cells=np.full(_FIRST_CAPACITY * _CELLS, AIR, np.uint16),
            simulated=np.zeros(_FIRST_CAPACITY, np.bool_),
            **blocks.arrays._asdict(),
        )
        self._rows: dict[ChunkKey, int] = {}
        self._free_rows = list(reversed(range(_FIRST_CAPACITY)))
        self._free_slots = list(reversed(range(_AIR_SLOT + 1, _FIRST_CAPACITY)))
        # A shared slot is found by what it holds: one state id throughout, or a frozen section.
        self._shared_slots: dict[int | Section, int] = {AIR: _AIR_SLOT}
        self._contents: dict[int, int | Section] = {_AIR_SLOT: AIR}
        self._users = Counter({_AIR_SLOT: 1})  # The pool's own use keeps air where it is.
        self.sections_unpacked = 0
        """A running count, which is what adding chunks costs."""

    def __contains__(self, pos: ChunkKey) -> bool:
        return pos in self._rows

    def row_of(self, pos: ChunkKey) -> int:
        return self._rows.get(pos, NO_ROW)

    def add(self, pos: ChunkKey, chunk: Chunk, *, simulated: bool) -> None:
        slots = [self._slot_for(section) for section in chunk.sections]
        if not self._free_rows:
            self._grow_rows()
        row = self._rows[pos] = self._free_rows.pop()
        self.grid.slots[row * SECTIONS : (row + 1) * SECTIONS] = slots
        self.grid.simulated[row] = simulated
        self._insert(*pos, row)

    def remove(self, pos: ChunkKey) -> None:
        row = self._rows.pop(pos)
        for slot in self.grid.slots[row * SECTIONS : (row + 1) * SECTIONS].tolist():
            self._release(slot)
        self.grid.simulated[row] = False
        self._free_rows.append(row)
        self._delete(pos, row)

    def set_simulated(self, pos: ChunkKey, simulated: bool) -> None:
        self.grid.simulated[self._rows[pos]] = simulated

    def set_block(self, pos: ChunkKey, x: int, y: int, z: int, state_id: int) -> None:
        """Mirror a change to the chunk at `pos`, if that is pooled."""
        row = self._rows.get(pos)
        if row is None:
            return
        section = row * SECTIONS + ((y - FLOOR_Y) >> 4)
        slot = self.grid.slots.item(section)
        if slot in self._contents:
            shared, slot = slot, self._take_slot()
            self._cells(slot)[:] = self._cells(shared)
            self._release(shared)
            self.grid.slots[section] = slot
        self.grid.cells[slot << 12 | (x & 15) << 8 | (z & 15) << 4 | y & 15] = state_id

    def _slot_for(self, section: Section) -> int:
        blocks = section.layers[0]
        content: int | Section | None = blocks.only_value
        if content is None and section.frozen:
            content = section
        slot = None if content is None else self._shared_slots.get(content)
        if slot is None:
            slot = self._take_slot()
            self._cells(slot)[:] = blocks.cells()
            self.sections_unpacked += 1
            if content is not None:
                self._shared_slots[content] = slot
                self._contents[slot] = content
        else:
            self._users[slot] += 1
        return slot

    def _cells(self, slot: int) -> NDArray[np.uint16]:
        return self.grid.cells[slot * _CELLS : (slot + 1) * _CELLS]

    def _take_slot(self) -> int:
        if not self._free_slots:
            count = len(self.grid.cells) // _CELLS
            room = _MANY_SLOTS if count == _FEW_SLOTS else 2 * count
            self.grid = self.grid._replace(cells=grown(self.grid.cells, room * _CELLS))
            self._free_slots.extend(reversed(range(count, room)))
        slot = self._free_slots.pop()
        self._users[slot] = 1
        return slot

    def _release(self, slot: int) -> None:
        self._users[slot] -= 1
        if not self._users[slot]:
            if slot in self._contents:
                del self._shared_slots[self._contents.pop(slot)]
            self._free_slots.append(slot)

    def _grow_rows(self) -> None:
        count = len(self.grid.simulated)
        self.grid = self.grid._replace(
            buckets=np.full((2 * count * _BUCKETS_PER_ROW, 3), NO_ROW, np.int32),
            slots=grown(self.grid.slots, 2 * count * SECTIONS),
            simulated=grown(self.grid.simulated, 2 * count),
        )
        self._free_rows.extend(reversed(range(count, 2 * count)))
        for pos, row in self._rows.items():
            self._insert(*pos, row)

    def _insert(self, chunk_x: int, chunk_z: int, row: int) -> None:
        self.grid.buckets[self._find(chunk_x, chunk_z, NO_ROW)] = chunk_x, chunk_z, row

    def _delete(self, pos: ChunkKey, row: int) -> None:
        buckets = self.grid.buckets
        bucket = self._find(*pos, row)
        buckets[bucket, _ROW] = NO_ROW
        # The gap would hide the entries that had probed past it, so they are placed afresh.
        while buckets[(bucket := (bucket + 1) % len(buckets)), _ROW] != NO_ROW:
            entry = buckets[bucket].tolist()
            buckets[bucket, _ROW] = NO_ROW
            self._insert(*entry)

    def _find(self, chunk_x: int, chunk_z: int, row: int) -> int:
        """The first bucket with this row among those that a search for the chunk would try."""
        buckets = self.grid.buckets
        bucket = _scatter(chunk_x, chunk_z) % len(buckets)
        while buckets.item(bucket, _ROW) != row:
            bucket = (bucket + 1) % len(buckets)
        return bucket


def grown(array: NDArray[_Number], size: int) -> NDArray[_Number]:
    # Zeros cost no memory until they are written to.
    larger = np.zeros(size, array.dtype)
    larger[: len(array)] = array
    return larger
