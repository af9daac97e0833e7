"""Carries out a stack request, wholly or not at all.

A client says only which slots and how many. What the items are always comes from the inventory.
"""

from nbtlib import Compound, Int, String

from wildrock.protocol.nbt import Flavour, decode_nbt
from wildrock.protocol.packets import (
    ContainerId,
    ContainerName,
    ContainerResult,
    CraftCreativeAction,
    CraftResultsAction,
    DestroyAction,
    DropAction,
    MineBlockAction,
    PlaceAction,
    SlotRef,
    SlotResult,
    StackAction,
    StackRequest,
    StackResponse,
    StackStatus,
    SwapAction,
    TakeAction,
)
from wildrock.server.inventory.inventory import Inventory
from wildrock.server.inventory.owner import ScreenOwner
from wildrock.server.inventory.slots import ARMOUR, HOTBAR, armour_slot
from wildrock.server.inventory.view import ClientView, find_slot
from wildrock.server.wire.tables import creative_stack
from wildrock.world.items import ItemStack
from wildrock.world.tables import VersionTables

_CREATED_OUTPUT = (ContainerId.CREATED_OUTPUT, 50)


class Refused(Exception):
    """The request cannot be granted. Lag alone makes honest clients send such requests."""


class Draft:
    """One request, worked out on copies of the slots that it names."""

    def __init__(
        self,
        request: StackRequest,
        inventory: Inventory,
        view: ClientView,
        version: VersionTables,
        owner: ScreenOwner,
    ) -> None:
        self._request = request
        self._inventory = inventory
        self._view = view
        self._version = version
        self._owner = owner
        self._stacks: dict[int, ItemStack | None] = {}
        self._named: dict[ContainerName, dict[int, int]] = {}
        """The slots as the client named them, which is how the response must."""
        self._created: ItemStack | None = None
        self._thrown: list[ItemStack] = []

    def carry_out(self) -> StackResponse:
        """Raises Refused, having changed nothing, unless every action is possible."""
        if not self._owner.can_use_items:
            raise Refused("the player cannot use items now")
        for action in self._request.actions:
            self._try(action)
        self._require_current()
        if not all(map(self._owner.may_throw, self._thrown)):
            raise Refused("a drop was cancelled")
        self._require_current()  # Asking ran plugins, which may have changed the inventory.

        self._inventory.apply(self._stacks)
        response = self._response()
        for stack in self._thrown:
            self._owner.throw(stack)
        return response

    def _try(self, action: StackAction) -> None:
        match action:
            case TakeAction() | PlaceAction():
                self._add(action.destination, self._take(action.source, action.count))
            case SwapAction():
                first, second = self._locate(action.source), self._locate(action.destination)
                stacks = self._stacks[first], self._stacks[second]
                self._set(first, stacks[1])
                self._set(second, stacks[0])
            case DropAction():
                self._thrown.append(self._take(action.source, action.count))
            case DestroyAction():
                self._require_creative()
                self._take(action.source, action.count)
            case CraftCreativeAction():
                self._require_creative()
                self._created = creative_stack(self._version, action.creative_network_id)
                if self._created is None:
                    raise Refused(f"there is no creative item {action.creative_network_id}")
            case MineBlockAction():
                # Nothing moves. The response tells the client how worn its tool really is.
                if action.hotbar_slot not in HOTBAR:
                    raise Refused(f"the hotbar has no slot {action.hotbar_slot}")
                hotbar = ContainerName(ContainerId.HOTBAR)
                self._locate(SlotRef(hotbar, action.hotbar_slot, action.stack_id))
            case CraftResultsAction():
                pass
            case _:
                raise Refused(f"{type(action).__name__} is not supported")

    def _locate(self, ref: SlotRef) -> int:
        slot = find_slot(ref.container.id, ref.slot)
        if slot is None:
            raise Refused(f"there is no slot {ref.slot} in {ref.container.id.name}")
        # Clients differ on the id of a slot that this very request has changed, so any will do.
        if slot not in self._stacks:
            if ref.stack_id != self._request.id and not self._view.has_id(slot, ref.stack_id):
                raise Refused(f"slot {slot} does not hold stack {ref.stack_id}")
            self._stacks[slot] = self._inventory.stack_at(slot)
        self._named.setdefault(ref.container, {})[ref.slot] = slot
        return slot

    def _take(self, source: SlotRef, count: int) -> ItemStack:
        if (source.container.id, source.slot) == _CREATED_OUTPUT:
            return self._take_created(count)
        slot = self._locate(source)
        stack = self._stacks[slot]
        if stack is None or not 1 <= count <= stack.count:
            raise Refused(f"cannot take {count} from slot {slot}")
        self._stacks[slot] = stack.minus(count)
        return stack.with_count(count)

    def _take_created(self, count: int) -> ItemStack:
        """A creative item never runs out, and what is not taken never existed."""
        created = self._created
        if created is None or not 1 <= count <= self._inventory.max_stack(created.name):
            raise Refused(f"cannot take {count} from the created output")
        return created.with_count(count)

    def _add(self, destination: SlotRef, stack: ItemStack) -> None:
        slot = self._locate(destination)
        if present := self._stacks[slot]:
            if not present.stacks_with(stack):
                raise Refused(f"{stack.name} does not stack with what is in slot {slot}")
            stack = stack.with_count(present.count + stack.count)
        if stack.count > self._inventory.max_stack(stack.name):
            raise Refused(f"{stack.count} of {stack.name} do not fit in a slot")
        self._set(slot, stack)

    def _set(self, slot: int, stack: ItemStack | None) -> None:
        if stack and slot in ARMOUR and (stack.count > 1 or armour_slot(stack.name) != slot):
            raise Refused(f"{stack.count} of {stack.name} cannot be worn in slot {slot}")
        self._stacks[slot] = stack

    def _require_creative(self) -> None:
        if not self._owner.is_creative:
            raise Refused("the player is not in creative mode")

    def _require_current(self) -> None:
        if not all(map(self._view.is_current, self._stacks)):
            raise Refused("the server has changed a slot since the client was told of it")

    def _response(self) -> StackResponse:
        containers = tuple(
            ContainerResult(name, tuple(self._result(*named) for named in slots.items()))
            for name, slots in self._named.items()
        )
        return StackResponse(StackStatus.OK, self._request.id, containers)

    def _result(self, number: int, slot: int) -> SlotResult:
        stack = self._stacks[slot]
        name, damage = _name_and_damage(stack)
        return SlotResult(
            slot=number,
            hotbar_slot=number,
            count=stack.count if stack else 0,
            stack_id=self._view.confirm(slot, self._request.id),
            custom_name=name,
            filtered_custom_name=name,
            durability_correction=damage,
        )


def _name_and_damage(stack: ItemStack | None) -> tuple[str, int]:
    """The client overwrites these two with what a response says."""
    tags = decode_nbt(stack.nbt, Flavour.LITTLE_ENDIAN) if stack and stack.nbt else {}
    display, damage = tags.get("display"), tags.get("Damage")
    name = display.get("Name") if isinstance(display, Compound) else None
    return (
        str(name) if isinstance(name, String) else "",
        int(damage) if isinstance(damage, Int) else 0,
    )
