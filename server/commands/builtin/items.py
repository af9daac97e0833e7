"""give, clear and replaceitem."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import Annotated, Literal, NamedTuple

from nbtlib import Compound

from wildrock.plugins.addons.storms import has_room
from wildrock.server.commands.context import Access, Context, names_of
from wildrock.server.commands.declaration import Command
from wildrock.server.commands.errors import CommandError
from wildrock.server.commands.parameters import BlockPosition, Choice, Item, Players, Range, Targets
from wildrock.server.commands.parameters.components import Components
from wildrock.server.commands.parameters.coordinates import format_position
from wildrock.server.commands.parameters.names import ItemKind, short_name
from wildrock.server.commands.reader import Reader
from wildrock.server.inventory import slots
from wildrock.world import ItemStack
from wildrock.world.item_nbt import with_tags
from wildrock.world.items import full_name

GIVE = Command("give", "Give items to players.", Access.CHEATS)
CLEAR = Command("clear", "Take items from players.", Access.CHEATS)
REPLACEITEM = Command("replaceitem", "Set a slot of players or of a container.", Access.CHEATS)
COMMANDS = (GIVE, CLEAR, REPLACEITEM)

MAX_STACKS = 512
"""What does not fit becomes entities, and 32,767 swords would be as many of them."""
_WORK_TO_DROP = 100
_INT16_MAX = 2**15 - 1
_ANY = -1
_AIR = "minecraft:air"
_PLAYER_SLOTS = {
    "slot.weapon.mainhand": None,  # Whichever is selected.
    "slot.weapon.offhand": (slots.OFFHAND,),
    "slot.armor.head": (slots.HEAD,),
    "slot.armor.chest": (slots.CHEST,),
    "slot.armor.legs": (slots.LEGS,),
    "slot.armor.feet": (slots.FEET,),
    "slot.hotbar": slots.HOTBAR,
    "slot.inventory": slots.MAIN[len(slots.HOTBAR) :],
}


class _ItemOrAirKind(ItemKind):
    """Air empties a slot. It is not offered, so that clients need only one list of items."""

    def parse(self, reader: Reader, context: Context) -> str:
        start = reader.offset
        if full_name(reader.word("an item").lower()) == _AIR:
            return _AIR
        reader.offset = start
        return super().parse(reader, context)


_Amount = Annotated[int, Range(1, 64)]
_Data = Annotated[int, Range(0, _INT16_MAX)]
_SlotId = Annotated[int, Range(0)]
_SlotType = Annotated[str, Choice("EntityEquipmentSlot", {name: name for name in _PLAYER_SLOTS})]
_ItemOrAir = Annotated[str, _ItemOrAirKind()]


class ReplaceMode(Enum):
    DESTROY = auto()
    KEEP = auto()
    """Fill the slot only if it is empty."""


class _Slot(NamedTuple):
    description: str
    stack: ItemStack | None
    put: Callable[[ItemStack | None], object]


@GIVE.overload
def give(
    context: Context,
    player: Players,
    item: Item,
    amount: Annotated[int, Range(1, _INT16_MAX)] = 1,
    data: _Data = 0,
    components: Components | None = None,
) -> None:
    most = MAX_STACKS * context.game.max_stack_size(item)
    if amount > most:
        raise CommandError(f"At most {most} {short_name(item)} can be given at once.")
    stack = with_tags(ItemStack(item, amount, data), components or Compound())
    for receiver in player:
        left_over = stack.minus(receiver.inventory.add(stack))
        if left_over and (context._entity is None or has_room(receiver)):
            dropped = context.game.entities.drop_item(left_over, receiver.position)
            context._spend(len(dropped) * _WORK_TO_DROP)
    context.reply(f"Gave {amount} {short_name(item)} to {names_of(player)}.")


@CLEAR.overload
def clear(
    context: Context,
    player: Players | None = None,
    item: Item | None = None,
    data: Annotated[int, Range(_ANY, _INT16_MAX)] = _ANY,
    max_count: Annotated[int, Range(_ANY)] = _ANY,
) -> None:
    meta, limit = (None if number == _ANY else number for number in (data, max_count))
    for owner in player or [context.own_player()]:
        count = owner.inventory.remove(item, meta, limit)
        if limit == 0:
            context.reply(f"{owner.name} has {count} matching items.")
        elif count:
            context.reply(f"Removed {count} items from {owner.name}.")
        else:
            context.report_failure(f"{owner.name} has no matching items.")


@REPLACEITEM.overload
def in_block(
    context: Context,
    _: Literal["block"],
    position: BlockPosition,
    slot_type: Literal["slot.container"],
    slot_id: _SlotId,
    item: _ItemOrAir,
    amount: _Amount = 1,
    data: _Data = 0,
    components: Components | None = None,
) -> None:
    rest = (ReplaceMode.DESTROY, item, amount, data, components)
    in_block_by_mode(context, _, position, slot_type, slot_id, *rest)


@REPLACEITEM.overload
def in_block_by_mode(
    context: Context,
    _: Literal["block"],
    position: BlockPosition,
    slot_type: Literal["slot.container"],
    slot_id: _SlotId,
    old_item_handling: ReplaceMode,
    item: _ItemOrAir,
    amount: _Amount = 1,
    data: _Data = 0,
    components: Components | None = None,
) -> None:
    game, place = context.game, format_position(position)
    stack = _stack(context, item, amount, data, components)
    places = game.containers.slots_at(position)
    if not places:
        raise CommandError(f"There is no chest, barrel or furnace at {place}.")
    _require_slot(slot_type, slot_id, len(places))
    part, index = places[slot_id]
    description = f"{slot_type} {slot_id} at {place}"
    slot = _Slot(description, part.stacks[index], lambda new: part.apply({index: new}))
    _replace(context, slot, stack, old_item_handling)


@REPLACEITEM.overload
def in_entity(
    context: Context,
    _: Literal["entity"],
    target: Targets,
    slot_type: _SlotType,
    slot_id: _SlotId,
    item: _ItemOrAir,
    amount: _Amount = 1,
    data: _Data = 0,
    components: Components | None = None,
) -> None:
    rest = (ReplaceMode.DESTROY, item, amount, data, components)
    in_entity_by_mode(context, _, target, slot_type, slot_id, *rest)


@REPLACEITEM.overload
def in_entity_by_mode(
    context: Context,
    _: Literal["entity"],
    target: Targets,
    slot_type: _SlotType,
    slot_id: _SlotId,
    old_item_handling: ReplaceMode,
    item: _ItemOrAir,
    amount: _Amount = 1,
    data: _Data = 0,
    components: Components | None = None,
) -> None:
    stack = _stack(context, item, amount, data, components)
    players = list(filter(None, map(context.game.player_of, target)))
    if not players:
        raise CommandError("Only players have slots.")
    for player in players:
        inventory = player.inventory
        numbers = _PLAYER_SLOTS[slot_type] or (inventory.selected_slot,)
        _require_slot(slot_type, slot_id, len(numbers))
        number = numbers[slot_id]
        if stack and not slots.may_hold(number, stack):
            raise CommandError(f"{amount} {short_name(item)} cannot be worn in {slot_type}.")
        description = f"{slot_type} {slot_id} of {player.name}"
        slot = _Slot(description, inventory.stack_at(number), partial(inventory.put, number))
        _replace(context, slot, stack, old_item_handling)


def _stack(
    context: Context, item: str, amount: int, data: int, tags: Compound | None
) -> ItemStack | None:
    if amount > (most := context.game.max_stack_size(item)):
        raise CommandError(f"A slot holds at most {most} {short_name(item)}.")
    return None if item == _AIR else with_tags(ItemStack(item, amount, data), tags or Compound())


def _require_slot(slot_type: str, slot_id: int, count: int) -> None:
    if slot_id >= count:
        allowed = f"0 to {count - 1}" if count > 1 else "0"
        raise CommandError(f"There is no {slot_type} {slot_id}, only {allowed}.")


def _replace(context: Context, slot: _Slot, stack: ItemStack | None, mode: ReplaceMode) -> None:
    if slot.stack and mode is ReplaceMode.KEEP:
        context.report_failure(f"Kept what is in {slot.description}.")
        return
    slot.put(stack)
    what = f"{stack.count} {short_name(stack.name)}" if stack else "nothing"
    context.reply(f"Replaced {slot.description} with {what}.")
