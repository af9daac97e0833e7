"""Everything that a player carries."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from wildrock.server.inventory.slots import (
    ALL_SLOTS,
    ARMOUR,
    CURSOR,
    GRID,
    HOTBAR,
    MAIN,
    OFFHAND,
    TABLE_GRID,
    UI_SLOTS,
)
from wildrock.world.items import ItemStack, full_name


@dataclass(frozen=True, slots=True)
class InventorySnapshot:
    """An inventory at one moment. Safe to hand to another thread."""

    stacks: tuple[ItemStack | None, ...]
    """Numbered as in `slots`."""
    selected_slot: int


def checked_stack(stack: ItemStack) -> ItemStack:
    if not isinstance(stack, ItemStack):
        raise TypeError(f"expected ItemStack(name, count), not {stack!r}")
    return stack


def checked_for_slot(stack: ItemStack | None, max_stack: Callable[[str], int]) -> ItemStack | None:
    if stack is not None and checked_stack(stack).count > (limit := max_stack(stack.name)):
        raise ValueError(f"a slot holds at most {limit} of {stack.name}, not {stack.count}")
    return stack


class Section:
    """A run of an inventory's slots, numbered from 0."""

    def __init__(self, inventory: Inventory, slots: range) -> None:
        self._inventory = inventory
        self._slots = slots

    def __len__(self) -> int:
        return len(self._slots)

    def __iter__(self) -> Iterator[ItemStack | None]:
        return map(self._inventory.stack_at, self._slots)

    def __getitem__(self, index: int) -> ItemStack | None:
        return self._inventory.stack_at(self._slot(index))

    def __setitem__(self, index: int, stack: ItemStack | None) -> None:
        self._inventory.put(self._slot(index), stack)

    def _slot(self, index: int) -> int:
        if not 0 <= index < len(self):
            raise IndexError(f"there is no slot {index}, only 0 to {len(self) - 1}")
        return self._slots[index]


class Inventory(Section):
    """Indexing reaches the 36 main slots, of which 0 to 8 are the hotbar."""

    def __init__(
        self, max_stack: Callable[[str], int], before_change: Callable[[], None] = lambda: None
    ) -> None:
        super().__init__(self, MAIN)
        self._before_change = before_change
        self.max_stack = max_stack
        self.armour = Section(self, ARMOUR)
        """Head, chest, legs and feet."""
        self.grid = Section(self, GRID)
        self.table_grid = Section(self, TABLE_GRID)
        self.revision = 0
        """Rises with every change, so that a watcher can tell cheaply that there was none."""
        self._stacks: list[ItemStack | None] = [None] * len(ALL_SLOTS)
        self._selected_slot = 0

    @property
    def selected_slot(self) -> int:
        return self._selected_slot

    @selected_slot.setter
    def selected_slot(self, slot: int) -> None:
        self._before_change()
        if slot not in HOTBAR:
            raise ValueError(f"the hotbar has no slot {slot}, only 0 to {HOTBAR[-1]}")
        if slot != self._selected_slot:
            self._selected_slot = slot
            self.revision += 1

    @property
    def held(self) -> ItemStack | None:
        return self._stacks[self._selected_slot]

    @held.setter
    def held(self, stack: ItemStack | None) -> None:
        self.put(self._selected_slot, stack)

    @property
    def offhand(self) -> ItemStack | None:
        return self._stacks[OFFHAND]

    @offhand.setter
    def offhand(self, stack: ItemStack | None) -> None:
        self.put(OFFHAND, stack)

    @property
    def cursor(self) -> ItemStack | None:
        return self._stacks[CURSOR]

    @cursor.setter
    def cursor(self, stack: ItemStack | None) -> None:
        self.put(CURSOR, stack)

    def add(self, stack: ItemStack) -> int:
        """Top up equal stacks, then fill empty slots. Returns how many fitted."""
        limit, left = self.max_stack(checked_stack(stack).name), stack.count
        equal = [
            (slot, present.count)
            for slot in (OFFHAND, *MAIN)
            if (present := self._stacks[slot]) and present.stacks_with(stack)
        ]
        empty = [(slot, 0) for slot in MAIN if self._stacks[slot] is None]
        for slot, count in equal + empty:
            moved = min(left, limit - count)
            if moved > 0:
                self.apply({slot: stack.with_count(count + moved)})
                left -= moved
        return stack.count - left

    def count(self, name: str) -> int:
        """How many of this item there are, in all sections."""
        return sum(stack.count for _, stack in self._matching(name, None))

    def remove(
        self, name: str | None = None, meta: int | None = None, limit: int | None = None
    ) -> int:
        """Take matching items from all sections, and say how many. A limit of 0 only counts."""
        if limit is not None and limit < 0:
            raise ValueError(f"cannot remove {limit} items")
        matches = self._matching(name, meta)
        total = sum(stack.count for _, stack in matches)
        if limit == 0:
            return total
        removed = left = total if limit is None else min(limit, total)
        for slot, stack in matches:
            if left > 0:
                self.apply({slot: stack.minus(left)})
                left -= stack.count
        return removed

    def take_all(self) -> list[ItemStack]:
        """Empty every section, and return what was there."""
        stacks = [stack for stack in self._stacks if stack]
        self.clear()
        return stacks

    def clear(self) -> None:
        self.apply(dict.fromkeys(ALL_SLOTS))

    def consume_held(self) -> None:
        """Use up one of what is in hand, if anything is."""
        if held := self.held:
            self.apply({self._selected_slot: held.minus(1)})

    def stow(self) -> None:
        """Put away the cursor, the grids and any payment. What does not fit stays there."""
        for slot in UI_SLOTS.values():
            if stack := self._stacks[slot]:
                self.apply({slot: stack.minus(self.add(stack))})

    def snapshot(self) -> InventorySnapshot:
        return InventorySnapshot(tuple(self._stacks), self._selected_slot)

    def stack_at(self, slot: int) -> ItemStack | None:
        """What is in a slot of any section. This, `put` and `apply` number them as `slots` does."""
        return self._stacks[slot]

    def put(self, slot: int, stack: ItemStack | None) -> None:
        self.apply({slot: checked_for_slot(stack, self.max_stack)})

    def apply(self, changes: Mapping[int, ItemStack | None]) -> None:
        """Set slots unchecked. A save may hold an oversize stack, which must not be lost."""
        self._before_change()
        for slot, stack in changes.items():
            if stack is not self._stacks[slot]:
                self._stacks[slot] = stack
                self.revision += 1

    def _matching(self, name: str | None, meta: int | None) -> list[tuple[int, ItemStack]]:
        wanted = None if name is None else full_name(name)
        return [
            (slot, stack)
            for slot, stack in enumerate(self._stacks)
            if stack and wanted in (None, stack.name) and meta in (None, stack.meta)
        ]
