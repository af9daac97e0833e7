"""Keeping away from what it fears."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from wildrock.entity.actor import Actor
from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.checks import as_names
from wildrock.entity.mob import Mob
from wildrock.entity.player_actor import PlayerActor
from wildrock.entity.signals import Signal, Sleep, Watch

_FLIGHT_XZ, _FLIGHT_Y = 16, 7
_SAFETY_MARGIN = 1.5
"""It stops this many times `max_dist` away, or it would stop and start at the boundary."""
_SHORTEST_WAIT, _LONGEST_WAIT = 5, 15
_FASTEST_CHANGE = 0.4
"""Of the gap between them, in blocks a tick. It need not look back before that could matter."""


@dataclass(kw_only=True)
class AvoidMobType(Goal):
    """Run from actors of some families, faster while they are close.

    It ignores players in creative mode, and all players once it has an owner.
    """

    controls = Control.MOVE
    wakes_on = Signal.THREAT_NEAR
    families: Collection[str] = ("player",)
    max_dist: float = 6.0
    walk_speed_multiplier: float = 1.0
    sprint_speed_multiplier: float = 1.2
    sprint_distance: float = 7.0
    ignore_visibility: bool = False
    interval: float = 5

    def __post_init__(self) -> None:
        super().__post_init__()
        self.families = as_names(self.families)

    @property
    def watches(self) -> Sequence[Watch]:
        return (Watch(Signal.THREAT_NEAR, self.max_dist, self.families),)

    def can_start(self, mob: Mob) -> bool:
        threat = mob.senses.nearest(self.max_dist, self.families, lambda a: self._fears(mob, a))
        if threat is None:
            return False
        spot = mob.senses.random_spot(_FLIGHT_XZ, _FLIGHT_Y, away_from=threat.position)
        if spot is None or threat.distance_to(spot) <= threat.distance_to(mob):
            return False
        self._threat, self._spot = threat, spot
        return True

    def start(self, mob: Mob) -> None:
        mob.navigator.move_to(self._spot, self.walk_speed_multiplier)

    def can_continue(self, mob: Mob) -> bool:
        near = mob.distance_to(self._threat) < self.max_dist * _SAFETY_MARGIN
        return near and self._threat.alive and mob.navigator.travelling

    def tick(self, mob: Mob) -> Sleep:
        distance = mob.distance_to(self._threat)
        room = self.max_dist * _SAFETY_MARGIN - distance
        if self.sprint_speed_multiplier != self.walk_speed_multiplier:
            close = distance < self.sprint_distance
            speed = self.sprint_speed_multiplier if close else self.walk_speed_multiplier
            mob.navigator.speed_multiplier = speed
            room = min(room, abs(distance - self.sprint_distance))
        wait = min(max(room // _FASTEST_CHANGE, _SHORTEST_WAIT), _LONGEST_WAIT)
        return Sleep(wait, Signal.PATH_ENDED)

    def _fears(self, mob: Mob, actor: Actor) -> bool:
        if (mob.owner_id is not None or not actor.targetable) and isinstance(actor, PlayerActor):
            return False
        return self.ignore_visibility or mob.senses.can_see(actor)
