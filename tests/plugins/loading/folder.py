"""A plugins folder that a test writes into."""

import logging
from textwrap import dedent

IMPORTS = """\
from dataclasses import dataclass, replace
from wildrock.entity import Control, Drop, EntitySpawn, Goal, MobType
from wildrock.entity.mobs import COW
from wildrock.plugins import *
"""
FIRST_LINE = IMPORTS.count("\n") + 1


class Folder:
    def __init__(self, sim, data, caplog):
        self.path, self._caplog, self._loader = data / "plugins", caplog, sim.game.plugins
        self.data = self._loader.data_root = data / "plugin_data"
        self.path.mkdir()
        caplog.set_level(logging.INFO, "wildrock.plugin")

    def write(self, name, text):
        """A Python file begins with the usual imports."""
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(IMPORTS * name.endswith(".py") + dedent(text).lstrip("\n"), "utf-8")

    def load(self, with_installed=False, **files):
        for name, text in files.items():
            self.write(f"{name}.py", text)
        self._loader.load_folder(self.path, with_installed=with_installed)

    @property
    def said(self):
        """What plugins have logged."""
        return [r.getMessage() for r in self._caplog.records if "wildrock.plugin." in r.name]


def take_errors(caplog):
    """The errors that a test expects, which then do not fail it."""
    errors = [record.getMessage() for record in caplog.records if record.levelno >= logging.ERROR]
    caplog.clear()
    return errors
