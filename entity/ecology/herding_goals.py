"""What herds, flocks and schools have in common. Kernels watch the neighbours and wake these."""

from __future__ import annotations

import zlib
from dataclasses import dataclass
from typing import TYPE_CHECKING

from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.component import Component
from wildrock.entity.ecology.leading import EDGE_CHECK_TICKS, turn_from_the_edge
from wildrock.entity.ecology.steering import Steering, company_of, steer
from wildrock.entity.kernels import body
from wildrock.entity.kernels.company import MARCHING, REGROUPING
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal, Sleep

if TYPE_CHECKING:
    from wildrock.entity.ecology.herding import Gregarious

_UNTIL_PATH_ENDS = Sleep(until=Signal.PATH_ENDED)
_UNTIL_NEXT_CHECK = Sleep(EDGE_CHECK_TICKS, Signal.PATH_ENDED)
_LONGEST_REGROUPING = 300
_SULK = 1200
"""An animal that could not reach the others, as across a fence, leaves off for this long."""
_AFTER_A_DEAD_END = 100


@dataclass(kw_only=True)
class Sociable(Component):
    """Count the nearest of its species as neighbours, and be counted by them."""

    rules: Gregarious

    def start(self, mob: Mob) -> None:
        rules, company = self.rules, company_of(mob)
        mob._columns.species[mob._row] = zlib.crc32(mob.identifier.encode()) or 1
        mob.host.entities._declare(mob)
        company["most_neighbours"], company["sight"] = rules.neighbours, rules.sight
        company["spread"], company["quorum"] = rules.spread, rules.quorum
        company["rest_time"], company["march_time"] = rules.rest_time, rules.travel_time
        company["outlier_weight"], company["restless_at"] = rules.outlier, 0

    def stop(self, mob: Mob) -> None:
        if not mob.removed:
            mob._columns.species[mob._row] = 0
            mob._columns.signals[mob._row] &= ~(body.STRAYED | body.HERD_LEAVING)
            company = company_of(mob)
            company["neighbour_count"] = company["neighbour_ids"] = 0


@dataclass(kw_only=True)
class _Steered(Goal):
    controls = Control.MOVE
    steering: Steering
    speed_multiplier: float

    def can_start(self, mob: Mob) -> bool:
        return mob.in_water or mob._columns.gait[mob._row] != body.SWIMS

    def can_continue(self, mob: Mob) -> bool:
        return mob.navigator.travelling

    def tick(self, mob: Mob) -> Sleep:
        return _UNTIL_PATH_ENDS


@dataclass(kw_only=True)
class KeepTogether(_Steered):
    """Having strayed, make for the middle of its neighbours."""

    wakes_on = Signal.STRAYED
    interval: float = 30

    def start(self, mob: Mob) -> None:
        self._due = mob.now + _LONGEST_REGROUPING
        steer(mob, self.steering, self.speed_multiplier, ticks=_LONGEST_REGROUPING)
        company_of(mob)["purpose"] = REGROUPING

    def stop(self, mob: Mob) -> None:
        self.cooldown = _SULK if mob.navigator.gave_up or mob.now >= self._due else 0


@dataclass(kw_only=True)
class TravelTogether(_Steered):
    """Set off when a quorum of its neighbours would, and go the way that they go."""

    wakes_on = Signal.HERD_LEAVING
    interval: float = 6

    def start(self, mob: Mob) -> None:
        ticks = max(int(company_of(mob)["could_march_until"]) - mob.now, 0)
        steer(mob, self.steering, self.speed_multiplier, ticks=ticks)
        company_of(mob)["purpose"] = MARCHING

    def tick(self, mob: Mob) -> Sleep:
        turn_from_the_edge(mob)
        return _UNTIL_NEXT_CHECK

    def stop(self, mob: Mob) -> None:
        self.cooldown = _AFTER_A_DEAD_END if mob.navigator.gave_up else 0
