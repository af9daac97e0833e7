"""A client's dealings with its own inventory."""

import logging

from wildrock.protocol.packets import (
    ActionSource,
    ContainerClose,
    ContainerOpen,
    ItemStackRequest,
    ItemStackResponse,
    LegacyRequest,
    MismatchTransaction,
    MobEquipment,
    NormalTransaction,
    StackRequest,
    StackResponse,
    StackStatus,
    WindowId,
    WindowType,
)
from wildrock.server.inventory.inventory import Inventory
from wildrock.server.inventory.owner import ScreenOwner
from wildrock.server.inventory.requests import Draft, Refused
from wildrock.server.inventory.slots import HOTBAR, MAIN, UI_SLOTS
from wildrock.server.inventory.view import ClientView, find_slot
from wildrock.server.wire.items import item_to_wire
from wildrock.world.items import ItemStack
from wildrock.world.tables import VersionTables

_log = logging.getLogger(__name__)


class InventoryScreen:
    """Keeps one client's view equal to the inventory, from the first `send_all` on."""

    def __init__(self, inventory: Inventory, version: VersionTables, owner: ScreenOwner) -> None:
        self._inventory = inventory
        self._version = version
        self._owner = owner
        self._view = ClientView(inventory, version, owner.send)
        self._sent_revision: int | None = None
        self._client_selection: int | None = None
        self._doubted: set[int] = set()
        """Slots that the client may have changed by itself."""
        self._is_open = False

    def send_all(self) -> None:
        self._view.send_all()
        self._finish_sending()

    def flush(self) -> None:
        """Send what the server has changed. Call it every tick."""
        if self._sent_revision is None:
            return
        if self._doubted or self._sent_revision != self._inventory.revision:
            self._view.send_changes(self._doubted)
            self._finish_sending()

    def resend_held(self) -> None:
        """Undo, with the next flush, what the client predicted for the item in its hand."""
        self._doubted.add(self._inventory.selected_slot)

    def select(self, slot: int) -> None:
        """The client has turned to another hotbar slot."""
        if slot in HOTBAR:
            self._inventory.selected_slot = self._client_selection = slot

    def handle_requests(self, packet: ItemStackRequest) -> None:
        responses = tuple(map(self._answer, packet.requests))
        if responses:
            self._owner.send(ItemStackResponse(responses))
        if any(response.status is StackStatus.ERROR for response in responses):
            self.send_all()

    def handle_request(self, request: StackRequest) -> None:
        """Answer the request inside a PlayerAuthInput."""
        self.handle_requests(ItemStackRequest((request,)))

    def handle_transaction(self, transaction: NormalTransaction | MismatchTransaction) -> None:
        """Drop from the hotbar. Any other transaction means that the client has lost track."""
        if not (isinstance(transaction, NormalTransaction) and self._drop(transaction)):
            self.send_all()

    def handle_legacy(self, request: LegacyRequest) -> None:
        """The client has changed these slots by itself: the next flush tells it the truth."""
        for changed in request.changed:
            slots = (find_slot(changed.container, number) for number in changed.slots)
            self._doubted.update(slot for slot in slots if slot is not None)

    def open(self) -> None:
        # A lagging client asks again, and a second answer would crash it.
        if not self._is_open:
            self._is_open = True
            position = self._owner.position.block
            self._owner.send(ContainerOpen(WindowId.INVENTORY, WindowType.INVENTORY, position))

    def handle_close(self, packet: ContainerClose) -> None:
        """Window NONE means that the client could not show the screen, and expects no echo."""
        if packet.window != WindowId.NONE:
            self._owner.send(ContainerClose(packet.window, packet.kind))
        if packet.window in (WindowId.INVENTORY, WindowId.NONE):
            self._is_open = False
        self._inventory.stow()
        for slot in UI_SLOTS.values():
            if stack := self._inventory.stack_at(slot):
                self._throw(slot, stack, stack.count)

    def pick(self, item_name: str) -> None:
        """Bring this item to hand: from the inventory, or in creative mode from nowhere."""
        if not self._owner.can_use_items:
            return
        inventory, wanted = self._inventory, ItemStack(item_name)
        source = next((n for n, s in enumerate(inventory) if s and s.name == wanted.name), None)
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

    def _answer(self, request: StackRequest) -> StackResponse:
        draft = Draft(request, self._inventory, self._view, self._version, self._owner)
        try:
            return draft.carry_out()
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
        self._doubted.add(loss.slot)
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
        self._doubted.clear()
        self._sent_revision = self._inventory.revision
