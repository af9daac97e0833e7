"""Carries out a stack request, wholly or not at all.

A client says only which slots and how many. What the items are always comes from the server.
"""

from collections import Counter

from wildrock.protocol.packets import (
    AutoCraftRecipeAction,
    ConsumeAction,
    ContainerId,
    ContainerName,
    ContainerResult,
    CraftCreativeAction,
    CraftRecipeAction,
    CraftResultsAction,
    CraftUnimplementedAction,
    CreateAction,
    DestroyAction,
    DropAction,
    MineBlockAction,
    PlaceAction,
    SlotRef,
    StackAction,
    StackRequest,
    StackResponse,
    StackStatus,
    SwapAction,
    TakeAction,
)
from wildrock.server.crafting.recipes import Craft, Grid, RecipeBook
from wildrock.server.inventory.output import CreatedOutput, Refused
from wildrock.server.inventory.owner import ScreenOwner
from wildrock.server.inventory.slots import HOTBAR
from wildrock.server.inventory.view import ClientView
from wildrock.server.wire.tables import creative_stack
from wildrock.world.items import ItemStack

_CREATED_OUTPUT = ((ContainerId.CREATED_OUTPUT, 50), (ContainerId.TRADE_RESULT, 50))


class Draft:
    """One request, worked out on copies of the slots that it names."""

    def __init__(
        self, request: StackRequest, view: ClientView, recipes: RecipeBook, owner: ScreenOwner
    ) -> None:
        self._request = request
        self._view = view
        self._slots = view.slots
        self._window = view.slots.window
        self._recipes = recipes
        self._owner = owner
        self._max_stack = view.slots.inventory.max_stack
        self._stacks: dict[int, ItemStack | None] = {}
        self._named: dict[ContainerName, dict[int, int]] = {}
        """The slots as the client named them, which is how the response must."""
        self._output = CreatedOutput(self._max_stack)
        self._crafted: list[ItemStack] = []
        self._thrown: list[ItemStack] = []
        self._deals: Counter[int] = Counter()

    def carry_out(self) -> StackResponse:
        """Raises Refused, having changed nothing, unless every action is possible."""
        if not self._owner.can_use_items:
            raise Refused("the player cannot use items now")
        for action in self._request.actions:
            self._try(action)
        self._output.settle()
        self._require_current()
        if not all(map(self._owner.may_craft, self._crafted)):
            raise Refused("the craft was cancelled")
        if not all(map(self._owner.may_throw, self._thrown)):
            raise Refused("a drop was cancelled")
        self._require_current()  # Asking ran plugins, which may have changed anything.

        self._slots.apply(self._stacks)
        response = self._response()
        if self._window:
            self._window.after_deals(self._deals)
        for stack in self._thrown:
            self._owner.throw(stack)
        if self._window:
            self._window.after_request()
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
            case MineBlockAction():
                self._report_tool(action.hotbar_slot)
            case _:
                self._try_crafting(action)

    def _try_crafting(self, action: StackAction) -> None:
        output, recipes = self._output, self._recipes
        match action:
            case CraftCreativeAction(network_id):
                self._require_creative()
                output.offer_creative(creative_stack(self._view.version, network_id))
            case CraftRecipeAction() | AutoCraftRecipeAction() if self._slots.is_trading:
                self._trade(action.recipe_network_id, action.times)
            case CraftRecipeAction(network_id, times):
                self._craft(recipes.from_grid(network_id, times, self._grid()))
            case AutoCraftRecipeAction(network_id, times):
                self._craft(recipes.from_anywhere(network_id, times, self._grid()))
            case CraftUnimplementedAction():  # The older way to ask for a built-in rule.
                self._craft(recipes.repair(self._grid()))
            case ConsumeAction():
                output.consume(self._take_stored(action.source, action.count))
            case CreateAction():
                output.select(action.result_index)
            case CraftResultsAction():
                pass
            case _:
                raise Refused(f"{type(action).__name__} is not supported")

    def _craft(self, craft: Craft | None) -> None:
        self._output.begin(craft)
        self._crafted += craft.results[:1] if craft else ()

    def _trade(self, network_id: int, times: int) -> None:
        assert self._window is not None
        deal = self._window.deal(network_id, times, self._deals[network_id])
        if deal is None:
            raise Refused(f"offer {network_id} cannot be taken {times} times")
        self._output.begin(deal)
        self._deals[network_id] += times

    def _grid(self) -> Grid:
        return [self._stacks.get(slot, self._slots.stack_at(slot)) for slot in self._slots.grid]

    def _report_tool(self, slot: int) -> None:
        """Nothing moves, so no id is checked. The response tells how worn the tool really is."""
        if slot not in HOTBAR:
            raise Refused(f"the hotbar has no slot {slot}")
        self._named.setdefault(ContainerName(ContainerId.HOTBAR), {})[slot] = slot

    def _locate(self, ref: SlotRef) -> int:
        slot = self._slots.find(ref.container.id, ref.slot)
        if slot is None:
            raise Refused(f"there is no slot {ref.slot} in {ref.container.id.name}")
        # Clients differ on the id of a slot that this very request has changed, so any will do.
        if slot not in self._stacks:
            if ref.stack_id != self._request.id and not self._view.has_id(slot, ref.stack_id):
                raise Refused(f"slot {slot} does not hold stack {ref.stack_id}")
            self._stacks[slot] = self._slots.stack_at(slot)
        self._named.setdefault(ref.container, {})[ref.slot] = slot
        return slot

    def _take(self, source: SlotRef, count: int) -> ItemStack:
        if (source.container.id, source.slot) in _CREATED_OUTPUT:
            return self._output.take(count)
        return self._take_stored(source, count)

    def _take_stored(self, source: SlotRef, count: int) -> ItemStack:
        slot = self._locate(source)
        stack = self._stacks[slot]
        if stack is None or not 1 <= count <= stack.count:
            raise Refused(f"cannot take {count} from slot {slot}")
        self._stacks[slot] = stack.minus(count)
        return stack.with_count(count)

    def _add(self, destination: SlotRef, stack: ItemStack) -> None:
        slot = self._locate(destination)
        if present := self._stacks[slot]:
            if not present.stacks_with(stack):
                raise Refused(f"{stack.name} does not stack with what is in slot {slot}")
            stack = present.with_count(present.count + stack.count)
        if stack.count > self._max_stack(stack.name):
            raise Refused(f"{stack.count} of {stack.name} do not fit in a slot")
        self._set(slot, stack)

    def _set(self, slot: int, stack: ItemStack | None) -> None:
        if stack and not self._slots.accepts(slot, stack):
            raise Refused(f"slot {slot} does not take {stack.count} of {stack.name}")
        self._stacks[slot] = stack

    def _require_creative(self) -> None:
        if not self._owner.is_creative:
            raise Refused("the player is not in creative mode")

    def _require_current(self) -> None:
        if self._slots.window is not self._window:
            raise Refused("the window has closed")
        if not all(map(self._view.is_current, self._stacks)):
            raise Refused("the server has changed a slot since the client was told of it")

    def _response(self) -> StackResponse:
        request_id, view = self._request.id, self._view
        containers = tuple(
            ContainerResult(
                name,
                tuple(
                    view.confirm(slot, number, request_id, foreseen=slot in self._stacks)
                    for number, slot in slots.items()
                ),
            )
            for name, slots in self._named.items()
        )
        return StackResponse(StackStatus.OK, request_id, containers)
