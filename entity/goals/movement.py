"""Goals that keep a mob afloat, on the move and out of trouble."""

from collections.abc import Sequence
from dataclasses import dataclass

from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal, Sleep, Watch
from wildrock.world.geometry import Vec3

_UNTIL_PATH_ENDS = Sleep(until=Signal.PATH_ENDED)


@dataclass(kw_only=True)
class Float(Goal):
    """Swim upwards in water or lava."""

    controls = Control.JUMP
    wakes_on = Signal.IN_WATER | Signal.IN_LAVA
    chance_per_tick_to_float: float = 0.8

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.chance_per_tick_to_float > 1:
            raise ValueError(f"a chance is from 0 to 1, not {self.chance_per_tick_to_float}")

    def can_start(self, mob: Mob) -> bool:
        return mob.in_water or mob.in_lava

    def start(self, mob: Mob) -> None:
        mob.jump_control.keep_afloat(self.chance_per_tick_to_float)

    def tick(self, mob: Mob) -> Sleep:
        return Sleep(until=Signal.OUT_OF_LIQUID)

    def stop(self, mob: Mob) -> None:
        mob.jump_control.keep_afloat(0.0)


@dataclass(kw_only=True)
class GoSomewhere(Goal):
    """Goes to a spot and ends. A subclass need only say when, and how to pick the spot."""

    controls = Control.MOVE
    speed_multiplier: float = 1.0
    xz_dist: int = 10
    y_dist: int = 7

    def find_spot(self, mob: Mob) -> Vec3 | None:
        """None if it should not start."""
        return mob.senses.random_spot(self.xz_dist, self.y_dist)

    def can_start(self, mob: Mob) -> bool:
        self._spot = self.find_spot(mob)
        return self._spot is not None

    def start(self, mob: Mob) -> None:
        assert self._spot is not None
        mob.navigator.move_to(self._spot, self.speed_multiplier)

    def can_continue(self, mob: Mob) -> bool:
        return mob.navigator.travelling

    def tick(self, mob: Mob) -> Sleep:
        return _UNTIL_PATH_ENDS


@dataclass(kw_only=True)
class RandomStroll(GoSomewhere):
    """Now and then, walk to somewhere near."""

    interval: float = 360


@dataclass(kw_only=True)
class Panic(GoSomewhere):
    """Dash about after being attacked, or while on fire."""

    wakes_on = Signal.HURT | Signal.ON_FIRE
    speed_multiplier: float = 1.25
    xz_dist: int = 5
    y_dist: int = 4


@dataclass(kw_only=True)
class MoveTowardsRestriction(GoSomewhere):
    """Head back when it has strayed beyond its home radius."""

    wakes_on = Signal.OUTSIDE_HOME
    interval: float = 20
    xz_dist: int = 16

    def find_spot(self, mob: Mob) -> Vec3 | None:
        if mob.home is None:
            return None
        return mob.senses.random_spot(self.xz_dist, self.y_dist, towards=mob.home)


@dataclass(kw_only=True)
class MoveTowardsTarget(GoSomewhere):
    """Head roughly for the target, even if no path leads all the way."""

    wakes_on = Signal.TARGET_NEAR
    xz_dist: int = 16
    within_radius: float = 32.0
    """The farthest that the target may be."""

    @property
    def watches(self) -> Sequence[Watch]:
        return (Watch(Signal.TARGET_NEAR, self.within_radius),)

    def find_spot(self, mob: Mob) -> Vec3 | None:
        target = mob.target
        if target is None or mob.distance_to(target) > self.within_radius:
            return None
        return mob.senses.random_spot(self.xz_dist, self.y_dist, towards=target.position)

    def can_continue(self, mob: Mob) -> bool:
        return mob.target is not None and super().can_continue(mob)
