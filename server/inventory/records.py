"""An inventory in the game's own player record."""

from collections.abc import Mapping
from dataclasses import dataclass

from nbtlib import Byte, Compound, Int, List

from wildrock.server.inventory.inventory import Inventory, InventorySnapshot
from wildrock.server.inventory.slots import ALL_SLOTS, ARMOUR, HOTBAR, MAIN, OFFHAND, UI_SLOTS
from wildrock.world.item_nbt import stack_from_nbt, stack_to_nbt
from wildrock.world.items import ItemStack

_SELECTED_SLOT = "SelectedInventorySlot"


@dataclass(frozen=True, slots=True)
class _SavedList:
    tag: str
    slots: Mapping[int, int]
    """The game's numbers for its slots, and ours."""
    numbered: bool
    """Whether entries have a Slot tag, or go by their position."""
    keeps_empty: bool = True

    def entries(self, record: Compound) -> dict[int, Compound]:
        saved = record.get(self.tag, [])
        if not (isinstance(saved, list) and all(isinstance(entry, Compound) for entry in saved)):
            raise ValueError(f"the player's {self.tag} is not a list of items")
        entries = {int(entry.get("Slot", position)): entry for position, entry in enumerate(saved)}
        if len(entries) != len(saved):
            raise ValueError(f"the player's {self.tag} has two items in one slot")
        return entries


_LISTS = (
    _SavedList("Inventory", dict(enumerate(MAIN)), numbered=True),
    _SavedList("Armor", dict(enumerate(ARMOUR)), numbered=False),
    _SavedList("Offhand", {0: OFFHAND}, numbered=False),
    _SavedList("PlayerUIItems", UI_SLOTS, numbered=True, keeps_empty=False),
)


def read_inventory(record: Compound, inventory: Inventory) -> None:
    """Fill the inventory from a record. A malformed one is a ValueError, and changes nothing."""
    stacks: dict[int, ItemStack | None] = dict.fromkeys(ALL_SLOTS)
    try:
        for saved in _LISTS:
            for number, entry in saved.entries(record).items():
                if number in saved.slots:
                    stacks[saved.slots[number]] = stack_from_nbt(entry)
        selected = int(record.get(_SELECTED_SLOT, 0))
    except (TypeError, AttributeError) as error:
        raise ValueError(f"the player's inventory has a tag of the wrong type: {error}") from error
    inventory.apply(stacks)
    inventory.selected_slot = selected if selected in HOTBAR else 0
    inventory.stow()  # The player left with the screen open, and comes back with it closed.


def write_inventory(record: Compound, snapshot: InventorySnapshot) -> None:
    """Replace the record's inventory, keeping the slots that we do not model.

    The old lists are not modified, so `record` may be a shallow copy.
    """
    for saved in _LISTS:
        entries = {n: entry for n, entry in saved.entries(record).items() if n not in saved.slots}
        for number, slot in saved.slots.items():
            stack = snapshot.stacks[slot]
            if stack or saved.keeps_empty:
                entries[number] = stack_to_nbt(stack)
                if saved.numbered:
                    entries[number]["Slot"] = Byte(number)
        record[saved.tag] = List[Compound](entries[number] for number in sorted(entries))
    record[_SELECTED_SLOT] = Int(snapshot.selected_slot)
