"""What furnaces make of things, and the experience that they give for it."""

from collections import defaultdict

from wildrock.server.crafting.fuel import burn_ticks
from wildrock.server.crafting.ingredients import names_for, will_do
from wildrock.world.items import ItemStack, full_name
from wildrock.world.tables import ItemTable, VersionTables
from wildrock.world.tables.records import ShapelessRecipe

_STATIONS = ("furnace", "blast_furnace", "smoker")
_USUAL_EXPERIENCE = 0.1
_PRODUCTS_BY_EXPERIENCE = {
    2.0: ("netherite_scrap",),
    1.0: ("diamond", "emerald", "gold_ingot", "green_dye"),
    0.7: ("copper_ingot", "iron_ingot", "redstone"),
    0.35: (
        "baked_potato", "cooked_beef", "cooked_chicken", "cooked_cod", "cooked_mutton",
        "cooked_porkchop", "cooked_rabbit", "cooked_salmon", "hardened_clay",
    ),
    0.3: ("brick",),
    0.2: ("lapis_lazuli", "quartz"),
    0.15: ("charcoal", "sponge"),
}  # fmt: skip
_EXPERIENCE = {
    full_name(name): points for points, names in _PRODUCTS_BY_EXPERIENCE.items() for name in names
}


def experience_for(product: ItemStack) -> float:
    """The mean number of points."""
    return _EXPERIENCE.get(product.name, _USUAL_EXPERIENCE) * product.count


class Smelting:
    def __init__(self, version: VersionTables, items: ItemTable) -> None:
        self.burn_ticks = burn_ticks(items)
        self._items = items
        self._recipes: defaultdict[tuple[str, str], list[ShapelessRecipe]] = defaultdict(list)
        for recipe in version.shapeless_recipes:
            if recipe.station in _STATIONS:
                for name in names_for(recipe.ingredients[0], items):
                    self._recipes[recipe.station, name].append(recipe)

    def product_of(self, stack: ItemStack, station: str) -> ItemStack | None:
        """What one of these becomes."""
        for recipe in self._recipes.get((station, stack.name), ()):
            if will_do(stack, recipe.ingredients[0], self._items):
                return recipe.results[0]
        return None
