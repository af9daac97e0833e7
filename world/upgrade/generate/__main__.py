"""The generator's command line."""

import json
import tempfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import click

from wildrock.world.items import full_name
from wildrock.world.tables import GameTables, load_tables
from wildrock.world.tables.generate.sources import Json, Sources, install_packages
from wildrock.world.upgrade.blocks import BlockUpgrader
from wildrock.world.upgrade.files import (
    ANY_DAMAGE,
    NUMBERED,
    BlockChanges,
    ItemChanges,
    Successor,
    spell,
    write_file,
)
from wildrock.world.upgrade.generate.upgrader import Upgrader

_FOLDER = click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path)
_UNMAPPED_DAMAGE = 32_000


@click.command()
@click.option("--node-modules", type=_FOLDER, help="Use these packages, and install none.")
@click.option("--output", type=_FOLDER, help="Write here, and not over the shipped files.")
def main(node_modules: Path | None, output: Path | None) -> None:
    """Rebuild Wildrock's upgrade tables. Needs Node.js and Go."""
    output = output or Path(__file__).resolve().parent.parent / "data"
    tables = load_tables()
    with tempfile.TemporaryDirectory() as npm, tempfile.TemporaryDirectory() as go:
        node_modules = node_modules or install_packages(Path(npm))
        Sources(node_modules)  # Checks the packages' versions.
        upgrader = Upgrader(Path(go))
        blocks = _build_blocks(node_modules, upgrader, BlockUpgrader(tables.blocks))
        items = _build_items(upgrader, tables)
    write_file(output, "blocks", blocks)
    write_file(output, "items", items)
    click.echo(f"Wrote {len(blocks)} old block states and {len(items)} old items to {output}")


def _build_blocks(node_modules: Path, upgrader: Upgrader, today: BlockUpgrader) -> BlockChanges:
    numbered = {spell(name, {NUMBERED: n}): state for name, n, state in upgrader.numbered_states()}
    old, in_use = dict(numbered), set()
    for state in (*numbered.values(), *_past_states(node_modules)):
        # The latest version of a spelling counts, but for one in use, whose first may differ.
        key = spell(state["Name"], state["Properties"])
        if key not in in_use:
            old[key] = state
            if today.match(state["Name"], state["Properties"]):
                in_use.add(key)
    changes = {}
    for key, new in zip(old, upgrader.blocks(list(old.values())), strict=True):
        name, properties = new["Name"], new["Properties"] or {}
        if not today.match(name, properties):
            raise click.ClickException(f"{key} becomes {spell(name, properties)}, which is unknown")
        if spell(name, properties) != key:
            changes[key] = Successor(name, properties, new["Version"] if key in in_use else None)
    return changes


def _past_states(node_modules: Path) -> Iterator[Json]:
    """From the oldest release to the newest."""
    releases = node_modules / "minecraft-data" / "minecraft-data" / "data" / "bedrock"
    paths = releases.glob("*/blockStates.json")
    for path in sorted(paths, key=lambda path: list(map(int, path.parent.name.split(".")))):
        for state in json.loads(path.read_bytes()):
            properties = {
                key: bool(tag["value"]) if tag["type"] == "byte" else tag["value"]
                for key, tag in state["states"].items()
            }
            name = full_name(state["name"])
            yield {"Name": name, "Properties": properties, "Version": state["version"]}


def _build_items(upgrader: Upgrader, tables: GameTables) -> ItemChanges:
    names = upgrader.old_items()
    # A name may have been changed first and split by damage later, so each is tried with all.
    damages = sorted({_UNMAPPED_DAMAGE}.union(*names.values()))
    old = list(product(names, damages))
    upgraded = upgrader.items([{"Name": name, "Meta": damage} for name, damage in old])
    changes: ItemChanges = {}
    for (name, damage), new in zip(old, upgraded, strict=True):
        if new["Name"] == name or new["Name"] not in tables.items:
            continue
        if damage == _UNMAPPED_DAMAGE:
            changes.setdefault(name, {})[ANY_DAMAGE] = new["Name"]
        elif new["Meta"] == 0:
            changes.setdefault(name, {})[damage] = new["Name"]
    return changes


if __name__ == "__main__":
    main()
