"""The timer of a control chunk that is repeated until it is answered."""

import math

_FIRST_DELAY = 0.25
_MAX_DELAY = 1.0


class Retry:
    """It never gives up: that is for the time-outs of whoever owns the association."""

    def __init__(self) -> None:
        self.deadline = math.inf
        self._delay = _FIRST_DELAY

    def start(self) -> None:
        self.deadline = -math.inf
        self._delay = _FIRST_DELAY

    def stop(self) -> None:
        self.deadline = math.inf

    def is_due(self, now: float) -> bool:
        """If so, the caller must send, because the timer starts again."""
        if now < self.deadline:
            return False
        self.deadline = now + self._delay
        self._delay = min(2 * self._delay, _MAX_DELAY)
        return True
