"""Where food grows, in square patches.

Nothing is stored. A patch's density is the share of its columns that bear food, so the blocks
that players see are the whole record: eating turns them to dirt, and the grass spreads back.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wildrock.entity.engine.index import states_named
from wildrock.entity.kernels.pasture import COLUMNS, PATCH_SIDE, choose_patch, list_food
from wildrock.entity.kernels.places import find_blocks
from wildrock.entity.mob import Mob
from wildrock.world.geometry import BlockPos

Food = list[list[int]]
"""The x, y and z of each block."""


class Patch(NamedTuple):
    """Its place on the grid of patches."""

    x: int
    z: int


def find_columns(
    mob: Mob, names: frozenset[str], centre: BlockPos, across: int, up: int
) -> NDArray[np.int32]:
    """Blocks of these kinds, in no order: x, y, z, and the squared distance from the centre."""
    found = np.empty(((2 * across + 1) ** 2 * (2 * up + 1), 4), np.int32)
    wanted = states_named(mob.host._block_table, names)
    return found[: find_blocks(mob.host._grid, wanted, (*centre,), across, up, found)]


def food_in(mob: Mob, patch: Patch, food: frozenset[str], level: int) -> Food:
    """The highest block of food near this height in each of the patch's columns, nearest first."""
    host, found = mob.host, np.empty((COLUMNS, 3), np.int64)
    corner = (patch.x * PATCH_SIDE, level, patch.z * PATCH_SIDE)
    count = list_food(host._grid, states_named(host._block_table, food), corner, mob._feet, found)
    return found[:count].tolist()


def density_of(food: Collection[object]) -> float:
    return len(food) / COLUMNS


def best_patch(
    mob: Mob, food: frozenset[str], radius: int, poorest: float, shunned: Sequence[Patch] = ()
) -> Patch | None:
    """The richest for its distance, of those that are denser than `poorest`."""
    is_food, others = states_named(mob.host._block_table, food), np.array(shunned, np.int64)
    x, z, worth = choose_patch(
        mob.host._grid, is_food, mob._feet, radius, float(poorest), others.reshape(-1, 2)
    )
    return Patch(x, z) if worth else None
