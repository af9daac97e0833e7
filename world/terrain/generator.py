"""What the world needs of any kind of terrain."""

from typing import Protocol

from wildrock.world.chunks.chunk import Chunk
from wildrock.world.geometry import BlockPos, ChunkPos


class Generator(Protocol):
    @property
    def is_uniform(self) -> bool:
        """Whether all of its chunks are alike, and so not worth storing until they change."""

    def find_spawn(self) -> BlockPos:
        """Where the feet of a new player go."""

    def generate(self, pos: ChunkPos) -> Chunk:
        """The same chunk each time. Several workers may call it at once."""
