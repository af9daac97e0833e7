"""Writing a new plugin's project from the files in `template/`."""

import os
import re
from contextlib import ExitStack
from importlib.resources import files
from pathlib import Path
from string import Template

_LAYOUT = {
    "pyproject.toml": "pyproject.toml.template",
    "README.md": "README.md.template",
    ".gitignore": "gitignore.template",
    "src/$package/__init__.py": "plugin.py.template",
    "src/$package/py.typed": None,
    "tests/test_mob.py": "test_mob.py.template",
}
_NAME = re.compile(r"[a-z0-9]([a-z0-9_.-]{0,62}[a-z0-9])?")
_TAKEN = ("minecraft", "wildrock")


class NewPluginError(Exception):
    """The message is for the user."""


def write_plugin(folder: Path) -> str:
    """Returns the plugin's name. The folder may exist, if all that it holds is hidden."""
    folder = Path(os.path.abspath(folder))  # So that "." has a name.
    name = _name_from(folder.name)
    # The prefix lets a plugin be called "random" or "class", and hide no other package.
    package = "wildrock_" + re.sub(r"[_.-]+", "_", name)
    words = {"name": name, "package": package, "distribution": package.replace("_", "-")}
    try:
        if folder.is_dir() and any(not path.name.startswith(".") for path in folder.iterdir()):
            raise NewPluginError(f"{folder} is not empty. Name a new folder.")
        with ExitStack() as undo:
            for target, source in _LAYOUT.items():
                path = folder / Template(target).substitute(words)
                if not os.path.lexists(path):
                    _write(path, Template(_read(source)).substitute(words), undo)
            undo.pop_all()
    except OSError as error:
        raise NewPluginError(
            f"Cannot write {error.filename or folder}: {error.strerror}"
        ) from error
    return name


def _name_from(folder_name: str) -> str:
    name = folder_name.lower().replace(" ", "_")
    if not _NAME.fullmatch(name):
        raise NewPluginError(
            f"{folder_name!r} cannot name a plugin. Use up to 64 of a-z and 0-9, "
            "with _, - or . between them, as in fire_golem."
        )
    if name in _TAKEN:
        raise NewPluginError(f'Ids that begin with "{name}:" are reserved. Choose another name.')
    return name


def _read(source: str | None) -> str:
    if source is None:
        return ""
    return (files("wildrock.server.kit") / "template" / source).read_text(encoding="utf-8")


def _write(path: Path, text: str, undo: ExitStack) -> None:
    for parent in reversed(path.parents):
        if not parent.is_dir():
            parent.mkdir()
            undo.callback(parent.rmdir)
    with path.open("x", encoding="utf-8") as file:
        undo.callback(path.unlink)
        file.write(text)
