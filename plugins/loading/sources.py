"""Where a plugin's code comes from, and how it is imported and forgotten again."""

import importlib
import importlib.util
import inspect
import linecache
import re
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.machinery import SourceFileLoader
from importlib.metadata import EntryPoint
from pathlib import Path
from types import ModuleType
from typing import Any

from wildrock.plugins.info import API_VERSION, LoadError, PluginInfo

Setup = Callable[[Any], object]
_NO_INFO = PluginInfo()


@dataclass(frozen=True)
class Code:
    module: ModuleType | None
    setup: Setup
    info: PluginInfo

    @property
    def folder(self) -> Path | None:
        file = getattr(self.module, "__file__", None)
        return Path(file).parent if file else None


class Source(ABC):
    def __init__(self, name: str, origin: str, packaged: PluginInfo = _NO_INFO) -> None:
        self.name = name
        self.origin = origin
        """For messages."""
        self._packaged = packaged
        """The version and description from its packaging, for want of its own."""

    @property
    def root(self) -> str:
        """The module that, with all below it, is this plugin's. Empty if there is none."""
        return ""

    @abstractmethod
    def read(self) -> Code:
        """Import it, unless it is imported already."""

    def prepare(self) -> None:
        """Called before it is first read."""
        importlib.invalidate_caches()

    def forget(self) -> dict[str, ModuleType]:
        """Make the next `read` see the files as they are now. Returns the modules taken away."""
        root = self.root
        names = [name for name in list(sys.modules) if root and f"{name}.".startswith(f"{root}.")]
        modules = {name: sys.modules.pop(name) for name in names}
        for module in modules.values():
            if file := getattr(module, "__file__", None):
                _drop_bytecode(Path(file))
        importlib.invalidate_caches()
        linecache.checkcache()
        return modules

    def _code(self, module: ModuleType | None, setup: object) -> Code:
        info = getattr(module, "INFO", _NO_INFO)
        if not isinstance(info, PluginInfo):
            if not isinstance(info, int):  # That is logging's INFO.
                raise LoadError(f"INFO in {self.origin} must be a PluginInfo(...)")
            info = _NO_INFO
        if not 1 <= info.api <= API_VERSION:
            raise LoadError(
                f"it is written for version {info.api} of the plugin API, "
                f"and this server has version {API_VERSION}"
            )
        waits = inspect.iscoroutinefunction(setup) or inspect.isgeneratorfunction(setup)
        if waits or not callable(setup):
            raise LoadError(f"{self.origin} needs a plain function `def setup(plugin):`")
        version = info.version or self._packaged.version
        description = info.description or self._packaged.description
        return Code(module, setup, replace(info, version=version, description=description))

    def _import(self, module_name: str, attribute: str) -> Code:
        module = importlib.import_module(module_name)
        setup: object = module
        for name in (attribute or "setup").split("."):
            setup = getattr(setup, name, None)
        return self._code(module, setup)


class GivenSource(Source):
    """A function or module that a test hands over. A reload only sets it up again."""

    def __init__(self, name: str, subject: Setup | ModuleType) -> None:
        super().__init__(name, name)
        self._subject = subject

    def read(self) -> Code:
        if isinstance(self._subject, ModuleType):
            return self._code(self._subject, getattr(self._subject, "setup", None))
        is_usual = getattr(self._subject, "__name__", "") == "setup"
        module = inspect.getmodule(self._subject)
        return replace(self._code(module if is_usual else None, self._subject), module=module)


class BrokenSource(Source):
    """Something that is meant to be a plugin, so that it is listed with what is wrong."""

    def __init__(self, name: str, origin: str, problem: str) -> None:
        super().__init__(name, origin)
        self._problem = problem

    def read(self) -> Code:
        raise LoadError(self._problem)


class InstalledSource(Source):
    def __init__(self, entry: EntryPoint) -> None:
        about: Any = entry.dist.metadata if entry.dist else {}
        packaged = PluginInfo(
            version=about.get("Version") or "", description=about.get("Summary") or ""
        )
        super().__init__(entry.name, f"the installed {entry.value}", packaged)
        self._entry = entry

    @cached_property
    def root(self) -> str:
        """Its outermost package, leaving out namespaces that it shares with others."""
        module = self._entry.module
        if module.startswith("wildrock."):
            return module
        parts = module.split(".")
        for length in range(1, len(parts)):
            spec = importlib.util.find_spec(".".join(parts[:length]))
            if spec is None or spec.origin:
                return ".".join(parts[:length])
        return module

    def read(self) -> Code:
        return self._import(self._entry.module, self._entry.attr)


class _FolderLoader(SourceFileLoader):
    """Marks a module as one that was imported from a plugins folder."""


class FolderSource(Source):
    """A file or a package, imported under its own name unless Python has a module of that name."""

    def __init__(
        self, name: str, location: Path, *, entry: str = "", packaged: PluginInfo = _NO_INFO
    ) -> None:
        """`entry` is as an entry point gives it: "package.module:function"."""
        super().__init__(name, location.name, packaged)
        self.location = location.absolute()
        self.own_name = _identifier(location.name.removesuffix(".py"))
        self.may_have_own_name: bool | None = None
        """Set when other plugins decide that."""
        module, _, attribute = entry.partition(":")
        self._below, self._attribute = module.strip().split(".")[1:], attribute.strip()
        self._file = self.location / "__init__.py" if location.is_dir() else self.location

    @cached_property
    def root(self) -> str:
        allowed = self._name_is_free() if self.may_have_own_name is None else self.may_have_own_name
        return self.own_name if allowed else f"wildrock_plugin_{_identifier(self.name)}"

    def prepare(self) -> None:
        # What a test has imported from these very files is kept, so that both see one class.
        module = sys.modules.get(self.root)
        if not self._is_my_file(getattr(module, "__file__", None)) or _is_from_folder(module):
            self.forget()

    def forget(self) -> dict[str, ModuleType]:
        for file in (self._file, *self.location.rglob("*.py")):
            _drop_bytecode(file)
        return super().forget()

    def read(self) -> Code:
        if self.root not in sys.modules:
            loader = _FolderLoader(self.root, str(self._file))
            spec = importlib.util.spec_from_file_location(self.root, self._file, loader=loader)
            assert spec is not None
            module = sys.modules[self.root] = importlib.util.module_from_spec(spec)
            try:
                loader.exec_module(module)
            except BaseException:
                self.forget()
                raise
        return self._import(".".join((self.root, *self._below)), self._attribute)

    def _name_is_free(self) -> bool:
        if module := sys.modules.get(self.own_name):
            return _is_from_folder(module) or self._is_my_file(getattr(module, "__file__", None))
        spec = importlib.util.find_spec(self.own_name)
        return spec is None or spec.origin is None or self._is_my_file(spec.origin)

    def _is_my_file(self, file: str | None) -> bool:
        return file is not None and Path(file).resolve() == self._file.resolve()


def _identifier(name: str) -> str:
    return re.sub(r"\W", "_", name)


def _is_from_folder(module: ModuleType | None) -> bool:
    return isinstance(getattr(module, "__loader__", None), _FolderLoader)


def _drop_bytecode(file: Path) -> None:
    """Python would trust it after an edit that kept the file's size, within the same second."""
    if file.suffix == ".py":
        with suppress(OSError):
            Path(importlib.util.cache_from_source(str(file))).unlink()
