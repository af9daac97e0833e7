"""A chunk as it looks from above."""

import numpy as np
from numpy.typing import NDArray

from wildrock.world.chunks.chunk import Chunk
from wildrock.world.tables import BlockTable, Trait

_UNKNOWN = 0x8A7F94
# The game's maps tint these by biome, so its table has no true colour for them.
_TINTED = {
    "grass_block": 0x76A255,
    "birch_leaves": 0x6C9A48,
    "spruce_leaves": 0x3C6B4A,
    "acacia_leaves": 0x718F36,
    "oak_leaves": 0x43823A,
    "dark_oak_leaves": 0x336B2E,
    "jungle_leaves": 0x3A9231,
    "mangrove_leaves": 0x558530,
    "pale_oak_leaves": 0x8F9A8B,
}
_SOFTENED = {"sand": 0xE3D3A0, "wheat": 0xCDB04E, "grass_path": 0xA88C5C}
"""Nearer to what a player sees than the map colours are."""
_FLAT_BUT_SEEN = ("snow_layer", "lava", "flowing_lava", "fire", "wheat", "carrots", "potatoes")
_CELLS = np.arange(256) << 4


class Painter:
    """Works on frozen chunks, on any thread."""

    def __init__(self, blocks: BlockTable) -> None:
        traits = blocks.arrays.traits
        colours = blocks.map_colours(_UNKNOWN)
        for name, colour in (_TINTED | _SOFTENED).items():
            colours[blocks.ids_of(name)] = colour
        self._colours = colours.astype(">u4").view(np.uint8).reshape(-1, 4)[:, 1:]
        self._is_ground = (traits & Trait.SOLID != 0) & (colours != 0)
        for name in _FLAT_BUT_SEEN:
            self._is_ground[blocks.ids_of(name)] = True
        self._is_surface = self._is_ground | (traits & Trait.WATER != 0)

    def paint(self, chunk: Chunk) -> bytes:
        """By x and then z: 256 heights of 16 bits, then 256 of red, green, blue and water depth."""
        ground = chunk.heights(self._is_ground).ravel()
        surface = chunk.heights(self._is_surface).ravel()
        pixels = np.empty((256, 4), np.uint8)
        pixels[:, :3] = self._colours[_states_under(chunk, ground)]
        pixels[:, 3] = np.minimum(surface - ground, 255)
        return surface.astype("<i2").tobytes() + pixels.tobytes()


def _states_under(chunk: Chunk, heights: NDArray[np.int16]) -> NDArray[np.int32]:
    levels = np.maximum(heights - 1, 0)
    states = np.zeros(256, np.int32)
    for section in np.unique(levels >> 4).tolist():
        cells = chunk.sections[section].layers[0].cells()[_CELLS | levels & 15]
        np.copyto(states, cells, where=levels >> 4 == section)
    return states
