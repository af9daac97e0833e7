"""What burns in a furnace, and for how many ticks. A furnace smelts an item in 200."""

from wildrock.world.items import full_name
from wildrock.world.tables import ItemTable

_FIREPROOF_WOODS = ("minecraft:crimson", "minecraft:warped")
_BURN_TICKS = {
    20_000: ("lava_bucket",),
    16_000: ("coal_block",),
    4_000: ("dried_kelp_block",),
    2_400: ("blaze_rod",),
    1_600: ("coal", "charcoal"),
    1_200: ("bamboo_raft", "bamboo_chest_raft"),
    300: (
        "bamboo_block", "stripped_bamboo_block", "bamboo_mosaic", "bamboo_mosaic_slab",
        "bamboo_mosaic_stairs", "banner", "barrel", "bee_nest", "beehive", "bookshelf",
        "brown_mushroom_block", "cartography_table", "chest", "chiseled_bookshelf", "composter",
        "crafting_table", "crossbow", "daylight_detector", "fence_gate", "fishing_rod",
        "fletching_table", "jukebox", "ladder", "lectern", "loom", "mangrove_roots", "noteblock",
        "red_mushroom_block", "smithing_table", "trapdoor", "trapped_chest", "wooden_button",
        "wooden_pressure_plate",
    ),
    200: (
        "bow", "bowl", "wooden_axe", "wooden_door", "wooden_hoe", "wooden_pickaxe",
        "wooden_shovel", "wooden_spear", "wooden_sword",
    ),
    100: (
        "azalea", "deadbush", "flowering_azalea", "leaf_litter", "mangrove_propagule",
        "short_dry_grass", "stick", "tall_dry_grass",
    ),
    50: ("bamboo", "scaffolding"),
}  # fmt: skip
_BURN_TICKS_BY_WOODWORK = {
    1_200: ("boat", "chest_boat"),
    300: (
        "button", "fence", "fence_gate", "planks", "pressure_plate", "shelf", "slab", "stairs",
        "trapdoor",
    ),
    200: ("door", "hanging_sign", "sign"),
    100: ("sapling",),
}  # fmt: skip
_LOG_TICKS = 300


def burn_ticks(items: ItemTable) -> dict[str, int]:
    """Every fuel, by its name."""
    ticks_of = {full_name(name): ticks for ticks, names in _BURN_TICKS.items() for name in names}
    woods = (name.removesuffix("_planks") for name in items.tagged("minecraft:planks"))
    for wood in (wood for wood in woods if wood not in _FIREPROOF_WOODS):
        for ticks, forms in _BURN_TICKS_BY_WOODWORK.items():
            ticks_of |= {name: ticks for form in forms if (name := f"{wood}_{form}") in items}
    return ticks_of | dict.fromkeys(items.tagged("minecraft:logs_that_burn"), _LOG_TICKS)
