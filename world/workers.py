"""Ways to run work off the world thread, or on it."""

import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from typing import Any, ParamSpec, TypeVar

_P = ParamSpec("_P")
_R = TypeVar("_R")

_LONGEST_WAIT, _SHORTEST_TURN = 0.05, 0.01
"""In seconds. These leave a worker some time on a server that has none between its ticks."""
_PATIENCE = 10
"""How many times longer than usual other threads wait before they ask for the GIL."""
_HALF_A_MICROSECOND = 5e-7
"""Python rounds the interval down to a whole one, so it could shrink each time that it is set."""


@contextmanager
def seldom_interrupted() -> Iterator[None]:
    """For a long stretch of Python that kernels follow. Other threads catch up beside those."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(usual * _PATIENCE)
    try:
        yield
    finally:
        sys.setswitchinterval(usual + _HALF_A_MICROSECOND)


class RightOfWay:
    """Keeps work that can wait out of the tick, which would have to share the GIL with it."""

    def __init__(self) -> None:
        self._free = threading.Event()
        self._free.set()
        self._turn_ends = 0.0

    @contextmanager
    def taken(self) -> Iterator[None]:
        self._free.clear()
        try:
            yield
        finally:
            self._free.set()

    def giving_way(self, jobs: Iterable[_R]) -> Iterator[_R]:
        """For a worker: each of these, as soon as there is room for it."""
        self.give_way()
        for job in jobs:
            yield job
            self.give_way()

    def give_way(self) -> None:
        """For a worker: wait for the end of any tick that is under way."""
        if not self._free.is_set() and time.monotonic() >= self._turn_ends:
            self._free.wait(_LONGEST_WAIT)
            self._turn_ends = time.monotonic() + _SHORTEST_TURN


class InlineExecutor(Executor):
    """Runs each job before `submit` returns, so that a world on a stepped clock is repeatable."""

    def submit(self, fn: Callable[_P, _R], /, *args: _P.args, **kwargs: _P.kwargs) -> Future[_R]:
        future: Future[_R] = Future()
        _settle(future, lambda: fn(*args, **kwargs))
        return future


class SerialExecutor(Executor):
    """Runs jobs on another executor's threads, one at a time and in order.

    Later jobs count on earlier ones, so none can be cancelled.
    """

    def __init__(self, workers: Executor) -> None:
        self._workers = workers
        self._jobs: deque[tuple[Future[Any], Callable[[], object]]] = deque()
        self._lock = threading.Lock()
        self._draining = False

    def submit(self, fn: Callable[_P, _R], /, *args: _P.args, **kwargs: _P.kwargs) -> Future[_R]:
        future: Future[_R] = Future()
        future.set_running_or_notify_cancel()
        with self._lock:
            self._jobs.append((future, lambda: fn(*args, **kwargs)))
            was_idle, self._draining = not self._draining, True
        if was_idle:
            try:
                self._workers.submit(self._drain)
            except RuntimeError:  # They have been shut down, which the next caller must hear too.
                self._draining = False
                raise
        return future

    def _drain(self) -> None:
        while True:
            with self._lock:
                if not self._jobs:
                    self._draining = False
                    return
                future, job = self._jobs.popleft()
            _settle(future, job)


def _settle(future: Future[_R], job: Callable[[], _R]) -> None:
    try:
        result = job()
    except Exception as error:
        future.set_exception(error)
    else:
        future.set_result(result)
