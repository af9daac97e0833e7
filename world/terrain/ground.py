"""A chunk's rock, soil and water, and the caves and ores within.

`blocks` holds state ids by [x, z, y - FLOOR_Y]. `columns` is a survey of the chunk and of MARGIN
blocks all round it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wildrock.world.grid import AIR, FLOOR_Y
from wildrock.world.jit import kernel
from wildrock.world.terrain.noise import Field, noise, scramble
from wildrock.world.terrain.relief import BIOME, CAVE_ROOF, HEIGHT, SEA_LEVEL

MARGIN = 6
"""A tree that reaches into the chunk reaches as far again the other way."""
LAVA_LEVEL = -55
CAVE_STEP = 4
"""Cave noise is taken this many blocks apart, and blended between."""

_BEDROCK_LAYERS = 5
_DEEPSLATE_BLEND = 8
_CLIFF = 3
"""Above a drop of this much, the rock is bare."""
_VEIN_SALT = 1000
_SEAL = 4
"""The rock left under water and sand, which would otherwise pour into a cave."""
_BEDS = Field(20, 22, 1)
_TUNNELS_A, _TUNNELS_B, _CAVERNS = Field(21, 64, 2), Field(22, 64, 2), Field(23, 70, 3)
_TUNNEL_WIDTH = 0.08
_SQUASH = 1.6
"""Caves are this much wider than they are tall."""


class Materials(NamedTuple):
    """The state ids that kernels place by name."""

    stone: int
    deepslate: int
    bedrock: int
    water: int
    lava: int
    ice: int
    dirt: int
    sand: int
    sandstone: int
    gravel: int
    clay: int
    snow_layer: int
    reeds: int
    cactus: int


@kernel
def lay_ground(
    seed: int,
    west: int,
    north: int,
    columns: NDArray[np.int64],
    biomes: NDArray[np.void],
    made_of: Materials,
    blocks: NDArray[np.uint16],
) -> None:
    """`blocks` starts as air. Lowers the survey's cave roofs where the ground needs it."""
    for place in range(16 * 16):
        x, z = place >> 4, place & 15
        i, j, column = x + MARGIN, z + MARGIN, blocks[x, z]
        height, biome = columns[i, j, HEIGHT], biomes[columns[i, j, BIOME]]
        lowest = min(
            height,
            columns[i - 1, j, HEIGHT],
            columns[i + 1, j, HEIGHT],
            columns[i, j - 1, HEIGHT],
            columns[i, j + 1, HEIGHT],
        )
        top, soil = int(biome["top"]), int(biome["soil"])
        depth = 3 + (scramble(seed, west + x, lowest, north + z) & 1)
        if height < SEA_LEVEL:  # Clay in the shallows, gravel in the deep, and sand between.
            patch = noise(seed, _BEDS, float(west + x), 0.0, float(north + z))
            patch += (SEA_LEVEL - height) / 30
            top = made_of.clay if patch < -0.4 else made_of.sand if patch < 0.55 else made_of.gravel
            soil = top
        elif height - lowest >= _CLIFF:
            top = soil = made_of.stone
        sandy = soil == made_of.sand

        for y in range(FLOOR_Y, height + 1):
            state = made_of.deepslate if y < 0 else made_of.stone
            if y > height - depth:
                state = top if y == height else soil
            elif sandy and y > height - 2 * depth:
                state = made_of.sandstone
            elif y < FLOOR_Y + _BEDROCK_LAYERS:
                if scramble(seed, west + x, y, north + z) % _BEDROCK_LAYERS >= y - FLOOR_Y:
                    state = made_of.bedrock
            elif 0 <= y < _DEEPSLATE_BLEND:
                deep = scramble(seed, west + x, y, north + z) % _DEEPSLATE_BLEND >= y
                state = made_of.deepslate if deep else state
            column[y - FLOOR_Y] = state
        for y in range(height + 1, SEA_LEVEL + 1):
            frozen = y == SEA_LEVEL and biome["snowy"]
            column[y - FLOOR_Y] = made_of.ice if frozen else made_of.water

        if lowest < SEA_LEVEL or sandy:
            columns[i, j, CAVE_ROOF] = lowest - _SEAL - 1


