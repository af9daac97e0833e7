"""Counting the food in square patches of ground."""

import math

from wildrock.entity.kernels.body import Array, level_length
from wildrock.entity.kernels.collision import Triple
from wildrock.world.grid import BlockGrid, block_in_row, chunk_row
from wildrock.world.jit import brief_kernel, kernel

PATCH_SIDE = 4
"""Patches lie on a grid, as chunks do."""
COLUMNS = PATCH_SIDE**2

_SLOPE = 3
_BARE = 1 << 30
_HALVING_DISTANCE = 24.0
"""A patch this far away is worth half as much as one underfoot."""


@kernel
def _food_height(grid: BlockGrid, row: int, is_food: Array, x: int, level: int, z: int) -> int:
    for y in range(level + _SLOPE, level - _SLOPE - 1, -1):
        if is_food[block_in_row(grid, row, x, y, z)]:
            return y
    return _BARE


@brief_kernel
def list_food(
    grid: BlockGrid, is_food: Array, corner: tuple[int, int, int], feet: Triple, found: Array
) -> int:
    """The highest food near the corner's height in each column of a patch, nearest first."""
    west, level, north = corner
    row, count = chunk_row(grid, west >> 4, north >> 4), 0
    for x in range(west, west + PATCH_SIDE):
        for z in range(north, north + PATCH_SIDE):
            y = _food_height(grid, row, is_food, x, level, z)
            if y == _BARE:
                continue
            place, distance = count, _distance_to_top(feet, x, y, z)
            while place > 0:
                before = (found[place - 1, 0], found[place - 1, 1], found[place - 1, 2])
                if _distance_to_top(feet, before[0], before[1], before[2]) <= distance:
                    break
                found[place, 0], found[place, 1], found[place, 2] = before
                place -= 1
            found[place, 0], found[place, 1], found[place, 2] = x, y, z
            count += 1
    return count


@kernel
def _distance_to_top(feet: Triple, x: int, y: int, z: int) -> float:
    """Squared."""
    return (x + 0.5 - feet[0]) ** 2 + (y + 1.0 - feet[1]) ** 2 + (z + 0.5 - feet[2]) ** 2


@brief_kernel
def choose_patch(
    grid: BlockGrid, is_food: Array, feet: Triple, radius: int, poorest: float, shunned: Array
) -> tuple[int, int, float]:
    """The richest patch for its distance: its place on the grid, and its worth, or else 0."""
    here_x, level, here_z = math.floor(feet[0]), math.floor(feet[1]), math.floor(feet[2])
    west, east, north, south = here_x - radius, here_x + radius, here_z - radius, here_z + radius
    best = (0, 0, 0.0)
    for patch_x in range(west // PATCH_SIDE, east // PATCH_SIDE + 1):
        for patch_z in range(north // PATCH_SIDE, south // PATCH_SIDE + 1):
            first_x, first_z = patch_x * PATCH_SIDE, patch_z * PATCH_SIDE
            to_x, to_z = first_x + PATCH_SIDE / 2 - feet[0], first_z + PATCH_SIDE / 2 - feet[2]
            discount = 1 + level_length(to_x, to_z) / _HALVING_DISTANCE
            if 1 / discount <= best[2] or _is_among(shunned, patch_x, patch_z):
                continue
            row, count = chunk_row(grid, first_x >> 4, first_z >> 4), 0
            for x in range(max(first_x, west), min(first_x + PATCH_SIDE, east + 1)):
                for z in range(max(first_z, north), min(first_z + PATCH_SIDE, south + 1)):
                    count += _food_height(grid, row, is_food, x, level, z) != _BARE
            density = count / COLUMNS
            if density > poorest and density / discount > best[2]:
                best = (patch_x, patch_z, density / discount)
    return best


@kernel
def _is_among(patches: Array, x: int, z: int) -> bool:
    for index in range(len(patches)):  # noqa: SIM110 (a kernel cannot make a generator)
        if patches[index, 0] == x and patches[index, 1] == z:
            return True
    return False
