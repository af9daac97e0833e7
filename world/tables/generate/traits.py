"""What each state means to entities and to placing, which no package lists."""

import re
from collections.abc import Mapping

from wildrock.world.geometry import Box
from wildrock.world.tables.files import Form
from wildrock.world.tables.generate.light import emission_of
from wildrock.world.tables.states import PropertyValue, Trait

# Kelp and seagrass stand in water that the chunk keeps in its second layer.
_WATER = {"water", "flowing_water", "bubble_column", "kelp", "seagrass"}
_LAVA = {"lava", "flowing_lava"}
_FIRE = {"fire", "soul_fire"}
_CAMPFIRES = {"campfire", "soul_campfire"}
_HARMFUL = {"cactus", "magma", "sweet_berry_bush", "wither_rose", "powder_snow", *_LAVA, *_FIRE}
_CLIMBABLE = {
    "ladder", "vine", "scaffolding", "twisting_vines", "weeping_vines", "cave_vines",
    "cave_vines_body_with_berries", "cave_vines_head_with_berries",
}  # fmt: skip
_REPLACEABLE = {
    "air", "structure_void", "short_grass", "tall_grass", "fern", "large_fern", "deadbush", "bush",
    "short_dry_grass", "tall_dry_grass", "leaf_litter", "vine", "glow_lichen", "resin_clump",
    "hanging_roots", "crimson_roots", "warped_roots", "nether_sprouts",
    *(_WATER - {"kelp"}), *_LAVA, *_FIRE,
}  # fmt: skip
# The packages give one light filter for all states of a block, and none for these.
_ROOFS = ("_slab", "_stairs", "farmland", "grass_path")
# Water fits around whatever stands in part of a block, with these exceptions either way.
_NEVER_WATERLOGGED = {
    "farmland", "grass_path", "honey_block", "mud", "snow_layer", "soul_sand", "waterlily",
}  # fmt: skip
_ALSO_WATERLOGGED = re.compile(
    r"leaves|_sign$|_banner$|gate$|button$|pressure_plate$|rail$|coral(?!_block)|grate$|shulker_box$"
    r"|^light_block|dripleaf|^(glow_)?frame$|^mangrove_(roots|propagule)$|^(barrier|beacon|glow_lichen"
    r"|hanging_roots|kelp|ladder|lever|mob_spawner|scaffolding|sea_pickle|seagrass|vine|web)$"
)


def form_of(
    name: str,
    properties: Mapping[str, PropertyValue],
    boxes: tuple[Box, ...],
    light: int,
    light_filter: int,
) -> Form:
    lit_campfire = name in _CAMPFIRES and not properties["extinguished"]
    traits = {
        Trait.SOLID: bool(boxes),
        Trait.FULL_CUBE: boxes == (Box(0, 0, 0, 1, 1, 1),),
        Trait.BLOCKS_SKY: light_filter > 0 or name in _WATER or name.endswith(_ROOFS),
        Trait.WATER: name in _WATER,
        Trait.LAVA: name in _LAVA,
        Trait.FIRE: name in _FIRE,
        Trait.HARMFUL: name in _HARMFUL or lit_campfire,
        Trait.CLIMBABLE: name in _CLIMBABLE,
    }
    thin_snow = name == "snow_layer" and properties["height"] == 0
    replaceable = name in _REPLACEABLE or name.startswith("light_block_") or thin_snow
    partial = bool(boxes) and not traits[Trait.FULL_CUBE] and name not in _NEVER_WATERLOGGED
    return Form(
        boxes=boxes,
        traits=sum(int(trait) for trait, has in traits.items() if has),
        replaceable=replaceable,
        waterloggable=partial or bool(_ALSO_WATERLOGGED.search(name)),
        light_emission=emission_of(name, properties, light),
        light_opacity=max(light_filter, int(traits[Trait.BLOCKS_SKY])),
    )
