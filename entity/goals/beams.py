"""The guardian's beam."""

from dataclasses import dataclass

from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.appearance.metadata import Flag
from wildrock.entity.appearance.reports import Animation
from wildrock.entity.combat.damage import Cause, Damage
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal, Sleep
from wildrock.world.rules import Difficulty

_CHARGE_TICKS, _ELDER_CHARGE_TICKS = 80, 60
_SIGHT_CHECK_TICKS = 5


@dataclass(kw_only=True)
class GuardianAttack(Goal):
    """Hold still and stare at the target, and hurt it if it has not got out of sight in time."""

    controls = Control.MOVE | Control.LOOK
    wakes_on = Signal.TARGET_VISIBLE
    cooldown: int = 20
    magic_damage: float = 1.0
    """It is added to the mob's `attack_damage`."""
    hard_mode_extra_magic_damage: float = 2.0
    elder_extra_magic_damage: float = 2.0
    min_distance: float = 3.0
    """An elder, which has the flag ELDER or the family "guardian_elder", ignores it."""
    sound_delay: int = 10
    yaw_speed: float = 90.0
    pitch_speed: float = 90.0

    def can_start(self, mob: Mob) -> bool:
        self._victim, self._has_struck = mob.target, False
        return self.can_continue(mob)

    def can_continue(self, mob: Mob) -> bool:
        victim = self._victim
        if victim is None or victim is not mob.target or self._has_struck:
            return False
        is_far_enough = _is_elder(mob) or mob.distance_to(victim) >= self.min_distance
        return is_far_enough and mob.senses.holds(Signal.TARGET_VISIBLE)

    def start(self, mob: Mob) -> None:
        assert self._victim is not None
        self._sound_at: int | None = mob.now + self.sound_delay
        self._strike_at = mob.now + (_ELDER_CHARGE_TICKS if _is_elder(mob) else _CHARGE_TICKS)
        look = mob.look_control.look_at
        look(self._victim, yaw_speed=self.yaw_speed, pitch_speed=self.pitch_speed)

    def tick(self, mob: Mob) -> Sleep | None:
        if self._sound_at is not None and mob.now >= self._sound_at:
            self._sound_at = None
            mob.animate(Animation.GUARDIAN_ATTACK)
        if mob.now < self._strike_at:
            return Sleep(min(_SIGHT_CHECK_TICKS, self._strike_at - mob.now))
        assert self._victim is not None
        self._has_struck = True
        magic = self.magic_damage + self.elder_extra_magic_damage * _is_elder(mob)
        magic += self.hard_mode_extra_magic_damage * (mob.host.difficulty is Difficulty.HARD)
        self._victim.hurt(Damage(mob.attack_damage + magic, Cause.MAGIC, attacker=mob))
        return None


def _is_elder(mob: Mob) -> bool:
    return Flag.ELDER in mob.looks.flags or "guardian_elder" in mob.families
