"""What each block needs around it in order to be placed, and to stay."""

import re
from collections.abc import Callable, Container
from functools import cache

from wildrock.server.blocks import pairs
from wildrock.server.blocks.directions import CLOCKWISE, direction_of, face_called, opposite
from wildrock.server.blocks.liquids import is_wet
from wildrock.server.blocks.surfaces import bears_a_post, is_firm_towards
from wildrock.world import BlockPos, BlockState, Face, Trait
from wildrock.world.items import full_name
from wildrock.world.world import World

Rule = Callable[[World, BlockPos, BlockState], bool]

FULL_SNOW = 7
"""The `height` of eight layers."""


def _named(*names: str) -> frozenset[str]:
    return frozenset(map(full_name, names))


_SOIL = _named(
    "grass_block", "dirt", "coarse_dirt", "podzol", "mycelium", "dirt_with_roots", "farmland",
    "moss_block", "pale_moss_block", "mud", "muddy_mangrove_roots",
)  # fmt: skip
_SAND = _named("sand", "red_sand", "suspicious_sand")
_NETHER_SOIL = _SOIL | _named("crimson_nylium", "warped_nylium", "soul_soil")
_BAMBOO_SOIL = _SOIL | _SAND | _named("gravel", "suspicious_gravel", "bamboo", "bamboo_sapling")
_CLAYEY_SOIL = _SOIL | _named("clay")
_ICE = _named("ice", "frosted_ice")
_WATER = _named("water", "flowing_water")


def can_stay(world: World, pos: BlockPos, block: BlockState) -> bool:
    """Whether the block would be held up there. It need not be there yet."""
    rule = rule_for(block.name)
    # The upper half of a door or a plant rests on the lower, and goes when that does.
    if rule is None or pairs.is_second_half(block) or world.tables.blocks.is_foreign(block):
        return True
    return rule(world, pos, block)


@cache
def rule_for(name: str) -> Rule | None:
    short = name.removeprefix("minecraft:")
    return next((rule for names, rule in _RULES.items() if re.fullmatch(names, short)), None)


def _below(world: World, pos: BlockPos) -> BlockState:
    return world.get_block(pos.beside(Face.DOWN))


def _on(ground: Container[str]) -> Rule:
    return lambda world, pos, _: _below(world, pos).name in ground


def _on_a_floor(world: World, pos: BlockPos, _: BlockState) -> bool:
    return is_firm_towards(world, pos, Face.DOWN)


def _on_a_post(world: World, pos: BlockPos, _: BlockState) -> bool:
    return bears_a_post(_below(world, pos), Face.UP)


def _on_anything(world: World, pos: BlockPos, _: BlockState) -> bool:
    return not _below(world, pos).is_air


def _on_a_floor_or_its_kind(world: World, pos: BlockPos, block: BlockState) -> bool:
    return _below(world, pos).name == block.name or _on_a_floor(world, pos, block)


def _from_a_ceiling(world: World, pos: BlockPos, _: BlockState) -> bool:
    return not world.get_block(pos.beside(Face.UP)).replaceable


def _behind(block: BlockState) -> Face:
    return opposite(Face(int(block.properties["facing_direction"])))


def _against_a_wall(world: World, pos: BlockPos, block: BlockState) -> bool:
    return is_firm_towards(world, pos, _behind(block))


def _against_a_post(world: World, pos: BlockPos, block: BlockState) -> bool:
    side = _behind(block)
    return bears_a_post(world.get_block(pos.beside(side)), opposite(side))


def _against_anything(world: World, pos: BlockPos, block: BlockState) -> bool:
    return not world.get_block(pos.beside(_behind(block))).replaceable


def _torch(world: World, pos: BlockPos, block: BlockState) -> bool:
    wall = block.properties["torch_facing_direction"]
    if wall in ("top", "unknown"):
        return _on_a_post(world, pos, block)
    return is_firm_towards(world, pos, face_called(wall))


def _lantern(world: World, pos: BlockPos, block: BlockState) -> bool:
    if block.properties["hanging"]:
        return bears_a_post(world.get_block(pos.beside(Face.UP)), Face.DOWN)
    return _on_a_post(world, pos, block)


def _lever(world: World, pos: BlockPos, block: BlockState) -> bool:
    outward = face_called(str(block.properties["lever_direction"]).split("_")[0])
    return bears_a_post(world.get_block(pos.beside(opposite(outward))), outward)


def _hook(world: World, pos: BlockPos, block: BlockState) -> bool:
    return is_firm_towards(world, pos, opposite(direction_of(block)))


