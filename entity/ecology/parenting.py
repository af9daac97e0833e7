"""Young that follow their mothers and cry for them, and mothers that come."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from wildrock.entity.actor import Actor
from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.ai.kin import kin_near
from wildrock.entity.ai.staggering import staggered
from wildrock.entity.combat.damage import Damage
from wildrock.entity.component import Component
from wildrock.entity.components.ageable import Ageable
from wildrock.entity.components.taming import TAMED
from wildrock.entity.ecology.handle import EcologyHandle
from wildrock.entity.ecology.species import Species, Urgency
from wildrock.entity.ecology.threats import FRIGHT_TICKS, Concern, Lookout, is_hunting
from wildrock.entity.goals.herding import FollowParent
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal, Sleep
from wildrock.entity.state import BABY
from wildrock.world.geometry import Vec3
from wildrock.world.ranges import Range

_CHECK_TICKS = 100
_LONGEST_SILENCE = 1200
"""Unanswered calls come ever more seldom, or a lamb beyond a fence would bleat all day."""
_SEARCH_TICKS = 200
_FETCHING, _GUARDING = Sleep(10), Sleep(3)
_BUTT_REACH = 0.8
_BUTT_INTERVAL = 30
_CLEAR_RUN = 4.0
"""Nearer to her post than this she needs no path."""
_SLOWING_DISTANCE, _AT_POST = 1.5, 0.25


@dataclass(frozen=True, kw_only=True, slots=True)
class Parenting(EcologyHandle):
    """The young keep to their own mother until weaned. She fetches them, and shields them."""

    follow_distance: Annotated[float, Range(1, 64)] = 3.0
    """Within this of its mother a baby is content."""
    call_distance: Annotated[float, Range(1, 128)] = 16.0
    """Beyond this it cries, and she comes."""
    give_up_distance: Annotated[float, Range(1, 128)] = 32.0
    """Beyond this it has lost her."""
    adoption_distance: Annotated[float, Range(0, 64)] = 8.0
    """Without her it takes to an adult within this, until she is back. 0 is never."""
    call_interval: Annotated[int, Range(10, 1200)] = 40
    """Ticks between its first cries."""
    weaning_age: Annotated[int, Range(0, 2_400_000)] = 24_000
    """Ticks. Feeding a baby ages it, and growing up weans it in any case."""
    speed_multiplier: Annotated[float, Range(0.1, 4)] = 1.2
    """Of following and of fetching."""
    predators: tuple[str, ...] = ("wolf",)
    """The families that she shields it from, besides whoever hurts it."""
    guard_distance: Annotated[float, Range(0, 64)] = 12.0
    """How near to the baby a hunting predator may come before she steps in. 0 is never."""
    shield_distance: Annotated[float, Range(0.5, 16)] = 2.0
    """How far in front of it she stands."""
    guard_speed_multiplier: Annotated[float, Range(0.1, 4)] = 1.7
    """Of her dash to get there."""
    butt_damage: Annotated[float, Range(0, 100)] = 1.0
    """To a wild predator that is after either of them. With 0 she only stands in its way."""

    def __post_init__(self) -> None:
        if not self.follow_distance < self.call_distance <= self.give_up_distance:
            raise ValueError("expected follow_distance < call_distance <= give_up_distance")

    def equip(self, species: Species) -> None:
        if BABY not in species.type.states:
            return
        follow = FollowMother(
            speed_multiplier=self.speed_multiplier,
            stop_distance=self.follow_distance,
            give_up_distance=self.give_up_distance,
        )
        species.remove(FollowParent)
        species.add_component(Bond(self), only=BABY)
        species.add_goal(Urgency.ROUTINE, follow, only=BABY)
        if self.predators and self.guard_distance:
            species.add_goal(Urgency.DANGER, CryForHelp(self), only=BABY)
        species.add_component(Motherhood(), unless=(BABY, TAMED))
        species.add_goal(Urgency.DEFENCE, TendYoung(self), unless=(BABY, TAMED))


class Bond(Component):
    """A baby's tie to its mother, who is the first of its `parent_ids`, or to a foster mother."""

    _foster_id: int | None = None
    _unanswered = 0
    _quiet_until = 0
    _stakes = ()

    def __init__(self, rules: Parenting) -> None:
        self.rules = rules

    def is_weaned(self, mob: Mob) -> bool:
        ageable = mob.get(Ageable)
        left = ageable and ageable.ticks_left(mob)
        return bool(ageable and left and ageable.duration - left >= self.rules.weaning_age)

    def mother(self, mob: Mob) -> Mob | None:
        """Whoever looks after it just now."""
        if self.is_weaned(mob):
            return None
        for unique_id in (*mob.parent_ids[:1], self._foster_id):
            adult = None if unique_id is None else mob.host.entities.by_unique_id(unique_id)
            near = adult is not None and mob.distance_to(adult) <= self.rules.give_up_distance
            if near and isinstance(adult, Mob) and adult.alive:
                return adult
        return None

    def cry(self, mob: Mob, threat: Actor | None) -> None:
        if (mother := self.mother(mob)) is None or mother is threat:
            return
        if mob.now >= self._quiet_until:
            self._quiet_until = mob.now + self.rules.call_interval
            mob.make_sound("ambient")
        if (motherhood := mother.get(Motherhood)) is not None:
            motherhood.hear(mother, mob, threat)

    def start(self, mob: Mob) -> None:
        self.set_timer(mob, 1)  # By then those that are spawned or loaded with it are there.

    def on_timer(self, mob: Mob) -> None:
        if self.is_weaned(mob):
            return
        mother, wait = self.mother(mob) or self._adopt(mob), staggered(mob, _CHECK_TICKS)
        if mother is not None and mob.distance_to(mother) > self.rules.call_distance:
            self.cry(mob, None)
            wait = self.rules.call_interval << self._unanswered
            self._unanswered += wait < _LONGEST_SILENCE
        else:
            self._unanswered = 0
        self.set_timer(mob, min(wait, _LONGEST_SILENCE))

    def on_hurt(self, mob: Mob, damage: Damage) -> None:
        if damage.attacker is not None and self.rules.guard_distance:
            self.cry(mob, damage.attacker)

    def save_state(self, mob: Mob) -> Mapping[str, Any]:
        return {} if self._foster_id is None else {"foster": self._foster_id}

    def load_state(self, mob: Mob, state: Mapping[str, Any]) -> None:
        self._foster_id = int(state["foster"])

    def _adopt(self, mob: Mob) -> Mob | None:
        if self.rules.adoption_distance:
            for each in kin_near(mob, self.rules.adoption_distance):
                if not each.is_baby:
                    self._foster_id = each.unique_id
                    return each
        return None


