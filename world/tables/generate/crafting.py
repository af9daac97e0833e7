"""Builds creative groups and recipes by name: the source is older than our releases."""

import base64
from collections.abc import Container, Iterable

from wildrock.protocol.binary import Reader
from wildrock.protocol.nbt import Flavour, encode_nbt, read_nbt
from wildrock.world.items import ItemStack
from wildrock.world.tables.generate.sources import Json, Sources
from wildrock.world.tables.records import CreativeGroup, Ingredient, ShapedRecipe, ShapelessRecipe

_HAS_NBT = -1


def build_creative_groups(sources: Sources, items: Container[str]) -> tuple[CreativeGroup, ...]:
    members: dict[int, list[ItemStack]] = {}
    for entry in sources.serenity["CREATIVE_CONTENT"]:
        if entry["type"] in items:
            members.setdefault(entry["groupIndex"], []).append(_stack(entry))
    return tuple(
        CreativeGroup(
            category=group["category"],
            name=group["name"],
            icon=_icon(group, members[index]),
            items=tuple(members[index]),
        )
        for index, group in enumerate(sources.serenity["CREATIVE_GROUPS"])
        if index in members  # An empty group crashes the client.
    )


def build_shapeless_recipes(sources: Sources, items: Container[str]) -> tuple[ShapelessRecipe, ...]:
    return tuple(
        ShapelessRecipe(
            id=recipe["identifier"],
            station=recipe["tag"],
            priority=recipe["priority"],
            ingredients=tuple(map(_ingredient, recipe["ingredients"])),
            results=tuple(map(_stack, recipe["resultants"])),
        )
        for recipe in sources.serenity["SHAPELESS_RECIPES"]
        if _is_usable(recipe, recipe["ingredients"], items)
    )


def build_shaped_recipes(sources: Sources, items: Container[str]) -> tuple[ShapedRecipe, ...]:
    return tuple(
        _shaped(recipe)
        for recipe in sources.serenity["SHAPED_RECIPES"]
        if _is_usable(recipe, recipe["key"].values(), items)
    )


def _shaped(recipe: Json) -> ShapedRecipe:
    rows = [row for row in recipe["pattern"] if row]
    cells = "".join(rows)
    return ShapedRecipe(
        id=recipe["identifier"],
        station=recipe["tag"],
        priority=recipe["priority"],
        width=len(rows[0]),
        height=len(rows),
        ingredients=tuple(None if c == " " else _ingredient(recipe["key"][c]) for c in cells),
        results=tuple(map(_stack, recipe["resultants"])),
        symmetrical=recipe["symmetrical"],
    )


def _is_usable(recipe: Json, ingredients: Iterable[Json], items: Container[str]) -> bool:
    return (
        recipe["tag"] != "deprecated"
        and all(i.is_tag or i.name in items for i in map(_ingredient, ingredients))
        and all(result["type"] in items for result in recipe["resultants"])
    )


def _ingredient(entry: Json) -> Ingredient:
    if "tag" in entry:
        return Ingredient(entry["tag"], is_tag=True)
    if "alias" in entry:
        # The old name of a family since split up. It now means the member that kept the name.
        return Ingredient(entry["alias"])
    return Ingredient(entry["type"], entry["metadata"])


def _icon(group: Json, members: list[ItemStack]) -> ItemStack | None:
    if not group["name"]:
        return None
    return next((stack for stack in members if stack.name == group["icon"]), members[0])


def _stack(entry: Json) -> ItemStack:
    """Takes the count, meta and NBT from a stack in wire form, and skips its stale ids."""
    reader = Reader(base64.b64decode(entry["instance"]))
    _item_id, count, meta = reader.svarint(), reader.u16(), reader.uvarint()
    _block_id, _extra_length = reader.svarint(), reader.uvarint()
    nbt = b""
    if reader.i16() == _HAS_NBT:
        _nbt_version = reader.u8()
        nbt = encode_nbt(read_nbt(reader, Flavour.LITTLE_ENDIAN), Flavour.LITTLE_ENDIAN)
    return ItemStack(entry["type"], count, meta, nbt)
