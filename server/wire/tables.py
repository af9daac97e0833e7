"""The tables that a client is sent as it joins. Each is the same for all clients of a version."""

from itertools import count

from nbtlib import Compound, List, String

from wildrock.protocol.nbt import Flavour, encode_nbt
from wildrock.protocol.packets import (
    NO_INGREDIENT,
    REPAIR_RECIPE,
    AvailableActorIdentifiers,
    BiomeDefinition,
    BiomeDefinitionList,
    CraftingData,
    CreativeCategory,
    CreativeContent,
    CreativeGroup,
    CreativeItem,
    Ingredient,
    ItemByName,
    ItemByTag,
    ItemEntry,
    ItemRegistry,
    ItemVersion,
    MultiRecipe,
    ShapedRecipe,
    ShapelessRecipe,
)
from wildrock.server.wire.items import item_to_template
from wildrock.world.items import ItemStack
from wildrock.world.tables import VersionTables, records

_FIRST_NETWORK_ID = 1
"""Of creative items and of recipes. The game takes 0 for "none"."""
_COLOUR_MASK = 0xFFFFFFFF


def item_registry(version: VersionTables) -> ItemRegistry:
    return ItemRegistry(
        tuple(
            ItemEntry(item.name, item.id, item.component_based, ItemVersion(item.version), item.nbt)
            for item in version.items
        )
    )


def biome_definitions(version: VersionTables) -> BiomeDefinitionList:
    strings: dict[str, int] = {}

    def index_of(text: str) -> int:
        return strings.setdefault(text, len(strings))

    biomes = tuple(
        BiomeDefinition(
            name_index=index_of(biome.name),
            temperature=biome.temperature,
            downfall=biome.downfall,
            foliage_snow=biome.foliage_snow,
            depth=biome.depth,
            scale=biome.scale,
            map_water_colour=biome.water_colour & _COLOUR_MASK,
            rain=biome.rain,
            tag_indices=tuple(map(index_of, biome.tags)),
        )
        for biome in version.biomes
    )
    return BiomeDefinitionList(biomes, tuple(strings))


def actor_identifiers(version: VersionTables, custom: Compound) -> AvailableActorIdentifiers:
    """The game's own actors, and those in the `idlist` of `custom`. No id is listed twice."""
    entries = {name: Compound(id=String(name)) for name in version.actor_identifiers}
    entries |= {str(entry["id"]): entry for entry in custom.get("idlist", ())}
    root = Compound(idlist=List[Compound](entries.values()))
    return AvailableActorIdentifiers(encode_nbt(root, Flavour.NETWORK))


def creative_content(version: VersionTables) -> CreativeContent:
    network_ids = count(_FIRST_NETWORK_ID)
    return CreativeContent(
        groups=tuple(
            CreativeGroup(
                CreativeCategory(group.category), group.name, item_to_template(group.icon, version)
            )
            for group in version.creative_groups
        ),
        items=tuple(
            CreativeItem(next(network_ids), item_to_template(stack, version), group_index)
            for group_index, group in enumerate(version.creative_groups)
            for stack in group.items
        ),
    )


def creative_stack(version: VersionTables, network_id: int) -> ItemStack | None:
    """The item that `creative_content` gave this number, if any."""
    index = network_id - _FIRST_NETWORK_ID
    for group in version.creative_groups:
        if 0 <= index < len(group.items):
            return group.items[index]
        index -= len(group.items)
    return None


def crafting_data(version: VersionTables) -> CraftingData:
    network_ids = count(_FIRST_NETWORK_ID)
    return CraftingData(
        shaped=tuple(
            ShapedRecipe(
                id=recipe.id,
                width=recipe.width,
                height=recipe.height,
                ingredients=tuple(map(_ingredient, recipe.ingredients)),
                results=tuple(item_to_template(stack, version) for stack in recipe.results),
                station=recipe.station,
                priority=recipe.priority,
                may_mirror=recipe.symmetrical,
                network_id=next(network_ids),
            )
            for recipe in version.shaped_recipes
        ),
        shapeless=tuple(
            ShapelessRecipe(
                id=recipe.id,
                ingredients=tuple(map(_ingredient, recipe.ingredients)),
                results=tuple(item_to_template(stack, version) for stack in recipe.results),
                station=recipe.station,
                priority=recipe.priority,
                network_id=next(network_ids),
            )
            for recipe in version.shapeless_recipes
        ),
        multi=(MultiRecipe(REPAIR_RECIPE, repair_network_id(version)),),
    )


def numbered_recipe(
    version: VersionTables, network_id: int
) -> records.ShapedRecipe | records.ShapelessRecipe | None:
    """The recipe that `crafting_data` gave this number, if any."""
    index = network_id - _FIRST_NETWORK_ID
    for recipes in (version.shaped_recipes, version.shapeless_recipes):
        if 0 <= index < len(recipes):
            return recipes[index]
        index -= len(recipes)
    return None


def repair_network_id(version: VersionTables) -> int:
    return _FIRST_NETWORK_ID + len(version.shaped_recipes) + len(version.shapeless_recipes)


def _ingredient(cell: records.Ingredient | None) -> Ingredient:
    if cell is None:
        return NO_INGREDIENT
    return Ingredient(ItemByTag(cell.name) if cell.is_tag else ItemByName(cell.name, cell.meta))
