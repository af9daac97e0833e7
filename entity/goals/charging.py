"""Attacks that are a headlong rush."""

from collections.abc import Sequence
from dataclasses import dataclass

from wildrock.entity.actor import Actor
from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.appearance.metadata import Flag
from wildrock.entity.goals.gait import multiplier_for
from wildrock.entity.goals.hooks import Span, check_span
from wildrock.entity.kernels.physics import MAX_SPEED
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal, Sleep, Watch

_LONGEST_CHARGE_TICKS = 100
_PUSH_PER_FORCE, _LIFT = 0.4, 0.3


@dataclass(kw_only=True)
class ChargeAttack(Goal):
    """Now and then, rush in a straight line at where the target is, and hit it on touching."""

    controls = Control.MOVE | Control.LOOK
    wakes_on = Signal.TARGET_NEAR
    interval: float = 21
    speed_multiplier: float = 1.0
    min_distance: float = 2.0
    max_distance: float = 3.0
    overshoot: float = 0.5
    """How far beyond the target it aims."""
    attack_reach: float = 0.05
    sound: str | None = "charge"

    @property
    def watches(self) -> Sequence[Watch]:
        return (Watch(Signal.TARGET_NEAR, self.max_distance),)

    def can_start(self, mob: Mob) -> bool:
        if (target := mob.target) is None or not mob.senses.holds(Signal.TARGET_VISIBLE):
            return False
        self._victim = target
        return self.min_distance <= mob.distance_to(target) <= self.max_distance

    def start(self, mob: Mob) -> None:
        mark = self._victim.position
        self._until = mob.now + _LONGEST_CHARGE_TICKS
        beyond = mark + (mark - mob.position).normalized() * self.overshoot
        mob.move_control.move_towards(beyond, self.speed(mob))
        mob.look_control.look_at(self._victim)
        mob.set_flag(Flag.CHARGING)
        if self.sound:
            mob.make_sound(self.sound)

    def can_continue(self, mob: Mob) -> bool:
        return mob.target is self._victim and mob.navigator.travelling and mob.now < self._until

    def tick(self, mob: Mob) -> Sleep | None:
        # It may cross the whole of its victim in one tick.
        reach = self.attack_reach + mob.velocity.length / 2
        if mob.box.grown(reach, reach, reach).intersects(self._victim.box):
            self._until = 0
            self.hit(mob, self._victim)
        return None

    def stop(self, mob: Mob) -> None:
        mob.set_flag(Flag.CHARGING, False)

    def speed(self, mob: Mob) -> float:
        return self.speed_multiplier

    def hit(self, mob: Mob, victim: Actor) -> None:
        mob.attack(victim)


@dataclass(kw_only=True)
class AquaticChargeAttack(ChargeAttack):
    """Dart through the water at the target, and knock it away."""

    interval: float = 0
    min_distance: float = 0.0
    max_distance: float = 16.0
    overshoot: float = 1.5
    sound: str | None = None
    charge_speed: float = 0.6
    """Blocks a tick."""
    knockback_force: float = 2.0
    cooldown_range: Span = (40, 120)

    def __post_init__(self) -> None:
        super().__post_init__()
        check_span("cooldown_range", self.cooldown_range)

    def can_start(self, mob: Mob) -> bool:
        return mob.in_water and super().can_start(mob)

    def stop(self, mob: Mob) -> None:
        self.cooldown = mob.random.randint(*self.cooldown_range)
        super().stop(mob)

    def speed(self, mob: Mob) -> float:
        return multiplier_for(mob, self.charge_speed) * self.speed_multiplier

    def hit(self, mob: Mob, victim: Actor) -> None:
        away = (victim.position - mob.position)._replace(y=0.0).normalized()
        if mob.attack(victim) and victim.alive and self.knockback_force:
            push = min(self.knockback_force * _PUSH_PER_FORCE, MAX_SPEED)
            victim.impulse((away * push)._replace(y=_LIFT))
