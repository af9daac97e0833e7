"""Questions that the network thread has for the world thread."""

import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, TypeVar

import trio

_T = TypeVar("_T")

_MOST_WAITING = 64
_PATIENCE_SECONDS = 5.0
_SECONDS_A_TICK = 0.003
"""However many pages are open, no further question is begun after this long."""


class Unanswered(Exception):
    """The world thread is stalled, or has too much to answer."""


class Desk:
    def __init__(self) -> None:
        self._waiting: deque[tuple[Callable[[], Any], Future[Any]]] = deque()

    async def ask(self, question: Callable[[], _T]) -> _T:
        """Have the world thread call this between ticks. It must return what will not change."""
        if len(self._waiting) >= _MOST_WAITING:
            raise Unanswered
        answer: Future[_T] = Future()
        answered, loop = trio.Event(), trio.lowlevel.current_trio_token()

        def wake(_: object) -> None:
            with suppress(trio.RunFinishedError):
                loop.run_sync_soon(answered.set)

        answer.add_done_callback(wake)
        self._waiting.append((question, answer))
        try:
            with trio.move_on_after(_PATIENCE_SECONDS):
                await answered.wait()
                return answer.result()
        finally:
            answer.cancel()
        raise Unanswered

    def answer(self) -> None:
        """On the world thread."""
        until = time.perf_counter() + _SECONDS_A_TICK
        while self._waiting:
            question, answer = self._waiting.popleft()
            if answer.set_running_or_notify_cancel():
                try:
                    answer.set_result(question())
                except Exception as error:
                    answer.set_exception(error)
            if time.perf_counter() >= until:
                return
