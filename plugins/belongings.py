"""The part of `Plugin` that is its own: its folder, its configuration and its dependencies."""

from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from wildrock.plugins.config import load_config
from wildrock.plugins.handle import Handle
from wildrock.plugins.services import Services

_C = TypeVar("_C")


class BelongingsPart(Handle):
    _data_root: Callable[[], Path]

    def __init__(self, name: str, services: Services) -> None:
        super().__init__(name, services)
        self._dependencies: dict[str, ModuleType | None] = {}
        self._configs: dict[type, Any] = {}
        self._inherited_configs: dict[type, Any] = {}
        """When a reload fails the old code runs again with these, as the file may be the fault."""

    @property
    def data_folder(self) -> Path:
        """A folder for this plugin alone, which outlives its code. Any thread may ask."""
        folder = self._data_root() / self.name
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def config(self, kind: type[_C]) -> _C:
        """Read config.toml in the data folder into a dataclass. At first it holds the defaults."""
        inherited = self._inherited_configs if self._setting_up else {}
        config: _C = inherited.get(kind) or load_config(kind, self.data_folder / "config.toml")
        self._configs[kind] = config
        return config

    def dependency(self, name: str) -> Any:
        """The module of a plugin that INFO names, or None for a soft one that is not running."""
        if name not in self._dependencies:
            raise ValueError(f'declare it first: INFO = PluginInfo(depends=["{name}"])')
        return self._dependencies[name]
