"""Asks the workers for missing chunks, most urgent first, and collects them without waiting."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from itertools import filterfalse, islice

from wildrock.world.geometry import ChunkPos
from wildrock.world.leeway import Leeway
from wildrock.world.storage.archive import Fetched

BATCH_SIZE = 32
MAX_IN_FLIGHT = 4 * BATCH_SIZE
"""Also the most that can arrive in one tick."""
ACTORS_PER_TICK = 48
"""Once so many have arrived, further chunks wait for the next tick."""


class ChunkLoader:
    def __init__(
        self, fetch: Callable[[Sequence[ChunkPos]], Future[list[Fetched]]], leeway: Leeway
    ) -> None:
        self._fetch = fetch
        self._leeway = leeway
        self._queue: Iterator[ChunkPos] = iter(())
        self._batches: list[Future[list[Fetched]]] = []
        self._ready: deque[Fetched] = deque()
        self._in_flight: set[ChunkPos] = set()

    def request(self, missing: Iterable[ChunkPos]) -> None:
        """Replace the queue. Each position may appear once. They are gone through as needed."""
        self._queue = filterfalse(frozenset(self._in_flight).__contains__, missing)

    def collect(self) -> list[Fetched]:
        """The chunks that are ready. They may include some from an earlier request."""
        self._dispatch()
        for batch in [batch for batch in self._batches if batch.done()]:
            self._batches.remove(batch)
            self._ready += batch.result()
        arrivals, actors = [], 0
        while self._ready and actors < self._leeway.share(ACTORS_PER_TICK):
            arrivals.append(self._ready.popleft())
            actors += len(arrivals[-1].actors)
        self._in_flight.difference_update(arrival.pos for arrival in arrivals)
        # Keeps the workers busy until the next tick.
        self._dispatch()
        return arrivals

    def _dispatch(self) -> None:
        while len(self._in_flight) + BATCH_SIZE <= MAX_IN_FLIGHT:
            if not (batch := list(islice(self._queue, BATCH_SIZE))):
                return
            self._in_flight.update(batch)
            self._batches.append(self._fetch(batch))
