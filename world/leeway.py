"""How much of a tick goes to work that could wait, such as sending land or preparing a save."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from time import monotonic

LONG_TICK = 0.03
"""In seconds. The rest of the 50 ms is for the network, the workers and surprises."""
_LEAN_FRACTION = 4


class Leeway:
    """The time that the work which cannot wait leaves over, going by the last tick.

    It never runs out unless ticks are timed, so a world on a stepped clock is repeatable.
    """

    def __init__(self) -> None:
        self._spare = self._ends = math.inf
        self._spent = self._needed = 0.0

    @contextmanager
    def timing_a_tick(self) -> Iterator[None]:
        started = monotonic()
        self._spare, self._ends, self._spent = LONG_TICK - self._needed, started + LONG_TICK, 0.0
        try:
            yield
        finally:
            self._needed = monotonic() - started - self._spent
            self._spare = self._ends = math.inf

    @property
    def is_left(self) -> bool:
        return self._spent < self._spare and monotonic() < self._ends

    def turns(self, at_least: int) -> Iterator[int]:
        """Do one small job in each. The first few are given however long the tick is."""
        for turn in count():
            if turn >= at_least and not self.is_left:
                return
            began = monotonic()
            yield turn
            self._spent += monotonic() - began

    def share(self, usual: int) -> int:
        """For work that is done in one piece: how much of it to take on."""
        return usual if self.is_left else math.ceil(usual / _LEAN_FRACTION)
