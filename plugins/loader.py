"""Finding plugins and setting them up. Plugins are trusted code: nothing confines them."""

import importlib.util
import inspect
import logging
import sys
from collections.abc import Callable, Container
from pathlib import Path

from wildrock.entity import CustomRegistry
from wildrock.plugins.interfaces import Server
from wildrock.plugins.plugin import Plugin

log = logging.getLogger(__name__)

Setup = Callable[[Plugin], object]


class PluginLoader:
    def __init__(
        self,
        server: Server,
        custom: CustomRegistry,
        *,
        items: Container[str],
        looks: Container[str],
    ) -> None:
        self._server, self._custom = server, custom
        self._items, self._looks = items, looks

    def load_folder(self, folder: Path) -> None:
        """Load each `.py` file, by name. One that fails is logged, and leaves nothing behind."""
        for path in sorted(folder.glob("*.py")):
            if path.name.startswith(("_", ".")):
                continue
            try:
                self.install(path.stem, _setup_function(path))
            except (Exception, SystemExit):
                log.exception("Plugin %s failed to load, and is switched off", path.name)
            else:
                log.info("Loaded plugin %s.", path.stem)

    def install(self, name: str, setup: Setup) -> None:
        plugin = Plugin(name, self._server, items=self._items, looks=self._looks)
        try:
            setup(plugin)
        except BaseException:
            plugin._undo()
            raise
        plugin._commit(self._custom)


def _setup_function(path: Path) -> Setup:
    # The prefix keeps a plugin called "random" from standing in for Python's own module.
    spec = importlib.util.spec_from_file_location(f"wildrock_plugin_{path.stem}", path)
    assert spec is not None
    assert spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    setup: Setup | None = getattr(module, "setup", None)
    if not callable(setup) or inspect.iscoroutinefunction(setup):
        raise TypeError(f"{path.name} needs a plain function `def setup(plugin):`")
    return setup
