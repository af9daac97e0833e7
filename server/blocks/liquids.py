"""Telling water and lava from the blocks that stand in them."""

from wildrock.world import BlockPos, BlockState, Trait
from wildrock.world.world import World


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
    return Trait.WATER in world.get_block(pos).traits or world.is_waterlogged(pos)
