"""Goals that keep the undead out of the sun."""

from dataclasses import dataclass

from wildrock.entity.ai.goal import Goal
from wildrock.entity.goals.movement import GoSomewhere
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal, Sleep
from wildrock.world.geometry import Vec3


@dataclass(kw_only=True)
class FleeSun(GoSomewhere):
    """Make for the shade while it burns in the sun."""

    wakes_on = Signal.ON_FIRE
    y_dist: int = 3
    interval: float = 6

    def find_spot(self, mob: Mob) -> Vec3 | None:
        if not mob.senses.holds(Signal.IN_SUNLIGHT):
            return None
        return mob.senses.random_spot(self.xz_dist, self.y_dist, shaded=True)


@dataclass(kw_only=True)
class RestrictSun(Goal):
    """By day, take no path that leaves the shade."""

    wakes_on = Signal.DAYTIME

    def can_start(self, mob: Mob) -> bool:
        return mob.host.is_daytime

    def start(self, mob: Mob) -> None:
        mob.navigator.avoid_sun = True

    def tick(self, mob: Mob) -> Sleep:
        return Sleep(until=Signal.NIGHT)

    def stop(self, mob: Mob) -> None:
        mob.navigator.avoid_sun = mob.type.in_states(*mob.states).navigation.avoid_sun
