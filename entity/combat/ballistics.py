"""Aiming something that falls and slows as it flies."""

import math

from wildrock.entity.traits import Physics
from wildrock.world.geometry import Vec3

_LONGEST_FLIGHT_TICKS = 200


def aim(offset: Vec3, speed: float, physics: Physics) -> Vec3:
    """The direction of the flattest shot that reaches a place, or of the best try at it."""
    kept = 1 - physics.drag
    pace, falling, carried, fallen = 1.0, 0.0, 0.0, 0.0
    best, least_speed = offset, math.inf
    for _ in range(_LONGEST_FLIGHT_TICKS if kept > 0 else 0):
        pace, falling = pace * kept, (falling + physics.gravity) * kept
        carried, fallen = carried + pace, fallen + falling
        # What it would take to be there after exactly this many ticks.
        line = offset + (0.0, fallen, 0.0)
        needed = line.length / carried
        if needed >= least_speed:
            break
        if needed <= speed:
            if least_speed < math.inf:  # It arrives between two ticks.
                line += (best - line) * ((speed - needed) / (least_speed - needed))
            return line.normalized()
        best, least_speed = line, needed
    return best.normalized()
