"""Borrowing another gait, as a turtle does when it swims."""

import math

from wildrock.entity.mob import Mob
from wildrock.entity.traits import Gait
from wildrock.world.geometry import Vec3

_PACE_OF_SPEED = 2.2
"""Blocks a tick are this many times the square of the movement attribute."""


def take_gait(mob: Mob, gait: Gait | None) -> None:
    """None goes back to its own."""
    mob._columns.gait[mob._row] = (gait or mob._form.navigation.gait).value


def spot_for(mob: Mob, gait: Gait, xz_dist: int, y_dist: int) -> Vec3 | None:
    """A random spot that would suit it if it had this gait."""
    before = Gait(mob._columns.gait[mob._row])
    take_gait(mob, gait)
    try:
        return mob.senses.random_spot(xz_dist, y_dist)
    finally:
        take_gait(mob, before)


def multiplier_for(mob: Mob, pace: float) -> float:
    """The speed multiplier at which it covers so many blocks a tick."""
    return math.sqrt(pace / _PACE_OF_SPEED) / mob.speed if mob.speed else 0.0


def pace_of(mob: Mob, multiplier: float) -> float:
    return _PACE_OF_SPEED * (mob.speed * multiplier) ** 2
