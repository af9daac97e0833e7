"""From a file, and those that it names, to a table."""

import logging
import os
import re
from collections.abc import Iterator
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

_NAME_AND_DATA = re.compile(r"(.*?)(?::([0-9]+))?", re.DOTALL)


def load_loot_table(path: str | os.PathLike[str]) -> Loot:
    """Read a table in the game's JSON form, to list in a mob type's `loot`.

    A mistake is a ValueError. What is not supported is named in a warning: such a function is
    skipped, and such a condition never holds.
    """
    reader = _Reader()
    pools = reader.file(Path(path))
    for file, what in reader.unsupported:
        log.warning("Loot table %s: %s is not supported.", file, what)
    return LootTable(Path(path), pools, frozenset(reader.items))


class _Reader:
    def __init__(self) -> None:
        self.items: set[str] = set()
        self.unsupported: dict[tuple[Path, str], None] = {}
        self._open: list[Path] = []
        self._finished: dict[Path, list[Pool]] = {}

    def file(self, path: Path) -> list[Pool]:
        path = Path(os.path.abspath(path))  # Not resolved: its neighbours are beside the link.
        if path in self._open:
            raise ValueError(f"{path.name} includes itself")
        if path not in self._finished:
            self._open.append(path)
            try:
                if not isinstance(document := parse_pack_json(path.read_bytes()), dict):
                    raise ValueError('it must be an object with "pools"')
                self._finished[path] = self._pools(document)
            except OSError as error:
                raise ValueError(f"loot table {path}: {error.strerror}") from None
            except ValueError as error:
                raise ValueError(f"loot table {path}: {error}") from None
            self._open.pop()
        return self._finished[path]

    def _pools(self, source: Json) -> list[Pool]:
        pools = []
        for place, pool in enumerate(objects(source, "pools"), 1):
            try:
                shared = [*self._functions(pool), *self._functions(source)]
                entries = [self._entry(entry, shared) for entry in objects(pool, "entries")]
                rolls = span(pool, "rolls", 1)
                pools.append(Pool(entries, rolls, _tiers(pool), self._condition(pool)))
            except ValueError as error:
                raise ValueError(f"pool {place}: {error}") from None
        return pools

    def _entry(self, source: Json, shared: list[tuple[Condition, Function]]) -> Entry:
        item, pools = None, self._pools({"pools": source.get("pools", [])})
        match kind := kind_of(source, "type", "item"):
            case "item":
                item = _item(text(source, "name"))
                self.items.add(modern_stack(item).name)
            case "loot_table":
                pools += self.file(self._locate(text(source, "name")))
            case "empty":
                pass
            case _:
                self._note(f'entry type "{kind}"')
        functions = [*self._functions(source), *shared]
        return Entry(item, pools, number(source, "weight", 1), self._condition(source), functions)

    def _functions(self, source: Json) -> Iterator[tuple[Condition, Function]]:
        for each in objects(source, "functions"):
            try:
                yield self._condition(each), read_function(each)
            except Unsupported as what:
                self._note(str(what))

    def _condition(self, source: Json) -> Condition:
        conditions = []
        for each in objects(source, "conditions"):
            try:
                conditions.append(read_condition(each))
            except Unsupported as what:
                self._note(str(what))
                conditions.append(lambda _: False)
        return lambda death: all(holds(death) for holds in conditions)

    def _locate(self, name: str) -> Path:
        """Names start at the pack's root, which is one of the folders above the naming file."""
        relative = Path(name if name.endswith(".json") else f"{name}.json")
        if relative.anchor or ".." in relative.parts:
            raise ValueError(f'name a table from the root of its pack, not as "{name}"')
        for folder in self._open[-1].parents:
            if (folder / relative).is_file():
                return folder / relative
        raise ValueError(f'there is no table "{name}"')

    def _note(self, what: str) -> None:
        self.unsupported[self._open[-1], what] = None


def _item(name: str) -> ItemStack:
    """As in "minecraft:muttonRaw" or "dye:4"."""
    match = _NAME_AND_DATA.fullmatch(name.lower())
    assert match is not None
    return ItemStack(match[1], meta=int(match[2] or 0))


def _tiers(pool: Json) -> Tiers | None:
    if (tiers := pool.get("tiers")) is None:
        return None
    if not isinstance(tiers, dict):
        raise ValueError(f'"tiers" must be an object, not {tiers!r}')
    first, rolls = span(tiers, "initial_range", 1).most, span(tiers, "bonus_rolls", 0).most
    return Tiers(max(1, int(first)), int(rolls), number(tiers, "bonus_chance", 0))
