"""Ways to run work off the world thread, or on it."""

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
        self._give_way()
        for job in jobs:
            yield job
            self._give_way()

    def _give_way(self) -> None:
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
