"""The pictures of loaded chunks, numbered so that a page asks only for what is new to it."""

import heapq
import math
import struct
from collections.abc import Mapping
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from wildrock.server.admin.parcel import parcel
from wildrock.server.admin.tiles import Painter
from wildrock.world.chunks.chunk import Chunk, ChunkKey
from wildrock.world.tables import BlockTable

_MOST_PAINTED = 64
_MOST_SENT = 512
_REGION_BITS = 3
"""A page keeps the land in squares of 8 chunks, and drops those that have none loaded."""


class _Tile(NamedTuple):
    chunk: Chunk
    revision: int
    picture: bytes


class Atlas:
    """For one worker at a time. A frozen chunk never changes, so a changed one is another."""

    def __init__(self, blocks: BlockTable) -> None:
        self._blocks = blocks
        self._tiles: dict[ChunkKey, _Tile] = {}  # oldest first
        self._revision = 0

    def news(self, chunks: Mapping[ChunkKey, Chunk], since: int, near: ChunkKey) -> bytes:
        """The tiles after revision `since`. Those `near` are painted first."""
        tiles = self._tiles = {
            pos: tile for pos, tile in self._tiles.items() if chunks.get(pos) is tile.chunk
        }
        unpainted = chunks.keys() - tiles.keys()
        for pos in heapq.nsmallest(_MOST_PAINTED, unpainted, lambda pos: math.dist(pos, near)):
            self._revision += 1
            picture = struct.pack("<ii", *pos) + self._painter.paint(chunks[pos])
            tiles[pos] = _Tile(chunks[pos], self._revision, picture)
        sent = list(islice((t for t in tiles.values() if t.revision > since), _MOST_SENT))
        heading = {
            "revision": sent[-1].revision if sent else since,
            "more": len(sent) == _MOST_SENT or len(unpainted) > _MOST_PAINTED,
            "tiles": len(sent),
            "regions": {(x >> _REGION_BITS, z >> _REGION_BITS) for x, z in chunks},
        }
        return parcel(heading, (tile.picture for tile in sent))

    def forget(self) -> None:
        """Or chunks that the world has since unloaded would stay in memory."""
        self._tiles = {}

    @cached_property
    def _painter(self) -> Painter:
        return Painter(self._blocks)
