"""What a client must be told about its own version of the game, as plain records."""

from dataclasses import dataclass

from wildrock.world.items import ItemStack

ANY_META = 0x7FFF


@dataclass(frozen=True, slots=True)
class ItemEntry:
    """A row of the item registry."""

    name: str
    id: int
    component_based: bool
    version: int
    """0 is legacy, 1 data-driven and 2 neither."""
    nbt: bytes
    """Its components, as a root of network NBT."""
    block_network_id: int
    """The signed block hash that a stack of it carries, or 0 if it is not drawn as a block."""


@dataclass(frozen=True, slots=True)
class Biome:
    """What `host.biome_at` returns."""

    name: str
    temperature: float
    downfall: float
    rain: bool
    """Whether rain or snow ever falls there."""
    tags: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class BiomeRecord(Biome):
    """With what only chunks and clients need."""

    id: int
    """Its number in chunks, which is not the id field of its definition on the wire."""
    foliage_snow: float
    depth: float
    scale: float
    water_colour: int
    """ARGB, as a signed 32-bit number."""


@dataclass(frozen=True, slots=True)
class CreativeGroup:
    """Neighbours in the creative inventory. One with a name and an icon can be folded."""

    category: int
    name: str
    icon: ItemStack | None
    items: tuple[ItemStack, ...]


@dataclass(frozen=True, slots=True)
class Ingredient:
    """One of an item, or of any item that has a tag."""

    name: str
    meta: int = ANY_META
    is_tag: bool = False


@dataclass(frozen=True, slots=True)
class ShapelessRecipe:
    id: str
    station: str
    """Where it is made: "crafting_table", "stonecutter", "furnace" and so on."""
    priority: int
    ingredients: tuple[Ingredient, ...]
    results: tuple[ItemStack, ...]


@dataclass(frozen=True, slots=True)
class ShapedRecipe:
    id: str
    station: str
    priority: int
    width: int
    height: int
    ingredients: tuple[Ingredient | None, ...]
    """Row by row from the top left. None is an empty cell."""
    results: tuple[ItemStack, ...]
    symmetrical: bool
    """Whether the mirror image of the pattern works too."""
