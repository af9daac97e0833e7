"""Rolling a table: each pool picks among its entries, and functions finish what was picked."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from wildrock.entity.loot import Loot, LootContext
from wildrock.entity.loot_tables.conditions import Condition
from wildrock.entity.loot_tables.fields import Span
from wildrock.entity.loot_tables.functions import Function, Rolled
from wildrock.world.items import ItemStack
from wildrock.world.upgrade.items import modern_stack

MAX_STACKS = 256
"""What one use of a table may drop, since each stack becomes an entity."""


@dataclass(frozen=True)
class Entry:
    item: ItemStack | None
    pools: Sequence[Pool]
    """Those of the table that it names, or its own. With no item either, it is empty."""
    others: Sequence[Loot]
    """The lines of a built-in mob, if it names that mob's table."""
    weight: float
    condition: Condition
    functions: Sequence[tuple[Condition, Function]]

    def roll(self, death: LootContext) -> Iterator[Rolled]:
        own = [Rolled(self.item, 1)] if self.item else []
        own += (Rolled(stack, stack.count) for line in self.others for stack in line.roll(death))
        for rolled in (*own, *(each for pool in self.pools for each in pool.roll(death))):
            for applies, function in self.functions:
                if applies(death):
                    rolled = function(rolled, death)
            yield rolled


@dataclass(frozen=True)
class Tiers:
    """Picks an entry by its place in the list: one of the first few, and perhaps further on."""

    initial_range: int
    bonus_rolls: int
    bonus_chance: float

    def pick(self, entries: Sequence[Entry], death: LootContext) -> Sequence[Entry]:
        dice = death.random
        index = dice.randrange(self.initial_range)
        index += sum(dice.random() < self.bonus_chance for _ in range(self.bonus_rolls))
        return entries[index : index + 1]


@dataclass(frozen=True)
class Pool:
    entries: Sequence[Entry]
    rolls: Span
    tiers: Tiers | None
    condition: Condition

    @cached_property
    def most_rolls(self) -> float:
        within = (sum(pool.most_rolls for pool in entry.pools) for entry in self.entries)
        return (1 if self.tiers else max(1, self.rolls.most)) * (1 + max(within, default=0))

    def roll(self, death: LootContext) -> Iterator[Rolled]:
        if self.condition(death):
            for entry in self._pick(death):
                yield from entry.roll(death)

    def _pick(self, death: LootContext) -> Iterator[Entry]:
        if self.tiers:
            yield from self.tiers.pick(self.entries, death)
            return
        for _ in range(self.rolls.whole(death.random)):
            if eligible := [e for e in self.entries if e.weight > 0 and e.condition(death)]:
                yield from death.random.choices(eligible, [entry.weight for entry in eligible])


@dataclass(frozen=True, eq=False)
class LootTable(Loot):
    file: str
    pools: Sequence[Pool] = field(repr=False)
    items: frozenset[str] = field(repr=False)

    @staticmethod
    def of_lines(file: str, lines: Sequence[Loot]) -> LootTable:
        """One that rolls each of these once."""
        entry = Entry(None, (), lines, 1, lambda _: True, ())
        return LootTable(file, [Pool([entry], Span(1, 1), None, lambda _: True)], frozenset())

    def roll(self, context: LootContext) -> Iterator[ItemStack]:
        items, room = context.victim.host._item_table, MAX_STACKS
        for pool in self.pools:
            for item, amount in pool.roll(context):
                stack = modern_stack(item)
                if amount > 0 and room and stack.name in items and stack.name != "minecraft:air":
                    size = items.max_stack(stack.name)
                    count = min(amount, room * size)
                    room -= math.ceil(count / size)
                    yield stack.with_count(count)

    def _items(self) -> Iterator[str]:
        return iter(self.items)
