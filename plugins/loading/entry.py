"""What the loader knows of one plugin."""

import traceback
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from wildrock.plugins.info import LoadError, PluginInfo
from wildrock.plugins.loading.sources import Code, Source
from wildrock.plugins.plugin import Plugin
from wildrock.world.faults import PLUGIN_FAULTS, Faults


@dataclass(eq=False)
class Entry:
    source: Source
    code: Code | None = None
    plugin: Plugin | None = None
    """None unless it is running."""
    error: BaseException | None = None
    problem: str = ""
    """The error in a line. If it is running, why its last reload failed."""
    configs: dict[type, Any] = field(default_factory=dict)
    """To be used in place of its file."""

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def info(self) -> PluginInfo:
        return self.code.info if self.code else PluginInfo()

    @property
    def needs(self) -> tuple[str, ...]:
        return (*self.info.depends, *self.info.soft_depends)

    def read(self, others: Sequence[Source], faults: Faults) -> None:
        try:
            faults.claim(self.source.root, self.name)
            self.code = _read(self.source, others)
        except PLUGIN_FAULTS as error:
            self.fail(error, faults)

    def fail(self, error: BaseException, faults: Faults) -> None:
        self.error, self.problem = error, str(error)
        if not isinstance(error, LoadError):
            self.problem = f"{type(error).__name__}: {error}"
            if place := faults.locate(reversed(list(traceback.walk_tb(error.__traceback__)))):
                self.problem += f" ({place.file}, line {place.line})"


def _read(source: Source, others: Sequence[Source]) -> Code:
    """One plugin may import another that is not imported yet, since INFO comes only with it."""
    while True:
        others = [other for other in others if other is not source]
        try:
            return source.read()
        except ModuleNotFoundError as error:
            needed = next((other for other in others if other.root == error.name), None)
            if needed is None:
                raise
        _read(needed, others)
        others = [other for other in others if other is not needed]
