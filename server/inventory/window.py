"""What a player can have open, and one numbering for its slots and the player's own."""

from collections.abc import Mapping, Sequence

from wildrock.protocol.packets import ContainerId, ContainerOpen, FurnaceGauge, Packet, WindowType
from wildrock.server.crafting.recipes import Craft
from wildrock.server.inventory.inventory import Inventory
from wildrock.server.inventory.slots import (
    ALL_SLOTS,
    ARMOUR,
    CURSOR,
    GRID,
    MAIN,
    OFFHAND,
    PAYMENT,
    TABLE_GRID,
    UI_SLOTS,
    may_hold,
)
from wildrock.world.geometry import BlockPos
from wildrock.world.items import ItemStack

FIRST_WINDOW_SLOT = len(ALL_SLOTS)

_PAYMENT_CONTAINERS = (ContainerId.TRADE_PAYMENT_A, ContainerId.TRADE_PAYMENT_B)
_MAIN_SLOTS = dict(enumerate(MAIN))
_OWN_CONTAINERS: dict[int, dict[int, int]] = {
    ContainerId.HOTBAR: _MAIN_SLOTS,
    ContainerId.INVENTORY: _MAIN_SLOTS,
    ContainerId.HOTBAR_AND_INVENTORY: _MAIN_SLOTS,
    ContainerId.ARMOUR: dict(enumerate(ARMOUR)),
    ContainerId.OFFHAND: {0: OFFHAND, 1: OFFHAND},  # The game says 1, and some bots 0.
    ContainerId.CURSOR: {0: CURSOR},
}


class Window:
    """One player's visit to a screen. This plain one has no slots, as the inventory's has none."""

    def __init__(self, kind: WindowType, position: BlockPos) -> None:
        self.kind = kind
        self.position = position

    @property
    def stacks(self) -> Sequence[ItemStack | None]:
        return ()

    @property
    def gauges(self) -> Mapping[FurnaceGauge, int]:
        return {}

    @property
    def is_usable(self) -> bool:
        """Once it is not, the window is closed."""
        return True

    def opening(self, window_id: int) -> Packet | None:
        """What makes a client show it."""
        return ContainerOpen(window_id, self.kind, self.position)

    def news(self, window_id: int) -> Packet | None:
        """What the client has yet to hear, besides slots and gauges. It is asked every tick."""
        return None

    def deal(self, network_id: int, times: int, already: int) -> Craft | None:
        """What taking an offer costs and gives, in a request that has `already` taken it."""
        return None

    def after_deals(self, deals: Mapping[int, int]) -> None:
        """A request has taken each of these offers so many times."""

    def has_slot(self, container: int, index: int) -> bool:
        """Whether a request may name one of `stacks` so."""
        return False

    def accepts(self, index: int, stack: ItemStack) -> bool:
        return True

    def apply(self, changes: Mapping[int, ItemStack | None]) -> None:
        """Set slots. It is half of a move, so it must not fail or run plugins."""

    def after_request(self) -> None:
        """The move is whole, and may now have effects on the world."""

    def on_open(self) -> None:
        pass

    def on_close(self) -> None:
        pass


class ScreenSlots:
    """The player's slots as `slots` numbers them, followed by the open window's."""

    def __init__(self, inventory: Inventory) -> None:
        self.inventory = inventory
        self.window: Window | None = None

    @property
    def grid(self) -> range:
        """The crafting grid that is in use."""
        return TABLE_GRID if self.window and self.window.kind is WindowType.WORKBENCH else GRID

    @property
    def is_trading(self) -> bool:
        return self.window is not None and self.window.kind is WindowType.TRADE

    @property
    def window_slots(self) -> range:
        size = len(self.window.stacks) if self.window else 0
        return range(FIRST_WINDOW_SLOT, FIRST_WINDOW_SLOT + size)

    def find(self, container: int, number: int) -> int | None:
        """Our number for a slot that a client names, if it is within reach now."""
        if container == ContainerId.CRAFTING_INPUT:
            slot = UI_SLOTS.get(number)
            return slot if slot in self.grid else None
        if container in _PAYMENT_CONTAINERS:
            slot = UI_SLOTS.get(number)
            return slot if self.is_trading and slot in PAYMENT else None
        if self.window and self.window.has_slot(container, number):
            return FIRST_WINDOW_SLOT + number
        return _OWN_CONTAINERS.get(container, {}).get(number)

    def stack_at(self, slot: int) -> ItemStack | None:
        if self.window and slot >= FIRST_WINDOW_SLOT:
            return self.window.stacks[slot - FIRST_WINDOW_SLOT]
        return self.inventory.stack_at(slot)

    def accepts(self, slot: int, stack: ItemStack) -> bool:
        if self.window and slot >= FIRST_WINDOW_SLOT:
            return self.window.accepts(slot - FIRST_WINDOW_SLOT, stack)
        return may_hold(slot, stack)

    def apply(self, changes: Mapping[int, ItemStack | None]) -> None:
        self.inventory.apply({slot: stack for slot, stack in changes.items() if slot in ALL_SLOTS})
        if self.window:
            self.window.apply(
                {n - FIRST_WINDOW_SLOT: stack for n, stack in changes.items() if n not in ALL_SLOTS}
            )
