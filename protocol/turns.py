"""Costly work for strangers, such as checking signatures, on the thread that players depend on."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

import trio

_SLICES = 50  # of a burst. Between two of them, every other task runs
_RESERVE = 0.1  # of a burst. With less than this left, hosts queue


class Turns:
    """Hosts take turns, and together get a share of the time.

    Nobody is refused, so a crowd behind one address gets in. A host that floods holds up another
    by one job, however many it has waiting.
    """

    def __init__(self, share: float, burst: float) -> None:
        """After a quiet spell, `burst` seconds of work are done as they come."""
        self._share = share
        self._most_saved = burst / share
        self._paid_until = -math.inf
        self._slice, self._slices_begun, self._slice_used = burst / _SLICES, 0, 0.0
        # Locks are fair, and only the head of a host's line queues for the desk.
        self._lines = WeakValueDictionary[bytes, trio.Lock]()
        self._desk = trio.Lock()

    async def wait(self, host: bytes) -> None:
        """The turn lasts until the caller next yields, so it must be charged for by then."""
        # The queue moves by one for each round of the scheduler, which is slow on a busy server.
        while trio.current_time() - self._paid_until > _RESERVE * self._most_saved:
            if self._slice_used <= self._slice:
                return
            await self._next_slice()
        async with self._lines.setdefault(host, trio.Lock()), self._desk:
            if self._paid_until > trio.current_time():
                await trio.sleep_until(self._paid_until)

    def charge(self, seconds: float) -> None:
        self._slice_used += seconds
        start = max(self._paid_until, trio.current_time() - self._most_saved)
        self._paid_until = start + seconds / self._share

    @contextmanager
    def metered(self) -> Iterator[None]:
        """Charge the processor time of a block that does not yield, also if it fails."""
        started = time.thread_time()
        try:
            yield
        finally:
            self.charge(time.thread_time() - started)

    async def _next_slice(self) -> None:
        begun = self._slices_begun
        await trio.lowlevel.checkpoint()
        if begun == self._slices_begun:
            self._slices_begun, self._slice_used = begun + 1, 0.0
