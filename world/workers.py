"""Ways to run work off the world thread, or on it."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any, ParamSpec, TypeVar

_P = ParamSpec("_P")
_R = TypeVar("_R")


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
