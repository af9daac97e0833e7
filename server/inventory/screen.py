"""A client's dealings with its own inventory, and with the window that it has open."""

import logging

from wildrock.protocol.packets import (
    ActionSource,
    ContainerClose,
    ItemStackRequest,
    ItemStackResponse,
    LegacyRequest,
    MineBlockAction,
    MismatchTransaction,
    MobEquipment,
    NormalTransaction,
    StackRequest,
    StackResponse,
    StackStatus,
    WindowId,
    WindowType,
)
from wildrock.server.crafting.recipes import RecipeBook
from wildrock.server.inventory.inventory import Inventory
from wildrock.server.inventory.output import Refused
from wildrock.server.inventory.owner import ScreenOwner
from wildrock.server.inventory.requests import Draft
from wildrock.server.inventory.slots import ALL_SLOTS, HOTBAR, MAIN, UI_SLOTS
from wildrock.server.inventory.view import ClientView
from wildrock.server.inventory.window import ScreenSlots, Window
from wildrock.server.wire.items import item_to_wire
from wildrock.world.items import ItemStack
from wildrock.world.tables import ItemTable, VersionTables

_log = logging.getLogger(__name__)

_LAST_WINDOW_ID = 99
_REPEAT_TICKS = 40
"""For this long after a window opens, a client that asks for one has not seen it yet."""


