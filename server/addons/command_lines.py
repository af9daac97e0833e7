"""Checking the arguments of entities' commands as their pack loads, with no game to run them."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from types import SimpleNamespace
from typing import Any, cast

from wildrock.plugins.addons.loading import Loaded
from wildrock.plugins.addons.report import Report
from wildrock.server.commands.builtin import BUILT_IN
from wildrock.server.commands.context import Context
from wildrock.server.commands.errors import CommandError
from wildrock.world.rules import GameMode
from wildrock.world.tables import GameTables


def check_commands(
    loaded: Loaded, tables: GameTables, built_in: Collection[str], report: Report
) -> None:
    """A line that fails is still tried, since a plugin may add what it names."""
    context = _reading_context(loaded, tables, built_in)
    for index, entity in enumerate(report.entities):
        definition = loaded.definitions.get(entity.id)
        missing = set(entity.unsupported)
        for name, why in _faults(definition.commands if definition else (), context):
            missing.add(f"command.{name}.arguments")
            report.notes.append(f"{entity.id}: {why}")
        report.entities[index] = replace(entity, unsupported=tuple(sorted(missing)))


def _faults(lines: Collection[str], context: Context) -> Iterator[tuple[str, str]]:
    for line in lines:
        name = line.partition(" ")[0].lower()
        command = next(each for each in BUILT_IN if name in each.names)
        try:
            command.read(line, len(name), context)
        except CommandError as error:
            yield name, f"/{line} cannot run. {str(error).splitlines()[0]}"


def _reading_context(loaded: Loaded, tables: GameTables, built_in: Collection[str]) -> Context:
    """Reading a line asks a game only which names there are."""
    ours = loaded.definitions.values()
    eggs = {f"{each.id}_spawn_egg" for each in ours if each.spawnable}
    unsummonable = {each.id for each in ours if not each.summonable}

    def names(*, summonable_only: bool = False) -> set[str]:
        return {*built_in, *loaded.definitions} - (unsummonable if summonable_only else set())

    game = SimpleNamespace(
        tables=SimpleNamespace(items={*tables.items.names, *eggs}, blocks=tables.blocks),
        entities=SimpleNamespace(registry=SimpleNamespace(names=names)),
        level=SimpleNamespace(game_mode=GameMode.SURVIVAL),
    )
    return Context(cast(Any, game), None, lambda message: None)
