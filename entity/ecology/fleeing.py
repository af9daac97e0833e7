"""Running from predators, and from whatever the neighbours run from."""

from __future__ import annotations

import math
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice
from typing import Annotated

from wildrock.entity.actor import Actor
from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.ai.kin import kin_near
from wildrock.entity.combat.damage import Damage
from wildrock.entity.components.taming import TAMED
from wildrock.entity.ecology.handle import EcologyHandle
from wildrock.entity.ecology.herding import escape_steering
from wildrock.entity.ecology.species import Species, Urgency
from wildrock.entity.ecology.steering import steer
from wildrock.entity.ecology.threats import FRIGHT_TICKS, Concern, Lookout, is_hunting
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal, Sleep
from wildrock.world.ranges import Range

_SAFETY_MARGIN = 1.5
"""It stops this many times its flight distance away, or it would stop and start at the edge."""
_NEIGHBOURS = 7
_STRIDE_TICKS = 10
_FROZEN_GLANCE_TICKS = 3


class Escape(Enum):
    STRAIGHT = auto()
    ZIGZAG = auto()
    FREEZE = auto()


@dataclass(frozen=True, kw_only=True, slots=True)
class Fleeing(EcologyHandle):
    """Run from predators that it sees, and join its neighbours when they run."""

    predators: tuple[str, ...] = ("wolf",)
    """The families that it fears. Pets and cubs count only while they attack it."""
    flight_distance: Annotated[float, Range(0, 64)] = 10.0
    """How near a predator that has a target may come. It runs until 1.5 times as far away."""
    wary_distance: Annotated[float, Range(0, 64)] = 3.0
    """The same for one that is not hunting, or for a player who sneaks."""
    strategy: Escape = Escape.STRAIGHT
    """`zigzag` swerves every 10 ticks. `freeze` keeps still at first, and then runs straight."""
    freeze_ticks: Annotated[int, Range(0, 1200)] = 40
    """How long it keeps still."""
    bolt_distance: Annotated[float, Range(0, 64)] = 3.0
    """A predator this near ends a freeze."""
    speed_multiplier: Annotated[float, Range(0.1, 4)] = 1.4
    """Of its sprint."""
    stamina: Annotated[int, Range(0, 72_000)] = 80
    """Ticks that it can sprint."""
    recovery: Annotated[int, Range(0, 72_000)] = 400
    """Ticks of rest that bring all of its stamina back."""
    tired_speed_multiplier: Annotated[float, Range(0.1, 4)] = 1.0
    """Once its stamina is spent."""
    stampede_radius: Annotated[float, Range(0, 32)] = 6.0
    """When it bolts or is attacked, the nearest 7 of its kind within this bolt too. 0 is never."""
    stampede_reach: Annotated[int, Range(0, 64)] = 8
    """How many times one fright is passed on."""
    stampede_ticks: Annotated[int, Range(1, 1200)] = 50
    """How long it runs from what only its neighbours saw."""
    reaction_ticks: Annotated[int, Range(0, 200)] = 4
    """How long it has run before its neighbours notice."""

    def equip(self, species: Species) -> None:
        species.add_component(Alarm(self), unless=TAMED)
        species.add_goal(Urgency.DANGER, Flee(self), unless=TAMED)
        if self.predators:
            species.add_goal(Urgency.DANGER, WatchForPredators(self), unless=TAMED)


