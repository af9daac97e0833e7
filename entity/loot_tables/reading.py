"""From a file, and those that it names, to a table."""

import logging
import os
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path

from wildrock.entity.loot import Loot
from wildrock.entity.loot_tables.conditions import Condition, read_condition
from wildrock.entity.loot_tables.fields import (
    Json,
    Unsupported,
    kind_of,
    number,
    objects,
    span,
    text,
)
from wildrock.entity.loot_tables.functions import Function, read_function
from wildrock.entity.loot_tables.table import Entry, LootTable, Pool, Tiers
from wildrock.world.items import ItemStack
from wildrock.world.pack_json import parse_pack_json
from wildrock.world.upgrade.items import modern_stack

log = logging.getLogger(__name__)

MAX_TABLE_DEPTH = 8
MAX_ROLLS = 10_000
"""In one use of a table, at the worst, with those of the tables that it names."""

_NAME_AND_DATA = re.compile(r"(.*?)(?::([0-9]{1,5}))?", re.DOTALL)


def load_loot_table(path: str | os.PathLike[str]) -> Loot:
    """Read a table in the game's JSON form, to list in a mob type's `loot`.

    A mistake is a ValueError. What is not supported is named in a warning: such a function is
    skipped, and such a condition never holds.
    """
    reader = _DiskReader()
    table = reader.table(os.path.abspath(path))  # Not resolved: its neighbours are beside the link.
    for file, what in reader.unsupported:
        log.warning("Loot table %s: %s is not supported.", file, what)
    return table


class TableReader(ABC):
    """Reads one table. A subclass says where files are."""

    def __init__(self) -> None:
        self.unsupported: dict[tuple[str, str], None] = {}
        """Files, and what in them."""
        self._items: set[str] = set()
        self._open: list[str] = []
        self._finished: dict[str, list[Pool]] = {}

    @abstractmethod
    def read_file(self, file: str) -> bytes: ...

    @abstractmethod
    def locate(self, name: str, named_in: str) -> str | Sequence[Loot]:
        """The file that an entry means, or loot that stands for it. It may be Unsupported."""

    def table(self, file: str) -> LootTable:
        return LootTable(file, self._file(file), frozenset(self._items))

    def _file(self, file: str) -> list[Pool]:
        if file in self._open:
            raise ValueError(f"{Path(file).name} includes itself")
        if len(self._open) == MAX_TABLE_DEPTH:
            raise ValueError(f"tables are nested more than {MAX_TABLE_DEPTH} deep")
        if file not in self._finished:
            self._open.append(file)
            try:
                self._finished[file] = self._document(self.read_file(file))
            except OSError as error:
                raise ValueError(f"loot table {file}: {error.strerror}") from None
            except ValueError as error:
                raise ValueError(f"loot table {file}: {error}") from None
            self._open.pop()
        return self._finished[file]

    def _document(self, data: bytes) -> list[Pool]:
        if not isinstance(document := parse_pack_json(data), dict):
            raise ValueError('it must be an object with "pools"')
        source = Json(document)
        pools = self._pools(source, [*self._functions(source)])
        if sum(pool.most_rolls for pool in pools) > MAX_ROLLS:
            raise ValueError(f"it could take more than {MAX_ROLLS:,} rolls")
        self._finish(source, "table", "format_version", "type", "$schema")
        return pools

    def _pools(self, source: Json, outer: list[tuple[Condition, Function]]) -> list[Pool]:
        pools = []
        for place, pool in enumerate(objects(source, "pools"), 1):
            try:
                shared = [*self._functions(pool), *outer]
                entries = [self._entry(entry, shared) for entry in objects(pool, "entries")]
                rolls = span(pool, "rolls", 1)
                pools.append(Pool(entries, rolls, self._tiers(pool), self._condition(pool)))
            except ValueError as error:
                raise ValueError(f"pool {place}: {error}") from None
            self._finish(pool, "pool", "bonus_rolls")  # Which is for luck, and no killer has any.
        return pools

    def _entry(self, source: Json, shared: list[tuple[Condition, Function]]) -> Entry:
        item, pools = None, self._pools(source, [])
        others: Sequence[Loot] = ()
        try:
            match kind := kind_of(source, "type", "item"):
                case "item":
                    item = _item(text(source, "name"))
                    self._items.add(modern_stack(item).name)
                case "loot_table":
                    found = self.locate(text(source, "name"), self._open[-1])
                    if isinstance(found, str):
                        pools += self._file(found)
                    else:
                        others = found
                case _ if kind != "empty":
                    raise Unsupported(f'entry type "{kind}"')
        except Unsupported as what:
            self._note(str(what))
        functions = [*self._functions(source), *shared]
        weight, condition = number(source, "weight", 1), self._condition(source)
        self._finish(source, "entry", "name", "quality")  # Luck again.
        return Entry(item, pools, others, weight, condition, functions)

    def _functions(self, source: Json) -> Iterator[tuple[Condition, Function]]:
        for each in objects(source, "functions"):
            try:
                yield self._condition(each), read_function(each, self._note)
                self._finish(each, kind_of(each, "function"))
            except Unsupported as what:
                self._note(str(what))

    def _condition(self, source: Json) -> Condition:
        conditions = []
        for each in objects(source, "conditions"):
            try:
                conditions.append(read_condition(each))
                self._finish(each, kind_of(each, "condition"))
            except Unsupported as what:
                self._note(str(what))
                conditions.append(lambda _: False)
        return lambda death: all(holds(death) for holds in conditions)

    def _tiers(self, pool: Json) -> Tiers | None:
        for tiers in objects(pool, "tiers"):
            first, rolls = span(tiers, "initial_range", 1).most, span(tiers, "bonus_rolls", 0).most
            chance = number(tiers, "bonus_chance", 0)
            self._finish(tiers, "tiers")
            return Tiers(max(1, int(first)), int(rolls), chance)
        return None

    def _finish(self, source: Json, what: str, *without_effect: str) -> None:
        for key in source.unread():
            if key not in without_effect:
                self._note(f'field "{what}.{key}"')

    def _note(self, what: str) -> None:
        self.unsupported[self._open[-1], what] = None


class _DiskReader(TableReader):
    def read_file(self, file: str) -> bytes:
        return Path(file).read_bytes()

    def locate(self, name: str, named_in: str) -> str:
        """Names start at the pack's root, which is one of the folders above the naming file."""
        relative = Path(name if name.endswith(".json") else f"{name}.json")
        if relative.anchor or ".." in relative.parts:
            raise ValueError(f'name a table from the root of its pack, not as "{name}"')
        for folder in Path(named_in).parents:
            if (folder / relative).is_file():
                return str(folder / relative)
        raise ValueError(f'there is no table "{name}"')


def _item(name: str) -> ItemStack:
    """As in "minecraft:muttonRaw" or "dye:4"."""
    match = _NAME_AND_DATA.fullmatch(name.lower())
    assert match is not None
    return ItemStack(match[1], meta=int(match[2] or 0))
