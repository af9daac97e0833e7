"""Reading many blocks at once from the kernels' grid, with NumPy."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wildrock.world import BlockState
from wildrock.world.grid import AIR, FLOOR_Y, NO_ROW, SECTIONS, BlockGrid
from wildrock.world.light import BLOCK, LightGrid
from wildrock.world.tables import BlockTable
from wildrock.world.tables.states import STATE_ID_COUNT

Numbers = NDArray[np.int64]
StateIds = NDArray[np.uint16]

CELLS = 4096
HEIGHT = 16 * SECTIONS

_AIR_SLOT = 0
_UNSEEN = -1


class StateMap:
    """A small number for each block state, worked out when the state is first met."""

    def __init__(self, blocks: BlockTable, work_out: Callable[[BlockState], int]) -> None:
        self._blocks = blocks
        self._work_out = work_out
        self._values = np.full(STATE_ID_COUNT, _UNSEEN, np.int8)

    def __getitem__(self, states: StateIds) -> NDArray[np.int8]:
        values = self._values.take(states)
        if values.min(initial=0) == _UNSEEN:
            for state in np.unique(states[values == _UNSEEN]).tolist():
                self._values[state] = self._work_out(self._blocks[state])
            values = self._values.take(states)
        return values


class Chunks(NamedTuple):
    """Some of the grid's chunks. A place in them is a chunk's index, a column and a height.

    A column is x << 4 | z within the chunk, and a height counts from the floor of the world.
    """

    grid: BlockGrid
    keys: Numbers
    """Chunk x and z, by index."""
    rows: Numbers
    slots: Numbers
    """By index and section."""

    @classmethod
    def simulated(cls, grid: BlockGrid) -> "Chunks":
        rows = grid.buckets[:, 2]
        used = np.flatnonzero(rows != NO_ROW)
        used = used[grid.simulated[rows[used]]]
        slots = grid.slots.reshape(-1, SECTIONS).take(rows[used], axis=0)
        return cls(grid, grid.buckets.take(used, axis=0)[:, :2], rows[used], slots)  # type: ignore[arg-type]

    def sections_with_blocks(self) -> Numbers:
        """Each as its chunk's index * SECTIONS + its place in the chunk."""
        return np.flatnonzero(self.slots != _AIR_SLOT)

    def states_at(self, index: Numbers, column: Numbers, height: Numbers) -> StateIds:
        inside = np.minimum(height, HEIGHT - 1)
        cells = self.grid.cells.reshape(-1, 256, 16)
        states = cells[self.slots[index, inside >> 4], column, inside & 15]
        return np.where(height < HEIGHT, states, np.uint16(AIR))

    def block_light_at(
        self, light: LightGrid, index: Numbers, column: Numbers, height: Numbers
    ) -> NDArray[np.uint8]:
        slots = light.slots[self.rows[index] * SECTIONS + (height >> 4)]
        cells: NDArray[np.uint8] = light.cells.reshape(-1, 256, 16)[slots, column, height & 15]
        return cells >> np.uint8(BLOCK) & np.uint8(15)

    def highest(self, index: Numbers, column: Numbers) -> Numbers:
        """The height of each column's highest block that is not air, or the world's ceiling."""
        stacks = self.grid.cells.reshape(-1, 16).take(
            self.slots[index] * 256 + column[:, None], axis=0
        )
        filled = stacks.reshape(-1, HEIGHT) != AIR
        from_the_top: Numbers = filled[:, ::-1].argmax(axis=1)
        return HEIGHT - 1 - from_the_top

    def positions(self, index: Numbers, column: Numbers, height: Numbers) -> list[list[int]]:
        x = self.keys[index, 0] * 16 + (column >> 4)
        z = self.keys[index, 1] * 16 + (column & 15)
        positions: list[list[int]] = np.stack((x, height + FLOOR_Y, z), axis=1).tolist()
        return positions
