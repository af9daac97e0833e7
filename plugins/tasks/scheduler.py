"""Calls that are due at a tick. A task that is not due costs nothing."""

from collections.abc import Callable

from wildrock.plugins.tasks.task import Task


class Scheduler:
    def __init__(self) -> None:
        self.tasks: dict[Task, Callable[[], object]] = {}
        self._now = 0
        self._due: dict[int, dict[Task, None]] = {}
        self._due_at: dict[Task, int] = {}

    def add(self, task: Task, run: Callable[[], object], delay: int) -> None:
        """`run` must contain its own faults."""
        self.tasks[task] = run
        self._plan(task, delay)
        task._at_end.append(lambda: self._forget(task))

    def tick(self) -> None:
        self._now += 1
        for task in self._due.pop(self._now, ()):
            if task.active:
                self.tasks[task]()
            if task.period is None:
                task.cancel()
            elif task.active:
                self._plan(task, task.period)

    def _plan(self, task: Task, delay: int) -> None:
        at = self._due_at[task] = self._now + max(1, delay)
        self._due.setdefault(at, {})[task] = None

    def _forget(self, task: Task) -> None:
        del self.tasks[task]
        at = self._due_at.pop(task)
        if at in self._due:
            del self._due[at][task]
            if not self._due[at]:
                del self._due[at]
