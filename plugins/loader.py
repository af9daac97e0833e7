"""Finding plugins and setting them up. Plugins are trusted code: nothing confines them."""

import importlib.util
import inspect
import logging
import sys
from collections.abc import Callable
from pathlib import Path

from wildrock.plugins.plugin import Plugin
from wildrock.plugins.services import Services

log = logging.getLogger(__name__)

Setup = Callable[[Plugin], object]


class PluginLoader:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.on_settled: list[Callable[[], object]] = []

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
        plugin = Plugin(name, self._services)
        try:
            setup(plugin)
            plugin._commit()
        except BaseException:
            plugin._unload()
            raise
        for settle in self.on_settled:
            settle()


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
