"""What can be crafted. Smelting recipes are shapeless ones whose station is a furnace."""

from types import NoneType
from typing import Annotated
from uuid import UUID

from wildrock.protocol.binary import Reader, Writer
from wildrock.protocol.codec.declare import Packet, one_of, packet, record, wire_of
from wildrock.protocol.codec.marks import TABLE
from wildrock.protocol.codec.types import NIL_UUID, SVarInt, Unused, Uuid, UVarInt
from wildrock.protocol.codec.wires import Primitive, echoed, nothing, svarint
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.packets.items import (
    ANY_META,
    ItemByMolang,
    ItemByName,
    ItemByTag,
    ItemDescriptor,
    ItemTemplate,
)

__all__ = [
    "NO_INGREDIENT",
    "REPAIR_RECIPE",
    "CraftingData",
    "Ingredient",
    "MultiRecipe",
    "RecipeUnlock",
    "ShapedRecipe",
    "ShapelessRecipe",
]

_ALWAYS_UNLOCKED = 1


def _read_descriptor_kind(reader: Reader) -> str:
    return reader.string() if reader.uvarint() else "empty"


def _write_descriptor_kind(writer: Writer, kind: str) -> None:
    writer.boolean(kind != "empty")
    if kind != "empty":
        writer.string(kind)


_descriptor = one_of(
    Primitive(_read_descriptor_kind, _write_descriptor_kind),
    {
        "empty": Annotated[NoneType, echoed(nothing, svarint, lambda _: ANY_META)],
        "name": ItemByName,
        "item_tag": Annotated[ItemByTag, echoed(wire_of(ItemByTag), svarint, lambda _: ANY_META)],
        "molang": ItemByMolang,
    },
)


@record()
class Ingredient:
    item: Annotated[ItemDescriptor, _descriptor]
    count: SVarInt = 1


NO_INGREDIENT = Ingredient(None, count=0)


@record()
class RecipeUnlock:
    context: SVarInt = _ALWAYS_UNLOCKED
    ingredients: tuple[Ingredient, ...] | None = None
    """What unlocks the recipe, if the context is 0."""


@record(kw_only=True)
class ShapedRecipe:
    id: str
    width: SVarInt
    height: SVarInt
    ingredients: tuple[Ingredient, ...]
    """Row by row, with NO_INGREDIENT in the gaps."""
    results: tuple[ItemTemplate, ...]
    uuid: Uuid = NIL_UUID
    station: str = "crafting_table"
    priority: SVarInt = 0
    may_mirror: bool = True
    unlock: RecipeUnlock | None = RecipeUnlock()
    network_id: UVarInt
    """The number by which stack requests refer to the recipe."""

    def validate(self) -> None:
        if len(self.ingredients) != self.width * self.height:
            raise ProtocolError(f"the ingredients of {self.id} do not fill its grid")


@record(kw_only=True)
class ShapelessRecipe:
    id: str
    ingredients: tuple[Ingredient, ...]
    results: tuple[ItemTemplate, ...]
    uuid: Uuid = NIL_UUID
    station: str = "crafting_table"
    priority: SVarInt = 0
    unlock: RecipeUnlock | None = RecipeUnlock()
    network_id: UVarInt


@record()
class MultiRecipe:
    """Switches on a rule that is built into the game."""

    uuid: Uuid
    network_id: UVarInt


REPAIR_RECIPE = UUID(int=1)
"""Two worn tools make a better one."""


@packet(52)
class CraftingData(Packet):
    """The game needs at least one recipe each for "furnace", "blast_furnace" and "smoker"."""

    shaped: Annotated[tuple[ShapedRecipe, ...], TABLE] = ()
    shapeless: Annotated[tuple[ShapelessRecipe, ...], TABLE] = ()
    multi: tuple[MultiRecipe, ...] = ()
    user_data_shapeless: Unused = None
    shapeless_chemistry: Unused = None
    shaped_chemistry: Unused = None
    smithing_transform: Unused = None
    smithing_trim: Unused = None
    potions: Unused = None
    potion_containers: Unused = None
    material_reducers: Unused = None
    replace: bool = True
    """Whether the client forgets the recipes that it had."""

    def validate(self) -> None:
        ids = [recipe.network_id for recipe in self.shaped]
        ids += [recipe.network_id for recipe in self.shapeless]
        ids += [recipe.network_id for recipe in self.multi]
        if len(set(ids)) != len(ids):
            raise ProtocolError("two recipes have the same network id")
