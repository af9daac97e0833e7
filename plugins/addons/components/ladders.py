"""Going up a ladder or a vine after a target. Paths never lead over them, in the game either."""

import math

from wildrock.entity import Component, Flag, Looks, Mob, Signal
from wildrock.entity.kernels.gaits import CLIMB_SPEED
from wildrock.plugins.addons.components.reactive.shared import POLL_TICKS
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.parts import Part
from wildrock.plugins.addons.translators import Translators
from wildrock.world import Trait

TABLE = Translators()

_TICKS_ON_THE_WAY = 60
"""A way that is still open seldom needs a ladder, and whole hordes are on their way."""
_LEANING = 0.1
"""Blocks a tick towards the wall, which is what takes it over the top."""
_SLIDING = 0.1
_LEVEL = 0.1


class LadderClimber(Component):
    """It looks for a ladder only while it has a target, but holds on until it is off it."""

    def start(self, mob: Mob) -> None:
        self.set_timer(mob, math.inf, until=Signal.HAS_TARGET)

    def on_timer(self, mob: Mob) -> None:
        if self._hold_on(mob):
            self.set_timer(mob, 1)
        elif mob.target is None:
            self.start(mob)
        elif mob.navigator.travelling:
            self.set_timer(mob, _TICKS_ON_THE_WAY, until=Signal.PATH_ENDED)
        else:
            self.set_timer(mob, POLL_TICKS)

    def _hold_on(self, mob: Mob) -> bool:
        place, target = mob.position, mob.target
        if Trait.CLIMBABLE not in mob.host.get_block(place).traits or mob.vehicle:
            return False
        way = target.position - place if target else None
        if way is not None and way.y > -_LEVEL and not (mob.on_ground and way.y < 1):
            lean = way._replace(y=0.0).normalized() * _LEANING
            mob.impulse(lean._replace(y=CLIMB_SPEED + mob._form.physics.gravity))
        elif mob.on_ground:
            return False
        else:
            mob.impulse(mob.velocity._replace(y=max(mob.velocity.y, -_SLIDING)))
        mob._columns.fall_distance[mob._row] = 0.0
        return True


@TABLE("can_climb")
def _can_climb(f: Fields) -> Part:
    return Part(components=[LadderClimber()], looks=Looks(flags={Flag.CAN_CLIMB}))
