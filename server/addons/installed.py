"""Putting the active packs into a running game, and taking them out again."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from wildrock.entity import CustomEntityDefinition, MobBehaviour
from wildrock.plugins.addons.definition import Definition
from wildrock.plugins.addons.discovery import active_packs
from wildrock.plugins.addons.properties import Property
from wildrock.plugins.addons.report import Report
from wildrock.server.addons.contents import Contents, built_in_types, read_contents
from wildrock.world.tables.additions import PropertyKind, SyncedProperty

if TYPE_CHECKING:
    from wildrock.server.game import Game

log = logging.getLogger(__name__)

Undo = Callable[[], object]

_KINDS = {
    int: PropertyKind.INT,
    float: PropertyKind.FLOAT,
    bool: PropertyKind.BOOL,
    str: PropertyKind.ENUM,
}


class Addons:
    def __init__(self, game: Game) -> None:
        """The game's own types must be registered by now, and no plugin's."""
        self._game = game
        self._built_in = built_in_types(game.entities.registry)
        self._folders: tuple[Path, Path] | None = None
        self._undo: list[Undo] = []

    def load(self, data: Path, world: Path) -> Report | None:
        """From the folders of the server and of its world."""
        self._folders = data, world
        return self.reload()

    def reload(self) -> Report | None:
        """Live entities follow. The report is logged, and is None if there is nothing to tell."""
        if self._folders is None:
            return None
        game, report, had_any = self._game, Report(), bool(self._undo)
        behaviour, resources = active_packs(*self._folders, report)
        contents = read_contents(behaviour, resources, game.tables, self._built_in, report)
        while self._undo:
            self._undo.pop()()
        self._undo += self._install(contents, report)
        game.plugins._settle()
        if not (had_any or behaviour or resources or report != Report()):
            return None
        _log(report)
        log.info("Behaviour packs: %d. Resource packs: %d.", len(behaviour), len(resources))
        return report

    def _install(self, contents: Contents, report: Report) -> Iterator[Undo]:
        game, registry = self._game, self._game.entities.registry
        for pack in contents.resource_packs:
            try:
                yield game.packs.put(pack, beneath=True)
            except ValueError as error:
                report.errors.append(str(error))
        drawn = game.packs.models()
        for name, definition in contents.loaded.definitions.items():
            if name in registry and name not in self._built_in:
                report.errors.append(f"{name} is not loaded, as a plugin has added that id")
                continue
            yield from self._add(definition)
            if not (name in drawn or game.entity_types.is_vanilla(name)):
                report.notes.append(f"No resource pack draws {name}, so players will not see it")
        for name, fields in contents.loaded.changes.items():
            yield registry._change(name, partial(replace, **fields))

    def _add(self, definition: Definition) -> Iterator[Undo]:
        game, name = self._game, definition.id
        yield game.entities.registry._override(
            definition.type, MobBehaviour, summonable=definition.summonable
        )
        synced = tuple(_synced(each) for each in definition.properties if each.client_sync)
        yield game.entity_types.declare(name, synced)
        if not game.entity_types.is_vanilla(name):
            custom = CustomEntityDefinition(
                id=name,
                summonable=definition.summonable,
                has_spawn_egg=definition.spawnable,
                base_id=definition.runtime_identifier or "",
            )
            yield game.entity_types.announce(custom, look=name)


def _synced(declared: Property) -> SyncedProperty:
    return SyncedProperty(declared.name, _KINDS[declared.kind], declared.values, declared.range)


def _log(report: Report) -> None:
    for entity in report.entities:
        log.log(logging.WARNING if entity.unsupported else logging.INFO, "%s", entity)
    for warning in report.warnings():
        log.warning("%s", warning)
    for error in report.errors:
        log.error("%s", error)
