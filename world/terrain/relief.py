"""The lie of the land: each column's height and biome, from the seed alone.

All water lies at sea level, rivers included, and is therefore at rest.
"""

import numpy as np
from numpy.typing import NDArray

from wildrock.world.jit import kernel
from wildrock.world.terrain.noise import Field, noise, ramp, scramble

SEA_LEVEL = 62
"""The y of the highest water."""

HEIGHT, BIOME, CAVE_ROOF = range(3)
"""What a survey says of a column: the y of its ground, its biome, and how high caves may reach."""

# The game's biome ids.
OCEAN = 0
PLAINS = 1
DESERT = 2
FOREST = 4
TAIGA = 5
RIVER = 7
FROZEN_RIVER = 11
SNOWY_PLAINS = 12
BEACH = 16
DEEP_OCEAN = 24
SNOWY_BEACH = 26
BIRCH_FOREST = 27
SNOWY_TAIGA = 30
SAVANNA = 35
FROZEN_OCEAN = 46
JAGGED_PEAKS = 182
SNOWY_SLOPES = 184
MEADOW = 186
STONY_PEAKS = 189

_DRIFT_X, _DRIFT_Z = Field(1, 140, 2), Field(2, 140, 2)
_DRIFT = 42.0
"""The broad fields are read this far off, which makes coasts and rivers wind."""
_CONTINENTS = Field(3, 1300, 4)
_RANGES = Field(4, 800, 2)
_RIDGES = Field(5, 300, 3)
_HILLS = Field(6, 130, 4)
_CRAGS = Field(11, 30, 2)
_RIVERS = Field(7, 750, 2)
_WARMTH = Field(8, 1150, 2)
_RAINFALL = Field(9, 560, 2)
_CAVE_MOUTHS = Field(10, 64, 1)

_FREEZING, _COOL, _WARM, _HOT = -0.33, -0.17, 0.21, 0.29
_TREE_LINE, _SNOW_LINE, _PEAK_LINE = 116, 136, 165
_DEEP_SEA = 42
_CAVE_COVER = 5


@kernel
def survey(seed: int, west: int, north: int, step: int, columns: NDArray[np.int64]) -> None:
    """Fill `columns`, by [x, z], for places `step` blocks apart."""
    for east in range(columns.shape[0]):
        for south in range(columns.shape[1]):
            block_x, block_z = west + east * step, north + south * step
            true_x, true_z = float(block_x), float(block_z)
            x = true_x + _DRIFT * noise(seed, _DRIFT_X, true_x, 0.0, true_z)
            z = true_z + _DRIFT * noise(seed, _DRIFT_Z, true_x, 0.0, true_z)
            inland = noise(seed, _CONTINENTS, x, 0.0, z) + 0.16
            hills = noise(seed, _HILLS, true_x, 0.0, true_z)
            from_river = abs(noise(seed, _RIVERS, x, 0.0, z))
            rugged = noise(seed, _RANGES, x, 0.0, z)
            height = _height(seed, x, z, inland, hills, rugged, from_river)

            # A little grain frays the borders between biomes.
            grain = (scramble(seed, block_x, height, block_z) & 255) / 255 - 0.5
            warmth = noise(seed, _WARMTH, x, 0.0, z) + 0.03 * hills + 0.004 * grain
            rainfall = noise(seed, _RAINFALL, x, 0.0, z) + 0.1 * hills
            altitude = height - 14 * hills + 3 * grain - 30 * warmth
            mouth = ramp(noise(seed, _CAVE_MOUTHS, true_x, 0.0, true_z), 0.1, 0.4)

            columns[east, south, HEIGHT] = height
            columns[east, south, BIOME] = _biome(height, altitude, inland, warmth, rainfall)
            columns[east, south, CAVE_ROOF] = height - _CAVE_COVER + int(3 * _CAVE_COVER * mouth)


@kernel
def _height(
    seed: int, x: float, z: float, inland: float, hills: float, rugged: float, from_river: float
) -> int:
    """The figures were chosen by eye. Those that multiply a ramp are heights in blocks."""
    sea_bed = -26 * ramp(-inland, 0.04, 0.36) - 9 * ramp(-inland, -0.02, 0.09)
    sea_bed += 7 * hills * ramp(-inland, 0.0, 0.15)
    land = 8 * ramp(inland, 0.0, 0.3)
    land += (hills + 0.42) * (13 + 32 * ramp(rugged, -0.25, 0.25)) * ramp(inland, 0.0, 0.16)
    mountains = ramp(rugged, 0.06, 0.55) * ramp(inland, 0.04, 0.3)
    if mountains:
        ridge = max(1 - 1.7 * abs(noise(seed, _RIDGES, x, 0.0, z)), 0.0)
        crags = noise(seed, _CRAGS, x, 0.0, z) * mountains * ridge
        land += mountains * (28 + 92 * ridge * ridge + 16 * hills + 20 * crags)
    # A river lies in a valley, which is the wider the higher the land is.
    land *= 0.03 + 0.97 * ramp(from_river, 0.0, 0.1 + 0.3 * mountains)
    above_sea = 1.2 + sea_bed + land
    river_bed = min(above_sea, 3 * hills - 4.5)
    above_sea = river_bed + (above_sea - river_bed) * ramp(from_river, 0.002, 0.036)
    return int(SEA_LEVEL + above_sea)


@kernel
def _biome(height: int, altitude: float, inland: float, warmth: float, rainfall: float) -> int:
    frozen = warmth < _FREEZING
    if height < SEA_LEVEL:
        if inland > 0.02:
            return FROZEN_RIVER if frozen else RIVER
        return FROZEN_OCEAN if frozen else DEEP_OCEAN if height < _DEEP_SEA else OCEAN
    if height <= SEA_LEVEL + 1 and inland < 0.025:
        return SNOWY_BEACH if frozen else BEACH
    if warmth > _WARM and height > _TREE_LINE:
        return STONY_PEAKS
    if altitude > _SNOW_LINE:
        return JAGGED_PEAKS if altitude > _PEAK_LINE else SNOWY_SLOPES
    if frozen:
        return SNOWY_TAIGA if rainfall > 0 else SNOWY_PLAINS
    if warmth > _WARM:
        return DESERT if warmth > _HOT else SAVANNA
    if altitude > _TREE_LINE:
        return MEADOW
    if warmth < _COOL:
        return TAIGA if rainfall > -0.25 else PLAINS
    return BIRCH_FOREST if rainfall > 0.36 else FOREST if rainfall > 0 else PLAINS
