"""Sampling the world thread. While nobody has asked, there is no thread and no hook."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from wildrock.server.profiling.tally import Tally, read_stack

if TYPE_CHECKING:
    from wildrock.server.game import Game

MOST_AT_ONCE = 8
_SAMPLE_SECONDS = 0.001
_SWITCH_INTERVAL = 0.00002
"""A sampler that waits for the GIL gets it at the next kernel, and would blame that for all."""


class Profile(NamedTuple):
    tally: Tally
    ticks: int
    tick_seconds: float
    """The mean."""


@dataclass(frozen=True)
class _Recording:
    tally: Tally
    first_tick: int
    last_tick: int
    busy_before: float
    then: Callable[[Profile], object]


class Profiler:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._recordings: list[_Recording] = []
        self._lock = threading.Lock()
        self._sampler: threading.Thread | None = None
        self._stopping = threading.Event()
        self._usual_interval: float | None = None
        """Of switching threads, while ours is in force."""

    @property
    def under_way(self) -> int:
        return len(self._recordings)

    def record(self, ticks: int, then: Callable[[Profile], object]) -> None:
        now, busy = self._game.ticks, self._game.clock.busy_seconds
        with self._lock:
            self._recordings.append(_Recording(Tally(), now, now + ticks, busy, then))
        if self._sampler is None:
            self._stopping.clear()
            self._sampler = threading.Thread(
                target=self._sample, args=(threading.get_ident(),), name="profiler", daemon=True
            )
            self._sampler.start()

    def tick(self) -> None:
        if self._recordings:
            self._finish([r for r in self._recordings if r.last_tick <= self._game.ticks])
        self._set_switch_interval()

    def stop(self) -> None:
        """Report now on what has been seen so far."""
        self._finish(self._recordings.copy())

    def close(self) -> None:
        self.stop()
        self._set_switch_interval()

    def _set_switch_interval(self) -> None:
        """Never from a command, which a goal may run while the crowd's own interval is in force."""
        if self._sampler and self._usual_interval is None:
            self._usual_interval = sys.getswitchinterval()
            sys.setswitchinterval(_SWITCH_INTERVAL)
        elif not self._sampler and self._usual_interval is not None:
            sys.setswitchinterval(self._usual_interval)
            self._usual_interval = None

    def _finish(self, ended: list[_Recording]) -> None:
        with self._lock:
            self._recordings = [r for r in self._recordings if not any(r is e for e in ended)]
        if self._sampler and not self._recordings:
            self._stopping.set()
            self._sampler.join()
            self._sampler = None
        for recording in ended:
            ticks = self._game.ticks - recording.first_tick
            busy = self._game.clock.busy_seconds - recording.busy_before
            recording.then(Profile(recording.tally, ticks, busy / max(ticks, 1)))

    def _sample(self, world_thread: int) -> None:
        while not self._stopping.wait(_SAMPLE_SECONDS):
            frame = sys._current_frames().get(world_thread)
            if frame and (sample := read_stack(frame, self._game._faults)):
                with self._lock:
                    for recording in self._recordings:
                        recording.tally.add(sample)