class InventoryScreen:
    """Keeps one client's view equal to the inventory, from the first `send_all` on."""

    def __init__(
        self,
        inventory: Inventory,
        version: VersionTables,
        owner: ScreenOwner,
        items: ItemTable,
    ) -> None:
        self._inventory = inventory
        self._version = version
        self._owner = owner
        self._slots = ScreenSlots(inventory)
        self._view = ClientView(self._slots, version, owner.send)
        self._recipes = RecipeBook(version, items)
        self._sent_revision: int | None = None
        self._client_selection: int | None = None
        self._mining_request: StackRequest | None = None
        self._last_window_id = 0
        self._last_kind = WindowType.NONE
        self._ticks_open = 0
        self._corrections = 0
        """How often since the last flush the client has turned out to be wrong."""

    @property
    def window(self) -> Window | None:
        return self._slots.window

    def send_all(self) -> None:
        self._view.send_all()
        self._finish_sending()

    def flush(self) -> None:
        """Send what the server has changed. Call it every tick."""
        if self._sent_revision is None:
            return
        self._answer_mining()
        self._close_if_unusable()
        if self._corrections > 1:
            self.send_all()
        self._corrections = 0
        self._ticks_open += 1
        self._view.send_window_changes()
        if self._view.doubted or self._sent_revision != self._inventory.revision:
            self._view.send_own_changes()
            self._finish_sending()

    def resend_held(self) -> None:
        """Undo, with the next flush, what the client predicted for the item in its hand."""
        self._view.doubted.add(self._inventory.selected_slot)

    def select(self, slot: int) -> None:
        """The client has turned to another hotbar slot."""
        if slot in HOTBAR:
            self._inventory.selected_slot = self._client_selection = slot

    def handle_requests(self, packet: ItemStackRequest) -> None:
        self._answer_mining()
        responses = tuple(map(self._answer, packet.requests))
        if responses:
            self._owner.send(ItemStackResponse(responses))
        if any(response.status is StackStatus.ERROR for response in responses):
            self._correct()

    def handle_request(self, request: StackRequest) -> None:
        """Answer the request inside a PlayerAuthInput.

        One about mining waits for the end of the tick, by when the block has worn the tool.
        """
        if all(isinstance(action, MineBlockAction) for action in request.actions):
            self._answer_mining()
            self._mining_request = request
        else:
            self.handle_requests(ItemStackRequest((request,)))

    def handle_transaction(self, transaction: NormalTransaction | MismatchTransaction) -> None:
        """Drop from the hotbar. Any other transaction means that the client has lost track."""
        if not (isinstance(transaction, NormalTransaction) and self._drop(transaction)):
            self._correct()

    def handle_legacy(self, request: LegacyRequest) -> None:
        """The client has changed these slots by itself: the next flush tells it the truth."""
        for changed in request.changed:
            slots = (self._slots.find(changed.container, number) for number in changed.slots)
            self._view.doubted.update(s for s in slots if s is not None and s in ALL_SLOTS)

    def open(self) -> None:
        """Show the player's own inventory."""
        # A lagging client asks again, and a second answer would crash it.
        if not (self.window and self.window.kind is WindowType.INVENTORY):
            self.show(Window(WindowType.INVENTORY, self._owner.position.block))

    def show(self, window: Window) -> None:
        """Open a window, unless one is already on its way to the client."""
        if not self._owner.can_use_items:
            return
        if self.window:
            if self._ticks_open < _REPEAT_TICKS:
                return
            self.close()
            if not window.is_usable:  # Closing ran plugins.
                return
        window_id: int = WindowId.INVENTORY
        if window.kind is not WindowType.INVENTORY:
            window_id = self._last_window_id = self._last_window_id % _LAST_WINDOW_ID + 1
        self._slots.window, self._ticks_open = window, 0
        self._last_kind = window.kind
        if opening := window.opening(window_id):
            self._owner.send(opening)
        self._view.begin_window(window_id)
        window.on_open()

    def close(self) -> None:
        """Close the open window, if any. The client then reports that as if it had done so."""
        if window := self.window:
            self._owner.send(ContainerClose(self._view.window_id, window.kind, by_server=True))
            self._leave_window()

    def handle_close(self, packet: ContainerClose) -> None:
        """Window NONE means that the client could not show the screen, and expects no echo.

        But it is also how the game names the trade screen, whose closing must be echoed.
        """
        if packet.window != WindowId.NONE or self._last_kind is WindowType.TRADE:
            self._owner.send(ContainerClose(packet.window, packet.kind))
        if self.window is None or packet.window in (self._view.window_id, WindowId.NONE):
            self._leave_window()

    def pick(self, wanted: ItemStack) -> None:
        """Bring this item to hand: from the inventory, or in creative mode from nowhere."""
        if not self._owner.can_use_items:
            return
        inventory, kind = self._inventory, (wanted.name, wanted.meta)
        source = next((n for n, s in enumerate(inventory) if s and (s.name, s.meta) == kind), None)
        if source is not None and source in HOTBAR:
            inventory.selected_slot = source
            return
        if source is None and not self._owner.is_creative:
            return
        empty = [slot for slot in (inventory.selected_slot, *MAIN) if inventory[slot] is None]
        target = empty[0] if empty and empty[0] in HOTBAR else inventory.selected_slot
        if source is not None:
            inventory.apply({source: inventory[target], target: inventory[source]})
        elif empty:
            inventory.apply({empty[0]: inventory[target]} | {target: wanted})
        else:
            inventory[target] = wanted
        inventory.selected_slot = target

    def _correct(self) -> None:
        """Sending everything is costly, so a tick's later mistakes share one, at the flush."""
        self._corrections += 1
        if self._corrections == 1:
            self.send_all()

    def _close_if_unusable(self) -> None:
        if self.window and not (self._owner.can_use_items and self.window.is_usable):
            self.close()

    def _leave_window(self) -> None:
        window, self._slots.window = self.window, None
        if window:
            window.on_close()
        self._inventory.stow()
        for slot in UI_SLOTS.values():
            if stack := self._inventory.stack_at(slot):
                self._throw(slot, stack, stack.count)

    def _answer_mining(self) -> None:
        if request := self._mining_request:
            self._mining_request = None
            self.handle_requests(ItemStackRequest((request,)))

    def _answer(self, request: StackRequest) -> StackResponse:
        self._close_if_unusable()
        try:
            return Draft(request, self._view, self._recipes, self._owner).carry_out()
        except Refused as reason:
            _log.debug("Refused a stack request of actor %d: %s", self._owner.runtime_id, reason)
            return StackResponse(StackStatus.ERROR, request.id)

    def _drop(self, transaction: NormalTransaction) -> bool:
        """A drop is two actions, in either order: a slot loses what the world gains."""
        actions = {action.source: action for action in transaction.actions}
        loss, gain = actions.get(ActionSource.CONTAINER), actions.get(ActionSource.WORLD)
        if loss is None or gain is None or len(transaction.actions) != len(actions):
            return False
        if loss.window != WindowId.INVENTORY or loss.slot not in MAIN:
            return False
        stack = self._inventory[loss.slot]
        if stack is None or not 1 <= gain.new_item.count <= stack.count:
            return False
        actual = item_to_wire(stack, self._version)
        if (loss.old_item.id, loss.old_item.meta) != (actual.id, actual.meta):
            return False
        self._view.doubted.add(loss.slot)
        return self._throw(loss.slot, stack, gain.new_item.count)

    def _throw(self, slot: int, stack: ItemStack, count: int) -> bool:
        thrown = stack.with_count(count)
        if not (self._owner.can_use_items and self._owner.may_throw(thrown)):
            return False
        if self._inventory.stack_at(slot) != stack:  # Asking ran plugins.
            return False
        self._inventory.apply({slot: stack.minus(count)})
        self._owner.throw(thrown)
        return True

    def _finish_sending(self) -> None:
        slot = self._inventory.selected_slot
        if slot != self._client_selection:
            self._owner.send(
                MobEquipment(self._owner.runtime_id, self._view.item(slot), slot, slot)
            )
            self._client_selection = slot
        self._sent_revision = self._inventory.revision