class Alarm(Concern):
    """What an animal is afraid of just now."""

    signal = Signal.ALARMED
    _reach = 0
    """How many more times its fright may be passed on."""
    _deaf_until = 0

    def __init__(self, rules: Fleeing) -> None:
        self.rules = rules

    def take_fright(self, mob: Mob, threat: Actor) -> None:
        self.threat, self._reach = threat, self.rules.stampede_reach
        self.hold(mob, FRIGHT_TICKS)

    def spread(self, mob: Mob) -> None:
        if self.threat is None or not (self._reach and self.rules.stampede_radius):
            return
        for other in islice(kin_near(mob, self.rules.stampede_radius), _NEIGHBOURS):
            if other is not self.threat and (alarm := other.get(Alarm)) is not None:
                alarm._catch(other, mob, self.threat, self._reach - 1)

    def on_hurt(self, mob: Mob, damage: Damage) -> None:
        if damage.attacker is not None and damage.attacker is not mob:
            self.take_fright(mob, damage.attacker)
            self.spread(mob)

    def on_death(self, mob: Mob, damage: Damage) -> None:
        self.on_hurt(mob, damage)

    def _catch(self, mob: Mob, runner: Mob, threat: Actor, reach: int) -> None:
        # One that has just run ignores the stragglers, so that a stampede cannot feed itself.
        if self.threat is None and mob.now >= self._deaf_until and mob.senses.can_see(runner):
            self.threat, self._reach = threat, reach
            self._deaf_until = mob.now + 2 * self.rules.stampede_ticks
            self.hold(mob, self.rules.stampede_ticks)


class WatchForPredators(Lookout):
    """Take fright when a predator comes too close."""

    def __init__(self, rules: Fleeing) -> None:
        farthest = max(rules.flight_distance, rules.wary_distance)
        super().__init__(rules.predators, farthest * _SAFETY_MARGIN)
        self.rules = rules

    def too_close(self, mob: Mob, predator: Actor) -> float:
        distance = self.rules.flight_distance if is_hunting(predator) else self.rules.wary_distance
        return distance * _SAFETY_MARGIN if mob.senses.holds(Signal.ALARMED) else distance

    def react(self, mob: Mob, predator: Actor) -> None:
        if (alarm := mob.get(Alarm)) is not None:
            alarm.take_fright(mob, predator)


class Flee(Goal):
    """Run from what alarms it, as fast as its stamina allows."""

    controls = Control.MOVE
    wakes_on = Signal.ALARMED

    # These outlive each run.
    _spent = 0.0
    """Ticks of its stamina, as of `_counted_at`."""
    _counted_at = 0

    def __init__(self, rules: Fleeing) -> None:
        self.rules = rules

    def can_start(self, mob: Mob) -> bool:
        alarm = mob.get(Alarm)
        return alarm is not None and alarm.threat is not None

    def start(self, mob: Mob) -> None:
        rules, rested = self.rules, mob.now - self._counted_at
        regained = rested * rules.stamina / rules.recovery if rules.recovery else math.inf
        self._spent, self._counted_at = max(0.0, self._spent - regained), mob.now
        freezes = rules.strategy is Escape.FREEZE and mob.attacker is None
        self._frozen_until = mob.now + rules.freeze_ticks * freezes
        self._noticed_at: float | None = None
        """When its neighbours see it run. None until it does."""

    def tick(self, mob: Mob) -> Sleep | None:
        alarm, rules = mob.get(Alarm), self.rules
        if alarm is None or (threat := alarm.threat) is None:
            return None
        if self._noticed_at is None:
            if mob.now < self._frozen_until and mob.distance_to(threat) > rules.bolt_distance:
                return Sleep(_FROZEN_GLANCE_TICKS)
            self._noticed_at, self._counted_at = mob.now + rules.reaction_ticks, mob.now
        if mob.now >= self._noticed_at:
            self._noticed_at = math.inf
            alarm.spread(mob)
        self._tire(mob)
        fresh = self._spent < rules.stamina
        speed = rules.speed_multiplier if fresh else rules.tired_speed_multiplier
        steer(mob, escape_steering(mob, zigzag=rules.strategy is Escape.ZIGZAG), speed, flee=threat)
        return Sleep(min(_STRIDE_TICKS, self._noticed_at - mob.now))

    def stop(self, mob: Mob) -> None:
        if self._noticed_at is not None:
            self._tire(mob)

    def _tire(self, mob: Mob) -> None:
        self._spent = min(self.rules.stamina, self._spent + mob.now - self._counted_at)
        self._counted_at = mob.now
