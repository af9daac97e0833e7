"""What blocks drop. minecraft-data names the items; counts and chances are added here."""

from collections.abc import Mapping

from wildrock.world.items import full_name
from wildrock.world.tables.states import Drop, PropertyValue

Drops = tuple[Drop, ...]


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
_SAPLING_CHANCE, _JUNGLE_SAPLING_CHANCE = 0.05, 0.025
_GRASSES = ("short_grass", "tall_grass", "fern", "large_fern")
_SPECIAL = {
    **{grass: (_drop("wheat_seeds", chance=0.125),) for grass in _GRASSES},
    "beetroot": (_drop("beetroot_seeds"),),
    "cave_vines": (),
    "deadbush": (_drop("stick", 0, 2),),
    "gilded_blackstone": (_drop("gilded_blackstone"),),
    "gravel": (Drop(full_name("flint"), chance=0.1, otherwise=full_name("gravel")),),
    "pitcher_crop": (_drop("pitcher_pod"),),
    "potatoes": (_drop("potato"),),
    "snow": (_drop("snowball", 4),),
    "wheat": (_drop("wheat_seeds"),),
}
_RIPE = {
    "beetroot": (_drop("beetroot"), _drop("beetroot_seeds", 1, 4)),
    "carrots": (_drop("carrot", 2, 5),),
    "cocoa": (_drop("cocoa_beans", 3),),
    "nether_wart": (_drop("nether_wart", 2, 4),),
    "potatoes": (_drop("potato", 2, 5), _drop("poisonous_potato", chance=0.02)),
    "wheat": (_drop("wheat"), _drop("wheat_seeds", 1, 4)),
}
_SNOWBALLS_BY_HEIGHT = (1, 1, 1, 2, 2, 3, 3, 4)
_CLUSTERED_BY = {
    "leaf_litter": "growth",
    "pink_petals": "growth",
    "sea_pickle": "cluster_count",
    "wildflowers": "growth",
}
_LARGEST_CLUSTER = 4
_SHEARED_WHOLE = {
    "short_grass", "fern", "deadbush", "bush", "short_dry_grass", "tall_dry_grass", "vine", "web",
    "seagrass", "glow_lichen", "hanging_roots", "nether_sprouts", "pale_hanging_moss",
    "small_dripleaf_block",
}  # fmt: skip
_SHEARED_IN_TWO = {"tall_grass": "short_grass", "large_fern": "fern"}
_EXPERIENCE = {
    "coal_ore": (0, 2),
    "diamond_ore": (3, 7),
    "emerald_ore": (3, 7),
    "lapis_ore": (2, 5),
    "mob_spawner": (15, 43),
    "nether_gold_ore": (0, 1),
    "quartz_ore": (2, 5),
    "redstone_ore": (1, 5),
    "sculk": (1, 1),
}


def sheared_from(block: str) -> Drop | None:
    if block in _SHEARED_IN_TWO:
        return _drop(_SHEARED_IN_TWO[block], 2)
    return _drop(block) if block in _SHEARED_WHOLE or "_leaves" in block else None


def experience_from(block: str) -> tuple[int, int]:
    return _EXPERIENCE.get(block.removeprefix("lit_").removeprefix("deepslate_"), (0, 0))


def drops_of(
    block: str, properties: Mapping[str, tuple[PropertyValue, ...]], items: list[str]
) -> tuple[str | None, tuple[Drops, ...]]:
    """The property that the drops depend on, if any, and the drops for each of its values."""
    usual = _usual_drops(block, items)
    if block in _RIPE:
        key = "growth" if "growth" in properties else "age"
        return key, (*(usual for _ in properties[key][:-1]), _RIPE[block])
    if block == "snow_layer":
        return "height", tuple((_drop("snowball", count),) for count in _SNOWBALLS_BY_HEIGHT)
    if counter := "candles" if "candles" in properties else _CLUSTERED_BY.get(block):
        counts = (min(int(extra) + 1, _LARGEST_CLUSTER) for extra in properties[counter])
        return counter, tuple((_drop(block, count),) for count in counts)
    return None, (usual,)


def _usual_drops(block: str, items: list[str]) -> Drops:
    """The block's drops, given every item that it can leave."""
    if block in _SPECIAL:
        return _SPECIAL[block]
    if "_leaves" in block:
        chance = _JUNGLE_SAPLING_CHANCE if block == "jungle_leaves" else _SAPLING_CHANCE
        return tuple(_FROM_LEAVES.get(i) or _drop(i, chance=chance) for i in items)
    if block.endswith("redstone_ore"):
        return (_drop("redstone", 4, 5),)
    if "double" in block and block.endswith("_slab"):
        return tuple(_drop(item, 2) for item in items)
    return tuple(_drop(i) if i == block else _drop(i, *_COUNTS.get(i, (1, 1))) for i in items)
