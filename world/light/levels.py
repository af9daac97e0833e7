"""Light levels, laid out for kernels by the rows of the BlockGrid.

A block with nothing above it that dims light is *open*: it has full sky light, and that is not
stored. So the sections of the sky are as empty as those of unlit rock, and neither takes a slot.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wildrock.world.grid import FLOOR_Y, SECTIONS, BlockGrid, block_in_row, int64
from wildrock.world.jit import kernel

FULL = 15
BLOCK, SKY = int64(0), int64(4)
"""The two channels, each as the shift to its half of a byte."""
DARK_SLOT = 0
TOP_Y = FLOOR_Y + 16 * SECTIONS - 1


class LightGrid(NamedTuple):
    open_from: NDArray[np.int16]
    """By row << 8 | x << 4 | z: the y of the column's lowest open block."""
    slots: NDArray[np.int32]
    """By row * SECTIONS + section."""
    cells: NDArray[np.uint8]
    """By slot << 12 | x << 8 | z << 4 | y."""
    lit_cells: NDArray[np.int32]
    """By slot. One that falls to none is free again."""
    free_slots: NDArray[np.int32]
    """How many there are, and then the slots."""

    # By state id.
    emission: NDArray[np.uint8]
    opacity: NDArray[np.uint8]


@kernel
def column_of(row: int, x: int, z: int) -> int:
    return row << 8 | (x & 15) << 4 | z & 15


@kernel
def light_in_row(light: LightGrid, row: int, x: int, y: int, z: int, channel: int) -> int:
    """The level at these world coordinates, which lie in the chunk of this row, if there is one."""
    if row < 0 or y < FLOOR_Y:
        return 0
    if channel == SKY and y >= light.open_from[np.uint64(column_of(row, x, z))]:
        return FULL
    if y > TOP_Y:
        return 0
    slot = light.slots[np.uint64(row * SECTIONS + ((y - FLOOR_Y) >> 4))]
    cell = np.uint64(slot << 12 | (x & 15) << 8 | (z & 15) << 4 | y & 15)
    return int(light.cells[cell] >> channel & FULL)


@kernel
def store(light: LightGrid, row: int, x: int, y: int, z: int, channel: int, level: int) -> None:
    """There must be a free slot."""
    section, free = row * SECTIONS + ((y - FLOOR_Y) >> 4), light.free_slots
    if light.slots[section] == DARK_SLOT:
        if not level:
            return
        light.slots[section] = free[free[0]]
        free[0] -= 1
    slot = light.slots[section]
    cell = np.uint64(slot << 12 | (x & 15) << 8 | (z & 15) << 4 | y & 15)
    old = light.cells[cell]
    new = light.cells[cell] = old & ~(FULL << channel) | level << channel
    light.lit_cells[slot] += (new != 0) - (old != 0)
    if not light.lit_cells[slot]:
        light.slots[section] = DARK_SLOT
        free[0] += 1
        free[free[0]] = slot


@kernel
def lowest_open(grid: BlockGrid, light: LightGrid, row: int, x: int, z: int) -> int:
    y = int64(TOP_Y)
    while y >= FLOOR_Y and not light.opacity[block_in_row(grid, row, x, y, z)]:
        y -= 1 if grid.slots[row * SECTIONS + ((y - FLOOR_Y) >> 4)] else 16  # Slot 0 is air.
    return y + 1


@kernel
def measure_chunk(grid: BlockGrid, light: LightGrid, row: int) -> None:
    """Find the open blocks of a chunk that has just been pooled."""
    for place in range(16 * 16):
        light.open_from[row << 8 | place] = lowest_open(grid, light, row, place >> 4, place & 15)
