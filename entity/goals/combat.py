"""Goals that attack the mob's target."""

from dataclasses import dataclass

from wildrock.entity.actor import Actor
from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal, Sleep
from wildrock.world.rules import Difficulty

_ARM_LENGTH = 0.4
"""The gap that a mob leaves between its own box and its target's."""
_AIM_CHECK_TICKS = 5
_SPREAD = {Difficulty.HARD: 0.015, Difficulty.NORMAL: 0.045}
_WIDEST_SPREAD = 0.075


@dataclass(kw_only=True)
class _Attack(Goal):
    controls = Control.MOVE | Control.LOOK
    wakes_on = Signal.HAS_TARGET
    speed_multiplier: float = 1.0

    # This outlives each run, so that being interrupted or hit never brings an attack forward.
    _attack_at = 0

    def can_start(self, mob: Mob) -> bool:
        self._victim = mob.target
        return self.can_continue(mob)

    def can_continue(self, mob: Mob) -> bool:
        victim = self._victim
        if victim is None or victim is not mob.target:
            return False
        return victim.alive and victim.targetable and not mob.senses.target_lost

    def start(self, mob: Mob) -> None:
        assert self._victim is not None
        mob.look_control.look_at(self._victim)

    def _close_in(self, mob: Mob, victim: Actor) -> None:
        if not mob.navigator.travelling:
            gap = (mob.dimensions.width + victim.dimensions.width) / 2 + _ARM_LENGTH
            mob.navigator.follow(victim, self.speed_multiplier, within=gap)


@dataclass(kw_only=True)
class MeleeAttack(_Attack):
    """Chase the target, and hit it when it is in reach and in sight."""

    attack_interval: int = 20

    def tick(self, mob: Mob) -> Sleep:
        assert self._victim is not None
        self._close_in(mob, self._victim)
        if mob.now >= self._attack_at and mob.senses.target_in_reach:
            self._attack_at = mob.now + self.attack_interval
            mob.attack(self._victim)
        if mob.now < self._attack_at:
            return Sleep(self._attack_at - mob.now, Signal.TARGET_LOST)
        return Sleep(until=Signal.TARGET_IN_REACH | Signal.TARGET_LOST)


@dataclass(kw_only=True)
class RangedAttack(_Attack):
    """Get within range and sight of the target, then stand and shoot."""

    projectile: str = "minecraft:arrow"
    attack_interval: int = 60
    attack_radius: float = 10.0
    target_in_sight_time: int = 20
    """How long it must have seen the target, without a break, before it shoots."""

    def tick(self, mob: Mob) -> Sleep:
        victim = self._victim
        assert victim is not None
        aimed = mob.senses.target_seen_for >= self.target_in_sight_time
        if not (aimed and mob.distance_to(victim) <= self.attack_radius):
            self._close_in(mob, victim)
            return Sleep(_AIM_CHECK_TICKS, Signal.TARGET_LOST)
        mob.navigator.stop()
        if mob.now >= self._attack_at:
            self._attack_at = mob.now + self.attack_interval
            spread = _SPREAD.get(mob.host.difficulty, _WIDEST_SPREAD)
            mob.shoot(self.projectile, victim, spread=spread)
        return Sleep(min(_AIM_CHECK_TICKS, self._attack_at - mob.now), Signal.TARGET_LOST)
