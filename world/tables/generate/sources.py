"""The npm packages that the tables come from."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

import click

from wildrock.world.tables.states import PropertyValue

PACKAGES = {"minecraft-data": "3.119.0", "@serenityjs/data": "0.8.21"}

Json = Any

_PRINT_EXPORTS = "process.stdout.write(JSON.stringify(require(process.argv[1])))"


def install_packages(folder: Path) -> Path:
    """Install the pinned packages under this folder, and return their node_modules."""
    pinned = [f"{name}@{version}" for name, version in PACKAGES.items()]
    _run("npm", "install", "--ignore-scripts", "--no-audit", "--prefix", str(folder), *pinned)
    return folder / "node_modules"


class Sources:
    def __init__(self, node_modules: Path) -> None:
        for name, version in PACKAGES.items():
            manifest = node_modules / name / "package.json"
            if not manifest.is_file() or _read(manifest)["version"] != version:
                raise click.ClickException(f"{node_modules} does not hold {name} {version}")
        self._data = node_modules / "minecraft-data" / "minecraft-data" / "data"
        self._paths = _read(self._data / "dataPaths.json")["bedrock"]
        # This package is a single script, so only Node can get the data out of it.
        serenity = str(node_modules / "@serenityjs" / "data")
        self.serenity: Json = json.loads(_run("node", "-e", _PRINT_EXPORTS, serenity))

    def table(self, release: str, name: str) -> Json:
        """One of minecraft-data's files. Names in it lack the namespace."""
        return _read(self._data / self._paths[release][name] / f"{name}.json")

    def states(self, release: str) -> list[tuple[str, dict[str, PropertyValue]]]:
        """The name and properties of each block state, in minecraft-data's order."""
        return [
            (state["name"], {key: _value(tag) for key, tag in sorted(state["states"].items())})
            for state in self.table(release, "blockStates")
        ]


def _value(tag: Json) -> PropertyValue:
    value: PropertyValue = tag["value"]
    return bool(value) if tag["type"] == "byte" else value


def _read(path: Path) -> Json:
    return json.loads(path.read_bytes())


def _run(program: str, *arguments: str) -> bytes:
    path = shutil.which(program)
    if path is None:
        raise click.ClickException(f"{program} is not installed; it comes with Node.js")
    result = subprocess.run([path, *arguments], capture_output=True)
    if result.returncode:
        raise click.ClickException(f"{program} failed:\n{result.stderr.decode(errors='replace')}")
    return result.stdout
