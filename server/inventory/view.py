"""What one client has been told of its slots, and the packets that correct it."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from wildrock.protocol.packets import (
    NO_ITEM,
    ContainerSetData,
    FurnaceGauge,
    InventoryContent,
    InventorySlot,
    Item,
    Packet,
    SlotResult,
    WindowId,
)
from wildrock.server.inventory.slots import ALL_SLOTS, ARMOUR, MAIN, OFFHAND, UI_SLOTS
from wildrock.server.inventory.window import FIRST_WINDOW_SLOT, ScreenSlots
from wildrock.server.wire.items import item_to_wire
from wildrock.world.item_nbt import damage_of, with_damage
from wildrock.world.items import ItemStack
from wildrock.world.tables import VersionTables

_NO_STACK_ID = 0
_MAX_STACK_ID = 2**31 - 1
_UI_WINDOW_SIZE = 54

# Requests name a slot by its container, but these packets by its window.
_OWN_WINDOWS: dict[int, dict[int, int]] = {
    WindowId.INVENTORY: dict(enumerate(MAIN)),
    WindowId.ARMOUR: dict(enumerate(ARMOUR)),
    WindowId.OFFHAND: {0: OFFHAND},
    WindowId.UI: UI_SLOTS,
}
_WINDOW_OF_SLOT = {
    slot: (window, n) for window, slots in _OWN_WINDOWS.items() for n, slot in slots.items()
}


@dataclass(slots=True)
class _Shown:
    stack: ItemStack | None = None
    stack_id: int = _NO_STACK_ID
    request_id: int | None = None
    """The request that left it so. A client that has not had our answer yet uses that as its id."""


class ClientView:
    """A slot gets a new stack id whenever it changes, which exposes requests based on old news."""

    def __init__(
        self, slots: ScreenSlots, version: VersionTables, send: Callable[[Packet], None]
    ) -> None:
        self.slots = slots
        self.version = version
        self.window_id: int = WindowId.NONE
        """The number that the client knows the open window by."""
        self.doubted: set[int] = set()
        """Slots of the player's own that the client may have wrong, although we told it."""
        self._send = send
        self._shown: defaultdict[int, _Shown] = defaultdict(_Shown)
        self._gauges: Mapping[FurnaceGauge, int] = {}
        self._last_stack_id = _NO_STACK_ID

    def item(self, slot: int) -> Item:
        shown = self._shown[slot]
        return item_to_wire(shown.stack, self.version, shown.stack_id)

    def is_current(self, slot: int) -> bool:
        """Whether the client has been told what is in the slot now."""
        return self._shown[slot].stack == self.slots.stack_at(slot)

    def has_id(self, slot: int, stack_id: int) -> bool:
        shown = self._shown[slot]
        return stack_id == (shown.request_id if stack_id < 0 else shown.stack_id)

    def confirm(self, slot: int, number: int, request_id: int, *, foreseen: bool) -> SlotResult:
        """What a response is to say of a slot. `foreseen` is whether the request put that there."""
        before, stack = self._shown[slot].stack, self.slots.stack_at(slot)
        if not (foreseen or _differ_only_in_wear(before, stack)):
            self.doubted.add(slot)  # A response cannot say which item it is.
        shown = self._refresh(slot)
        shown.request_id = request_id
        if stack is None:
            return SlotResult(number, number, count=0)
        # The client overwrites the name and the wear with what a response says.
        name = stack.custom_name
        return SlotResult(number, number, stack.count, shown.stack_id, name, name, damage_of(stack))

    def begin_window(self, window_id: int) -> None:
        """Send what is in a window that has just opened."""
        self.window_id, self._gauges = window_id, {}
        for slot in self.slots.window_slots:
            self._shown.pop(slot, None)
        self._send_open_window()

    def send_all(self) -> None:
        for window, slots in _OWN_WINDOWS.items():
            self._send_window(window, slots)
        self._send_open_window()
        self.doubted.clear()

    def send_own_changes(self) -> None:
        for slot in ALL_SLOTS:
            if slot in self.doubted or not self.is_current(slot):
                self._send_slot(slot, *_WINDOW_OF_SLOT[slot])
        self.doubted.clear()

    def send_window_changes(self) -> None:
        if (window := self.slots.window) is None:
            return
        for index, stack in enumerate(window.stacks):
            if stack != self._shown[FIRST_WINDOW_SLOT + index].stack:
                self._send_slot(FIRST_WINDOW_SLOT + index, self.window_id, index)
        if news := window.news(self.window_id):
            self._send(news)
        shown, self._gauges = self._gauges, window.gauges
        for gauge, value in self._gauges.items():
            if value != shown.get(gauge):
                self._send(ContainerSetData(self.window_id, gauge, value))

    def _send_open_window(self) -> None:
        if slots := self.slots.window_slots:
            self._send_window(self.window_id, dict(enumerate(slots)))

    def _send_slot(self, slot: int, window: int, number: int) -> None:
        if window == WindowId.OFFHAND:  # The game sometimes ignores InventorySlot for this one.
            self._send_window(window, _OWN_WINDOWS[window])
            return
        if self._refresh(slot).stack and _needs_clearing(window):
            self._send(InventorySlot(window=window, slot=number, item=NO_ITEM))
        self._send(InventorySlot(window=window, slot=number, item=self.item(slot)))

    def _send_window(self, window: int, slots: Mapping[int, int]) -> None:
        empty = (NO_ITEM,) * (_UI_WINDOW_SIZE if window == WindowId.UI else len(slots))
        items = list(empty)
        for number, slot in slots.items():
            self._refresh(slot)
            items[number] = self.item(slot)
        if tuple(items) != empty and _needs_clearing(window):
            self._send(InventoryContent(window, empty))
        self._send(InventoryContent(window, tuple(items)))

    def _refresh(self, slot: int) -> _Shown:
        if not self.is_current(slot):
            stack = self.slots.stack_at(slot)
            self._shown[slot] = _Shown(stack, self._next_stack_id() if stack else _NO_STACK_ID)
        return self._shown[slot]

    def _next_stack_id(self) -> int:
        self._last_stack_id = self._last_stack_id % _MAX_STACK_ID + 1
        return self._last_stack_id


def _needs_clearing(window: int) -> bool:
    """Outside the main slots, the game ignores a new stack id on an item equal to what it shows."""
    return window != WindowId.INVENTORY


def _differ_only_in_wear(first: ItemStack | None, second: ItemStack | None) -> bool:
    if first is None or second is None:
        return first is second
    return with_damage(first, 0) == with_damage(second, 0)
