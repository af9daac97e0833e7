"""What a mob wants of the things that lie about, and where it keeps one."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any

from nbtlib import Compound

from wildrock.entity.combat.damage import Damage
from wildrock.entity.component import Component
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal
from wildrock.world.item_nbt import stack_from_nbt, stack_to_nbt
from wildrock.world.items import ItemStack, full_name

_POCKET_FIELD = "wildrock:pocket"
_ANY_OTHER_ITEM = 2**31


@dataclass(kw_only=True)
class Shareables(Component):
    """Want some items more than others. The goal PickupItems asks it."""

    items: Mapping[str, int] = field(default_factory=dict)
    """The priority of each, where lower is better."""
    all_items: bool = False
    """Whether it wants every other item too, less than any of these."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.items = MappingProxyType({full_name(k): v for k, v in self.items.items()})

    def rank(self, stack: ItemStack) -> float:
        """Lower is better, and infinity is not wanted."""
        return self.items.get(stack.name, _ANY_OTHER_ITEM if self.all_items else math.inf)


@dataclass(kw_only=True)
class Pocket(Component):
    """Keep one stack out of sight, until the goal EquipItem takes it. It is saved and dropped."""

    stack: ItemStack | None = field(default=None, init=False)
    _stakes = ("stack",)

    def swap(self, mob: Mob, stack: ItemStack | None) -> ItemStack | None:
        """Returns what was there."""
        before, self.stack = self.stack, stack
        mob.senses.set_signal(Signal.CARRYING, stack is not None)
        return before

    def on_death(self, mob: Mob, damage: Damage) -> list[ItemStack]:
        stack, self.stack = self.stack, None
        return [stack] if stack else []

    def stop(self, mob: Mob) -> None:
        if mob.alive and (stack := self.swap(mob, None)):
            mob.host.entities.drop_item(stack, mob.position)

    def game_fields(self, mob: Mob) -> Mapping[str, Any]:
        return {_POCKET_FIELD: stack_to_nbt(self.stack) if self.stack else None}

    def load_game_fields(self, mob: Mob, record: Compound) -> None:
        if _POCKET_FIELD in record:
            self.swap(mob, stack_from_nbt(record[_POCKET_FIELD]))
