"""Which items will do for an ingredient."""

from collections.abc import Set

from wildrock.world.items import ItemStack
from wildrock.world.tables import ItemTable
from wildrock.world.tables.records import ANY_META, Ingredient

_OLD_TREES = ("oak", "spruce", "birch", "jungle", "acacia", "dark_oak")
# A few recipes still use the name of a family that has since been split up.
_OLD_FAMILIES = {
    "minecraft:log": frozenset(f"minecraft:{tree}_log" for tree in _OLD_TREES[:4]),
    "minecraft:log2": frozenset(f"minecraft:{tree}_log" for tree in _OLD_TREES[4:]),
    "minecraft:wood": frozenset(
        f"minecraft:{bark}{tree}_wood" for tree in _OLD_TREES for bark in ("", "stripped_")
    ),
}


def names_for(ingredient: Ingredient, items: ItemTable) -> Set[str]:
    if ingredient.is_tag:
        return items.tagged(ingredient.name)
    return _OLD_FAMILIES.get(ingredient.name, {ingredient.name})


def will_do(stack: ItemStack, ingredient: Ingredient, items: ItemTable) -> bool:
    return stack.name in names_for(ingredient, items) and ingredient.meta in (ANY_META, stack.meta)
