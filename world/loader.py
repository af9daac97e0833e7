"""Asks the workers for missing chunks, most urgent first, and collects them without waiting."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future

from wildrock.world.geometry import ChunkPos
from wildrock.world.storage.archive import Fetched

BATCH_SIZE = 32
MAX_IN_FLIGHT = 4 * BATCH_SIZE
"""Also the most that can arrive in one tick."""


class ChunkLoader:
    def __init__(self, fetch: Callable[[Sequence[ChunkPos]], Future[list[Fetched]]]) -> None:
        self._fetch = fetch
        self._queue: deque[ChunkPos] = deque()
        self._batches: list[Future[list[Fetched]]] = []
        self._in_flight: set[ChunkPos] = set()

    def request(self, missing: Iterable[ChunkPos]) -> None:
        """Replace the queue. Each position may appear once."""
        self._queue = deque(pos for pos in missing if pos not in self._in_flight)

    def collect(self) -> list[Fetched]:
        """The chunks that are ready. They may include some from an earlier request."""
        self._dispatch()
        arrivals = []
        for batch in [batch for batch in self._batches if batch.done()]:
            self._batches.remove(batch)
            arrivals += batch.result()
        self._in_flight.difference_update(arrival.pos for arrival in arrivals)
        # Keeps the workers busy until the next tick.
        self._dispatch()
        return arrivals

    def _dispatch(self) -> None:
        while self._queue and len(self._in_flight) + BATCH_SIZE <= MAX_IN_FLIGHT:
            count = min(BATCH_SIZE, len(self._queue))
            batch = [self._queue.popleft() for _ in range(count)]
            self._in_flight.update(batch)
            self._batches.append(self._fetch(batch))
