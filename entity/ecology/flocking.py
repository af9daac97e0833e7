"""Flocks of birds and schools of fish."""

from dataclasses import dataclass, replace
from typing import Annotated

from wildrock.entity.ecology.herding import Gregarious, Ticks
from wildrock.entity.ecology.steering import Steering
from wildrock.world.ranges import Range


@dataclass(frozen=True, kw_only=True)
class Flocking(Gregarious):
    """Fly or swim as one. Birds take off by quorum, and on a long flight fall into a V.

    With a `rest_time` of 0 they never stop, as a school of fish does not.
    """

    cruise_height: Annotated[float, Range(0, 64)] = 10.0
    """How far above the ground, the treetops or the water a flyer keeps. 0 is anywhere."""
    formation: Annotated[float, Range(0, 1)] = 0.0
    """How hard it makes for the place behind and beside the one ahead. 0 is no formation."""
    formation_after: Ticks = 300
    """How many ticks into a flight it begins to."""
    formation_gap: Annotated[float, Range(0.5, 8)] = 1.6
    """How far behind, and how far beside."""

    @property
    def _travelling(self) -> Steering:
        return replace(
            super()._travelling,
            cruise_height=self.cruise_height,
            formation=self.formation,
            formation_after=self.formation_after,
            formation_gap=self.formation_gap,
        )
