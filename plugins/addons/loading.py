"""From behaviour packs to mob types. A file's mistake costs that file, or less."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from wildrock.entity import MobType
from wildrock.entity.behaviours.missiles import MISSILES
from wildrock.plugins.addons.definition import Definition, read_definition
from wildrock.plugins.addons.fields import Context
from wildrock.plugins.addons.files import Pack, PackFile, PackFiles
from wildrock.plugins.addons.loot_shelf import LootShelf, table_name_of
from wildrock.plugins.addons.names import entity_id
from wildrock.plugins.addons.report import EntityReport, Report
from wildrock.plugins.addons.spawn_rules import SpawnRuleReader
from wildrock.world.tables import GameTables

NOT_REPLACEABLE = frozenset(
    f"minecraft:{name}"
    for name in (
        "player", "item", "xp_orb", "painting", "tnt", "falling_block", "lightning_bolt",
    )
)  # fmt: skip
"""The server makes these itself, and relies on what they are."""

_ANIMATIONS = ("animations", "animation_controllers")
_READ_ON_DEMAND = ("loot_tables", "trading")
"""An entity that names such a file answers for it in its own report."""
_IN_SCOPE = frozenset({"entities", "spawn_rules", "texts", *_ANIMATIONS, *_READ_ON_DEMAND})
_KNOWN_AS = {"blocks": "custom blocks", "items": "custom items"}


@dataclass
class Loaded:
    definitions: dict[str, Definition] = field(default_factory=dict)
    withheld: list[Definition] = field(default_factory=list)
    """Those for ids that cannot be replaced."""
    changes: dict[str, dict[str, Any]] = field(default_factory=dict)
    """The fields of built-in mobs that packs replace without defining the mob: loot and rules."""


def load_packs(
    packs: Sequence[Pack],
    tables: GameTables,
    built_in: Mapping[str, MobType | None],
    report: Report,
) -> Loaded:
    """The first pack is on top. `built_in` has None for a type that is not a mob."""
    loader = _Loader(PackFiles(packs), tables, built_in, report)
    loaded = loader.load()
    for pack in packs:
        report.out_of_scope += (f"{what} in {pack.title}" for what in _out_of_scope(pack))
    return loaded


def _out_of_scope(pack: Pack) -> list[str]:
    folders = Counter(name.partition("/")[0].lower() for name in pack.files if "/" in name)
    others = folders.keys() - _IN_SCOPE | ({"scripts"} if pack.manifest.has_scripts else set())
    return [_KNOWN_AS.get(folder, folder) for folder in sorted(others)]


class _Loader:
    def __init__(
        self,
        files: PackFiles,
        tables: GameTables,
        built_in: Mapping[str, MobType | None],
        report: Report,
    ) -> None:
        self._files, self._tables, self._report = files, tables, report
        self._mobs = {name: kind for name, kind in built_in.items() if kind}
        self._fixed = NOT_REPLACEABLE | (built_in.keys() - self._mobs.keys())
        self._fixed -= {missile.identifier for missile in MISSILES}  # No built-in mob needs them.
        self._eggs: set[str] = set()
        self._loot = LootShelf(files, self._mobs, self._has_item)
        self._identifiers = set(built_in.keys() | NOT_REPLACEABLE)
        self._context = Context(
            tables=tables,
            loot_table=self._loot.table,
            animations=self._animations(),
            has_entity=self._identifiers.__contains__,
        )
        self._loaded = Loaded()
        self._entities: dict[str, EntityReport] = {}

    def load(self) -> Loaded:
        documents = list(self._documents("entities"))
        for _, document in documents:
            match document:  # One entity may name another, or its egg, that has yet to be read.
                case {"minecraft:entity": {"description": {"identifier": str(name)} as about}}:
                    self._identifiers.add(name := entity_id(name))
                    self._eggs |= {f"{name}_spawn_egg"} if about.get("is_spawnable") else set()
        for file, document in documents:
            with self._reading(file):
                self._add_entity(file, read_definition(document, self._context))
        self._add_spawn_rules()
        self._replace_built_in_loot()
        self._check_the_rest()
        self._pass_on_remarks()
        self._report.entities += (self._entities[name] for name in sorted(self._entities))
        return self._loaded

    def _has_item(self, name: str) -> bool:
        return name in self._tables.items or name in self._eggs

    def _animations(self) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for folder in _ANIMATIONS:
            for file, document in self._documents(folder):
                if isinstance(document, dict) and isinstance(document.get(folder), dict | None):
                    found = (document.get(folder) or {}) | found
                else:
                    self._report.errors.append(f'{file.name}: "{folder}" must be an object')
        return found

    def _documents(self, folder: str) -> Iterator[tuple[PackFile, Any]]:
        for file in self._files.under(folder):
            try:
                yield file, file.json()
            except ValueError as error:
                # An entity that names a broken loot table has told of it already.
                problem, errors = str(error), self._report.errors
                if not (file.name in self._loot.used and any(problem in each for each in errors)):
                    errors.append(problem)

    @contextmanager
    def _reading(self, file: PackFile) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            self._report.errors.append(f"{file.name}: {error}")
        except Exception as error:  # Our own fault, but a pack must never stop the server.
            self._report.errors.append(f"{file.name}: it could not be read ({error!r})")

    def _add_entity(self, file: PackFile, definition: Definition) -> None:
        name = definition.id
        if name in self._entities:
            winner = self._entities[name].file
            self._report.notes.append(f"{file.name} is not used: {winner} defines {name} too")
            return
        self._account(name, file, definition.unsupported, definition.errors)
        if name in self._fixed:
            self._account(name, file, [f"replacing.{name}"])
            self._loaded.withheld.append(definition)
        else:
            self._loaded.definitions[name] = definition

    def _add_spawn_rules(self) -> None:
        definitions = self._loaded.definitions
        types = self._mobs | {name: each.type for name, each in definitions.items()}
        reader = SpawnRuleReader(self._context, types)
        winners: dict[str, PackFile] = {}
        for file, document in self._documents("spawn_rules"):
            with self._reading(file):
                read = reader.read(document)
                if (winner := winners.setdefault(read.id, file)) is not file:
                    self._report.notes.append(f"{file.name} is not used: {winner.name} is")
                elif read.id not in types:
                    self._report.notes.append(f"{file.name} is not used: there is no {read.id}")
                else:
                    self._change(read.id, spawn_rules=tuple(read.rules))
                    self._account(read.id, file, read.unsupported, read.errors)
        for name in sorted(definitions.keys() & self._mobs.keys() - winners.keys()):
            usual = self._mobs[name].spawn_rules  # In the game, they are a file of their own.
            self._change(name, spawn_rules=tuple(replace(rule, states=None) for rule in usual))

    def _replace_built_in_loot(self) -> None:
        for name in sorted(self._mobs.keys() - self._loaded.definitions.keys()):
            if file := self._files.get(table_name_of(name)):
                with self._reading(file):
                    table, unsupported = self._loot.table(table_name_of(name))
                    self._change(name, loot=(table,))
                    self._account(name, file, unsupported)

    def _check_the_rest(self) -> None:
        sound = {folder: list(self._documents(folder)) for folder in _READ_ON_DEMAND}
        if idle := [f.name for f, _ in sound["loot_tables"] if f.name not in self._loot.used]:
            self._report.out_of_scope.append(
                f"loot tables that no entity uses ({len(idle)}, such as {idle[0]})"
            )

    def _pass_on_remarks(self) -> None:
        """One line for each, however many entities it is true of."""
        subjects: dict[str, list[str]] = {}
        for name, definition in sorted(self._loaded.definitions.items()):
            for remark in definition.remarks:
                subjects.setdefault(remark, []).append(name)
        self._report.notes += (f"{', '.join(ids)}: {remark}" for remark, ids in subjects.items())

    def _change(self, name: str, **fields: Any) -> None:
        if definition := self._loaded.definitions.get(name):
            kind = replace(definition.type, **fields)
            self._loaded.definitions[name] = replace(definition, type=kind)
        else:
            self._loaded.changes.setdefault(name, {}).update(fields)

    def _account(
        self, name: str, file: PackFile, unsupported: Sequence[str], errors: Sequence[str] = ()
    ) -> None:
        entry = self._entities.get(name, EntityReport(name, file.name, ()))
        missing = tuple(sorted({*entry.unsupported, *unsupported}))
        self._entities[name] = replace(entry, unsupported=missing)
        self._report.errors += (f"{file.name}: {error}" for error in errors)
