"""Which item stands for which block, where their names differ."""

import re
from collections.abc import Container

PLACED_BY = {
    "banner": "standing_banner",
    "beetroot_seeds": "beetroot",
    "carrot": "carrots",
    "cocoa_beans": "cocoa",
    "comparator": "unpowered_comparator",
    "dark_oak_sign": "darkoak_standing_sign",
    "glow_berries": "cave_vines",
    "melon_seeds": "melon_stem",
    "oak_sign": "standing_sign",
    "pitcher_pod": "pitcher_crop",
    "potato": "potatoes",
    "pumpkin_seeds": "pumpkin_stem",
    "redstone": "redstone_wire",
    "repeater": "unpowered_repeater",
    "string": "trip_wire",
    "sugar_cane": "reeds",
    "sweet_berries": "sweet_berry_bush",
    "torchflower_seeds": "torchflower_crop",
    "wheat_seeds": "wheat",
}
# Each shares its name with a block that it does not place.
_PLACE_NOTHING = {"air", "beetroot", "wheat"}

_PICKED_AS = {
    **{block: item for item, block in PLACED_BY.items()},
    "bamboo_sapling": "bamboo",
    "cave_vines_body_with_berries": "glow_berries",
    "cave_vines_head_with_berries": "glow_berries",
    "darkoak_wall_sign": "dark_oak_sign",
    "daylight_detector_inverted": "daylight_detector",
    "piston_arm_collision": "piston",
    "powder_snow": "powder_snow_bucket",
    "powered_comparator": "comparator",
    "powered_repeater": "repeater",
    "sticky_piston_arm_collision": "sticky_piston",
    "wall_banner": "banner",
    "wall_sign": "oak_sign",
}
_UNPICKABLE = {
    "air", "water", "flowing_water", "lava", "flowing_lava", "bubble_column", "fire", "soul_fire",
    "portal", "end_portal", "end_gateway", "moving_block",
}  # fmt: skip
_VARIANTS = (
    (r"^(lit|unlit)_(?!pumpkin)", ""),
    (r"_(standing|wall)_sign$", "_sign"),
    (r"_wall_fan$", "_fan"),
    (r"double_(?=.*slab$)", ""),
    (r".*candle_cake$", "cake"),
)


def block_placed_by(item: str, blocks: Container[str]) -> str | None:
    if item in _PLACE_NOTHING:
        return None
    candidates = (PLACED_BY.get(item, item), item.replace("_sign", "_standing_sign"))
    return next((block for block in candidates if block in blocks), None)


def item_that_picks(block: str, items: Container[str]) -> str | None:
    if block in _UNPICKABLE:
        return None
    item = _PICKED_AS.get(block, block)
    for pattern, replacement in _VARIANTS:
        item = re.sub(pattern, replacement, item)
    return item if item in items else None
