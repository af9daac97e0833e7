"""Something that a plugin has asked to have done."""

from collections.abc import Callable


class Task:
    """What `plugin.after`, `plugin.every` and `plugin.start` return."""

    def __init__(self, owner: str, check_thread: Callable[[], None], period: int | None) -> None:
        self.owner = owner
        """The plugin's name."""
        self.period = period
        """The ticks between its runs, if it repeats."""
        self._check_thread = check_thread
        self._active = True
        self._at_end: list[Callable[[], object]] = []

    @property
    def active(self) -> bool:
        """False once it has finished, been cancelled or been switched off."""
        return self._active

    def cancel(self) -> None:
        """Harmless if it is over already."""
        self._check_thread()
        self._active = False
        while self._at_end:
            self._at_end.pop()()
