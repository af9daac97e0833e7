"""What one client has been told of its inventory, and the packets that correct it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from wildrock.protocol.packets import (
    NO_ITEM,
    ContainerId,
    InventoryContent,
    InventorySlot,
    Item,
    Packet,
    WindowId,
)
from wildrock.server.inventory.inventory import Inventory
from wildrock.server.inventory.slots import ALL_SLOTS, ARMOUR, CURSOR, MAIN, OFFHAND, UI_SLOTS
from wildrock.server.wire.items import item_to_wire
from wildrock.world.items import ItemStack
from wildrock.world.tables import VersionTables

_NO_STACK_ID = 0
_MAX_STACK_ID = 2**31 - 1
_UI_WINDOW_SIZE = 54

# The game has two ways to name a slot. Each table maps its numbers to ours.
_MAIN_SLOTS = dict(enumerate(MAIN))
_ARMOUR_SLOTS = dict(enumerate(ARMOUR))
_WINDOWS = {
    WindowId.INVENTORY: _MAIN_SLOTS,
    WindowId.ARMOUR: _ARMOUR_SLOTS,
    WindowId.OFFHAND: {0: OFFHAND},
    WindowId.UI: UI_SLOTS,
}
_CONTAINERS: dict[int, dict[int, int]] = {
    ContainerId.HOTBAR: _MAIN_SLOTS,
    ContainerId.INVENTORY: _MAIN_SLOTS,
    ContainerId.HOTBAR_AND_INVENTORY: _MAIN_SLOTS,
    ContainerId.ARMOUR: _ARMOUR_SLOTS,
    ContainerId.OFFHAND: {0: OFFHAND, 1: OFFHAND},  # The game says 1, and some bots 0.
    ContainerId.CURSOR: {0: CURSOR},
    ContainerId.CRAFTING_INPUT: {n: slot for n, slot in UI_SLOTS.items() if slot != CURSOR},
}
_WINDOW_OF_SLOT = {
    slot: (window, number) for window, slots in _WINDOWS.items() for number, slot in slots.items()
}


def find_slot(container: int, number: int) -> int | None:
    """Our number for a slot that a client names, if the player has such a slot."""
    return _CONTAINERS.get(container, {}).get(number)


@dataclass(slots=True)
class _Shown:
    stack: ItemStack | None = None
    stack_id: int = _NO_STACK_ID
    request_id: int | None = None
    """The request that left it so. A client that has not had our answer yet uses that as its id."""


class ClientView:
    """A slot gets a new stack id whenever it changes, which exposes requests based on old news."""

    def __init__(
        self, inventory: Inventory, version: VersionTables, send: Callable[[Packet], None]
    ) -> None:
        self._inventory = inventory
        self._version = version
        self._send = send
        self._shown = [_Shown() for _ in ALL_SLOTS]
        self._last_stack_id = _NO_STACK_ID

    def item(self, slot: int) -> Item:
        shown = self._shown[slot]
        return item_to_wire(shown.stack, self._version, shown.stack_id)

    def is_current(self, slot: int) -> bool:
        """Whether the client has been told what is in the slot now."""
        return self._shown[slot].stack == self._inventory.stack_at(slot)

    def has_id(self, slot: int, stack_id: int) -> bool:
        shown = self._shown[slot]
        return stack_id == (shown.request_id if stack_id < 0 else shown.stack_id)

    def confirm(self, slot: int, request_id: int) -> int | None:
        """Note that a response will tell the client of this slot. Returns the id to put in it."""
        shown = self._refresh(slot)
        shown.request_id = request_id
        return shown.stack_id if shown.stack else None

    def send_all(self) -> None:
        for window in _WINDOWS:
            self._send_window(window)

    def send_changes(self, doubted: Iterable[int]) -> None:
        """Send the slots that have changed, and those that the client may have guessed wrong."""
        changed = {slot for slot in ALL_SLOTS if not self.is_current(slot)}
        for slot in sorted(changed.union(doubted)):
            self._send_slot(slot)

    def _send_slot(self, slot: int) -> None:
        window, number = _WINDOW_OF_SLOT[slot]
        if window is WindowId.OFFHAND:  # The game sometimes ignores InventorySlot for this one.
            self._send_window(window)
            return
        if self._refresh(slot).stack and _needs_clearing(window):
            self._send(InventorySlot(window=window, slot=number, item=NO_ITEM))
        self._send(InventorySlot(window=window, slot=number, item=self.item(slot)))

    def _send_window(self, window: WindowId) -> None:
        slots = _WINDOWS[window]
        empty = (NO_ITEM,) * (_UI_WINDOW_SIZE if window is WindowId.UI else len(slots))
        items = list(empty)
        for number, slot in slots.items():
            self._refresh(slot)
            items[number] = self.item(slot)
        if tuple(items) != empty and _needs_clearing(window):
            self._send(InventoryContent(window, empty))
        self._send(InventoryContent(window, tuple(items)))

    def _refresh(self, slot: int) -> _Shown:
        if not self.is_current(slot):
            stack = self._inventory.stack_at(slot)
            self._shown[slot] = _Shown(stack, self._next_stack_id() if stack else _NO_STACK_ID)
        return self._shown[slot]

    def _next_stack_id(self) -> int:
        self._last_stack_id = self._last_stack_id % _MAX_STACK_ID + 1
        return self._last_stack_id


def _needs_clearing(window: WindowId) -> bool:
    """Outside the main slots, the game ignores a new stack id on an item equal to what it shows."""
    return window is not WindowId.INVENTORY
