"""What all parts of `Plugin` share: a name, undoing, and containing faults."""

import inspect
import logging
from collections.abc import Callable
from pathlib import Path
from typing import ParamSpec, TypeVar

from wildrock.plugins.interfaces import Server
from wildrock.plugins.services import Services
from wildrock.world.faults import PLUGIN_FAULTS, Fuse

_P = ParamSpec("_P")
_R = TypeVar("_R")
_Undo = TypeVar("_Undo", bound=Callable[[], object])


class Handle:
    """One run of a plugin, from `setup` to unloading. A reload makes a new one."""

    def __init__(self, name: str, services: Services) -> None:
        self.name = name
        self.server: Server = services.server
        self.log = logging.getLogger(f"wildrock.plugin.{name}")
        self._services = services
        self._folder: Path | None = None
        """Where its code is."""
        self._setting_up = True
        self._unloaded = False
        self._commits: list[Callable[[], object]] = []
        self._undoings: dict[object, Callable[[], object]] = {}

    def on_unload(self, function: _Undo) -> _Undo:
        """Call this at a reload or a stop, or if `setup` fails. The last added is called first."""
        self._require_loaded()
        require_callback(function)
        self._undo_later(function)
        return function

    def _undo_later(self, undo: Callable[[], object]) -> Callable[[], object]:
        """As `on_unload`, for what may end sooner. Returns a function that forgets it."""
        key = object()
        self._undoings[key] = undo
        return lambda: self._undoings.pop(key, None)

    def _on_commit(self, step: Callable[[], object]) -> None:
        """Do this once `setup` has returned. If it raises, the plugin fails to load."""
        self._commits.append(step)

    def _require_loaded(self) -> None:
        self.server._check_thread()
        if self._unloaded:
            raise RuntimeError(f"this run of plugin {self.name} has been unloaded")

    def _fuse(self, what: str) -> Fuse:
        return Fuse(self.server._faults, f"{what} of plugin {self.name}")

    def _guard(self, function: Callable[_P, _R], what: str) -> Callable[_P, _R | None]:
        """Wrap a callback, so that it gives None if it fails, is switched off or is unloaded."""
        fuse = self._fuse(what)

        def guarded(*args: _P.args, **kwargs: _P.kwargs) -> _R | None:
            if fuse.blown or self._unloaded:
                return None
            try:
                result = function(*args, **kwargs)
            except PLUGIN_FAULTS:
                fuse.report()
                return None
            fuse.in_a_row = 0
            return result

        return guarded

    def _commit(self) -> None:
        self._setting_up = False
        for step in self._commits:
            step()

    def _unload(self) -> None:
        self._setting_up = False
        while self._undoings:
            _, undo = self._undoings.popitem()
            try:
                undo()
            except PLUGIN_FAULTS:
                self._fuse("Unloading").report()
        self._unloaded = True


def require_plain_function(function: object) -> None:
    if not callable(function):
        raise TypeError(f"expected a function, not {function!r}; pass it without calling it")
    if inspect.iscoroutinefunction(function) or inspect.isgeneratorfunction(function):
        raise TypeError(
            f"{name_of(function)} runs on the world thread, which cannot wait: make it a plain "
            "`def`, and have it call `plugin.start(async_function)`"
        )


def require_callback(function: Callable[..., object], *parameters: str) -> None:
    """So that the wrong number of them is found now, and not when it is first called."""
    require_plain_function(function)
    try:
        inspect.signature(function, follow_wrapped=False).bind(*parameters)
    except TypeError:
        raise TypeError(
            f"{name_of(function)} is called as {name_of(function)}({', '.join(parameters)}), "
            "which does not fit its parameters"
        ) from None
    except ValueError:
        pass  # Some built-in functions have no signature.


def name_of(function: object) -> str:
    return getattr(function, "__name__", type(function).__name__)
