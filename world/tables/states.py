"""A block state and what is known about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntFlag
from random import Random

from wildrock.world.geometry import Box
from wildrock.world.items import ItemStack

PropertyValue = bool | int | str

STATE_ID_COUNT = 1 << 16
"""State ids are uint16, so an array of this length can be indexed by any of them."""
AIR_ID = 0
UNLOADED_ID = STATE_ID_COUNT - 1
"""What kernels read where no chunk is pooled. It is never stored or sent."""
MAX_LIGHT = 15


class Trait(IntFlag):
    """What a block state means to the entities around it."""

    SOLID = 1 << 0
    """It has a collision shape."""
    FULL_CUBE = 1 << 1
    BLOCKS_SKY = 1 << 2
    """It shades what is below from the sun."""
    WATER = 1 << 3
    LAVA = 1 << 4
    FIRE = 1 << 5
    HARMFUL = 1 << 6
    CLIMBABLE = 1 << 7


@dataclass(frozen=True, slots=True)
class BlockState:
    """A block with a value for each of its properties. `BlockTable.state` looks one up."""

    id: int
    """Its number in this run of the server. Saves and packets never hold it."""
    name: str
    properties: Mapping[str, PropertyValue] = field(compare=False)
    boxes: tuple[Box, ...] = field(compare=False, repr=False)
    """The collision shape, relative to the block's lowest corner."""
    traits: Trait = field(compare=False, repr=False)
    hardness: float = field(compare=False, repr=False)
    """Negative if it cannot be broken in survival."""
    friction: float = field(compare=False, repr=False)
    replaceable: bool = field(compare=False, repr=False)
    """Whether a placed block takes its place, as with air, water and grass."""
    waterloggable: bool = field(compare=False, repr=False)
    """Whether it can share its place with water."""
    blast_resistance: float = field(compare=False, repr=False)
    light_emission: int = field(compare=False, repr=False)
    light_opacity: int = field(compare=False, repr=False)
    """How many levels of light it takes from what passes through, from 0 to 15."""

    @property
    def is_air(self) -> bool:
        return self.id == AIR_ID


@dataclass(frozen=True, slots=True)
class Drop:
    """Something that a broken block may leave."""

    item: str
    min_count: int = 1
    max_count: int = 1
    chance: float = 1.0
    otherwise: str | None = None
    """What is left instead when the chance fails."""

    def roll(self, rng: Random) -> ItemStack | None:
        if rng.random() >= self.chance:
            return ItemStack(self.otherwise) if self.otherwise else None
        count = rng.randint(self.min_count, self.max_count)
        return ItemStack(self.item, count) if count else None
