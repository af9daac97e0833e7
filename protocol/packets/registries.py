"""The tables that a client is given as it joins."""

from typing import Annotated

from nbtlib import Compound, List

from wildrock.protocol.codec.declare import OpenEnum, Packet, packet, record
from wildrock.protocol.codec.marks import TABLE, OmittedIfEmpty
from wildrock.protocol.codec.types import EMPTY_NBT, I16, U16, Colour, Nbt, Unused, UVarInt
from wildrock.protocol.codec.wires import svarint, u8
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.nbt import Flavour, encode_nbt
from wildrock.protocol.packets.items import NO_ITEM_TEMPLATE, ItemTemplate

__all__ = [
    "AvailableActorIdentifiers",
    "BiomeDefinition",
    "BiomeDefinitionList",
    "CreativeCategory",
    "CreativeContent",
    "CreativeGroup",
    "CreativeItem",
    "ItemEntry",
    "ItemRegistry",
    "ItemVersion",
    "JigsawStructureData",
    "SyncActorProperty",
    "VoxelShapes",
]

_JIGSAW_LISTS = ("processors", "template_pools", "jigsaws", "structure_sets")
_NO_STRUCTURES = encode_nbt(
    Compound({name: List[Compound]() for name in _JIGSAW_LISTS}), Flavour.NETWORK
)
_VANILLA_BIOME = 0xFFFF


@packet(313)
class JigsawStructureData(Packet):
    """From protocol 2193 the game leaves unless this comes before StartGame."""

    data: Nbt = _NO_STRUCTURES


@packet(337)
class VoxelShapes(Packet):
    shapes: Unused = None
    names: Unused = None
    custom_shape_count: U16 = 0


class ItemVersion(OpenEnum):
    LEGACY = 0
    DATA_DRIVEN = 1
    NONE = 2


@record()
class ItemEntry:
    name: str
    id: I16
    component_based: bool = False
    version: Annotated[ItemVersion, svarint] = ItemVersion.NONE
    components: Nbt = EMPTY_NBT


@packet(162)
class ItemRegistry(Packet):
    """Must hold every item of the client's version, and come before any stack."""

    items: Annotated[tuple[ItemEntry, ...], TABLE]


@packet(165)
class SyncActorProperty(Packet):
    data: Nbt
    """`type`, the actor's identifier, and the list of its `properties`."""


@packet(119)
class AvailableActorIdentifiers(Packet):
    data: Nbt
    """`idlist`, with a compound for each type of actor."""


@record(kw_only=True)
class BiomeDefinition:
    name_index: U16
    """Into the packet's `strings`, as are the tags."""
    id: U16 = _VANILLA_BIOME
    """For custom biomes only. It is not the id that chunks use for a vanilla one."""
    temperature: float
    downfall: float
    foliage_snow: float = 0.0
    depth: float = 0.0
    scale: float = 0.0
    map_water_colour: Colour = 0
    rain: bool = True
    tag_indices: Annotated[tuple[U16, ...], OmittedIfEmpty()] = ()
    chunk_generation: Unused = None


@packet(122)
class BiomeDefinitionList(Packet):
    """Must hold every biome of the client's version."""

    biomes: tuple[BiomeDefinition, ...]
    strings: Annotated[tuple[str, ...], TABLE]


class CreativeCategory(OpenEnum):
    CONSTRUCTION = 1
    NATURE = 2
    EQUIPMENT = 3
    ITEMS = 4
    COMMAND_ONLY = 5


@record()
class CreativeGroup:
    category: Annotated[CreativeCategory, u8]
    name: str = ""
    """The items of a group without a name are shown loose."""
    icon: ItemTemplate = NO_ITEM_TEMPLATE


@record()
class CreativeItem:
    network_id: UVarInt
    """The number by which stack requests refer to the item."""
    item: ItemTemplate
    group_index: UVarInt


@packet(145)
class CreativeContent(Packet):
    groups: tuple[CreativeGroup, ...] = ()
    items: Annotated[tuple[CreativeItem, ...], TABLE] = ()

    def validate(self) -> None:
        if {item.group_index for item in self.items} != set(range(len(self.groups))):
            raise ProtocolError("every creative item needs a group, and every group an item")
