"""Which doors make up which village.

Doors whose chunks are at most two apart belong together. Grouping chunks, and not doors, keeps
joining and splitting cheap, and the outcome does not depend on the order in which doors are found.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import TYPE_CHECKING

from wildrock.entity.village.village import Door, Village
from wildrock.world.geometry import BlockPos, ChunkPos, Point, Vec3

if TYPE_CHECKING:
    from wildrock.entity.host import Host

_LINK_CHUNKS = 2
_STEPS = tuple(product(range(-_LINK_CHUNKS, _LINK_CHUNKS + 1), repeat=2))


class Villages:
    """The villages of the loaded land. The server tells it of each door that comes or goes."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._doors_in: dict[ChunkPos, dict[BlockPos, Door]] = {}
        self._village_of: dict[ChunkPos, Village] = {}
        self._chunks_of: dict[Village, set[ChunkPos]] = {}
        self._frayed: dict[Village, None] = {}
        """Those that have lost a chunk, and may have fallen apart."""

    def __iter__(self) -> Iterator[Village]:
        while self._frayed:
            self._split(self._frayed.popitem()[0])
        return iter(list(self._chunks_of))

    def near(self, point: Point, margin: float = 0.0) -> Village | None:
        """The one with the nearest centre, of those whose radius comes within the margin."""
        if not self._chunks_of:
            return None
        found = ((village.centre.distance_to(point), village) for village in self)
        reaching = [(far, village) for far, village in found if far <= village.radius + margin]
        return min(reaching, key=lambda pair: pair[0])[1] if reaching else None

    def doors_near(self, point: Point, radius: float) -> list[Door]:
        """The doors of houses within the radius, nearest first."""
        if not self._doors_in:
            return []
        here = Vec3(*point)
        low, high = (here - (radius, 0, radius)).chunk, (here + (radius, 0, radius)).chunk
        chunks = map(ChunkPos._make, product(range(low.x, high.x + 1), range(low.z, high.z + 1)))
        found = sorted(
            (here.distance_to(door.position.bottom_centre), door)
            for chunk in chunks
            for door in self._doors_in.get(chunk, {}).values()
        )
        return [door for distance, door in found if distance <= radius]

    def _add(self, door: Door) -> None:
        chunk = door.position.chunk
        if chunk not in self._village_of:
            self._settle(chunk)
        self._doors_in[chunk][door.position] = door
        self._village_of[chunk]._put(door)

    def _discard(self, pos: BlockPos) -> None:
        chunk = pos.chunk
        if self._doors_in.get(chunk, {}).pop(pos, None) is None:
            return
        village = self._village_of[chunk]
        village._take(pos)
        if not self._doors_in[chunk]:
            del self._doors_in[chunk], self._village_of[chunk]
            self._chunks_of[village].remove(chunk)
            self._frayed[village] = None

    def _settle(self, chunk: ChunkPos) -> None:
        """A chunk's first door joins the largest village near it, and brings in the others."""
        neighbours = list(dict.fromkeys(self._village_of[near] for near in self._linked(chunk)))
        village = max(neighbours, key=lambda each: len(each.doors), default=Village(self._host))
        self._chunks_of.setdefault(village, set()).add(chunk)
        self._village_of[chunk], self._doors_in[chunk] = village, {}
        for other in neighbours:
            if other is not village:
                self._transfer(set(self._chunks_of[other]), other, village)
                self._frayed[village] = None  # The other may have been.

    def _split(self, village: Village) -> None:
        left = set(self._chunks_of.get(village, ()))
        if not left:
            self._chunks_of.pop(village, None)
            return
        left -= self._connected(min(left))
        while left:
            part = self._connected(min(left))
            self._transfer(part, village, Village(self._host))
            left -= part

    def _transfer(self, chunks: set[ChunkPos], source: Village, heir: Village) -> None:
        heir._grudges |= source._grudges
        for chunk in sorted(chunks):
            self._village_of[chunk] = heir
            for pos in self._doors_in[chunk]:
                heir._put(source._take(pos))
        self._chunks_of.setdefault(heir, set()).update(chunks)
        self._chunks_of[source] -= chunks
        if not self._chunks_of[source]:
            del self._chunks_of[source]

    def _connected(self, start: ChunkPos) -> set[ChunkPos]:
        found, edge = {start}, [start]
        while edge:
            new = [chunk for chunk in self._linked(edge.pop()) if chunk not in found]
            found.update(new)
            edge += new
        return found

    def _linked(self, chunk: ChunkPos) -> list[ChunkPos]:
        around = (ChunkPos(chunk.x + x, chunk.z + z) for x, z in _STEPS)
        return [other for other in around if other in self._village_of]
