"""What blocks drop. minecraft-data names the items; counts and chances are added here."""

from wildrock.world.items import full_name
from wildrock.world.tables.states import Drop


def _drop(item: str, low: int = 1, high: int | None = None, chance: float = 1.0) -> Drop:
    return Drop(full_name(item), low, high or low, chance)


# By item, where it comes from a block other than its own.
_COUNTS = {
    "amethyst_shard": (4, 4),
    "book": (3, 3),
    "brown_mushroom": (0, 2),
    "charcoal": (2, 2),
    "chorus_fruit": (0, 1),
    "clay_ball": (4, 4),
    "glowstone_dust": (2, 4),
    "gold_nugget": (2, 6),
    "lapis_lazuli": (4, 9),
    "melon_slice": (3, 7),
    "obsidian": (8, 8),
    "prismarine_crystals": (2, 3),
    "raw_copper": (2, 5),
    "red_mushroom": (0, 2),
    "resin_clump": (1, 3),
}
_FROM_LEAVES = {"stick": _drop("stick", 1, 2, 0.02), "apple": _drop("apple", chance=0.005)}
_SAPLING_CHANCE = 0.05
_GRASSES = ("short_grass", "tall_grass", "fern", "large_fern")
_SPECIAL = {
    **{grass: (_drop("wheat_seeds", chance=0.125),) for grass in _GRASSES},
    "beetroot": (_drop("beetroot_seeds"),),
    "cave_vines": (),
    "deadbush": (_drop("stick", 0, 2),),
    "gilded_blackstone": (_drop("gilded_blackstone"),),
    "gravel": (_drop("gravel"),),
    "pitcher_crop": (_drop("pitcher_pod"),),
    "potatoes": (_drop("potato"),),
    "snow": (_drop("snowball", 4),),
    "wheat": (_drop("wheat_seeds"),),
}
RIPE_DROPS = {
    "beetroot": (_drop("beetroot"), _drop("beetroot_seeds", 1, 4)),
    "carrots": (_drop("carrot", 2, 5),),
    "cocoa": (_drop("cocoa_beans", 3),),
    "nether_wart": (_drop("nether_wart", 2, 4),),
    "potatoes": (_drop("potato", 2, 5), _drop("poisonous_potato", chance=0.02)),
    "wheat": (_drop("wheat"), _drop("wheat_seeds", 1, 4)),
}
_SHEARABLE = {
    "short_grass", "fern", "deadbush", "bush", "short_dry_grass", "tall_dry_grass", "vine", "web",
    "seagrass", "glow_lichen", "hanging_roots", "nether_sprouts", "pale_hanging_moss",
}  # fmt: skip


def is_shearable(block: str) -> bool:
    """Whether shears get the block itself."""
    return block in _SHEARABLE or "_leaves" in block


def drops_of(block: str, items: list[str]) -> tuple[Drop, ...]:
    """The block's drops, given every item that it can leave."""
    if block in _SPECIAL:
        return _SPECIAL[block]
    if "_leaves" in block:
        return tuple(_FROM_LEAVES.get(i) or _drop(i, chance=_SAPLING_CHANCE) for i in items)
    if block.endswith("redstone_ore"):
        return (_drop("redstone", 4, 5),)
    if "double" in block and block.endswith("_slab"):
        return tuple(_drop(item, 2) for item in items)
    return tuple(_drop(i) if i == block else _drop(i, *_COUNTS.get(i, (1, 1))) for i in items)