def _cocoa(world: World, pos: BlockPos, block: BlockState) -> bool:
    trunk = world.get_block(pos.beside(direction_of(block)))
    return trunk.name.endswith(("jungle_log", "jungle_wood"))


def _vine(world: World, pos: BlockPos, block: BlockState) -> bool:
    bits, above = int(block.properties["vine_direction_bits"]), pos.beside(Face.UP)
    walls = [side for bit, side in enumerate(CLOCKWISE) if bits >> bit & 1]
    hangs = world.get_block(above).name == block.name
    return hangs or any(is_firm_towards(world, pos, side) for side in (*walls, Face.UP))


def _snow(world: World, pos: BlockPos, block: BlockState) -> bool:
    below = _below(world, pos)
    on_deep_snow = below.name == block.name and below.properties.get("height") == FULL_SNOW
    return on_deep_snow or _on_a_floor(world, pos, block)


def _desert_plant(world: World, pos: BlockPos, _: BlockState) -> bool:
    ground = _below(world, pos).name
    return ground in _SOIL | _SAND or ground.endswith(("terracotta", "hardened_clay"))


def _propagule(world: World, pos: BlockPos, block: BlockState) -> bool:
    if block.properties["hanging"]:
        return _from_a_ceiling(world, pos, block)
    return _below(world, pos).name in _CLAYEY_SOIL


def _cactus(world: World, pos: BlockPos, block: BlockState) -> bool:
    crowding = Trait.SOLID | Trait.LAVA
    crowded = any(world.get_block(pos.beside(side)).traits & crowding for side in CLOCKWISE)
    return not crowded and _below(world, pos).name in {*_SAND, block.name}


def _sugar_cane(world: World, pos: BlockPos, block: BlockState) -> bool:
    ground, roots = _below(world, pos).name, pos.beside(Face.DOWN)
    if ground not in _SOIL | _SAND:
        return ground == block.name
    return any(is_wet(world, roots.beside(side)) for side in CLOCKWISE)


# The first pattern that matches the whole name decides.
_RULES: dict[str, Rule] = {
    r"(.*_)?torch|colored_torch_.*": _torch,
    r"(?!sea_)(.*_)?lantern": _lantern,
    r"ladder": _against_a_wall,
    r".*_button": _against_a_post,
    r"(.*_)?wall_(sign|banner)|(glow_)?frame": _against_anything,
    r"(.*_)?standing_(sign|banner)|.*_carpet|(.*_)?cake": _on_anything,
    r"lever": _lever,
    r"tripwire_hook": _hook,
    r".*_door|(.*_)?rail|redstone_wire|.*powered_(repeater|comparator)": _on_a_floor,
    r".*_pressure_plate": _on_a_post,
    r"snow_layer": _snow,
    r"wheat|carrots|potatoes|beetroot|(melon|pumpkin)_stem|.*_crop": _on(_named("farmland")),
    r"nether_wart": _on(_named("soul_sand")),
    r"bamboo(_sapling)?": _on(_BAMBOO_SOIL),
    r".*_sapling|short_grass|tall_grass|(large_)?fern|(firefly_|sweet_berry_|rose_)?bush": _on(
        _SOIL
    ),
    r"(golden_)?dandelion|poppy|blue_orchid|allium|azure_bluet|.*_tulip|oxeye_daisy": _on(_SOIL),
    r"cornflower|lily_of_the_valley|torchflower|.*_eyeblossom|pink_petals|wildflowers": _on(_SOIL),
    r"sunflower|lilac|peony|pitcher_plant": _on(_SOIL),
    r"wither_rose": _on(_SOIL | _named("netherrack", "soul_sand", "soul_soil")),
    r"(flowering_)?azalea|small_dripleaf_block": _on(_CLAYEY_SOIL),
    r"mangrove_propagule": _propagule,
    r"(crimson|warped)_(fungus|roots)|nether_sprouts": _on(_NETHER_SOIL),
    r"deadbush|.*_dry_grass": _desert_plant,
    r"(brown|red)_mushroom|leaf_litter|sea_pickle|.*_coral(_fan)?": _on_a_floor,
    r"cactus": _cactus,
    r"cactus_flower": _on_anything,
    r"reeds": _sugar_cane,
    r"cocoa": _cocoa,
    r"vine": _vine,
    r"waterlily": _on(_WATER | _ICE | _named("seagrass", "kelp")),
    r"kelp|seagrass|twisting_vines": _on_a_floor_or_its_kind,
    r"cave_vines.*|weeping_vines|hanging_roots|spore_blossom|pale_hanging_moss": _from_a_ceiling,
}
