"""Generators: what a chunk holds before anyone has changed it."""

from typing import Protocol

import numpy as np

from wildrock.world.chunks.chunk import Chunk, Section
from wildrock.world.chunks.palette import Palette
from wildrock.world.geometry import MIN_Y, ChunkPos, Vec3
from wildrock.world.tables import GameTables
from wildrock.world.tables.states import AIR_ID

_FLAT_LAYERS = ("bedrock", "dirt", "dirt", "grass_block")


class Generator(Protocol):
    @property
    def spawn_point(self) -> Vec3:
        """Where the feet of a new player go."""

    def generate(self, pos: ChunkPos) -> Chunk:
        """Called by a worker. It must give the same chunk each time: only changes are saved."""


class FlatGenerator:
    """The game's default flat world: plains, with grass underfoot at y = -60."""

    def __init__(self, tables: GameTables) -> None:
        self.spawn_point = Vec3(0.5, float(MIN_Y + len(_FLAT_LAYERS)), 0.5)
        column = np.full(16, AIR_ID)
        column[: len(_FLAT_LAYERS)] = [tables.blocks.state(name).id for name in _FLAT_LAYERS]
        self._chunk = Chunk([Section([Palette.of(np.tile(column, 16 * 16))])])

    def generate(self, pos: ChunkPos) -> Chunk:
        return self._chunk
