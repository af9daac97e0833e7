"""Commands that take several ticks, and those that wait for them."""

from collections import deque
from collections.abc import Callable, Iterator

Steps = Iterator[None]
"""A command's work. It yields when it has done a tick's share and has more to do."""


class Turns:
    def __init__(self) -> None:
        self._steps: Steps | None = None
        self._waiting: deque[Callable[[], object]] = deque()
        self._pausing = False

    @property
    def busy(self) -> bool:
        return self._steps is not None

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    def begin(self, steps: Steps) -> None:
        """Do the first share now."""
        self._steps = steps
        self._step()

    def run_in_order(self, command: Callable[[], object]) -> None:
        """Now, or once all that came before it has finished."""
        if self.busy or self._pausing:
            self._waiting.append(command)
        else:
            command()

    def pause_after_this(self) -> None:
        """Once the command under way ends, let the rest of that tick go by before the next."""
        self._pausing = True

    def tick(self) -> None:
        self._pausing &= self.busy
        self._step()
        while self._waiting and not (self.busy or self._pausing):
            self._waiting.popleft()()

    def finish(self) -> None:
        while self.busy or self._waiting:
            self.tick()

    def _step(self) -> None:
        if self._steps is not None:
            try:
                next(self._steps)
            except StopIteration:
                self._steps = None
