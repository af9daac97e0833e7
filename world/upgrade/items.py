"""Gives saved items the names that they have today."""

from dataclasses import replace

from nbtlib import Base, Compound, List, Short, String

from wildrock.world.items import ItemStack
from wildrock.world.upgrade.blocks import BlockUpgrader
from wildrock.world.upgrade.files import ANY_DAMAGE, item_changes


def upgrade_items(tag: Base, upgrader: BlockUpgrader) -> None:
    """Change, in place, every item at any depth, such as those in a shulker box in a chest."""
    if isinstance(tag, Compound):
        if isinstance(tag.get("Name"), String) and "Count" in tag:
            _upgrade(tag, upgrader)
        for child in tag.values():
            upgrade_items(child, upgrader)
    elif isinstance(tag, List) and tag.subtype is Compound:
        for child in tag:
            upgrade_items(child, upgrader)


def modern_stack(stack: ItemStack) -> ItemStack:
    """Packs still write "dye" with the data value 4 for lapis lazuli."""
    names = item_changes().get(stack.name, {})
    if stack.meta in names:
        return replace(stack, name=names[stack.meta], meta=0)
    return replace(stack, name=names.get(ANY_DAMAGE, stack.name))


def _upgrade(item: Compound, upgrader: BlockUpgrader) -> None:
    entry, damage = item.get("Block"), item.get("Damage", Short(0))
    if not isinstance(damage, Short):
        return
    block = upgrader.known(entry) if isinstance(entry, Compound) else None
    names = item_changes().get(item["Name"].lower(), {})
    if block and names and not damage:
        # Red wool was "wool" with a damage of 0, and only its block told the colour.
        name = upgrader.blocks.pick_item(block.state) or block.state.name
        item["Name"] = String(name)
    elif int(damage) in names:
        item.update(Name=String(names[int(damage)]), Damage=Short(0))
        item.pop("Block", None)
    elif ANY_DAMAGE in names:
        item["Name"] = String(names[ANY_DAMAGE])
    if block and "Block" in item:
        # So that equal items from different versions stack.
        item["Block"] = upgrader.blocks.to_nbt(block.state.id)
