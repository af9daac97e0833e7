"""A fixed piece of work, whose cost shows how the machine's own speed drifts during a run."""

import statistics
import time

_STEPS = 10_000


class Yardstick:
    def __init__(self):
        self._seconds = []

    def measure(self):
        began, total = time.thread_time(), 0
        for step in range(_STEPS):
            total += step * step
        self._seconds.append(time.thread_time() - began)

    def take_mean_seconds(self):
        """Since it was last asked."""
        self.measure()
        seconds, self._seconds = self._seconds, []
        return statistics.mean(seconds)
