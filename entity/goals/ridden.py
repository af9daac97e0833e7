"""What a mount does under a rider."""

import math
from collections.abc import Collection
from dataclasses import dataclass

from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.checks import as_names
from wildrock.entity.components.pedigree import JumpStrength
from wildrock.entity.components.riding import Boostable
from wildrock.entity.components.tame_mount import TameMount
from wildrock.entity.mob import Mob
from wildrock.entity.player_actor import PlayerActor
from wildrock.entity.signals import Signal
from wildrock.world.geometry import Vec3

_SIDEWAYS, _BACKWARDS = 0.5, 0.25
_FULL_CHARGE_TICKS = 9
_WEAKEST_CHARGE, _OVERCHARGED = 0.4, 0.8
_LEAP_FORWARDS = 0.4


def _driver(mob: Mob) -> PlayerActor | None:
    first = next(iter(mob.riders), None)
    return first if isinstance(first, PlayerActor) else None


@dataclass(kw_only=True)
class ControlledByPlayer(Goal):
    """Walk where its rider looks while they hold the right item, and stop short of danger."""

    controls = Control.MOVE | Control.LOOK | Control.JUMP
    wakes_on = Signal.HAS_RIDER
    control_items: Collection[str] = ("carrot_on_a_stick",)
    mount_speed_multiplier: float = 1.0
    """A Boostable component multiplies it again."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.control_items = as_names(self.control_items)

    def can_start(self, mob: Mob) -> bool:
        driver = _driver(mob)
        return driver is not None and driver.holds(*self.control_items)

    def tick(self, mob: Mob) -> None:
        driver, boostable = _driver(mob), mob.get(Boostable)
        if driver is None:
            return
        boost = boostable.speed_multiplier if boostable and boostable.is_boosting(mob) else 1.0
        heading = Vec3.from_angles(driver.yaw, 0.0)
        mob.move_control.steer(heading, self.mount_speed_multiplier * boost)
        if mob.in_water or mob.in_lava:  # It holds JUMP, so Float cannot run.
            mob.jump_control.jump()


@dataclass(kw_only=True)
class RunAroundLikeCrazy(Goal):
    """Bolt about under a rider, until its TameMount component gives in or throws them."""

    controls = Control.MOVE
    wakes_on = Signal.HAS_RIDER
    speed_multiplier: float = 1.2
    verdict_interval: float = 50
    """How many ticks a ride lasts, on average."""
    xz_dist: int = 5
    y_dist: int = 4

    def can_start(self, mob: Mob) -> bool:
        return _driver(mob) is not None and mob.get(TameMount) is not None

    def start(self, mob: Mob) -> None:
        self._verdict_at = mob.now + mob.random.expovariate(1) * self.verdict_interval

    def tick(self, mob: Mob) -> None:
        driver, temper = _driver(mob), mob.get(TameMount)
        if driver and temper and mob.now >= self._verdict_at:
            self.start(mob)
            temper.judge(mob, driver)
        elif not mob.navigator.travelling and (
            spot := mob.senses.random_spot(self.xz_dist, self.y_dist)
        ):
            mob.navigator.move_to(spot, self.speed_multiplier)


@dataclass(kw_only=True)
class PlayerRideTamed(Goal):
    """Go where its rider's controls say, and leap when they let go of jump.

    With the flag KEYBOARD_CONTROLLED the rider's game may move it instead, and it then keeps still.
    """

    controls = Control.MOVE | Control.LOOK
    wakes_on = Signal.HAS_RIDER

    def can_start(self, mob: Mob) -> bool:
        return _driver(mob) is not None

    def start(self, mob: Mob) -> None:
        self._charging_since: int | None = None

    def tick(self, mob: Mob) -> None:
        if (driver := _driver(mob)) is None:
            return
        reins, ahead = driver.reins, Vec3.from_angles(driver.yaw, 0.0)
        forward = reins.forward * (1.0 if reins.forward > 0 else _BACKWARDS)
        push = ahead * forward + Vec3.from_angles(driver.yaw - 90, 0.0) * (reins.left * _SIDEWAYS)
        if push.length > 0 and mob.speed > 0:
            # A mob's pace goes by the square of its speed, but a ridden one's by the speed itself.
            multiplier = math.sqrt(min(push.length, 1.0) / mob.speed)
            mob.move_control.steer(push, multiplier, careful=False)
        else:
            mob.navigator.stop()
        if reins.jump and self._charging_since is None:
            self._charging_since = mob.now
        elif not reins.jump and self._charging_since is not None:
            charge, self._charging_since = _charge(mob.now - self._charging_since), None
            if (jumper := mob.get(JumpStrength)) and mob.on_ground:
                thrust = ahead * (_LEAP_FORWARDS * charge if reins.forward > 0 else 0.0)
                mob.impulse((mob.velocity + thrust)._replace(y=jumper.value * charge))
                mob.make_sound("jump")


def _charge(ticks: int) -> float:
    """As the game's jump bar shows it: it fills, and sinks a little if the key is held on."""
    if ticks <= _FULL_CHARGE_TICKS:
        return _WEAKEST_CHARGE + (1 - _WEAKEST_CHARGE) * ticks / _FULL_CHARGE_TICKS
    return _OVERCHARGED + (1 - _OVERCHARGED) / (ticks - _FULL_CHARGE_TICKS)
