"""Life in and beside the water. A mob that walks swims for as long as one of these runs."""

import math
from dataclasses import dataclass

from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.goals.gait import pace_of, spot_for, take_gait
from wildrock.entity.goals.movement import GoSomewhere
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal, Sleep
from wildrock.entity.traits import Gait
from wildrock.world import Trait, Vec3

_LOOK_AHEAD_TICKS = 10
_TURNS = (0, 45, 90, 135, 180)
_STEEPEST_DEGREES = 15.0
_BLOCKS_IN_A_SEARCH = 10
"""How many places one `random_spot` tries."""
_MOST_SEARCHES = 16


@dataclass(kw_only=True)
class RandomSwim(GoSomewhere):
    """Swim from place to place."""

    wakes_on = Signal.IN_WATER
    interval: float = 20
    xz_dist: int = 16
    y_dist: int = 4
    avoid_surface: bool = False
    """Whether it aims below the top block of water, where the water is deep enough."""

    def find_spot(self, mob: Mob) -> Vec3 | None:
        spot = spot_for(mob, Gait.SWIM, self.xz_dist, self.y_dist)
        if spot and self.avoid_surface and not _is_water(mob, spot + (0.0, 1.0, 0.0)):
            deeper = spot - (0.0, 1.0, 0.0)
            return deeper if _is_water(mob, deeper) else spot
        return spot

    def start(self, mob: Mob) -> None:
        take_gait(mob, Gait.SWIM)
        super().start(mob)

    def can_continue(self, mob: Mob) -> bool:
        return mob.in_water and super().can_continue(mob)

    def tick(self, mob: Mob) -> Sleep:
        return Sleep(until=Signal.PATH_ENDED | Signal.OUT_OF_LIQUID)

    def stop(self, mob: Mob) -> None:
        take_gait(mob, None)


@dataclass(kw_only=True)
class _SwimForAWhile(Goal):
    controls = Control.MOVE
    wakes_on = Signal.IN_WATER
    duration: int = 100

    def can_start(self, mob: Mob) -> bool:
        return mob.in_water

    def start(self, mob: Mob) -> None:
        self._until = mob.now + self.duration
        take_gait(mob, Gait.SWIM)

    def can_continue(self, mob: Mob) -> bool:
        return mob.in_water and mob.now < self._until

    def stop(self, mob: Mob) -> None:
        take_gait(mob, None)


@dataclass(kw_only=True)
class SwimIdle(_SwimForAWhile):
    """Now and then, hang still in the water."""

    interval: float = 30

    def tick(self, mob: Mob) -> Sleep:
        return Sleep(self._until - mob.now, Signal.OUT_OF_LIQUID)


@dataclass(kw_only=True)
class SwimWander(_SwimForAWhile):
    """Now and then, swim straight on for a while, turning aside where the water ends."""

    interval: float = 360
    speed_multiplier: float = 1.0
    look_ahead: float = 5.0

    def start(self, mob: Mob) -> None:
        super().start(mob)
        self._yaw = mob.yaw + mob.random.uniform(-_TURNS[1], _TURNS[1])
        self._pitch = mob.random.uniform(-_STEEPEST_DEGREES, _STEEPEST_DEGREES)

    def tick(self, mob: Mob) -> Sleep:
        side = mob.random.choice((-1, 1))
        stride = pace_of(mob, self.speed_multiplier) * _LOOK_AHEAD_TICKS
        ahead = max(self.look_ahead, stride + mob.dimensions.width + 1)
        for turn in _TURNS:
            heading = Vec3.from_angles(self._yaw + side * turn, self._pitch)
            end = mob.eye_position + heading * ahead
            flank = Vec3(-heading.z, 0.0, heading.x) * mob.dimensions.width
            if _is_water(mob, end + flank) and _is_water(mob, end - flank):
                self._yaw += side * turn
                mob.move_control.steer(heading, self.speed_multiplier)
                break
            self._pitch = 0.0
        else:
            mob.navigator.stop()
        return Sleep(min(_LOOK_AHEAD_TICKS, self._until - mob.now), Signal.OUT_OF_LIQUID)


@dataclass(kw_only=True)
class MoveToLand(Goal):
    """Leave the water for dry land."""

    controls = Control.MOVE | Control.JUMP
    wakes_on = Signal.IN_WATER
    interval: float = 20
    speed_multiplier: float = 1.0
    search_range: int = 16
    search_height: int = 5
    search_count: int = 10
    """How many places it tries in each search, to the next ten. It takes the nearest."""
    goal_radius: float = 0.5

    def can_start(self, mob: Mob) -> bool:
        searches = min(math.ceil(self.search_count / _BLOCKS_IN_A_SEARCH), _MOST_SEARCHES)
        spots = (
            spot_for(mob, Gait.WALK, self.search_range, self.search_height)
            for _ in range(searches or _MOST_SEARCHES)
        )
        self._shore = min(filter(None, spots), key=mob.distance_to, default=None)
        return self._shore is not None

    def start(self, mob: Mob) -> None:
        assert self._shore is not None
        take_gait(mob, Gait.WALK)
        mob.jump_control.keep_afloat(1.0)
        mob.navigator.move_to(self._shore, self.speed_multiplier, within=self.goal_radius)

    def can_continue(self, mob: Mob) -> bool:
        return mob.navigator.travelling

    def tick(self, mob: Mob) -> Sleep:
        return Sleep(until=Signal.PATH_ENDED)

    def stop(self, mob: Mob) -> None:
        mob.jump_control.keep_afloat(0.0)
        take_gait(mob, None)


def _is_water(mob: Mob, at: Vec3) -> bool:
    return Trait.WATER in mob.host.get_block(at).traits
