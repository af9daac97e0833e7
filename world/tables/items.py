"""Every item of the newest game version, by name."""

from dataclasses import dataclass

from wildrock.world.items import full_name
from wildrock.world.tables.blocks import BlockTable
from wildrock.world.tables.files import ItemFile, ItemRecord
from wildrock.world.tables.states import BlockState

DEFAULT_MAX_STACK = 64


@dataclass(frozen=True, slots=True)
class ItemType:
    name: str
    max_stack: int
    block: BlockState | None
    """What it places, before that is turned or joined to its neighbours."""
    durability: int
    """The most damage that it survives, so one less than its uses. 0 if it does not wear."""


class ItemTable:
    """Looks items up by name, with or without the namespace."""

    def __init__(self, file: ItemFile, blocks: BlockTable) -> None:
        self._items = {item.name: item for item in file.items}
        self._tags = {tag: frozenset(names) for tag, names in file.tags.items()}
        self._blocks = blocks
        self.names = tuple(sorted(self._items))

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and full_name(name) in self._items

    def __getitem__(self, name: str) -> ItemType:
        item = self._items[full_name(name)]
        block = None if item.block_id is None else self._blocks[item.block_id]
        return ItemType(item.name, item.max_stack, block, item.durability)

    def add(self, name: str) -> None:
        """A plain item that the game lacks, such as a custom mob's egg."""
        self._items[name] = ItemRecord(name, DEFAULT_MAX_STACK, None, 0)
        self.names = tuple(sorted(self._items))

    def remove(self, name: str) -> None:
        del self._items[name]
        self.names = tuple(sorted(self._items))

    def tagged(self, tag: str) -> frozenset[str]:
        """The items with this tag, such as "planks". None have a tag that the game lacks."""
        return self._tags.get(full_name(tag), frozenset())

    def max_stack(self, name: str) -> int:
        """How many fit in a slot. An item that the table lacks stacks as most do."""
        item = self._items.get(full_name(name))
        return item.max_stack if item else DEFAULT_MAX_STACK
