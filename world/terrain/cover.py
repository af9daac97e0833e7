"""What lies on the ground: trees, plants and snow. The arrays are as in `ground`."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wildrock.world.grid import AIR, FLOOR_Y, int64
from wildrock.world.jit import kernel
from wildrock.world.terrain.ground import MARGIN, Materials
from wildrock.world.terrain.noise import Field, noise, scramble
from wildrock.world.terrain.relief import BIOME, CAVE_ROOF, HEIGHT, SEA_LEVEL

CHOICES = 256
"""A biome lists this many trees and plants, with repeats and gaps, for a random byte to pick."""
NO_TREE = -1

_PLOT = 5
"""At most one tree stands in each square of this size."""
_TREE_REACH = MARGIN // 2
_GLADES = Field(30, 60, 1)
_FLOWER_BEDS = Field(31, 26, 1)
_FLOWER_KINDS = Field(32, 90, 1)
_GLADE_ABOVE = 0.5
_REED_ODDS = 11
_TREE_SALT, _PLANT_SALT = 2000, 3000
_SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))


class Nursery(NamedTuple):
    """Ready-made trees."""

    starts: NDArray[np.int32]
    """Tree n has the parts from starts[n] up to starts[n + 1]."""
    parts: NDArray[np.int32]
    """Rows of x, y and z from the foot, the state id, and whether it is a log."""


@kernel
def plant_trees(
    seed: int,
    west: int,
    north: int,
    columns: NDArray[np.int64],
    biomes: NDArray[np.void],
    nursery: Nursery,
    made_of: Materials,
    blocks: NDArray[np.uint16],
) -> None:
    """Whether a tree stands is decided from the survey alone, so each chunk decides alike."""
    low, high = -_TREE_REACH, 15 + _TREE_REACH
    for plot_x in range((west + low) // _PLOT, (west + high) // _PLOT + 1):
        for plot_z in range((north + low) // _PLOT, (north + high) // _PLOT + 1):
            bits = scramble(seed + _TREE_SALT, plot_x, int64(0), plot_z)
            x, z = plot_x * _PLOT + (bits & 3) - west, plot_z * _PLOT + (bits >> 2 & 3) - north
            if min(x, z) < low or max(x, z) > high:
                continue
            i, j = x + MARGIN, z + MARGIN
            foot = columns[i, j, HEIGHT] + 1
            tree = biomes[columns[i, j, BIOME]]["trees"][bits >> 4 & CHOICES - 1]
            glade = noise(seed, _GLADES, float(west + x), 0.0, float(north + z))
            if tree == NO_TREE or columns[i, j, CAVE_ROOF] >= foot - 2 or glade > _GLADE_ABOVE:
                continue
            first, end = nursery.starts[tree], nursery.starts[tree + 1]
            # Dry, not at an edge, and with no hillside cutting leaves off from their trunk.
            fits = foot > SEA_LEVEL + 1
            for east, south in _SIDES:
                fits &= columns[i + east, j + south, HEIGHT] >= foot - 2
            for n in range(first, end):
                part = nursery.parts[n]
                fits &= foot + part[1] > columns[i + part[0], j + part[2], HEIGHT]
            if not fits:
                continue
            if 0 <= x < 16 and 0 <= z < 16:
                blocks[x, z, foot - 1 - FLOOR_Y] = made_of.dirt
            for n in range(first, end):
                part = nursery.parts[n]
                at_x, at_y, at_z = x + part[0], foot + part[1] - FLOOR_Y, z + part[2]
                inside, is_log = 0 <= at_x < 16 and 0 <= at_z < 16, part[4]
                if inside and (is_log or blocks[at_x, at_z, at_y] == AIR):
                    blocks[at_x, at_z, at_y] = part[3]


@kernel
def cover_ground(
    seed: int,
    west: int,
    north: int,
    columns: NDArray[np.int64],
    biomes: NDArray[np.void],
    made_of: Materials,
    blocks: NDArray[np.uint16],
) -> None:
    """Snow on whatever is highest, or else a plant where the soil has room for one."""
    for place in range(16 * 16):
        x, z = place >> 4, place & 15
        i, j, column = x + MARGIN, z + MARGIN, blocks[x, z]
        height, biome = columns[i, j, HEIGHT], biomes[columns[i, j, BIOME]]
        ground = height - FLOOR_Y
        if height < SEA_LEVEL:
            continue
        if biome["snowy"]:
            top = len(column) - 2
            while column[top] == AIR:
                top -= 1
            if top > ground or (top == ground and column[top] != made_of.stone):
                column[top + 1] = made_of.snow_layer
            continue
        if column[ground] != biome["top"]:
            continue

        bits = scramble(seed + _PLANT_SALT, west + x, height, north + z)
        choice, tall = bits & CHOICES - 1, 1 + (bits >> 8) % 3
        plant, upper = biome["plants"][choice], biome["uppers"][choice]
        at_x, at_z = float(west + x), float(north + z)
        if bits >> 16 & 3 == 0 and noise(seed, _FLOWER_BEDS, at_x, 0.0, at_z) > biome["bloom"]:
            shade = noise(seed, _FLOWER_KINDS, at_x, 0.0, at_z) + choice / CHOICES / 8
            plant, upper = biome["flowers"][int(8 * shade + 64) % len(biome["flowers"])], AIR

        # A cactus breaks beside another, or beside whatever the next chunk may put there.
        by_water, open_sides = False, 0 < x < 15 and 0 < z < 15 and (x + z) % 2 == 0
        for east, south in _SIDES:
            beside = columns[i + east, j + south]
            by_water |= beside[HEIGHT] < SEA_LEVEL and not biomes[beside[BIOME]]["snowy"]
            for up in range(1, 4 if plant == made_of.cactus else 0):
                open_sides = open_sides and blocks[x + east, z + south, ground + up] == AIR
        if by_water and height == SEA_LEVEL and (bits >> 20) % _REED_ODDS == 0:
            plant = upper = made_of.reeds
        elif plant != made_of.cactus:
            tall = 1 if upper == AIR else 2
        elif not open_sides:
            continue

        clear = True
        for up in range(1, tall + 1):
            clear &= column[ground + up] == AIR
        for up in range(1, tall + 1 if clear else 0):
            column[ground + up] = plant if up == 1 else upper
