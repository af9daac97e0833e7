"""The plugins that a test has loaded, which a restart loads again."""

from __future__ import annotations

import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

import tomlkit

from wildrock.plugins import Plugin
from wildrock.plugins.loader import Setup
from wildrock.plugins.loading.discovery import sources_at
from wildrock.server.game import Game


@dataclass(frozen=True)
class Source:
    name: str
    code: Setup | ModuleType | Path

    @classmethod
    def of(cls, plugin: Setup | ModuleType | str | os.PathLike[str], name: str | None) -> Source:
        if isinstance(plugin, ModuleType):
            return cls(name or plugin.__name__.rpartition(".")[2], plugin)
        if callable(plugin):
            return cls(name or _name_of_setup(plugin), plugin)
        if name is not None:
            raise ValueError("a plugin that is loaded by path has the name that its files give it")
        path = Path(plugin).resolve()
        if not path.exists():
            raise FileNotFoundError(f"there is no plugin at {path}")
        found = sources_at(path)
        return cls(found[0].name if found else path.name, path)

    def load(self, game: Game) -> Plugin:
        __tracebackhide__ = True
        if isinstance(self.code, Path):
            return game.plugins.load_path(self.code)
        return game.plugins.install(self.name, self.code)


class Installed:
    def __init__(self, data_root: Path) -> None:
        self._data_root = data_root
        self._sources: list[Source] = []

    def start(self, game: Game, without: Collection[str]) -> None:
        game.plugins.data_root = self._data_root
        for source in self._sources:
            if source.name not in without:
                source.load(game)

    def add(self, game: Game, source: Source) -> Plugin:
        __tracebackhide__ = True
        plugin = source.load(game)
        self._sources = [*(other for other in self._sources if other.name != source.name), source]
        return plugin

    def configure(self, name: str, config: Mapping[str, object]) -> None:
        path = self._data_root / name / "config.toml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(tomlkit.dumps(config), encoding="utf-8")

    def require_known(self, names: Collection[str]) -> None:
        known = [source.name for source in self._sources]
        if isinstance(names, str):
            raise TypeError(f"expected a list of names, as in [{names!r}]")
        if unknown := [name for name in names if name not in known]:
            raise ValueError(f"no plugin is called {unknown[0]!r}; this test has loaded {known}")


def _name_of_setup(setup: Setup) -> str:
    """A function's own name, or that of its module if it is just "setup"."""
    name: str = getattr(setup, "__name__", "")
    if name == "setup":
        return setup.__module__.rpartition(".")[2]
    return name if name.isidentifier() else "plugin"
