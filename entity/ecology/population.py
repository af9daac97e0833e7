"""Wild animals that breed when well fed, unless their kind is already crowded."""

from dataclasses import dataclass
from itertools import islice
from typing import Annotated

from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.ai.kin import kin_near
from wildrock.entity.components.breeding import give_birth
from wildrock.entity.components.taming import TAMED
from wildrock.entity.ecology.handle import EcologyHandle
from wildrock.entity.ecology.needs import Hunger, Needs, Satiety, is_kept
from wildrock.entity.ecology.species import Species, Urgency
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal, Sleep
from wildrock.entity.state import BABY
from wildrock.world.ranges import Range

_MATING_DISTANCE = 3.0
_LONGEST_COURTSHIP = 600
_CHECK_TICKS = 20


@dataclass(frozen=True, kw_only=True)
class WildBreeding(EcologyHandle):
    """Breed with no player's help. It needs a state "baby"."""

    well_fed: Satiety = 55
    """The satiety that both parents need."""
    cap: Annotated[int, Range(2, 256)] = 8
    """It does not breed with this many of its species, itself included, within `radius`."""
    radius: Annotated[float, Range(1, 64)] = 48
    """It looks for a mate as far."""
    interval: Annotated[float, Range(20, 10_000_000)] = 12_000
    """The mean ticks between one animal's tries."""
    rest: int = 24_000
    """The ticks after a birth in which neither parent breeds."""

    def equip(self, species: Species) -> None:
        if species.get(Hunger) is not None and BABY in species.type.states:
            court = Court(habits=self).tuned(interval=self.interval)
            species.add_goal(Urgency.ROUTINE, court, unless=(BABY, TAMED))


@dataclass(kw_only=True)
class Court(Goal):
    """Go to a wild mate, and bear its young."""

    controls = Control.MOVE
    habits: WildBreeding

    def can_start(self, mob: Mob) -> bool:
        if not self._is_fit(mob) or (kin := self._kin_unless_crowded(mob)) is None:
            return False
        mate = next((other for other in kin if self._is_fit(other) and not is_kept(other)), None)
        if mate is None or is_kept(mob):
            return False
        self._mate = mate
        return True

    def start(self, mob: Mob) -> None:
        self._until = mob.now + _LONGEST_COURTSHIP
        mob.navigator.follow(self._mate, within=_MATING_DISTANCE / 2)

    def can_continue(self, mob: Mob) -> bool:
        hopeful = mob.now < self._until and mob.navigator.travelling
        return hopeful and self._is_fit(mob) and self._is_fit(self._mate)

    def tick(self, mob: Mob) -> Sleep | None:
        if mob.distance_to(self._mate) > _MATING_DISTANCE:
            return Sleep(_CHECK_TICKS, Signal.PATH_ENDED)
        self._until = mob.now
        if self._kin_unless_crowded(mob) is not None and give_birth(mob, self._mate):
            for parent in (mob, self._mate):
                if (needs := parent.get(Needs)) is not None:
                    needs.barren_until = parent.age + self.habits.rest
        return None

    def _is_fit(self, mob: Mob) -> bool:
        needs = mob.get(Needs)
        if needs is None or mob.is_baby or not mob.alive or mob.age < needs.barren_until:
            return False
        return needs.satiety(mob) >= self.habits.well_fed

    def _kin_unless_crowded(self, mob: Mob) -> list[Mob] | None:
        others = self.habits.cap - 1
        found = list(islice(kin_near(mob, self.habits.radius), others))
        return found if len(found) < others else None
