"""The loot tables of packs, which may also name those of the game's own mobs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from wildrock.entity import Loot, MobType
from wildrock.entity.loot_tables.fields import Unsupported
from wildrock.entity.loot_tables.reading import TableReader
from wildrock.entity.loot_tables.table import LootTable
from wildrock.plugins.addons.files import PackFiles, plain_name
from wildrock.plugins.addons.loot_stock import ENCHANTED_GEAR, STOCK

_EMPTY = "loot_tables/empty.json"


def table_name_of(identifier: str) -> str:
    """Where the game keeps the loot of one of its own mobs."""
    return f"loot_tables/entities/{identifier.rpartition(':')[2]}.json"


class LootShelf:
    def __init__(
        self, files: PackFiles, built_in: Mapping[str, MobType], has_item: Callable[[str], bool]
    ) -> None:
        self.used: dict[str, bytes] = {}
        """The files that have been asked for."""
        self._files, self._has_item = files, has_item
        self._stock = {table_name_of(name): lines for name, lines in STOCK.items()}
        self._stock |= {table_name_of(name): kind.loot for name, kind in built_in.items()}
        self._stock[_EMPTY] = ()
        self._tables: dict[str, tuple[Loot, Sequence[str]]] = {}

    def table(self, name: str) -> tuple[Loot, Sequence[str]]:
        """The table, and what it uses that we lack. A mistake in it is a ValueError."""
        if name not in self._tables:
            self._tables[name] = self._read(name)
        return self._tables[name]

    def locate(self, name: str) -> str | Sequence[Loot]:
        name = plain_name(name).removesuffix(".json") + ".json"
        if file := self._files.get(name):
            self.used[file.name] = file.data
            return file.name
        if name in self._stock:
            return self._stock[name]
        raise Unsupported(f'table "{name}"')

    def _read(self, name: str) -> tuple[Loot, Sequence[str]]:
        try:
            found = self.locate(name)
        except Unsupported as what:
            return LootTable.of_lines(name, ()), [_reported(str(what))]
        if not isinstance(found, str):
            is_plainer = found in ENCHANTED_GEAR.values()
            lacking = ["loot.function.enchant_random_gear"] if is_plainer else []
            return LootTable.of_lines(name, found), lacking
        reader = _Reader(self)
        table = reader.table(found)
        known = frozenset(filter(self._has_item, table.items))
        lacking = [_reported(what) for _, what in reader.unsupported]
        lacking += (f"item.{item}" for item in sorted(table.items - known))
        return replace(table, items=known), lacking


class _Reader(TableReader):
    def __init__(self, shelf: LootShelf) -> None:
        super().__init__()
        self._shelf = shelf

    def read_file(self, file: str) -> bytes:
        return self._shelf.used[file]

    def locate(self, name: str, named_in: str) -> str | Sequence[Loot]:
        return self._shelf.locate(name)


def _reported(what: str) -> str:
    """From `function "exploration_map"` to `loot.function.exploration_map`."""
    kind, *quoted = what.split('"')
    return ".".join(("loot", kind.strip().replace(" ", "_"), *quoted[::2]))
