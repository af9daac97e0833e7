"""Telling water and lava from the blocks that stand in them."""

from wildrock.world import BlockPos, BlockState, Trait
from wildrock.world.world import World

_WATER = int(Trait.WATER)
_STAND_FIRM = (
    "_sign", "_banner", "_button", "_pressure_plate", "rail", "ladder", "lever", "reeds", "frame",
    "portal", "end_gateway", "structure_void", "scaffolding", "tripwire_hook", "powder_snow",
    "moving_block", "_collision", "chalkboard", "_coral", "_fan", "sea_pickle", "fence_gate",
)  # fmt: skip
"""How the names end of the blocks that can be without a shape, and yet are not washed away."""


def is_liquid(block: BlockState) -> bool:
    return "liquid_depth" in block.properties or block.name == "minecraft:bubble_column"


def is_source(block: BlockState) -> bool:
    return is_liquid(block) and not block.properties.get("liquid_depth")


def has_source_water(world: World, pos: BlockPos) -> bool:
    """Whether a block's worth of water is there, alone or around something."""
    block = world.get_block(pos)
    if is_liquid(block):
        return is_source(block) and Trait.WATER in block.traits
    return Trait.WATER in block.traits or world.is_waterlogged(pos)


def is_wet(world: World, pos: BlockPos) -> bool:
    block = world.get_block(pos)
    return bool(int(block.traits) & _WATER) or (block.waterloggable and world.is_waterlogged(pos))


def washes_away(block: BlockState) -> bool:
    """Whether water or lava that reaches it takes its place."""
    firm = block.name.endswith(_STAND_FIRM) or block.name.startswith("minecraft:light_block")
    return not (block.boxes or firm)
