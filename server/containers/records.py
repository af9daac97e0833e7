"""Items in the game's own block entities. No record is ever changed in place."""

from collections.abc import Mapping

from nbtlib import Base, Byte, Compound, Int, List, String

from wildrock.world.geometry import BlockPos
from wildrock.world.item_nbt import stack_from_nbt, stack_to_nbt
from wildrock.world.items import ItemStack

ITEMS = "Items"
STORED_EXPERIENCE = "StoredXPInt"
# Item frames, jukeboxes, lecterns, decorated pots and campfires.
_SINGLE_ITEMS = ("Item", "RecordItem", "book", "item", "Item1", "Item2", "Item3", "Item4")


def new_record(block_entity_id: str, pos: BlockPos) -> Compound:
    x, y, z = map(Int, pos)
    return Compound(Items=List[Compound](), id=String(block_entity_id), x=x, y=y, z=z)


def number_in(record: Compound, key: str) -> int | None:
    """None if the field is missing, or not a whole number."""
    tag = record.get(key)
    return int(tag) if isinstance(tag, int) else None


def position_of(record: Compound) -> BlockPos | None:
    x, y, z = (number_in(record, axis) for axis in "xyz")
    return None if x is None or y is None or z is None else BlockPos(x, y, z)


def items_in(record: Compound) -> list[ItemStack]:
    """Everything that a block entity of any kind holds."""
    entries = (*_entries(record), *map(record.get, _SINGLE_ITEMS))
    return [stack for stack in map(_stack_in, entries) if stack]


class ItemList:
    """A container's `Items`. An entry is rewritten only when its own slot changes."""

    def __init__(self, record: Compound, size: int) -> None:
        self.stacks: list[ItemStack | None] = [None] * size
        self._entries: dict[int, Compound] = {}
        self._strays: list[Compound] = []
        """Entries that we cannot read, or that have no slot to themselves."""
        for entry in _entries(record):
            slot, stack = number_in(entry, "Slot"), _stack_in(entry)
            if stack and slot is not None and 0 <= slot < size and slot not in self._entries:
                self.stacks[slot], self._entries[slot] = stack, entry
            elif entry.get("Name"):
                self._strays.append(entry)

    def apply(self, changes: Mapping[int, ItemStack | None]) -> bool:
        """Returns whether anything changed."""
        changed = {slot: stack for slot, stack in changes.items() if stack is not self.stacks[slot]}
        for slot, stack in changed.items():
            self.stacks[slot] = stack
            if stack is None:
                del self._entries[slot]
            else:
                self._entries[slot] = Compound(stack_to_nbt(stack), Slot=Byte(slot))
        return bool(changed)

    def to_nbt(self) -> List:
        return List[Compound]([*(self._entries[n] for n in sorted(self._entries)), *self._strays])


def _entries(record: Compound) -> list[Compound]:
    listed = record.get(ITEMS)
    return [e for e in listed if isinstance(e, Compound)] if isinstance(listed, List) else []


def _stack_in(entry: Base | None) -> ItemStack | None:
    try:
        return stack_from_nbt(entry) if isinstance(entry, Compound) else None
    except (TypeError, ValueError, AttributeError, OverflowError):
        return None
