"""Belonging to a village, and having a place in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from nbtlib import Compound, Int

from wildrock.entity.appearance.reports import Animation
from wildrock.entity.checks import as_names
from wildrock.entity.combat.damage import Damage
from wildrock.entity.component import Component
from wildrock.entity.mob import Mob
from wildrock.entity.village.village import OUTSKIRTS

_FIRST_LOOK_TICKS = 40
"""Time for the doors of the chunks that loaded with it to be found."""


@dataclass(kw_only=True)
class Dweller(Component):
    """Make the nearest village its `home`."""

    is_inhabitant: bool = True
    """Whether the village holds it against those who hurt it."""
    update_interval: int = 600

    def start(self, mob: Mob) -> None:
        self.set_timer(mob, _FIRST_LOOK_TICKS * (1 + mob.random.random()))

    def on_timer(self, mob: Mob) -> None:
        village = mob.host.villages.near(mob.position, OUTSKIRTS)
        mob.home = village.centre if village else None
        if village:
            mob.home_radius = village.radius
        self.set_timer(mob, self.update_interval)

    def on_hurt(self, mob: Mob, damage: Damage) -> None:
        if not self.is_inhabitant or damage.attacker is None:
            return
        if village := mob.host.villages.near(mob.position, OUTSKIRTS):
            village.add_aggressor(damage.attacker)
        if "player" in damage.attacker.families:
            mob.animate(Animation.VILLAGER_ANGRY)

    def on_death(self, mob: Mob, damage: Damage) -> None:
        self.on_hurt(mob, damage)


@dataclass(kw_only=True)
class Career(Component):
    """Enter one of some states by lot, unless it is in one already.

    A mob that the game saved enters the one that has its `variant`.
    """

    professions: Sequence[str] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        self.professions = as_names(self.professions)

    def load_game_fields(self, mob: Mob, record: Compound) -> None:
        if not self._has_one(mob):
            variants = {mob.type.states[name].looks.variant: name for name in self.professions}
            if name := variants.get(mob.looks.variant):
                mob.enter(name)

    def start(self, mob: Mob) -> None:
        if self.professions and not self._has_one(mob):
            mob.enter(mob.random.choice(self.professions))

    def _has_one(self, mob: Mob) -> bool:
        return any(name in self.professions for name in mob.states)


@dataclass(kw_only=True)
class Fertile(Component):
    """Be able to have a child by MakeLove, with a rest after each."""

    breed_cooldown: int = 6000
    _stakes = ("_timer_due",)

    def is_ready(self, mob: Mob) -> bool:
        return mob.alive and self.ticks_left(mob) is None

    def rest(self, mob: Mob) -> None:
        self.set_timer(mob, self.breed_cooldown)

    def game_fields(self, mob: Mob) -> Mapping[str, Any]:
        return {"BreedCooldown": Int(self.ticks_left(mob) or 0)}

    def load_game_fields(self, mob: Mob, record: Compound) -> None:
        if (left := int(record.get("BreedCooldown", 0))) > 0:
            self.set_timer(mob, left)
