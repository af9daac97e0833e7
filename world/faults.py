"""Logging the faults that the game survives, and naming the plugin whose code it was."""

import logging
import sys
import traceback
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from types import FrameType
from typing import NamedTuple

log = logging.getLogger(__name__)

PLUGIN_FAULTS = (Exception, SystemExit)
"""What to catch around code that may be a plugin's: its `sys.exit()` must not stop the server."""
MOST_FAULTS_IN_A_ROW = 10
"""A plugin's hook or task that fails this often with no success is switched off."""
_REMINDERS = frozenset(10**power for power in range(2, 10))


class Place(NamedTuple):
    plugin: str
    function: str
    file: str
    line: int


class Faults:
    def __init__(self) -> None:
        self._plugins_by_module: dict[str, str] = {}
        self._counts: Counter[tuple[object, ...]] = Counter()

    def claim(self, module: str, plugin: str) -> None:
        """Blame a plugin for this module and those below it. New code starts with a clean sheet."""
        self._plugins_by_module[module] = plugin
        self._counts.clear()

    def plugin_of(self, module: str) -> str | None:
        while module:
            if plugin := self._plugins_by_module.get(module):
                return plugin
            module = module.rpartition(".")[0]
        return None

    def locate(self, frames: Iterable[tuple[FrameType, int]]) -> Place | None:
        """The first of these frames and lines that is a plugin's. Any thread may ask."""
        for frame, line in frames:
            if plugin := self.plugin_of(frame.f_globals.get("__name__", "")):
                code = frame.f_code
                return Place(plugin, code.co_name, _file_name(code.co_filename), line)
        return None

    def report(self, what: str, culprit: object = None, error: BaseException | None = None) -> None:
        """Log an error, by default the one being handled. Its repeats are only counted.

        `culprit` is the object whose method was called. It tells whose fault it was when no line
        of a plugin is in the traceback, as when a goal returns nonsense.
        """
        error = error or sys.exception()
        assert error is not None
        frames = list(traceback.walk_tb(error.__traceback__))
        same_fault = (
            type(error),
            type(culprit),
            culprit if isinstance(culprit, str) else None,
            *((frame.f_code, line) for frame, line in frames),
        )
        self._counts[same_fault] += 1
        count = self._counts[same_fault]
        if count == 1:
            log.error("%s%s", what, self._blame(what, culprit, frames), exc_info=error)
        elif count in _REMINDERS:
            blame = self._blame(what, culprit, frames)
            log.error("%s%s. That fault has now happened %d times.", what, blame, count)

    def _blame(self, what: str, culprit: object, frames: list[tuple[FrameType, int]]) -> str:
        place = self.locate(reversed(frames))
        plugin = place.plugin if place else self.plugin_of(type(culprit).__module__)
        parts = [f"plugin {plugin}"] if plugin and f"plugin {plugin} " not in what else []
        if place:
            parts += [place.file, f"line {place.line}"]
        return f" ({', '.join(parts)})" if parts else ""


class Fuse:
    """Counts one callback's faults, and blows when there are too many in a row."""

    def __init__(self, faults: Faults, what: str) -> None:
        self.blown = False
        self.in_a_row = 0
        """Set it to 0 after a success."""
        self._faults, self._what = faults, what

    def report(self) -> None:
        """Call it while handling the exception."""
        self._faults.report(f"{self._what} failed", self._what)
        self.in_a_row += 1
        if self.in_a_row == MOST_FAULTS_IN_A_ROW:
            self.blown = True
            log.error(
                "%s failed %d times in a row, and is switched off.", self._what, self.in_a_row
            )


def _file_name(file: str) -> str:
    path = Path(file)
    return f"{path.parent.name}/{path.name}" if path.name == "__init__.py" else path.name
