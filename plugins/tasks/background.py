"""Plugins' `async def` work, on a trio loop and a thread of its own.

It is not the network's loop, so a plugin that blocks it holds up only other plugins' async work.
The two threads meet once a tick: the world answers the calls that wait for it, then hands over
what is to be started, woken and cancelled.
"""

import itertools
import logging
import threading
import time
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

import trio
import trio.testing

from wildrock.plugins.tasks.task import Task
from wildrock.world.faults import PLUGIN_FAULTS

log = logging.getLogger(__name__)

_R = TypeVar("_R")
_Action = Callable[[], object]

_STEP_SECONDS = 0.05 + 1e-9
"""A hair over a tick, so that rounding never makes a sleep one tick too long."""
_STEP_PATIENCE_SECONDS = 5.0
_STOP_SECONDS = 2.0
_STOP_POLL_SECONDS = 0.01


@dataclass(eq=False)
class _Job:
    task: Task
    number: int
    work: Callable[[], Awaitable[object]]
    report: Callable[[BaseException], object]
    scope: trio.CancelScope = field(default_factory=trio.CancelScope)


_current_job: ContextVar[_Job] = ContextVar("current_job")


class Background:
    """Its thread starts with the first task. Only `call_on_world` is for that thread to call."""

    def __init__(self) -> None:
        self._jobs: dict[_Job, None] = {}
        self._numbers = itertools.count()
        self._for_trio: list[_Action] = []
        self._for_world: deque[tuple[int, _Action]] = deque()
        self._thread: threading.Thread | None = None
        self._loop: Future[tuple[trio.lowlevel.TrioToken, trio.Nursery]] = Future()
        self._closing = trio.Event()
        self._clock: trio.testing.MockClock | None = None
        self._caught_up = threading.Event()
        self._caught_up.set()

    @property
    def tasks(self) -> list[Task]:
        return [job.task for job in self._jobs if job.task.active]

    def use_stepped_clock(self) -> None:
        """For tests: trio's time moves only with ticks, and each waits until all tasks wait."""
        self._clock = trio.testing.MockClock()

    def add(
        self,
        task: Task,
        work: Callable[[], Awaitable[object]],
        report: Callable[[BaseException], object],
    ) -> None:
        """`report` is given what the work raised, on the world thread."""
        job = _Job(task, next(self._numbers), work, report)
        self._jobs[job] = None
        self._for_trio.append(lambda: self._loop.result()[1].start_soon(self._run, job))
        task._at_end.append(lambda: self._for_trio.append(job.scope.cancel))

    def tick(self) -> None:
        if not self._jobs:
            return
        arrived = [self._for_world.popleft() for _ in range(len(self._for_world))]
        # Trio runs tasks that are ready together in any order. This one is always the same.
        for _, action in sorted(arrived, key=lambda entry: entry[0]):
            action()
        if self._for_trio or self._clock:
            self._hand_over()

    def close(self) -> None:
        """Give tasks, which have been cancelled, a moment to clean up."""
        if self._thread is None:
            return
        deadline = time.monotonic() + _STOP_SECONDS
        self.tick()
        while self._jobs and time.monotonic() < deadline:
            time.sleep(_STOP_POLL_SECONDS)
            self.tick()
        for owner in sorted({job.task.owner for job in self._jobs}):
            log.warning("An async task of plugin %s ignored its cancellation.", owner)
        self._jobs.clear()
        thread, self._thread = self._thread, None
        self._loop.result()[0].run_sync_soon(self._closing.set)
        thread.join(max(0.0, deadline - time.monotonic()))

    def _hand_over(self) -> None:
        if self._thread is None:
            run = partial(trio.run, self._serve, clock=self._clock)
            self._thread = threading.Thread(target=run, name="plugins' async work", daemon=True)
            self._thread.start()
        token, nursery = self._loop.result()
        actions, self._for_trio = self._for_trio, []
        token.run_sync_soon(self._perform, actions)
        # A task that would not wait in an earlier tick is not waited for again.
        if self._clock and self._caught_up.is_set():
            self._caught_up.clear()
            token.run_sync_soon(nursery.start_soon, self._catch_up)
            self._caught_up.wait(_STEP_PATIENCE_SECONDS)

    def _finish(self, job: _Job, error: BaseException | None) -> None:
        del self._jobs[job]
        job.task.cancel()
        if error is not None:
            job.report(error)

    def _answer(
        self, job: _Job, function: Callable[[], _R], answer: Future[_R], *, cleaning_up: bool
    ) -> None:
        # A task that has been cancelled may not have heard yet. It is about to.
        if (job.task.active or cleaning_up) and answer.set_running_or_notify_cancel():
            try:
                answer.set_result(function())
            except PLUGIN_FAULTS as error:
                answer.set_exception(error)
        else:
            answer.cancel()

    # On the trio thread.

    async def call_on_world(self, function: Callable[[], _R]) -> _R:
        job = _current_job.get(None)
        if job is None:
            raise RuntimeError("await run_on_world() only in work begun by `plugin.start`")
        answer: Future[_R] = Future()
        answered = trio.Event()
        answer.add_done_callback(partial(self._wake, answered))
        call = partial(self._answer, job, function, answer, cleaning_up=job.scope.cancel_called)
        self._for_world.append((job.number, call))
        try:
            await answered.wait()
        finally:
            answer.cancel()
        return answer.result()

    def _wake(self, answered: trio.Event, _: Future[Any]) -> None:
        if threading.current_thread() is not self._thread:
            self._for_trio.append(answered.set)

    async def _serve(self) -> None:
        async with trio.open_nursery() as nursery:
            self._loop.set_result((trio.lowlevel.current_trio_token(), nursery))
            await self._closing.wait()

    def _perform(self, actions: list[_Action]) -> None:
        if self._clock:
            self._clock.jump(_STEP_SECONDS)
        for action in actions:
            action()

    async def _catch_up(self) -> None:
        await trio.testing.wait_all_tasks_blocked()
        self._caught_up.set()

    async def _run(self, job: _Job) -> None:
        _current_job.set(job)
        failure = None
        try:
            with job.scope:
                await trio.lowlevel.checkpoint_if_cancelled()
                await job.work()
        except BaseException as error:
            failure = error
        self._for_world.append((job.number, partial(self._finish, job, failure)))
