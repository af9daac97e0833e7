"""How readily each block burns."""

import functools
from typing import NamedTuple


class Fuel(NamedTuple):
    spread: int
    """How strongly it draws fire into the air beside it."""
    burn: int
    """How soon a fire beside it consumes it."""


NOT_FUEL = Fuel(0, 0)
MOST_SPREAD = 60

_TIMBER, _BOARDS, _FOLIAGE, _TINDER = Fuel(5, 5), Fuel(5, 20), Fuel(30, 60), Fuel(60, 100)
_WOODS = (
    "oak", "spruce", "birch", "jungle", "acacia", "dark_oak", "mangrove", "cherry", "pale_oak",
    "poplar", "bamboo", "bamboo_mosaic",
)  # fmt: skip
_WOODWORK = ("planks", "slab", "double_slab", "stairs", "fence", "fence_gate")
_PLANTS = (
    "short_grass", "tall_grass", "fern", "large_fern", "deadbush", "bush", "firefly_bush",
    "short_dry_grass", "tall_dry_grass", "leaf_litter", "dandelion", "poppy", "blue_orchid",
    "allium", "azure_bluet", "oxeye_daisy", "cornflower", "lily_of_the_valley", "wither_rose",
    "sunflower", "lilac", "rose_bush", "peony", "torchflower", "pitcher_plant", "pink_petals",
    "wildflowers", "sweet_berry_bush", "spore_blossom", "big_dripleaf", "small_dripleaf_block",
)  # fmt: skip
_BY_NAME = {
    **{f"{wood}_{form}": _BOARDS for wood in _WOODS for form in _WOODWORK},
    **dict.fromkeys(("fence_gate", "bamboo_mosaic", "mangrove_roots", "composter"), _BOARDS),
    **dict.fromkeys(("coal_block", "bamboo_block", "stripped_bamboo_block"), _TIMBER),
    **dict.fromkeys(("azalea", "flowering_azalea", "azalea_leaves_flowered"), _FOLIAGE),
    **dict.fromkeys(("bookshelf", "lectern", "bee_nest"), Fuel(30, 20)),
    **dict.fromkeys(("tnt", "vine", "glow_lichen"), Fuel(15, 100)),
    **dict.fromkeys(("bamboo", "scaffolding"), Fuel(60, 60)),
    **dict.fromkeys(_PLANTS, _TINDER),
    "beehive": _BOARDS,
    "dried_kelp_block": _FOLIAGE,
    "hay_block": Fuel(60, 20),
    "target": Fuel(15, 20),
}
_BY_LAST_WORD = {
    "log": _TIMBER,
    "wood": _TIMBER,
    "leaves": _FOLIAGE,
    "wool": _FOLIAGE,
    "carpet": Fuel(60, 20),
    "tulip": _TINDER,
}


@functools.cache
def fuel_of(block_name: str) -> Fuel:
    namespace, _, name = block_name.partition(":")
    if namespace != "minecraft":
        return NOT_FUEL
    return _BY_NAME.get(name) or _BY_LAST_WORD.get(name.rpartition("_")[2], NOT_FUEL)
