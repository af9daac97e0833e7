"""Goals that keep a mob afloat, on the move and out of trouble."""

from dataclasses import dataclass

from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal, Sleep

_UNTIL_PATH_ENDS = Sleep(until=Signal.PATH_ENDED)


@dataclass(kw_only=True)
class Float(Goal):
    """Swim upwards in water or lava."""

    controls = Control.JUMP
    wakes_on = Signal.IN_WATER | Signal.IN_LAVA
    chance_per_tick_to_float: float = 0.8

    def can_start(self, mob: Mob) -> bool:
        return mob.in_water or mob.in_lava

    def tick(self, mob: Mob) -> None:
        if mob.random.random() < self.chance_per_tick_to_float:
            mob.jump_control.jump()


@dataclass(kw_only=True)
class _GoSomewhere(Goal):
    controls = Control.MOVE
    speed_multiplier: float = 1.0
    xz_dist: int = 10
    y_dist: int = 7

    def can_start(self, mob: Mob) -> bool:
        self._spot = mob.senses.random_spot(self.xz_dist, self.y_dist)
        return self._spot is not None

    def start(self, mob: Mob) -> None:
        assert self._spot is not None
        mob.navigator.move_to(self._spot, self.speed_multiplier)

    def can_continue(self, mob: Mob) -> bool:
        return mob.navigator.travelling

    def tick(self, mob: Mob) -> Sleep:
        return _UNTIL_PATH_ENDS


@dataclass(kw_only=True)
class RandomStroll(_GoSomewhere):
    """Now and then, walk to somewhere near."""

    interval: float = 360


@dataclass(kw_only=True)
class Panic(_GoSomewhere):
    """Dash about after being attacked, or while on fire."""

    wakes_on = Signal.HURT | Signal.ON_FIRE
    speed_multiplier: float = 1.25
    xz_dist: int = 5
    y_dist: int = 4