@dataclass(kw_only=True)
class FollowMother(FollowParent):
    """Keep up with its own mother, and with no other adult, until it is weaned."""

    def _find_parent(self, mob: Mob) -> Actor | None:
        bond = mob.get(Bond)
        return None if bond is None else bond.mother(mob)


class CryForHelp(Lookout):
    """Call its mother when a predator is on the hunt nearby."""

    def __init__(self, rules: Parenting) -> None:
        super().__init__(rules.predators, rules.guard_distance)
        self.rules = rules

    def too_close(self, mob: Mob, predator: Actor) -> float:
        return self.rules.guard_distance if is_hunting(predator) else self.rules.shield_distance

    def react(self, mob: Mob, predator: Actor) -> None:
        if (bond := mob.get(Bond)) is not None:
            bond.cry(mob, predator)


class Motherhood(Concern):
    """The cry that a mother last heard."""

    signal = Signal.CALLED
    young: Mob | None = None

    def hear(self, mob: Mob, young: Mob, threat: Actor | None) -> None:
        if threat is None and self.threat is not None:
            return
        if self.threat is None:
            self.cancel_timer()  # Or she would stand guard for as long as a search lasts.
        self.young, self.threat = young, threat
        self.hold(mob, _SEARCH_TICKS if threat is None else 2 * FRIGHT_TICKS)

    def stop(self, mob: Mob) -> None:
        self.young = None
        super().stop(mob)


class TendYoung(Goal):
    """Go to a baby that cries, and stand between it and what it fears."""

    controls = Control.MOVE | Control.LOOK
    wakes_on = Signal.CALLED
    _butt_at = 0
    _replan_at = 0.0

    def __init__(self, rules: Parenting) -> None:
        self.rules = rules

    def can_start(self, mob: Mob) -> bool:
        motherhood = mob.get(Motherhood)
        return motherhood is not None and motherhood.young is not None

    def start(self, mob: Mob) -> None:
        mob.make_sound("ambient")

    def tick(self, mob: Mob) -> Sleep | None:
        motherhood = mob.get(Motherhood)
        if motherhood is None or (young := motherhood.young) is None:
            return None
        threat = motherhood.threat
        if young.alive and threat is not None and threat.alive:
            self._shield(mob, young, threat)
            return _GUARDING
        if young.alive and threat is None and mob.distance_to(young) > self.rules.follow_distance:
            if not mob.navigator.travelling:
                mob.navigator.follow(young, self.rules.speed_multiplier, within=1.0)
                mob.look_control.look_at(young)
            return _FETCHING
        motherhood.stop(mob)
        return None

    def _shield(self, mob: Mob, young: Mob, threat: Actor) -> None:
        rules, line = self.rules, threat.position - young.position
        ahead = min(rules.shield_distance, young.distance_to(threat) / 2)
        post = young.position + line.normalized() * ahead
        way = post - mob.position
        if mob.distance_to(post) > _CLEAR_RUN:
            if not mob.navigator.travelling or mob.now >= self._replan_at:
                self._replan_at = mob.now + _FETCHING.ticks
                mob.navigator.move_to(post, rules.guard_speed_multiplier)
        elif (gap := Vec3(way.x, 0.0, way.z).length) > _AT_POST:
            # Speed goes as the square of the multiplier, so this slows her evenly as she arrives.
            haste = min(1.0, gap / _SLOWING_DISTANCE) ** 0.5
            mob.move_control.steer(way, rules.guard_speed_multiplier * haste)
            self._replan_at = 0
        else:
            mob.navigator.stop()
        mob.look_control.look_at(threat)
        if mob.now >= self._butt_at and self._may_butt(mob, young, threat):
            self._butt_at = mob.now + _BUTT_INTERVAL
            mob.strike(threat, rules.butt_damage)

    def _may_butt(self, mob: Mob, young: Mob, threat: Actor) -> bool:
        if not (self.rules.butt_damage and isinstance(threat, Mob) and threat.owner_id is None):
            return False
        reach = (mob.dimensions.width + threat.dimensions.width) / 2 + _BUTT_REACH
        in_reach = mob.distance_to(threat) <= reach and mob.senses.can_see(threat)
        return in_reach and threat.target in (mob, young)
