"""What a mob holds and wears."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from typing import TYPE_CHECKING

from wildrock.entity.appearance.reports import EquipmentChanged
from wildrock.entity.combat.armour import soften
from wildrock.entity.combat.damage import Damage
from wildrock.world.items import ItemStack

if TYPE_CHECKING:
    from wildrock.entity.loot import LootContext
    from wildrock.entity.mob import Mob

NATURAL_DROP_CHANCE = 0.085


class Slot(Enum):
    HAND = auto()
    OFFHAND = auto()
    HEAD = auto()
    CHEST = auto()
    LEGS = auto()
    FEET = auto()
    BODY = auto()
    """A horse's or a wolf's armour."""

    __hash__ = object.__hash__  # An enum's own is written in Python.


class Equipment:
    """`mob.equipment[Slot.HAND]` is a stack or None. It is shown, saved and dropped."""

    __slots__ = ("_chances", "_mob", "_stacks")

    def __init__(self, mob: Mob) -> None:
        self._mob = mob
        self._stacks: dict[Slot, ItemStack] = {}
        self._chances: dict[Slot, float] = {}

    def __getitem__(self, slot: Slot) -> ItemStack | None:
        return self._stacks.get(slot)

    def __setitem__(self, slot: Slot, stack: ItemStack | None) -> None:
        self.put(slot, stack)

    def __iter__(self) -> Iterator[tuple[Slot, ItemStack]]:
        """The slots that hold something."""
        return iter(list(self._stacks.items()))

    def put(
        self, slot: Slot, stack: ItemStack | None, *, drop_chance: float = NATURAL_DROP_CHANCE
    ) -> None:
        """With a `drop_chance` of 1 it always drops. With less, only for a player's kill."""
        self._mob.host._check_thread()
        if not (isinstance(slot, Slot) and isinstance(stack, ItemStack | None)):
            raise TypeError(f"expected a Slot and an ItemStack or None, not {slot!r}, {stack!r}")
        if not 0 <= drop_chance <= 1:
            raise ValueError(f"a chance is from 0 to 1, not {drop_chance}")
        self._mob._revision += 1
        changed = stack != self._stacks.pop(slot, None)
        self._chances.pop(slot, None)
        if stack is not None:
            self._stacks[slot], self._chances[slot] = stack, drop_chance
        if changed:
            self._mob._expose_to_sun()
            self._mob.host._report(EquipmentChanged(self._mob, slot))

    def drop_chance(self, slot: Slot) -> float:
        return self._chances.get(slot, 0.0)

    def _soften(self, damage: Damage) -> Damage:
        worn = [stack for slot, stack in self if slot not in (Slot.HAND, Slot.OFFHAND)]
        return replace(damage, amount=soften(worn, damage)) if worn else damage

    def _drops(self, context: LootContext) -> Iterator[ItemStack]:
        earned = context.killed_by_player and self._mob.host.rules.do_mob_loot
        for slot, stack in self:
            chance = self._chances[slot]
            if chance == 1 or (earned and context.random.random() < chance):
                yield stack
