"""Herds: keeping together, moving by quorum, and bunching in fright."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, NamedTuple

from wildrock.entity.ecology.handle import EcologyHandle
from wildrock.entity.ecology.herding_goals import KeepTogether, Sociable, TravelTogether
from wildrock.entity.ecology.leading import is_informed
from wildrock.entity.ecology.species import Species, Urgency
from wildrock.entity.ecology.steering import Steering, company_of, has_company, neighbours
from wildrock.entity.kernels.company import MOST_NEIGHBOURS
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal
from wildrock.world.ranges import Range

Weight = Annotated[float, Range(0, 10)]
Ticks = Annotated[int, Range(0, 240_000)]

_SWERVE = 1.0
_ALONE = Steering()
_ALONE_ZIGZAGGING = replace(_ALONE, zigzag=_SWERVE)
_REGROUPING_PULL = 2.0
_ROOM_IN_FRIGHT = 0.75
"""The share of its personal space that a fleeing animal still asks for."""
_A_LITTLE_LESS_URGENT = 1e-3


@dataclass(frozen=True, kw_only=True)
class Gregarious(EcologyHandle):
    """What herding and flocking share."""

    neighbours: Annotated[int, Range(1, MOST_NEIGHBOURS)] = MOST_NEIGHBOURS
    """How many of the nearest of its species it heeds."""
    sight: Annotated[float, Range(1, 48)] = 16.0
    """How far away they may be."""
    outlier: Weight = 1.0
    """For how many neighbours the farthest in view counts. At 0, large groups break up."""
    spread: Annotated[float, Range(1, 48)] = 6.0
    """Farther than this from the middle of them, it has strayed, and goes back."""
    personal_space: Annotated[float, Range(0.1, 16)] = 2.0
    """It steers away from those who are nearer."""
    separation: Weight = 1.8
    """The weight of that urge."""
    alignment: Weight = 1.0
    """Of the urge to go the way that its neighbours go."""
    cohesion: Weight = 1.0
    """Of the urge towards the middle of them."""
    wander: Weight = 0.15
    """Of its own whim, which is a Levy flight."""
    shortest_run: Annotated[int, Range(1, 1200)] = 20
    """The fewest ticks that a whim lasts."""
    levy_exponent: Annotated[float, Range(1.1, 3)] = 2.0
    """The lower it is, the more whims last long."""
    leadership: Weight = 1.2
    """The weight of an informed animal's urge towards the place that it knows."""
    selfishness: Weight = 1.5
    """Of the urge towards the middle while it flees, where the urge away from the threat is 1."""
    agility: Annotated[float, Range(0.01, 1)] = 0.35
    """The share of a turn that it makes at once."""
    speed_multiplier: Annotated[float, Range(0.05, 5)] = 0.9
    """While it travels or goes back."""
    quorum: Annotated[float, Range(0.01, 1)] = 0.5
    """It sets off when this share of its neighbours are restless or on their way."""
    rest_time: Ticks = 1200
    """About how many ticks after a journey it is restless again."""
    travel_time: Annotated[int, Range(50, 240_000)] = 200
    """How many ticks a journey lasts, unless an informed animal leads it farther."""

    def equip(self, species: Species) -> None:
        speed, travelling = self.speed_multiplier, self._travelling
        pull = _REGROUPING_PULL * self.cohesion
        regrouping = Steering(
            separation=self.separation,
            cohesion=pull,
            personal_space=self.personal_space,
            max_drop=travelling.max_drop,
        )
        priority = species.priority(Urgency.SOCIAL)
        species.add_component(Sociable(rules=self))
        species.add_goal(priority, TravelTogether(steering=travelling, speed_multiplier=speed))
        species.add_goal(
            priority + _A_LITTLE_LESS_URGENT,
            KeepTogether(steering=regrouping, speed_multiplier=speed),
        )

    @property
    def _travelling(self) -> Steering:
        return Steering(
            separation=self.separation,
            alignment=self.alignment,
            cohesion=self.cohesion,
            seek=self.leadership,
            wander=self.wander,
            agility=self.agility,
            personal_space=self.personal_space,
            shortest_run=self.shortest_run,
            levy_exponent=self.levy_exponent,
        )

    @cached_property
    def _escaping(self) -> Steering:
        return Steering(
            separation=self.separation,
            cohesion=self.selfishness,
            personal_space=_ROOM_IN_FRIGHT * self.personal_space,
        )

    @cached_property
    def _zigzagging(self) -> Steering:
        return replace(self._escaping, zigzag=_SWERVE)


@dataclass(frozen=True, kw_only=True)
class Herding(Gregarious):
    """Keep together on foot, and move on together when enough are ready to.

    An animal with an owner or a rider takes no part.
    """

    max_drop: Annotated[float, Range(0, 3)] = 1.2
    """The highest ledge that it steps off, unless it flees. It can climb back up 1.2."""

    @property
    def _travelling(self) -> Steering:
        return replace(super()._travelling, max_drop=self.max_drop)


class Herd(NamedTuple):
    """One animal's view of its herd, flock or school."""

    neighbours: list[Mob]
    strayed: bool
    restless: bool
    travelling: bool
    informed: bool


def herd_of(mob: Mob) -> Herd | None:
    """None if it neither herds nor flocks."""
    if not has_company(mob):
        return None
    company, informed = company_of(mob), is_informed(mob)
    return Herd(
        neighbours(mob),
        strayed=mob.senses.holds(Signal.STRAYED),
        restless=informed or bool(0 < company["restless_at"] <= mob.now),
        travelling=any(isinstance(goal, TravelTogether) for goal in mob.goals.running),
        informed=informed,
    )


def escape_steering(mob: Mob, zigzag: bool = False) -> Steering:
    """The weights to flee by. One of a herd also tries to put the others round itself."""
    sociable = mob.get(Sociable)
    if sociable is None:
        return _ALONE_ZIGZAGGING if zigzag else _ALONE
    return sociable.rules._zigzagging if zigzag else sociable.rules._escaping
