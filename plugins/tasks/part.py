"""The part of `Plugin` that does things later."""

import inspect
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar, TypeVarTuple, overload

from wildrock.plugins.handle import Handle, name_of, require_callback, require_plain_function
from wildrock.plugins.tasks.task import Task
from wildrock.world.faults import PLUGIN_FAULTS

_R = TypeVar("_R")
_Arguments = TypeVarTuple("_Arguments")
_Work = Callable[[], object]


class TaskPart(Handle):
    @overload
    def after(self, ticks: int, function: _Work) -> Task: ...
    @overload
    def after(self, ticks: int) -> Callable[[_Work], Task]: ...
    def after(self, ticks: int, function: _Work | None = None) -> Task | Callable[[_Work], Task]:
        """Call a function once, in this many ticks. As a decorator it leaves the Task."""
        schedule = partial(self._schedule, _whole(ticks, least=0), None)
        return schedule if function is None else schedule(function)

    @overload
    def every(self, ticks: int, function: _Work) -> Task: ...
    @overload
    def every(self, ticks: int) -> Callable[[_Work], Task]: ...
    def every(self, ticks: int, function: _Work | None = None) -> Task | Callable[[_Work], Task]:
        """As `after`, and again at that interval until the Task is cancelled."""
        schedule = partial(self._schedule, _whole(ticks, least=1), ticks)
        return schedule if function is None else schedule(function)

    def start(
        self, function: Callable[[*_Arguments], Awaitable[object]], *arguments: *_Arguments
    ) -> Task:
        """Run an `async def` on trio, off the world thread, from the next tick on."""
        if inspect.iscoroutine(function):
            function.close()
            raise TypeError("write plugin.start(work, argument), not plugin.start(work(argument))")
        if not inspect.iscoroutinefunction(function):
            raise TypeError(f"{name_of(function)} is not an `async def`; use plugin.after for it")
        task = self._new_task(None)
        what = f"The async task {name_of(function)} of plugin {self.name} failed"
        report = partial(self.server._faults.report, what, what)
        self._services.background.add(task, partial(function, *arguments), report)
        return task

    async def run_on_world(
        self, function: Callable[[*_Arguments], _R], *arguments: *_Arguments
    ) -> _R:
        """Call a function on the world thread, in its next tick. Returns or raises as it does."""
        require_plain_function(function)

        def call() -> _R:
            self._require_loaded()
            return function(*arguments)

        return await self._services.background.call_on_world(call)

    def _new_task(self, period: int | None) -> Task:
        self._require_loaded()
        task = Task(self.name, self.server._check_thread, period)
        task._at_end.append(self._undo_later(task.cancel))
        return task

    def _schedule(self, delay: int, period: int | None, function: _Work) -> Task:
        require_callback(function)
        task, fuse = self._new_task(period), self._fuse(f"The task {name_of(function)}")

        def run() -> None:
            try:
                function()
            except PLUGIN_FAULTS:
                fuse.report()
                if fuse.blown:
                    task.cancel()
            else:
                fuse.in_a_row = 0

        self._services.scheduler.add(task, run, delay)
        return task


def _whole(ticks: int, *, least: int) -> int:
    if not isinstance(ticks, int) or ticks < least:
        raise ValueError(f"ticks is a whole number from {least} up (20 a second), not {ticks!r}")
    return ticks
