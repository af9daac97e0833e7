"""The layout of the data files, which the generator writes and the tables read."""

import functools
import lzma
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from typing import TypeVar

import msgspec

from wildrock.world.geometry import Box
from wildrock.world.tables.records import (
    BiomeRecord,
    CreativeGroup,
    ItemEntry,
    ShapedRecipe,
    ShapelessRecipe,
)
from wildrock.world.tables.states import Drop, PropertyValue

_T = TypeVar("_T")

RELEASES = {2168: "1.26.40", 2169: "1.26.40", 2193: "1.26.51", 2225: "1.26.60"}
"""The game release whose tables each protocol uses."""
NEWEST_RELEASE = RELEASES[max(RELEASES)]

_SUFFIX = ".msgpack.xz"
_XZ_PRESET = 4
"""Higher presets gain little here, and make the reader set aside a larger dictionary."""


@dataclass(frozen=True, slots=True)
class BlockRecord:
    """A block has a state for each combination of values. The last property runs fastest."""

    name: str
    first_id: int
    default_id: int
    properties: dict[str, tuple[PropertyValue, ...]]
    hardness: float
    blast_resistance: float
    friction: float
    item: str | None
    drops: tuple[tuple[Drop, ...], ...]
    """For each value of the property `drops_vary_with`, or once if there is none."""
    drops_vary_with: str | None
    sheared: Drop | None
    """What shears get instead."""
    experience: tuple[int, int]
    material: str
    """Its key in `BlockFile.tool_speeds`."""
    harvest_tools: tuple[str, ...]
    """It drops nothing unless broken with one of these. Empty if the hand will do."""
    map_colour: int | None = None
    """0xRRGGBB, or 0 if maps look through it. None if it is not known."""


@dataclass(frozen=True, slots=True)
class Form:
    """How a state behaves. Many states share one."""

    boxes: tuple[Box, ...]
    traits: int
    replaceable: bool
    waterloggable: bool
    light_emission: int
    light_opacity: int


@dataclass(frozen=True, slots=True)
class BlockFile:
    state_version: int
    """The number that the game writes beside each saved state."""
    blocks: tuple[BlockRecord, ...]
    forms: tuple[Form, ...]
    form_of_state: bytes
    """A little-endian uint16 for each state."""
    tool_speeds: dict[str, dict[str, float]]
    """For each material, how many times faster than the hand each fitting tool is."""


@dataclass(frozen=True, slots=True)
class ItemRecord:
    name: str
    max_stack: int
    block_id: int | None
    durability: int


@dataclass(frozen=True, slots=True)
class ItemFile:
    items: tuple[ItemRecord, ...]
    tags: dict[str, tuple[str, ...]]


@dataclass(frozen=True, slots=True)
class VersionFile:
    block_network_ids: bytes
    """A little-endian int32 for each state."""
    items: tuple[ItemEntry, ...]
    undefined_items: tuple[str, ...]
    """Registered items whose blocks the client would have to be sent a definition of."""
    biomes: tuple[BiomeRecord, ...]
    creative_groups: tuple[CreativeGroup, ...]
    shaped_recipes: tuple[ShapedRecipe, ...]
    shapeless_recipes: tuple[ShapelessRecipe, ...]
    actor_identifiers: tuple[str, ...]


@functools.cache
def read_file(name: str, layout: type[_T]) -> _T:
    """Every world shares the result, so it must not be changed."""
    packed = (resources.files("wildrock.world.tables") / "data" / (name + _SUFFIX)).read_bytes()
    return msgspec.msgpack.decode(lzma.decompress(packed), type=layout)


def write_file(folder: Path, name: str, content: BlockFile | ItemFile | VersionFile) -> None:
    packed = lzma.compress(msgspec.msgpack.encode(content), preset=_XZ_PRESET)
    (folder / (name + _SUFFIX)).write_bytes(packed)
