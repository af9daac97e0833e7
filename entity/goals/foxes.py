"""The ways of a fox: it naps by day, keeps from strangers, and pounces."""

import math
from collections.abc import Collection
from dataclasses import dataclass

from wildrock.entity.actor import Actor
from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.appearance.metadata import Flag
from wildrock.entity.appearance.reports import Animation
from wildrock.entity.checks import as_names
from wildrock.entity.components.foxes import Trust, trusts
from wildrock.entity.equipment import Slot
from wildrock.entity.goals.avoiding import AvoidMobType
from wildrock.entity.goals.targeting import TargetGoal
from wildrock.entity.mob import Mob
from wildrock.entity.player_actor import PlayerActor
from wildrock.entity.signals import Signal, Sleep
from wildrock.world.items import full_name

_OPEN_SKY = 15
_DOZE = Sleep(20, Signal.NIGHT | Signal.HURT | Signal.HAS_TARGET | Signal.IN_WATER)
_CREEP = Sleep(4, Signal.TARGET_LOST)
_LONGEST_STALK_TICKS = 200
_LONGEST_LEAP_TICKS = 40
_LEAP_LIFT = 0.72
_SPEED_PER_BLOCK = 0.115
"""Against the drag of the air, this brings a leap down on its mark."""


def _goes_unnoticed(mob: Mob, actor: Actor) -> bool:
    if not isinstance(actor, PlayerActor):
        return False
    return actor.is_sneaking or not actor.targetable or trusts(mob, actor)


@dataclass(kw_only=True)
class AvoidStrangers(AvoidMobType):
    """Run from actors of some families, but not from players who sneak or whom it trusts."""

    def _fears(self, mob: Mob, actor: Actor) -> bool:
        return not _goes_unnoticed(mob, actor) and super()._fears(mob, actor)


@dataclass(kw_only=True)
class Nap(Goal):
    """By day, sleep under cover, and go there first if there is some near.

    Thunder wakes it, and so does anybody but its own kind, those it trusts and those who sneak.
    """

    controls = Control.MOVE | Control.LOOK | Control.JUMP
    wakes_on = Signal.DAYTIME
    mob_detect_dist: float = 12.0
    speed_multiplier: float = 1.0
    interval: float = 200
    cooldown: int = 100

    def can_start(self, mob: Mob) -> bool:
        if not (mob.on_ground and self._is_at_ease(mob)):
            return False
        self._den = mob.position if _is_covered(mob) else mob.senses.random_spot(shaded=True)
        return self._den is not None

    def start(self, mob: Mob) -> None:
        assert self._den is not None
        if not _is_covered(mob):
            mob.navigator.move_to(self._den, self.speed_multiplier)

    def can_continue(self, mob: Mob) -> bool:
        return (mob.navigator.travelling or _is_covered(mob)) and self._is_at_ease(mob)

    def tick(self, mob: Mob) -> Sleep:
        mob.set_flag(Flag.SLEEPING, not mob.navigator.travelling)
        return _DOZE

    def stop(self, mob: Mob) -> None:
        mob.set_flag(Flag.SLEEPING, False)

    def _is_at_ease(self, mob: Mob) -> bool:
        if mob.senses.holds(_DOZE.until) or mob.host.is_thundering:
            return False

        def disturbs(other: Actor) -> bool:
            return other.identifier != mob.identifier and not _goes_unnoticed(mob, other)

        return mob.senses.nearest(self.mob_detect_dist, ("mob", "player"), disturbs) is None


def _is_covered(mob: Mob) -> bool:
    return mob.host.sky_light(mob.eye_position) < _OPEN_SKY


