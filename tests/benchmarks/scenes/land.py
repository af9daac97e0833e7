"""Where on the benchmark's land its players stand."""

import itertools
import math

from wildrock.world.tables import load_tables
from wildrock.world.terrain import SeededGenerator
from wildrock.world.terrain.relief import HEIGHT, SEA_LEVEL

SEED = 1
SPACING = 256
"""So far apart that no two players see or simulate the same land."""

_SURVEYED, _STEP = 96, 8
_MOST_RISE = 24


def dry_sites(count):
    """The places nearest to the origin that are mostly dry land, and no mountain, as (x, y, z)."""
    generator = SeededGenerator(load_tables(), SEED)
    grid = itertools.product(range(-20 * SPACING, 20 * SPACING, SPACING), repeat=2)
    sites = []
    for x, z in sorted(grid, key=lambda place: math.hypot(*place)):
        corner, size = (x - _SURVEYED // 2, z - _SURVEYED // 2), _SURVEYED // _STEP + 1
        heights = generator.survey(*corner, size, _STEP)[:, :, HEIGHT]
        if heights.min() > SEA_LEVEL and heights.max() - heights.min() <= _MOST_RISE:
            sites.append((x, int(heights[size // 2, size // 2]) + 1, z))
        if len(sites) == count:
            return sites
    raise ValueError(f"there are only {len(sites)} sites")
