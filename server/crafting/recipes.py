"""What a craft that a client asks for must use up, and what it gives."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from math import isqrt

from wildrock.server.crafting.ingredients import names_for, will_do
from wildrock.server.crafting.shapes import coincide, fits_within, mirrored, shape_of
from wildrock.server.wire.tables import numbered_recipe, repair_network_id
from wildrock.world.item_nbt import damage_of, with_damage
from wildrock.world.items import ItemStack
from wildrock.world.tables import ItemTable, VersionTables
from wildrock.world.tables.records import ANY_META, ShapedRecipe, ShapelessRecipe

Grid = Sequence[ItemStack | None]
"""Four cells or nine, row by row."""

_STATION = "crafting_table"
_REPAIR_BONUS_PERCENT = 5


@dataclass(frozen=True, slots=True)
class Craft:
    needs: Sequence[tuple[Callable[[ItemStack], bool], int]]
    """How many of what, the choosiest first."""
    results: Sequence[ItemStack]
    """The product, then remainders such as buckets. A count may exceed a slot's limit."""

    def is_paid_by(self, stacks: Sequence[ItemStack]) -> bool:
        """Whether these are exactly what it needs."""
        left = [stack.count for stack in stacks]
        for accepts, count in self.needs:
            owed = count
            for index, stack in enumerate(stacks):
                if owed and accepts(stack):
                    paid = min(owed, left[index])
                    owed, left[index] = owed - paid, left[index] - paid
            if owed:
                return False
        return not any(left)


class RecipeBook:
    """The recipes that clients of one version were sent. None means that a craft is impossible."""

    def __init__(self, version: VersionTables, items: ItemTable) -> None:
        self._version = version
        self._items = items

    def from_grid(self, network_id: int, times: int, grid: Grid) -> Craft | None:
        if network_id == repair_network_id(self._version):
            return self.repair(grid) if times == 1 else None
        recipe = self._find(network_id, times, grid)
        if recipe is None or not self._is_laid_out(recipe, grid):
            return None
        return Craft(_each_cell(grid, times), _repeated(recipe.results, times))

    def from_anywhere(self, network_id: int, times: int, grid: Grid) -> Craft | None:
        """As the recipe book crafts: the grid must be large enough, but need not be filled."""
        recipe = self._find(network_id, times, grid)
        return None if recipe is None else self._loose(recipe, times)

    def repair(self, grid: Grid) -> Craft | None:
        """Two of a kind pool their uses, with a bonus. Names and enchantments are lost."""
        stacks = [stack for stack in grid if stack]
        match stacks:
            case [first, second] if first.name == second.name and first.name in self._items:
                durability = self._items[first.name].durability
            case _:
                return None
        if not durability:
            return None
        uses = sum(max(0, durability - damage_of(stack)) for stack in stacks)
        uses += durability * _REPAIR_BONUS_PERCENT // 100
        mended = with_damage(ItemStack(first.name), max(0, durability - uses))
        return Craft(_each_cell(grid, 1), (mended,))

    def _find(
        self, network_id: int, times: int, grid: Grid
    ) -> ShapedRecipe | ShapelessRecipe | None:
        recipe = numbered_recipe(self._version, network_id)
        if recipe is None or recipe.station != _STATION or times < 1:
            return None
        if isinstance(recipe, ShapedRecipe):
            fits = fits_within(shape_of(recipe.ingredients, recipe.width), isqrt(len(grid)))
        else:
            fits = len(recipe.ingredients) <= len(grid)
        return recipe if fits else None

    def _is_laid_out(self, recipe: ShapedRecipe | ShapelessRecipe, grid: Grid) -> bool:
        if isinstance(recipe, ShapelessRecipe):
            return self._loose(recipe, 1).is_paid_by([s.with_count(1) for s in grid if s])
        laid, pattern = shape_of(grid, isqrt(len(grid))), shape_of(recipe.ingredients, recipe.width)
        patterns = (pattern, mirrored(pattern)) if recipe.symmetrical else (pattern,)
        return any(coincide(laid, each, partial(will_do, items=self._items)) for each in patterns)

    def _loose(self, recipe: ShapedRecipe | ShapelessRecipe, times: int) -> Craft:
        counts = Counter(cell for cell in recipe.ingredients if cell is not None)
        # Or "any planks" might take the oak that "oak planks" cannot do without.
        ordered = sorted(counts, key=lambda i: (len(names_for(i, self._items)), i.meta == ANY_META))
        needs = [
            (partial(will_do, ingredient=each, items=self._items), counts[each] * times)
            for each in ordered
        ]
        return Craft(needs, _repeated(recipe.results, times))


def _each_cell(grid: Grid, times: int) -> list[tuple[Callable[[ItemStack], bool], int]]:
    return [(stack.stacks_with, times) for stack in grid if stack]


def _repeated(results: Iterable[ItemStack], times: int) -> list[ItemStack]:
    return [stack.with_count(stack.count * times) for stack in results]
