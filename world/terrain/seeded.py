"""The default terrain: land and sea from a seed."""

from collections.abc import Iterator
from functools import cached_property
from itertools import count, product

import numpy as np
from numpy.typing import NDArray

from wildrock.world.chunks.chunk import EMPTY_SECTION, SECTION_COUNT, Chunk, Section
from wildrock.world.chunks.palette import Palette
from wildrock.world.geometry import MIN_Y, BlockPos, ChunkPos
from wildrock.world.tables import GameTables, Trait
from wildrock.world.tables.states import AIR_ID
from wildrock.world.terrain import relief
from wildrock.world.terrain.biomes import biome_records, nursery
from wildrock.world.terrain.cover import cover_ground, plant_trees
from wildrock.world.terrain.ground import (
    CAVE_STEP,
    MARGIN,
    Materials,
    carve_caves,
    lay_ground,
    place_veins,
)
from wildrock.world.terrain.relief import BIOME, HEIGHT, survey
from wildrock.world.terrain.veins import vein_records

_HEIGHT = 16 * SECTION_COUNT
_LATTICE = (16 // CAVE_STEP + 1, 16 // CAVE_STEP + 1, _HEIGHT // CAVE_STEP + 1, 3)
_HEADROOM = 16
"""Nothing is generated farther than this above the highest ground or water in a survey."""

_WOODS = (relief.FOREST, relief.BIRCH_FOREST, relief.TAIGA)
_SPAWN_SEARCH_RADIUS = 32
"""In chunks. It doubles until there is a place."""
_CLEARING = 1
"""How far the open, level ground round the spawn reaches."""


class SeededGenerator:
    is_uniform = False

    def __init__(self, tables: GameTables, seed: int) -> None:
        blocks = self._blocks = tables.blocks
        # Folded small enough that kernels can add to it.
        self._seed = (seed ^ seed >> 32) & (1 << 62) - 1
        self._made_of = Materials(*(blocks.state(name).id for name in Materials._fields))
        self._biomes = biome_records(blocks)
        self._nursery = nursery(blocks)
        self._veins = vein_records(blocks)

    def survey(self, west: int, north: int, size: int, step: int = 1) -> NDArray[np.int64]:
        """A square of columns, `step` blocks apart, by [x, z] and then HEIGHT or BIOME."""
        columns = np.empty((size, size, 3), np.int64)
        survey(self._seed, west, north, step, columns)
        return columns

    def generate(self, pos: ChunkPos) -> Chunk:
        columns = self.survey(16 * pos.x - MARGIN, 16 * pos.z - MARGIN, 16 + 2 * MARGIN)
        sections = [
            EMPTY_SECTION if cube.only_value == AIR_ID else Section([cube])
            for cube in Palette.stack_of(self._build(pos, columns))
        ]
        biomes = columns[MARGIN:-MARGIN, MARGIN:-MARGIN, BIOME, None].astype(np.uint16)
        return Chunk(sections, Palette.stack_of(biomes.repeat(16, axis=2)) * SECTION_COUNT)

    def find_spawn(self) -> BlockPos:
        """Level grass under open sky, in the woods nearest to the origin."""
        return next(feet for pos in self._wooded_chunks() for feet in self._clearings(pos))

    def _build(self, pos: ChunkPos, columns: NDArray[np.int64]) -> NDArray[np.uint16]:
        top = max(int(columns[..., HEIGHT].max()), relief.SEA_LEVEL) + _HEADROOM - MIN_Y
        blocks = np.zeros((16, 16, top + 15 & ~15), np.uint16)
        at, made_of = (self._seed, 16 * pos.x, 16 * pos.z), self._made_of
        lay_ground(*at, columns, self._biomes, made_of, blocks)
        carve_caves(*at, columns, made_of, np.empty(_LATTICE), blocks)
        place_veins(*at, self._veins, made_of, blocks)
        plant_trees(*at, columns, self._biomes, self._nursery, made_of, blocks)
        cover_ground(*at, columns, self._biomes, made_of, blocks)
        return blocks

    def _wooded_chunks(self) -> Iterator[ChunkPos]:
        """Ever farther out, without end. Each has woods on all sides."""
        for doublings in count():
            step, radius = 1 << doublings, _SPAWN_SEARCH_RADIUS
            corner = 8 - 16 * step * radius
            biomes = self.survey(corner, corner, 2 * radius + 1, 16 * step)[..., BIOME]
            woods = np.lib.stride_tricks.sliding_window_view(np.isin(biomes, _WOODS), (3, 3))
            found = (np.argwhere(woods.all(axis=(2, 3))) + 1 - radius) * step
            for x, z in sorted(found.tolist(), key=lambda at: at[0] ** 2 + at[1] ** 2):
                yield ChunkPos(x, z)

    def _clearings(self, pos: ChunkPos) -> Iterator[BlockPos]:
        chunk, grass = self.generate(pos), self._blocks.state("grass_block").id
        heights = chunk.heights(self._in_the_way)
        for x, z in product(range(_CLEARING, 16 - _CLEARING), repeat=2):
            around = heights[x - _CLEARING : x + _CLEARING + 1, z - _CLEARING : z + _CLEARING + 1]
            y = MIN_Y + int(heights[x, z])
            if np.ptp(around) == 0 and chunk.state_id(x, y - 1, z) == grass:
                yield BlockPos(16 * pos.x + x, y, 16 * pos.z + z)

    @cached_property
    def _in_the_way(self) -> NDArray[np.bool_]:
        unwelcome = Trait.SOLID | Trait.HARMFUL | Trait.WATER
        return (self._blocks.arrays.traits & unwelcome).astype(np.bool_)
