"""Goals that attack the mob's target."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from wildrock.entity.actor import Actor
from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.appearance.metadata import Flag
from wildrock.entity.checks import as_names
from wildrock.entity.equipment import Slot
from wildrock.entity.goals.reach import can_reach
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal, Sleep, Watch
from wildrock.world.items import full_name
from wildrock.world.rules import Difficulty

_ARM_LENGTH = 0.4
"""The gap that a mob leaves between its own box and its target's."""
_UNTIL_LOST = Sleep(until=Signal.TARGET_LOST)
_UNTIL_IN_REACH = Sleep(until=Signal.TARGET_LOST | Signal.TARGET_IN_REACH)
_UNTIL_NEAR = Sleep(until=Signal.TARGET_LOST | Signal.TARGET_NEAR)
_UNTIL_VISIBLE = Sleep(until=Signal.TARGET_LOST | Signal.TARGET_VISIBLE)
_AIM_CHECK_TICKS = 5
_LOOK_AGAIN_TICKS = 10
_SPREAD = {Difficulty.HARD: 0.015, Difficulty.NORMAL: 0.045}
_WIDEST_SPREAD = 0.075
_MOST_POWER = 5.0
_FIRE_CHANCE_PER_DIFFICULTY, _FIRE_TICKS_PER_DIFFICULTY = 0.3, 40


@dataclass(kw_only=True)
class _Attack(Goal):
    controls = Control.MOVE | Control.LOOK
    wakes_on = Signal.HAS_TARGET
    speed_multiplier: float = 1.0
    families: Collection[str] = ()
    """If there are any, it deals only with a target of one of them."""

    # This outlives each run, so that being interrupted or hit never brings an attack forward.
    _attack_at = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        self.families = as_names(self.families)

    def can_start(self, mob: Mob) -> bool:
        self._victim = mob.target
        return self.can_continue(mob)

    def can_continue(self, mob: Mob) -> bool:
        victim = self._victim
        if victim is None or victim is not mob.target:
            return False
        if self.families and victim.families.isdisjoint(self.families):
            return False
        return victim.alive and victim.targetable and not mob.senses.target_lost

    def start(self, mob: Mob) -> None:
        assert self._victim is not None
        mob.look_control.look_at(self._victim)

    def _close_in(self, mob: Mob, victim: Actor, *, tracking: bool = True) -> None:
        if mob.navigator.travelling:
            return
        gap = (mob.dimensions.width + victim.dimensions.width) / 2 + _ARM_LENGTH
        if tracking:
            mob.navigator.follow(victim, self.speed_multiplier, within=gap)
        else:
            mob.navigator.move_to(victim.position, self.speed_multiplier, within=gap)


@dataclass(kw_only=True)
class MeleeAttack(_Attack):
    """Chase the target, and hit it when it is in reach and in sight."""

    attack_interval: int = 20
    track_target: bool = True
    """False goes to where the target stood, and only then looks again."""
    can_spread_on_fire: bool = False
    """Whether its blows may set the target alight while it burns itself."""
    strikes: bool = True
    """False only gives chase."""
    require_complete_path: bool = False
    """Whether it waits for a path all the way, and so lets a lesser goal bring it nearer."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._unreachable_until: dict[int, int] = {}

    def can_start(self, mob: Mob) -> bool:
        if not super().can_start(mob):
            return False
        assert self._victim is not None
        if self.require_complete_path and not mob.senses.target_in_reach:
            return can_reach(mob, self._victim, self._unreachable_until)
        return True

    def tick(self, mob: Mob) -> Sleep:
        assert self._victim is not None
        self._close_in(mob, self._victim, tracking=self.track_target)
        if self.strikes and mob.now >= self._attack_at and mob.senses.target_in_reach:
            self._attack_at = mob.now + self.attack_interval
            self.hit(mob, self._victim)
        if (wait := self._attack_at - mob.now) > 0:
            return Sleep(wait, Signal.TARGET_LOST)
        sleep = _UNTIL_IN_REACH if self.strikes else _UNTIL_LOST
        return sleep if self.track_target else Sleep(_LOOK_AGAIN_TICKS, sleep.until)

    def hit(self, mob: Mob, victim: Actor) -> None:
        if mob.attack(victim) and self.can_spread_on_fire and mob.on_fire:
            level = mob.host.difficulty
            if mob.random.random() < level * _FIRE_CHANCE_PER_DIFFICULTY:
                victim.fire_ticks = max(victim.fire_ticks, level * _FIRE_TICKS_PER_DIFFICULTY)


@dataclass(kw_only=True)
class RangedAttack(_Attack):
    """Get within range and sight of the target, then stand and shoot, straighter on hard."""

    projectile: str = "minecraft:arrow"
    power: float = 1.6
    """The projectile's speed, in blocks a tick."""
    attack_interval: int = 60
    hard_attack_interval: float | None = None
    """The interval on hard, if that differs."""
    attack_radius: float = 10.0
    target_in_sight_time: int = 20
    """How long it must have seen the target, without a break, before it shoots."""
    weapon: str | None = None
    """What it must be holding."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 < self.power <= _MOST_POWER:
            raise ValueError(f"power is above 0 and at most {_MOST_POWER:g}, not {self.power}")

    @property
    def watches(self) -> Sequence[Watch]:
        return (Watch(Signal.TARGET_NEAR, self.attack_radius),)

    def can_continue(self, mob: Mob) -> bool:
        held = mob.equipment[Slot.HAND]
        armed = self.weapon is None or (held is not None and held.name == full_name(self.weapon))
        return armed and super().can_continue(mob)

    def start(self, mob: Mob) -> None:
        super().start(mob)
        mob.set_flag(Flag.FACING_TARGET_TO_RANGE_ATTACK)  # Clients raise the bow for this.

    def tick(self, mob: Mob) -> Sleep:
        victim = self._victim
        assert victim is not None
        in_range = mob.distance_to(victim) <= self.attack_radius
        if not (in_range and mob.senses.target_seen_for >= max(1, self.target_in_sight_time)):
            self._close_in(mob, victim)
            if not mob.senses.holds(Signal.TARGET_NEAR):
                return _UNTIL_NEAR
            if not mob.senses.holds(Signal.TARGET_VISIBLE):
                return _UNTIL_VISIBLE
            return Sleep(_AIM_CHECK_TICKS, Signal.TARGET_LOST)
        mob.navigator.stop()
        if mob.now >= self._attack_at:
            quicker = self.hard_attack_interval if mob.host.difficulty is Difficulty.HARD else None
            self._attack_at = mob.now + round(quicker or self.attack_interval)
            self.shoot(mob, victim)
        return Sleep(min(_AIM_CHECK_TICKS, self._attack_at - mob.now), Signal.TARGET_LOST)

    def stop(self, mob: Mob) -> None:
        mob.set_flag(Flag.FACING_TARGET_TO_RANGE_ATTACK, False)

    def shoot(self, mob: Mob, victim: Actor) -> None:
        mob.shoot(self.projectile, victim, speed=self.power, spread=self.spread(mob))

    def spread(self, mob: Mob) -> float:
        """The error of its aim, in radians."""
        return _SPREAD.get(mob.host.difficulty, _WIDEST_SPREAD)
