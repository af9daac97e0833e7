"""Naming what holds the world thread up, while it still does."""

import logging
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from wildrock.world.faults import Faults

log = logging.getLogger(__name__)

STALL_SECONDS = 1.0
_OWN_STALL_SECONDS = 10.0
"""When no plugin is to blame it is usually a busy machine, which the clock reports anyway."""
_POLL_SECONDS = 0.25


class Watchdog:
    """Make it on the world thread. It looks from a thread of its own."""

    def __init__(self, faults: Faults) -> None:
        self._faults = faults
        self._world_thread = threading.get_ident()
        self._work: tuple[str, float, float] | None = None
        self._reported: tuple[object, float] = (None, 0.0)
        self._stopping = threading.Event()

    def start(self) -> None:
        threading.Thread(target=self._run, name="watchdog", daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()

    @contextmanager
    def watching(self, what: str, patience: float = STALL_SECONDS) -> Iterator[None]:
        self._work = (what, time.monotonic(), patience)
        try:
            yield
        finally:
            self._work = None

    def look(self, now: float) -> None:
        """A stall that goes on is reported again each time that it has lasted four times longer."""
        work = self._work
        if work is None:
            return
        what, began, patience = work
        reported, reported_at = self._reported
        if now - began < (4 * reported_at if reported is work else patience):
            return
        stack = list(traceback.walk_stack(sys._current_frames()[self._world_thread]))
        place = self._faults.locate(stack)
        if self._work is not work or (place is None and now - began < _OWN_STALL_SECONDS):
            return
        self._reported = (work, now - began)
        culprit = "the server's own code"
        if place:
            culprit = f"{place.function} of plugin {place.plugin} ({place.file}, line {place.line})"
        lines = "".join(traceback.StackSummary.extract(reversed(stack)).format()).rstrip()
        message = f"{what} has been stalled for {now - began:.1f} s, in {culprit}"
        record = log.makeRecord(
            log.name, logging.WARNING, __file__, 0, message, (), None, sinfo=f"Stack:\n{lines}"
        )
        log.handle(record)

    def _run(self) -> None:
        while not self._stopping.wait(_POLL_SECONDS):
            self.look(time.monotonic())
