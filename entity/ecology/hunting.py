"""Predators that hunt when hungry, and only where prey is plentiful."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Annotated

from wildrock.entity.actor import Actor
from wildrock.entity.ai.goal import GoalEntry
from wildrock.entity.components.taming import TAMED
from wildrock.entity.ecology.handle import EcologyHandle
from wildrock.entity.ecology.needs import Hunger, Needs, Satiety, is_kept
from wildrock.entity.ecology.species import Species, Urgency
from wildrock.entity.goals.combat import MeleeAttack
from wildrock.entity.goals.movement import GoSomewhere
from wildrock.entity.goals.targeting import HurtByTarget, NearestAttackableTarget, TargetGoal
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal, Sleep
from wildrock.entity.state import BABY
from wildrock.world.geometry import Vec3
from wildrock.world.ranges import Range

_MOST_CONSIDERED = 48
_RECONSIDER_TICKS = 15
_BEATEN = 0.5
"""Struck down to this share of its health, it breaks off."""
_JUST_BEFORE = 0.001
_NEVER_HUNT = (BABY, TAMED)


@dataclass(frozen=True, kw_only=True)
class Hunting(EcologyHandle):
    """When hungry, track down wild prey and kill one. Babies and pets do not hunt."""

    prey: tuple[str, ...]
    """Families. Its plain goals no longer attack these."""
    meal: Satiety = 60
    """The satiety in a kill."""
    scent_radius: Annotated[float, Range(1, 64)] = 48
    """How far away it knows of prey. It gives chase within its follow range."""
    scarce_at: Annotated[int, Range(0, 32)] = 4
    """It leaves a species alone while it scents no more wild adults of it than this."""
    speed_multiplier: Annotated[float, Range(0.1, 4)] = 1.35
    """Of the chase."""
    stamina: Annotated[int, Range(1)] = 300
    """The ticks after which it gives up a chase."""
    rest: int = 400
    """The ticks from one chase to the next."""

    def __post_init__(self) -> None:
        if not self.prey:
            raise ValueError('expected at least one family in prey, such as "sheep"')

    def equip(self, species: Species) -> None:
        if species.get(Hunger) is None:
            return
        kind = species.type
        states = {
            name: replace(state, target_goals=self._sparing_prey(state.target_goals))
            for name, state in kind.states.items()
        }
        species.type = replace(
            kind, target_goals=self._sparing_prey(kind.target_goals), states=states
        )
        lists = (kind.target_goals, *(state.target_goals for state in kind.states.values()))
        last = max((entry[0] for entries in lists for entry in entries), default=0)
        hunt = Hunt(habits=self).tuned(cooldown=self.rest)
        species.add_target_goal(last + 1, hunt, unless=_NEVER_HUNT)
        attacks = [entry[0] for entry in kind.goals if isinstance(entry[1], MeleeAttack)]
        chase = Chase(habits=self, families=self.prey, speed_multiplier=self.speed_multiplier)
        priority = min(attacks) - _JUST_BEFORE if attacks else Urgency.NEED
        species.add_goal(priority, chase, unless=_NEVER_HUNT)
        species.add_goal(Urgency.ROUTINE, Prowl(habits=self), unless=_NEVER_HUNT)

    def quarry(self, mob: Mob, species: str | None = None) -> Mob | None:
        """The nearest wild animal of the first species that it finds to be plentiful."""
        nearest: dict[str, Mob] = {}
        adults: Counter[str] = Counter()
        scented = mob.host.entities._iter_near(mob.position, self.scent_radius, self.prey)
        for prey in islice(scented, _MOST_CONSIDERED):
            wanted = prey is not mob and species in (None, prey.identifier)
            if wanted and isinstance(prey, Mob) and not is_kept(prey):
                nearest.setdefault(prey.identifier, prey)
                adults[prey.identifier] += not prey.is_baby
                if adults[prey.identifier] > self.scarce_at or not self.scarce_at:
                    return nearest[prey.identifier]
        return None

    def is_fair_game(self, mob: Mob, prey: Actor | None) -> bool:
        """Still: the rest of the pack may have thinned the herd since it set out."""
        if not isinstance(prey, Mob) or is_kept(prey):
            return False
        return self.quarry(mob, prey.identifier) is not None

    def _sparing_prey(self, entries: Sequence[GoalEntry]) -> list[GoalEntry]:
        """It neither hunts them for sport, nor takes revenge on one that defends itself."""
        kept: list[GoalEntry] = []
        for entry in entries:
            goal = entry[1].copy()
            if isinstance(goal, HurtByTarget):
                goal.excluded_families = (*goal.excluded_families, *self.prey)
            elif isinstance(goal, NearestAttackableTarget):
                goal.families = tuple(name for name in goal.families if name not in self.prey)
                if not goal.families:
                    continue
            kept.append((entry[0], goal) if len(entry) == 2 else (entry[0], goal, entry[2]))
        return kept


@dataclass(kw_only=True)
class Hunt(TargetGoal):
    """Single out prey while hungry, and eat it if the chase ends in a kill."""

    wakes_on = Signal.HUNGRY
    habits: Hunting
    must_see: bool = True
    interval: float = 60

    def find_target(self, mob: Mob) -> Actor | None:
        quarry = self.habits.quarry(mob)
        return quarry if quarry and mob.distance_to(quarry) <= mob.follow_range else None

    def start(self, mob: Mob) -> None:
        self._tired_at = mob.now + self.habits.stamina
        super().start(mob)

    def can_continue(self, mob: Mob) -> bool:
        if mob.now >= self._tired_at or not super().can_continue(mob):
            return False
        if mob.attacker is not None and mob.health <= mob.max_health * _BEATEN:
            return False
        return self.habits.is_fair_game(mob, mob.target)

    def tick(self, mob: Mob) -> Sleep | None:
        return Sleep(_RECONSIDER_TICKS, Signal.TARGET_LOST) if mob.target else None

    def stop(self, mob: Mob) -> None:
        victim, needs = self._found, mob.get(Needs)
        if victim and victim.dead and victim.attacker is mob and needs and mob.alive:
            mob.make_sound("eat")
            needs.eat(mob, self.habits.meal)


@dataclass(kw_only=True)
class Chase(MeleeAttack):
    """Run down prey, faster than it goes after anything else."""

    habits: Hunting

    def hit(self, mob: Mob, victim: Actor) -> None:
        if self.habits.is_fair_game(mob, victim):
            super().hit(mob, victim)


@dataclass(kw_only=True)
class Prowl(GoSomewhere):
    """While hungry, follow the scent of prey, or with none range widely."""

    wakes_on = Signal.HUNGRY
    habits: Hunting
    xz_dist: int = 20
    interval: float = 200

    def find_spot(self, mob: Mob) -> Vec3 | None:
        quarry = self.habits.quarry(mob)
        towards = None if quarry is None else quarry.position
        return mob.senses.random_spot(self.xz_dist, self.y_dist, towards=towards)
