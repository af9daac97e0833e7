"""Doors as a path search sees them, and the one that is in a mob's way."""

from __future__ import annotations

import functools
import math
from typing import NamedTuple

import numpy as np

from wildrock.entity.kernels.body import DOOR_AHEAD, Array, Body
from wildrock.entity.kernels.collision import (
    Triple,
    bounds_of,
    grown,
    overlaps,
    shape_of,
    shifted,
    state_at,
)
from wildrock.world.grid import UNLOADED, BlockGrid, block_at, int64
from wildrock.world.jit import inlined, kernel
from wildrock.world.tables import BlockTable

# How a search treats doors.
AS_THEY_ARE, UNLATCHED, AS_WALLS = range(3)
# What a block state is.
NO_DOOR, OPEN_OR_IRON, SHUT_LOWER, SHUT_UPPER = range(4)

ARM_LENGTH = 0.5
"""How near a door must be for a mob to open it."""


def wooden_door_names(blocks: BlockTable) -> frozenset[str]:
    names = blocks.having("door_hinge_bit")
    return frozenset(name for name in names if "iron" not in name and "copper" not in name)


class Doors(NamedTuple):
    """By state id. The last three stand in for the grid's own arrays."""

    kind: Array
    unlatched_count: Array
    walled_start: Array
    walled_count: Array

    @staticmethod
    @functools.lru_cache(maxsize=2)  # Each game has its own table, and tests start many games.
    def of(blocks: BlockTable) -> Doors:
        arrays, wooden = blocks.arrays, wooden_door_names(blocks)
        kind = np.zeros(len(arrays.traits), np.uint8)
        for name in blocks.having("door_hinge_bit"):
            for state_id in blocks.ids_of(name):
                state = blocks[state_id].properties
                shut = SHUT_UPPER if state["upper_block_bit"] else SHUT_LOWER
                kind[state_id] = shut if name in wooden and not state["open_bit"] else OPEN_OR_IRON
        doors = Doors(
            kind, arrays.box_count.copy(), arrays.box_start.copy(), arrays.box_count.copy()
        )
        doors.unlatched_count[kind >= SHUT_LOWER] = 0
        doors.walled_start[kind != NO_DOOR] = arrays.box_start[UNLOADED]
        doors.walled_count[kind != NO_DOOR] = arrays.box_count[UNLOADED]
        return doors


@kernel
def as_seen_by(grid: BlockGrid, doors: Doors, treatment: int, start: Triple) -> BlockGrid:
    """The same blocks, with other shapes for doors. One who is in a doorway may always leave it."""
    starts, counts = grid.box_start, grid.box_count
    if treatment == UNLATCHED:
        counts = doors.unlatched_count
    elif treatment == AS_WALLS and not doors.kind[state_at(grid, start[0], start[1], start[2])]:
        starts, counts = doors.walled_start, doors.walled_count
    return BlockGrid(
        grid.buckets, grid.slots, grid.cells, grid.simulated, grid.traits,
        starts, counts, grid.boxes, grid.friction,
    )  # fmt: skip


@inlined
def feel_for_door(grid: BlockGrid, doors: Doors, body: Body, x: float, z: float) -> None:
    """Raise DOOR_AHEAD if a shut wooden door is just ahead of the body in this direction."""
    scale = ARM_LENGTH / max(math.hypot(x, z), 1e-9)
    x, z = x * scale / 2, z * scale / 2
    ahead = grown(shifted(bounds_of(body), x, 0.0, z), abs(x), 0.0, abs(z))
    for cell_x in range(math.floor(ahead[0]), math.floor(ahead[3]) + 1):
        for cell_z in range(math.floor(ahead[2]), math.floor(ahead[5]) + 1):
            for cell_y in range(math.floor(ahead[1]), math.floor(ahead[4]) + 1):
                state = block_at(grid, cell_x, cell_y, cell_z)
                kind = doors.kind[state]
                if kind < SHUT_LOWER:
                    continue
                leaf = shape_of(grid, int64(grid.box_start[state]), cell_x, cell_y, cell_z)
                if overlaps(leaf, ahead):
                    body.door_x, body.door_z = cell_x, cell_z
                    body.door_y = cell_y - 1 if kind == SHUT_UPPER else cell_y
                    body.signals |= DOOR_AHEAD
                    return
