"""The "created output" slot, through which crafted and creative items come into being."""

from collections.abc import Callable

from wildrock.server.crafting.recipes import Craft
from wildrock.world.items import ItemStack


class Refused(Exception):
    """The request cannot be granted. Lag alone makes honest clients send such requests."""


class CreatedOutput:
    """Lasts for one request.

    The game names a recipe, consumes the ingredients, and takes the product in one or more parts.
    If there are several results, it selects each before taking it.
    """

    def __init__(self, max_stack: Callable[[str], int]) -> None:
        self._max_stack = max_stack
        self._creative: ItemStack | None = None
        self._craft: Craft | None = None
        self._consumed: list[ItemStack] = []
        self._untaken: list[int] = []
        self._selected = 0

    def offer_creative(self, stack: ItemStack | None) -> None:
        self.settle()
        if stack is None:
            raise Refused("there is no such creative item")
        self._creative = stack

    def begin(self, craft: Craft | None) -> None:
        self.settle()
        if craft is None:
            raise Refused("that cannot be crafted here, or not from what is in the grid")
        self._craft, self._consumed, self._selected = craft, [], 0
        self._untaken = [result.count for result in craft.results]

    def consume(self, stack: ItemStack) -> None:
        if self._craft is None:
            raise Refused("nothing is being crafted")
        self._consumed.append(stack)

    def select(self, index: int) -> None:
        if self._craft is None or index >= len(self._untaken):
            raise Refused(f"there is no result {index}")
        self._selected = index

    def take(self, count: int) -> ItemStack:
        # A creative item never runs out, and what is not taken never existed.
        if self._creative and 1 <= count <= self._max_stack(self._creative.name):
            return self._creative.with_count(count)
        if self._craft and 1 <= count <= self._untaken[self._selected]:
            self._untaken[self._selected] -= count
            return self._craft.results[self._selected].with_count(count)
        raise Refused(f"cannot take {count} from the created output")

    def settle(self) -> None:
        """End the craft, which must have been paid for exactly and taken whole."""
        if self._craft and not self._craft.is_paid_by(self._consumed):
            raise Refused("what was consumed is not what the recipe needs")
        if self._craft and any(self._untaken):
            raise Refused("some of what was crafted was not taken")
        self._creative = self._craft = None
