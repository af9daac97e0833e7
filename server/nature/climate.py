"""What falls from the sky where: rain, snow or nothing."""

from wildrock.protocol.versions import NEWEST_PROTOCOL
from wildrock.world import BlockPos, BlockState, Trait
from wildrock.world.geometry import MIN_Y
from wildrock.world.world import World

FREEZING = 0.15
"""On the game's scale, where plains are 0.8."""
_COOLS_ABOVE_Y = 80
_COOLING_PER_BLOCK = 0.00125
_LIQUID = Trait.WATER | Trait.LAVA


def stops_rain(block: BlockState) -> bool:
    return bool(block.boxes or block.traits & _LIQUID)


class Climate:
    def __init__(self, world: World) -> None:
        self._world = world
        biomes = world.tables.for_protocol(NEWEST_PROTOCOL).biomes
        self._biomes = {biome.id: biome for biome in biomes}

    def is_cold(self, pos: BlockPos) -> bool:
        """Whether water freezes there, and what falls is snow."""
        biome = self._biomes.get(self._world.biome_at(pos))
        cooling = max(0, pos.y - _COOLS_ABOVE_Y) * _COOLING_PER_BLOCK
        return biome is not None and biome.temperature - cooling < FREEZING

    def is_dry(self, pos: BlockPos) -> bool:
        """Whether nothing ever falls there, as in a desert."""
        biome = self._biomes.get(self._world.biome_at(pos))
        return biome is not None and not biome.rain

    def rain_floor(self, x: int, z: int) -> BlockPos:
        """The lowest block of a column that rain reaches."""
        world = self._world
        y = world.highest_block_y(x, z)
        while y >= MIN_Y and not stops_rain(world.get_block((x, y, z))):
            y -= 1
        return BlockPos(x, y + 1, z)