@dataclass(kw_only=True)
class StalkAndPounceOnTarget(Goal):
    """Creep up on its target, crouch, and come down on it from a high leap."""

    controls = Control.MOVE | Control.LOOK | Control.JUMP
    wakes_on = Signal.TARGET_VISIBLE
    stalk_speed: float = 1.2
    max_stalk_dist: float = 12.0
    pounce_max_dist: float = 5.0
    """It crouches here, and leaves a nearer target to its other attacks."""
    interest_time: int = 40
    """How long it crouches."""
    strike_dist: float = 2.0
    cooldown: int = 100

    def can_start(self, mob: Mob) -> bool:
        self._victim = victim = mob.target
        if victim is None or not mob.on_ground:
            return False
        return self.pounce_max_dist < mob.distance_to(victim) <= self.max_stalk_dist

    def start(self, mob: Mob) -> None:
        assert self._victim is not None
        self._leap_at: int | None = None
        self._until = mob.now + _LONGEST_STALK_TICKS
        mob.set_flag(Flag.STALKING)
        mob.look_control.look_at(self._victim)
        mob.navigator.follow(self._victim, self.stalk_speed, within=self.pounce_max_dist / 2)

    def can_continue(self, mob: Mob) -> bool:
        return mob.now < self._until and mob.target is self._victim and not mob.senses.target_lost

    def tick(self, mob: Mob) -> Sleep | None:
        victim = self._victim
        assert victim is not None
        if self._leap_at is None:
            if mob.distance_to(victim) > self.pounce_max_dist and mob.navigator.travelling:
                return _CREEP
            self._leap_at = mob.now + self.interest_time
            self._until = self._leap_at + _LONGEST_LEAP_TICKS
            mob.navigator.stop()
            mob.set_flag(Flag.INTERESTED)
        if mob.now < self._leap_at:
            return Sleep(self._leap_at - mob.now, Signal.TARGET_LOST)
        if mob.now == self._leap_at:
            self._pounce(mob, victim)
        elif mob.velocity.y <= 0 and mob.distance_to(victim) <= self.strike_dist:
            self._until = mob.now
            if mob.senses.can_see(victim):
                mob.attack(victim)
        elif mob.on_ground or mob.in_water:
            self._until = mob.now
        return None

    def stop(self, mob: Mob) -> None:
        for flag in (Flag.STALKING, Flag.INTERESTED):
            mob.set_flag(flag, False)

    def _pounce(self, mob: Mob, victim: Actor) -> None:
        x, _, z = victim.position - mob.position
        if math.hypot(x, z) > self.pounce_max_dist + self.strike_dist:
            self._until = mob.now  # It has got away.
        else:
            mob.impulse((x * _SPEED_PER_BLOCK, _LEAP_LIFT, z * _SPEED_PER_BLOCK))


@dataclass(kw_only=True)
class EatCarriedItem(Goal):
    """In a quiet moment, eat what it holds, if that is one of its foods."""

    items: Collection[str] = ()
    heals: float = 2.0
    interval: float = 560

    def __post_init__(self) -> None:
        super().__post_init__()
        self.items = tuple(map(full_name, as_names(self.items)))

    def can_start(self, mob: Mob) -> bool:
        held = mob.equipment[Slot.HAND]
        busy = mob.target is not None or Flag.SLEEPING in mob.looks.flags
        return held is not None and held.name in self.items and not busy

    def start(self, mob: Mob) -> None:
        held = mob.equipment[Slot.HAND]
        assert held is not None
        mob.animate(Animation.FEED, held.with_count(1))
        mob.make_sound("eat")
        mob.equipment.put(Slot.HAND, held.minus(1), drop_chance=1)
        mob.heal(self.heals)

    def can_continue(self, mob: Mob) -> bool:
        return False


@dataclass(kw_only=True)
class DefendTrustedTarget(TargetGoal):
    """Turn on a mob that hurts a player whom it trusts. Needs Trust."""

    wakes_on = Signal.PLAYER_NEAR
    excluded_families: Collection[str] = ("creeper", "player")
    interval: float = 20

    def find_target(self, mob: Mob) -> Actor | None:
        trust = mob.get(Trust)
        for friend in map(mob.host.entities.by_unique_id, trust.trusted_ids if trust else ()):
            if friend and friend.attacker and mob.distance_to(friend) <= mob.follow_range:
                return friend.attacker
        return None
