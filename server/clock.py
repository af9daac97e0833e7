"""The pace of ticks."""

import logging
from collections import deque

log = logging.getLogger(__name__)

TICKS_PER_SECOND = 20
TICK_SECONDS = 1 / TICKS_PER_SECOND
MAX_CATCH_UP_TICKS = 20
_WINDOW_TICKS = 20 * TICKS_PER_SECOND
_WARNING_INTERVAL = 30.0


class Clock:
    """Says when the next tick is due and remembers how long recent ones took. It reads no time."""

    def __init__(self) -> None:
        self.due = 0.0
        self.skipped_ticks = 0
        self.busy_seconds = 0.0
        """What all ticks so far have taken."""
        self._starts: deque[float] = deque(maxlen=_WINDOW_TICKS)
        self._durations: deque[float] = deque(maxlen=_WINDOW_TICKS)
        self._warn_at = 0.0

    @property
    def ticks_per_second(self) -> float:
        """Over the last 400 ticks."""
        if len(self._starts) < 2:
            return TICKS_PER_SECOND
        return (len(self._starts) - 1) / (self._starts[-1] - self._starts[0])

    @property
    def recent_seconds(self) -> list[float]:
        """How long each of the last 400 ticks took, oldest first."""
        return list(self._durations)

    def tick_seconds(self, quantile: float) -> float:
        """How long the last 400 ticks took: 0.5 is the median, and 1 the worst."""
        ordered = sorted(self._durations) or [0.0]
        return ordered[round(quantile * (len(ordered) - 1))]

    def record(self, started: float, finished: float) -> None:
        """Note a tick. Late ones are made up for, but never more than a second's worth."""
        self.due = (self.due if self._starts else started) + TICK_SECONDS
        self._starts.append(started)
        self._durations.append(finished - started)
        self.busy_seconds += finished - started
        behind = finished - self.due
        if behind > MAX_CATCH_UP_TICKS * TICK_SECONDS:
            self.due = finished
            self.skipped_ticks += round(behind / TICK_SECONDS)
            if finished >= self._warn_at:
                self._warn_at = finished + _WARNING_INTERVAL
                log.warning("The server cannot keep up: skipped %d ticks.", behind / TICK_SECONDS)
