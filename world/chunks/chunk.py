"""A column of blocks, biomes and block entities.

Chunks and sections are copied on write. A frozen one never changes again, so it can stand at many
positions at once, as flat terrain does, or be read by a worker while the game goes on.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence

import numpy as np
from nbtlib import Compound
from numpy.typing import NDArray

from wildrock.world.chunks.palette import Palette, cell
from wildrock.world.geometry import MAX_Y, MIN_Y
from wildrock.world.tables.states import AIR_ID

SECTION_COUNT = (MAX_Y - MIN_Y + 1) // 16
LOWEST_SECTION = MIN_Y // 16
PLAINS = 1

ChunkKey = tuple[int, int]
"""A ChunkPos, or a plain pair, which compares equal to one and is several times faster to make."""


class Section:
    """A cube of state ids. Layers past the first hold the water in waterlogged blocks."""

    __slots__ = ("frozen", "layers", "stored")

    def __init__(self, layers: list[Palette], *, stored: bool = False) -> None:
        self.layers = layers
        self.stored = stored
        """Whether it is as it was read from the save, which then needs no rewriting."""
        self.frozen = True

    def thawed(self) -> Section:
        copy = Section([layer.copy() for layer in self.layers])
        copy.frozen = False
        return copy

    def compact_layers(self) -> list[Palette]:
        """The layers up to the last one that holds anything."""
        if self is EMPTY_SECTION:
            return []
        layers = [layer.compact() for layer in self.layers]
        while layers and layers[-1].only_value == AIR_ID:
            layers.pop()
        return layers


EMPTY_SECTION = Section([Palette([AIR_ID])])
ALL_PLAINS = (Palette([PLAINS]),) * SECTION_COUNT


class Chunk:
    """Knows nothing of its position: only the low bits of x and z matter. It starts out frozen."""

    __slots__ = ("_block_entities", "biomes", "frozen", "payloads", "sections", "stored")

    def __init__(
        self,
        sections: Sequence[Section],
        biomes: Sequence[Palette] = ALL_PLAINS,
        block_entities: Sequence[Compound] = (),
        *,
        stored: bool = False,
    ) -> None:
        """`sections` go from the bottom up, and air fills the rest."""
        self.sections = [*sections, *[EMPTY_SECTION] * (SECTION_COUNT - len(sections))]
        self.biomes = biomes
        # One with a bad or repeated position goes by its number, and so is still saved.
        self._block_entities: dict[Hashable, Compound] = {}
        for number, record in enumerate(block_entities):
            pos = tuple(int(n) for axis in "xyz" if isinstance(n := record.get(axis), int))
            self._block_entities[number if pos in self._block_entities else pos] = record
        self.stored = stored
        """Whether it came from the save, and not from the generator."""
        self.frozen = True
        self.payloads: dict[str, bytes] = {}
        """Its deflated encoding for each game release that has asked."""

    def thawed(self) -> Chunk:
        """A copy of a frozen chunk that may be changed. Sections are shared until then."""
        copy = Chunk(self.sections, self.biomes, stored=self.stored)
        copy._block_entities = self._block_entities.copy()
        copy.frozen = False
        return copy

    def freeze(self) -> Chunk:
        self.frozen = True
        for section in self.sections:
            section.frozen = True
        return self

    def shrink(self) -> None:
        """For one that has just been made. Of most chunks, no block is ever read in Python."""
        for section in self.sections:
            for layer in section.layers:
                layer.shrink()
        for biomes in self.biomes:
            biomes.shrink()

    def state_id(self, x: int, y: int, z: int) -> int:
        return self.sections[(y - MIN_Y) >> 4].layers[0][cell(x, y, z)]

    def liquid_id(self, x: int, y: int, z: int) -> int:
        """What the block stands in: water if it is waterlogged, and most often air."""
        layers = self.sections[(y - MIN_Y) >> 4].layers
        return layers[1][cell(x, y, z)] if len(layers) > 1 else AIR_ID

    def biome(self, x: int, y: int, z: int) -> int:
        return self.biomes[(y - MIN_Y) >> 4][cell(x, y, z)]

    def set_state_id(self, x: int, y: int, z: int, state_id: int, liquid_id: int) -> None:
        if self.frozen:
            raise RuntimeError("a frozen chunk may be shared; change a thawed copy")
        index = (y - MIN_Y) >> 4
        section = self.sections[index]
        if section.frozen:
            section = self.sections[index] = section.thawed()
        if liquid_id != AIR_ID and len(section.layers) == 1:
            section.layers.append(Palette([AIR_ID]))
        position = cell(x, y, z)
        for layer, value in zip(section.layers, (state_id, liquid_id), strict=False):
            layer[position] = value
        self.payloads.clear()

    @property
    def block_entities(self) -> tuple[Compound, ...]:
        return tuple(self._block_entities.values())

    def block_entity(self, pos: tuple[int, int, int]) -> Compound | None:
        return self._block_entities.get(pos)

    def put_block_entity(self, pos: tuple[int, int, int], new: Compound | None) -> Compound | None:
        """Returns the one that was there."""
        old = self._block_entities.get(pos)
        if new is None:
            self._block_entities.pop(pos, None)
        else:
            self._block_entities[pos] = new
        if old is not new:
            self.payloads.clear()
        return old

    def highest_block_y(self, x: int, z: int) -> int:
        """The y of the highest block that is not air, or one below the world."""
        for index in reversed(range(SECTION_COUNT)):
            if self.sections[index].layers[0].only_value != AIR_ID:
                bottom = MIN_Y + 16 * index
                for y in reversed(range(bottom, bottom + 16)):
                    if self.state_id(x, y, z) != AIR_ID:
                        return y
        return MIN_Y - 1

    def heights(self, counts: NDArray[np.bool_]) -> NDArray[np.int16]:
        """By [x, z], how far above the world's floor the highest state that `counts` ends."""
        heights = np.zeros((16, 16), np.int16)
        for index in reversed(range(SECTION_COUNT)):
            section = self.sections[index]
            if section is not EMPTY_SECTION and counts[section.layers[0].values].any():
                counted = counts.take(section.layers[0].cells()).reshape(16, 16, 16)
                tops = counted * np.arange(16 * index + 1, 16 * index + 17, dtype=np.int16)
                np.maximum(heights, tops.max(axis=2), out=heights)
                if heights.all():
                    break
        return heights
