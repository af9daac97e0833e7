"""Item stacks, numbered for one version of the game."""

from wildrock.protocol.packets import NO_ITEM, NO_ITEM_TEMPLATE, Item, ItemExtra, ItemTemplate
from wildrock.world.items import ItemStack
from wildrock.world.tables import VersionTables
from wildrock.world.tables.versions import STAND_IN

_AIR = "minecraft:air"
_SHIELD = "minecraft:shield"
_UPRIGHT = "§r"
"""The game sets a custom name in italics."""
_META_MASK = 0x7FFF
"""Saves hold a signed meta, and packets an unsigned one."""


def item_to_wire(
    stack: ItemStack | None, version: VersionTables, stack_id: int | None = None
) -> Item:
    """A stack in a slot, in a hand or on the ground. One that the client lacks gets a stand-in."""
    if stack is None:
        return NO_ITEM
    item = item_to_template(stack, version)
    return Item(item.id, item.count, item.meta, stack_id, item.block_id, item.extra)


def item_to_template(stack: ItemStack | None, version: VersionTables) -> ItemTemplate:
    """A stack in the creative inventory, or the result of a recipe."""
    if stack is None:
        return NO_ITEM_TEMPLATE
    # Air is in the registry, but a client that is shown a stack of it on the ground may crash.
    entry = version.item(STAND_IN if stack.name == _AIR else stack.name)
    if (title := version.item_titles.get(stack.name)) and not stack.custom_name:
        stack = stack.with_custom_name(_UPRIGHT + title)
    return ItemTemplate(
        id=entry.id,
        count=stack.count,
        meta=stack.meta & _META_MASK if entry.name == stack.name else 0,
        block_id=entry.block_network_id,
        extra=ItemExtra(stack.nbt, blocking_tick=0 if entry.name == _SHIELD else None),
    )
