"""Hunger, which is worked out from the time of the last meal and so costs nothing in between."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from nbtlib import Compound

from wildrock.entity.combat.damage import Cause, Damage
from wildrock.entity.component import Component
from wildrock.entity.components.breeding import Breedable
from wildrock.entity.components.leash import Leashable
from wildrock.entity.components.riding import SADDLED
from wildrock.entity.components.taming import TAMED, TRUSTING
from wildrock.entity.ecology.handle import EcologyHandle
from wildrock.entity.ecology.pens import is_penned
from wildrock.entity.ecology.species import Species
from wildrock.entity.mob import Mob
from wildrock.entity.saves.mob_record import OUR_KEY
from wildrock.entity.signals import Signal
from wildrock.world.ranges import Range

FULL = 100.0

Satiety = Annotated[float, Range(0, FULL)]

_DAY_TICKS = 24_000
_CHECK_TICKS = 1200
_PEN_MEMORY_TICKS = 600
_PANG = Damage(1, Cause.STARVE)
_KEPT_STATES = frozenset({TAMED, TRUSTING, SADDLED})
_FIRST_SHORTFALL = 10.0
"""A new animal may be this far into hunger, so that some of any herd are feeding at once."""


@dataclass(frozen=True, kw_only=True)
class Hunger(EcologyHandle):
    """Satiety runs from 100 down to 0. Foraging, hunting and breeding do nothing without it."""

    per_day: Annotated[float, Range(0, _DAY_TICKS)] = 240
    """The satiety that an adult loses in 24,000 ticks. A baby is nursed, and loses none."""
    hungry_below: Satiety = 50
    """It looks for food from here."""
    full_at: Satiety = 80
    """And goes on until here."""
    starvation: bool = False
    """Whether a wild animal at 0 loses health."""
    starvation_interval: Annotated[int, Range(20)] = 1200
    """Ticks for each point of health that it then loses."""

    def __post_init__(self) -> None:
        if self.full_at <= self.hungry_below:
            raise ValueError(
                f"expected full_at ({self.full_at:g}) above hungry_below ({self.hungry_below:g})"
            )

    def equip(self, species: Species) -> None:
        species.add_component(Needs(hunger=self))


@dataclass(kw_only=True)
class Needs(Component):
    """How well fed an animal is. Its clock is the mob's age, which stops where land is frozen."""

    hunger: Hunger

    farmed = False
    """Whether a player bred it or bred from it, or kept it in a world that was imported."""
    barren_until = 0
    """The age from which it may breed in the wild."""
    usual_density = 0.8
    """What foraging has lately yielded, as the density of a patch that would yield the same."""
    _satiety = FULL
    _reckoned_at = 0
    _pang_at = 0
    _hungry = _penned = _imported = False
    _pen_checked_at = -_PEN_MEMORY_TICKS
    _stakes = ()

    def satiety(self, mob: Mob) -> float:
        """From 0 to 100."""
        return max(0.0, self._satiety - self._loss_per_tick(mob) * (mob.age - self._reckoned_at))

    def set_satiety(self, mob: Mob, satiety: float) -> None:
        if not 0 <= satiety <= FULL:
            raise ValueError(f"satiety is from 0 to {FULL:g}, not {satiety}")
        self._satiety, self._reckoned_at = satiety, mob.age
        hunger, loss = self.hunger, self._loss_per_tick(mob)
        self._hungry = satiety < (hunger.full_at if self._hungry else hunger.hungry_below)
        mob.senses.set_signal(Signal.HUNGRY, self._hungry)
        if satiety > 0:
            self._pang_at = 0
        if mob.is_baby:
            self.set_timer(mob, _CHECK_TICKS)
        elif satiety == 0 and hunger.starvation:
            self._pang_at = self._pang_at or mob.age + hunger.starvation_interval
            self.set_timer(mob, max(1, self._pang_at - mob.age))
        elif loss and satiety > 0:
            next_mark = 0.0 if self._hungry else hunger.hungry_below
            self.set_timer(mob, (satiety - next_mark) / loss + 1)

    def eat(self, mob: Mob, food: float) -> None:
        """A hundred points of food also restore all of its health."""
        self.set_satiety(mob, min(FULL, self.satiety(mob) + food))
        if mob.health < (most := mob.max_health):
            mob.heal(most * food / FULL)

    def is_penned(self, mob: Mob) -> bool:
        if mob.age >= self._pen_checked_at + _PEN_MEMORY_TICKS:
            self._penned, self._pen_checked_at = is_penned(mob), mob.age
        return self._penned

    def on_spawn(self, mob: Mob) -> None:
        hungriest = max(0.0, self.hunger.hungry_below - _FIRST_SHORTFALL)
        self._satiety = mob.random.uniform(hungriest, self.hunger.full_at)

    def on_born(self, mob: Mob, parents: Sequence[Mob]) -> None:
        self._satiety = self.hunger.full_at
        # A spawn egg gives a baby with one parent.
        self.farmed = len(parents) == 1 or any(map(_was_fed_to_breed, parents))
        for parent in parents if self.farmed else ():
            if (needs := parent.get(Needs)) is not None:
                needs.farmed = True

    def start(self, mob: Mob) -> None:
        # The game marks what a player has fed, led or placed as persistent, and we know no more.
        self.farmed |= self._imported and mob.persistent
        self.set_satiety(mob, self._satiety)

    def stop(self, mob: Mob) -> None:
        mob.senses.set_signal(Signal.HUNGRY, False)

    def on_timer(self, mob: Mob) -> None:
        pang = 0 < self._pang_at <= mob.age
        if pang:
            self._pang_at = 0
        self.set_satiety(mob, self.satiety(mob))
        if pang and not (_is_claimed(mob) or self.farmed or is_penned(mob)):
            mob.hurt(_PANG)

    def save_state(self, mob: Mob) -> Mapping[str, Any]:
        return {
            "satiety": self.satiety(mob),
            "hungry": self._hungry,
            "farmed": self.farmed,
            "barren_until": self.barren_until,
            "usual_density": self.usual_density,
        }

    def load_state(self, mob: Mob, state: Mapping[str, Any]) -> None:
        self._satiety = min(FULL, max(0.0, float(state["satiety"])))
        self._hungry, self.farmed = bool(state["hungry"]), bool(state["farmed"])
        self.barren_until = int(state["barren_until"])
        self.usual_density = float(state["usual_density"])

    def load_game_fields(self, mob: Mob, record: Compound) -> None:
        """One that was saved with no hunger, by the game or with ecology off, begins as if new."""
        self.on_spawn(mob)
        self._imported = OUR_KEY not in record

    def _loss_per_tick(self, mob: Mob) -> float:
        return 0.0 if mob.is_baby else self.hunger.per_day / _DAY_TICKS


def is_kept(mob: Mob) -> bool:
    """Whether it is a player's: tame, named, saddled, on a lead, farmed or penned.

    Such an animal never starves, is never hunted, and breeds only when it is fed.
    """
    if _is_claimed(mob):
        return True
    needs = mob.get(Needs)
    return is_penned(mob) if needs is None else needs.farmed or needs.is_penned(mob)


def _is_claimed(mob: Mob) -> bool:
    if (lead := mob.get(Leashable)) is not None and lead.is_leashed:
        return True
    return bool(mob.name) or mob.owner_id is not None or not _KEPT_STATES.isdisjoint(mob.states)


def _was_fed_to_breed(mob: Mob) -> bool:
    breedable = mob.get(Breedable)
    return breedable is not None and breedable.in_love