@kernel
def carve_caves(
    seed: int,
    west: int,
    north: int,
    columns: NDArray[np.int64],
    made_of: Materials,
    lattice: NDArray[np.float64],
    blocks: NDArray[np.uint16],
) -> None:
    """Tunnels run where two noises are both near zero, and caverns where a third is high.

    `lattice` is scratch space, by [x, z, y, noise].
    """
    highest = FLOOR_Y
    for place in range(16 * 16):
        highest = max(highest, columns[(place >> 4) + MARGIN, (place & 15) + MARGIN, HEIGHT])
    for i in range(lattice.shape[0]):
        for j in range(lattice.shape[1]):
            at_x, at_z = float(west + i * CAVE_STEP), float(north + j * CAVE_STEP)
            for k in range((highest - FLOOR_Y) // CAVE_STEP + 2):
                at_y = (k + 0.5) * CAVE_STEP * _SQUASH
                lattice[i, j, k, 0] = noise(seed, _TUNNELS_A, at_x, at_y, at_z)
                lattice[i, j, k, 1] = noise(seed, _TUNNELS_B, at_x, at_y + 31, at_z)
                lattice[i, j, k, 2] = noise(seed, _CAVERNS, at_x, at_y, at_z)

    for place in range(16 * 16):
        x, z = place >> 4, place & 15
        height = columns[x + MARGIN, z + MARGIN, HEIGHT]
        roof = columns[x + MARGIN, z + MARGIN, CAVE_ROOF]
        below = above = (0.0, 0.0, 0.0)
        for y in range(FLOOR_Y + _BEDROCK_LAYERS, min(height, roof) + 1):
            if y % CAVE_STEP == 0 or y == FLOOR_Y + _BEDROCK_LAYERS:
                below, above = _blend(lattice, x, z, y), _blend(lattice, x, z, y + CAVE_STEP)
            share = y % CAVE_STEP / CAVE_STEP
            a = below[0] + (above[0] - below[0]) * share
            b = below[1] + (above[1] - below[1]) * share
            cavern = below[2] + (above[2] - below[2]) * share
            # Caves narrow towards their roof and the bedrock, instead of ending at a flat cut.
            room = min(roof - y + 1, y - FLOOR_Y - 3, 5) / 5
            tunnel = a * a + b * b < _TUNNEL_WIDTH * _TUNNEL_WIDTH * room * (1 + cavern)
            # Caverns grow rarer with height, and keep well below the surface.
            rarity = 0.4 + max(y, 0) / 400 + max(26 + y - height, 0) / 60 + (1 - room) / 4
            if tunnel or cavern > rarity:
                blocks[x, z, y - FLOOR_Y] = made_of.lava if y <= LAVA_LEVEL else AIR


@kernel
def _blend(lattice: NDArray[np.float64], x: int, z: int, y: int) -> tuple[float, float, float]:
    """The three noises in a column, at the lattice's level at or below y."""
    a = b = c = 0.0
    in_x, in_z, k = x % CAVE_STEP / CAVE_STEP, z % CAVE_STEP / CAVE_STEP, (y - FLOOR_Y) // CAVE_STEP
    for corner in range(4):
        east, south = corner & 1, corner >> 1
        share = (in_x if east else 1 - in_x) * (in_z if south else 1 - in_z)
        i, j = x // CAVE_STEP + east, z // CAVE_STEP + south
        a += share * lattice[i, j, k, 0]
        b += share * lattice[i, j, k, 1]
        c += share * lattice[i, j, k, 2]
    return a, b, c


@kernel
def place_veins(
    seed: int,
    west: int,
    north: int,
    veins: NDArray[np.void],
    made_of: Materials,
    blocks: NDArray[np.uint16],
) -> None:
    """Ragged balls of ore and rock, including the ends of those that the next chunks begin."""
    for kind in range(len(veins)):
        vein = veins[kind]
        radius, span = vein["radius"], vein["high"] - vein["low"] + 1
        reach = int(radius * 1.25 + 0.5)
        for attempt in range(9 * vein["attempts"]):
            left, back = (attempt % 3 - 1) * 16, (attempt // 3 % 3 - 1) * 16
            bits = scramble(seed + _VEIN_SALT + kind, west + left, attempt // 9, north + back)
            mid_x, mid_z = left + (bits & 15), back + (bits >> 4 & 15)
            # The sum of two rolls is likeliest in the middle.
            first, second = bits >> 8 & 4095, bits >> 20
            mid_y = vein["low"] - FLOOR_Y
            mid_y += (first + (second if vein["peaked"] else first)) * span >> 13
            skew = (bits % 7 - 3) / 6  # Off the grid, or small veins would all be crosses.
            for x in range(max(mid_x - reach, 0), min(mid_x + reach + 1, 16)):
                for z in range(max(mid_z - reach, 0), min(mid_z + reach + 1, 16)):
                    for y in range(max(mid_y - reach, 1), min(mid_y + reach + 1, blocks.shape[2])):
                        host, under = blocks[x, z, y], blocks[x, z, y - 1]
                        if host != made_of.stone and host != made_of.deepslate:
                            continue
                        if vein["in_stone"] == made_of.gravel and under in (AIR, made_of.lava):
                            continue
                        dx, dy, dz = x - mid_x, y - mid_y, z - mid_z
                        edge = radius * (0.75 + (scramble(bits, dx, dy, dz) & 255) / 512)
                        if (dx - skew) ** 2 + dy * dy + (dz + skew) ** 2 < edge * edge:
                            deep = host == made_of.deepslate
                            blocks[x, z, y] = vein["in_deepslate"] if deep else vein["in_stone"]
