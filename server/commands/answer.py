"""Knowing when a command has said all that it will."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Answer:
    """Counts the parts of a command that have yet to run. `complete` is called after the last."""

    def __init__(self, complete: Callable[[], object] = lambda: None) -> None:
        self._complete = complete
        self._parts = 0

    def expect_part(self) -> None:
        self._parts += 1

    @contextmanager
    def giving_part(self) -> Iterator[None]:
        try:
            yield
        finally:
            self._parts -= 1
            if not self._parts:
                self._complete()
