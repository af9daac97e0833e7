"""Where food grows, in square patches.

Nothing is stored. A patch's density is the share of its columns that bear food, so the blocks
that players see are the whole record: eating turns them to dirt, and the grass spreads back.
"""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wildrock.entity.index import _states_of
from wildrock.entity.kernels.places import find_blocks
from wildrock.entity.mob import Mob
from wildrock.world.geometry import BlockPos

PATCH_SIDE = 4
"""Patches lie on a grid, as chunks do."""

_COLUMNS = PATCH_SIDE**2
_SLOPE = 3
_HALVING_DISTANCE = 24.0
"""A patch this far away is worth half as much as one underfoot."""


class Patch(NamedTuple):
    """Its place on the grid of patches."""

    x: int
    z: int


def find_columns(
    mob: Mob, names: frozenset[str], centre: BlockPos, across: int, up: int
) -> NDArray[np.int32]:
    """Blocks of these kinds, in no order: x, y, z, and the squared distance from the centre."""
    found = np.empty(((2 * across + 1) ** 2 * (2 * up + 1), 4), np.int32)
    wanted = _states_of(mob.host._block_table, names)
    return found[: find_blocks(mob.host._grid, wanted, (*centre,), across, up, found)]


def food_in(mob: Mob, patch: Patch, food: frozenset[str], level: int) -> list[BlockPos]:
    """The highest block of food in each of the patch's columns, near this height."""
    half = PATCH_SIDE // 2
    centre = BlockPos(patch.x * PATCH_SIDE + half, level, patch.z * PATCH_SIDE + half)
    tops = {
        (x, z): BlockPos(x, y, z)
        for x, y, z, _ in find_columns(mob, food, centre, half, _SLOPE).tolist()
        if x < centre.x + half and z < centre.z + half
    }
    return list(tops.values())


def density_of(food: Collection[BlockPos]) -> float:
    return len(food) / _COLUMNS


def best_patch(
    mob: Mob, food: frozenset[str], radius: int, poorest: float, shunned: Collection[Patch] = ()
) -> Patch | None:
    """The richest for its distance, of those that are denser than `poorest`."""
    here = mob.position.block
    found = find_columns(mob, food, here, radius, _SLOPE)
    first_x, first_z = (here.x - radius) // PATCH_SIDE, (here.z - radius) // PATCH_SIDE
    side = 2 * radius // PATCH_SIDE + 2
    bears_food = np.zeros((side * PATCH_SIDE,) * 2, np.bool_)
    bears_food[found[:, 0] - first_x * PATCH_SIDE, found[:, 2] - first_z * PATCH_SIDE] = True
    density = bears_food.reshape(side, PATCH_SIDE, side, PATCH_SIDE).sum(axis=(1, 3)) / _COLUMNS
    for x, z in shunned:
        if 0 <= x - first_x < side and 0 <= z - first_z < side:
            density[x - first_x, z - first_z] = 0.0
    middles = (np.arange(side) + 0.5) * PATCH_SIDE
    to_x = middles + (first_x * PATCH_SIDE - mob.position.x)
    to_z = middles + (first_z * PATCH_SIDE - mob.position.z)
    worth = density * (density > poorest) / (1 + np.hypot(to_x[:, None], to_z) / _HALVING_DISTANCE)
    x, z = divmod(int(worth.argmax()), side)
    return Patch(first_x + x, first_z + z) if worth[x, z] else None
