"""The chunks that one client has, and streaming it the rest, nearest first."""

from __future__ import annotations

import functools
import heapq
import math
from collections import deque
from collections.abc import Iterable, Sequence

from wildrock.protocol.packets import ChunkRadiusUpdated, LevelChunk, NetworkChunkPublisherUpdate
from wildrock.server.players.client import Client
from wildrock.world.area import Area
from wildrock.world.geometry import MAX_Y, MIN_Y, ChunkPos, Vec3
from wildrock.world.world import World

CHUNKS_PER_TICK = 24
"""To one client."""
BYTES_PER_TICK = 2**20
"""To all together. Compressing and sending a chunk costs far more than handing it over."""
FEWEST_PER_TICK = 12
_VIEWS_PER_CHUNK = 4
"""Even a long tick sends those few, and one for so many views, which keeps up with a walk."""
SUB_CHUNKS = (MAX_Y + 1 - MIN_Y) // 16


@functools.cache
def _offsets(radius: int) -> list[tuple[int, int]]:
    span = range(-radius, radius + 1)
    inside = [(x, z) for x in span for z in span if x * x + z * z <= disc_limit(radius)]
    return sorted(inside, key=lambda offset: offset[0] ** 2 + offset[1] ** 2)


def disc_limit(radius: int) -> int:
    """The greatest squared offset within a radius. The extra rounds off the disc's four spikes."""
    return radius * radius + radius


def chunks_around(centre: ChunkPos, radius: int) -> list[ChunkPos]:
    """A disc of chunks, nearest first."""
    centre_x, centre_z = centre
    return [ChunkPos(centre_x + x, centre_z + z) for x, z in _offsets(radius)]


@functools.lru_cache(maxsize=64)
def _rim(radius: int, east: int, south: int) -> list[tuple[int, int]]:
    """The offsets in a disc that a like disc, centred this far off, lacks. The nearest first."""
    limit = disc_limit(radius)
    return [(x, z) for x, z in _offsets(radius) if (x - east) ** 2 + (z - south) ** 2 > limit]


@functools.cache
def _disc(radius: int) -> Area:
    return Area.of(chunks_around(ChunkPos(0, 0), radius))


def discs(circles: Iterable[tuple[ChunkPos, int]]) -> Area:
    """The chunks around each centre, to its radius. Everyone's nearest come before any far ones."""
    return Area.in_turn([_disc(radius).moved_to(centre) for centre, radius in circles])


class ChunkView:
    def __init__(self, client: Client, position: Vec3) -> None:
        self.centre = position.chunk
        self.radius = 0
        """0 until the client has asked for one. Nothing is sent before that."""
        self.sent: set[ChunkPos] = set()
        self._client = client
        self._asked_for = 0
        self._queue: deque[ChunkPos] = deque()

    @property
    def chunks(self) -> list[ChunkPos]:
        """All that the client is to have, nearest first."""
        return chunks_around(self.centre, self.radius) if self.radius else []

    @property
    def complete_within(self) -> int:
        """The client has every chunk whose squared offset from the centre is at most this."""
        if not self._queue:
            return disc_limit(self.radius) if self.radius else -1
        x, z = self._queue[0]
        return (x - self.centre.x) ** 2 + (z - self.centre.z) ** 2 - 1

    def covers(self, pos: ChunkPos) -> bool:
        east, south = pos.x - self.centre.x, pos.z - self.centre.z
        return east * east + south * south <= disc_limit(self.radius)

    def ask_for(self, radius: int) -> None:
        """Resize at the next `follow`, so that a flood of requests costs no more than one."""
        self._asked_for = radius

    def resize(self, radius: int, position: Vec3) -> None:
        self.radius, self._asked_for = radius, 0
        self._client.send(ChunkRadiusUpdated(radius))
        self.centre = position.chunk
        chunks = self.chunks
        self.sent.intersection_update(chunks)
        self._queue = deque(pos for pos in chunks if pos not in self.sent)
        self._announce(position)

    def follow(self, position: Vec3) -> None:
        if self._asked_for:
            self.resize(self._asked_for, position)
        elif (math.floor(position[0]) >> 4, math.floor(position[2]) >> 4) != self.centre:
            self._recentre(position)

    def refresh(self, pos: ChunkPos, world: World) -> int:
        """Send a chunk whole, whether or not the client has it. Returns its size."""
        payload = world.payload(pos, self._client.protocol)
        self._client.send(LevelChunk(x=pos.x, z=pos.z, sub_chunk_count=SUB_CHUNKS, payload=payload))
        self.sent.add(pos)
        return len(payload)

    def can_take_next(self, world: World) -> bool:
        client, queue = self._client, self._queue
        return bool(queue) and not client.congested and world.can_send(queue[0], client.protocol)

    def send_next(self, world: World) -> int:
        return self.refresh(self._queue.popleft(), world)

    def _recentre(self, position: Vec3) -> None:
        """Only the two rims change, and in a crowd somebody crosses a border in every tick."""
        old_x, old_z = self.centre
        new_x, new_z = self.centre = position.chunk
        if not self.radius:
            return
        lost = _rim(self.radius, new_x - old_x, new_z - old_z)
        gained = _rim(self.radius, old_x - new_x, old_z - new_z)
        self.sent.difference_update([(old_x + x, old_z + z) for x, z in lost])
        waiting = [pos for pos in self._queue if self.covers(pos)]
        waiting += [ChunkPos(new_x + x, new_z + z) for x, z in gained]
        waiting.sort(key=lambda pos: ((pos.x - new_x) ** 2 + (pos.z - new_z) ** 2, pos))
        self._queue = deque(waiting)
        self._announce(position)

    def _announce(self, position: Vec3) -> None:
        """The client forgets what falls outside this circle, so `sent` must have too."""
        self._client.send(NetworkChunkPublisherUpdate(position.block, self.radius * 16))


def stream_chunks(views: Sequence[ChunkView], world: World) -> None:
    """Send a tick's share. Whoever has the nearest gap in their land is served first."""
    line = [
        (view.complete_within, 0, number)
        for number, view in enumerate(views)
        if view.can_take_next(world)
    ]
    heapq.heapify(line)
    room = BYTES_PER_TICK
    for _ in world.leeway.turns(at_least=FEWEST_PER_TICK + len(views) // _VIEWS_PER_CHUNK):
        if not line or room <= 0:
            return
        _, served, number = heapq.heappop(line)
        view = views[number]
        if view.can_take_next(world):  # The time to encode one may have gone to another's.
            room -= view.send_next(world)
            if served + 1 < CHUNKS_PER_TICK and view.can_take_next(world):
                heapq.heappush(line, (view.complete_within, served + 1, number))
