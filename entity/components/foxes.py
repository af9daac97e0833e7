"""Whom a fox trusts, and what it turns up with in its mouth."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from wildrock.entity.actor import Actor
from wildrock.entity.component import Component
from wildrock.entity.components.breeding import Breedable
from wildrock.entity.components.taming import TRUSTING
from wildrock.entity.equipment import Slot
from wildrock.entity.mob import Mob
from wildrock.entity.player_actor import PlayerActor
from wildrock.world.items import ItemStack, full_name


@dataclass(kw_only=True)
class Trust(Component):
    """Be born trusting the players who fed its parents, in the state "trusting".

    It belongs before Breedable, so that it sees them do so.
    """

    trusted_ids: tuple[int, ...] = field(default=(), init=False)

    _fed_by: int | None = field(default=None, init=False, repr=False)
    _stakes = ("trusted_ids",)

    def on_interact(self, mob: Mob, player: PlayerActor) -> bool:
        breedable = mob.get(Breedable)
        if breedable is not None and breedable.interact_text(mob, player):
            self._fed_by = player.unique_id
        return False

    def on_born(self, mob: Mob, parents: Sequence[Mob]) -> None:
        for parent in parents:
            trust, breedable = parent.get(Trust), parent.get(Breedable)
            if trust and trust._fed_by is not None and breedable and breedable.in_love:
                self.trusted_ids = tuple(sorted({*self.trusted_ids, trust._fed_by}))
        if self.trusted_ids and TRUSTING in mob.type.states:
            mob.enter(TRUSTING)

    def save_state(self, mob: Mob) -> Mapping[str, Any]:
        return {"trusted": self.trusted_ids} if self.trusted_ids else {}

    def load_state(self, mob: Mob, state: Mapping[str, Any]) -> None:
        self.trusted_ids = tuple(map(int, state["trusted"]))


def trusts(mob: Mob, actor: Actor) -> bool:
    trust = mob.get(Trust)
    return bool(trust and isinstance(actor, PlayerActor) and actor.unique_id in trust.trusted_ids)


@dataclass(kw_only=True)
class RandomHeldItem(Component):
    """Sometimes spawn as an adult with an item, which it always drops."""

    items: Mapping[str, float] = field(default_factory=dict)
    """And their weights."""
    chance: float = 0.2

    def on_spawn(self, mob: Mob) -> None:
        if self.items and not mob.is_baby and mob.random.random() < self.chance:
            (item,) = mob.random.choices(list(self.items), list(self.items.values()))
            mob.equipment.put(Slot.HAND, ItemStack(full_name(item)), drop_chance=1)
