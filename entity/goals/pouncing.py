"""How hunters close in."""

from collections.abc import Sequence
from dataclasses import dataclass

from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.appearance.metadata import Flag
from wildrock.entity.goals.combat import MeleeAttack
from wildrock.entity.kernels.physics import MAX_SPEED
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal, Sleep, Watch

_LEAP_SPEED, _MOMENTUM_KEPT = 0.4, 0.2
_LONGEST_LEAP_TICKS = 40
_LANDED = Signal.ON_GROUND | Signal.IN_WATER | Signal.IN_LAVA
_PACE_TICKS = 5


@dataclass(kw_only=True)
class LeapAtTarget(Goal):
    """Spring at a target that is a few blocks away."""

    controls = Control.JUMP | Control.MOVE
    wakes_on = Signal.TARGET_NEAR
    yd: float = 0.4
    """Its upward speed, in blocks a tick."""
    min_distance: float = 2.0
    max_distance: float = 4.0
    interval: float = 15

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.yd > MAX_SPEED:
            raise ValueError(f"yd of a LeapAtTarget is at most {MAX_SPEED:g}, not {self.yd}")

    @property
    def watches(self) -> Sequence[Watch]:
        return (Watch(Signal.TARGET_NEAR, self.max_distance),)

    def has_footing(self, mob: Mob) -> bool:
        return mob.on_ground

    def can_start(self, mob: Mob) -> bool:
        target = mob.target
        if target is None or not (self.has_footing(mob) and mob.senses.target_seen_for):
            return False
        self._towards = (target.position - mob.position)._replace(y=0.0)
        return self.min_distance <= mob.distance_to(target) <= self.max_distance

    def start(self, mob: Mob) -> None:
        self._leapt_at = mob.now
        leap = self._towards.normalized() * _LEAP_SPEED + mob.velocity * _MOMENTUM_KEPT
        mob.impulse(leap._replace(y=self.yd))

    def can_continue(self, mob: Mob) -> bool:
        landed = mob.on_ground or mob.in_water or mob.in_lava
        return not landed and mob.now < self._leapt_at + _LONGEST_LEAP_TICKS

    def tick(self, mob: Mob) -> Sleep:
        return Sleep(self._leapt_at + _LONGEST_LEAP_TICKS - mob.now, _LANDED)


@dataclass(kw_only=True)
class OcelotAttack(MeleeAttack):
    """Walk towards the target, creep when nearer, and rush the last few blocks."""

    speed_multiplier: float = 0.8
    sneak_speed_multiplier: float = 0.6
    sprint_speed_multiplier: float = 1.33
    max_sneak_range: float = 15.0
    max_sprint_range: float = 4.0

    def tick(self, mob: Mob) -> Sleep:
        sleep = super().tick(mob)
        if mob.target is not None:
            self._keep_pace(mob, mob.distance_to(mob.target))
        return sleep._replace(ticks=min(sleep.ticks, _PACE_TICKS))

    def stop(self, mob: Mob) -> None:
        super().stop(mob)
        _show_pace(mob, None)

    def _keep_pace(self, mob: Mob, distance: float) -> None:
        pace, speed = None, self.speed_multiplier
        if distance < self.max_sprint_range:
            pace, speed = Flag.SPRINTING, self.sprint_speed_multiplier
        elif distance < self.max_sneak_range:
            pace, speed = Flag.SNEAKING, self.sneak_speed_multiplier
        mob.navigator.speed_multiplier = speed
        _show_pace(mob, pace)


def _show_pace(mob: Mob, pace: Flag | None) -> None:
    for flag in (Flag.SNEAKING, Flag.SPRINTING):
        mob.set_flag(flag, flag is pace)
