"""How hard each item hits, in a player's hand or a mob's."""

from wildrock.world.items import ItemStack

FIST_DAMAGE = 1

_MATERIAL_BONUS = {
    "wooden": 0, "golden": 0, "stone": 1, "copper": 1, "iron": 2, "diamond": 3, "netherite": 4,
}  # fmt: skip
_TOOL_DAMAGE = {"sword": 5, "axe": 4, "pickaxe": 3, "hoe": 3, "shovel": 2}
WEAPON_DAMAGE = {
    f"minecraft:{material}_{tool}": damage + bonus
    for material, bonus in _MATERIAL_BONUS.items()
    for tool, damage in _TOOL_DAMAGE.items()
} | {"minecraft:trident": 9, "minecraft:mace": 6}


def weapon_bonus(held: ItemStack | None) -> int:
    """What an item adds to a bare blow."""
    return WEAPON_DAMAGE.get(held.name, FIST_DAMAGE) - FIST_DAMAGE if held else 0
