"""Keeping an eye on predators, and remembering a fright."""

from __future__ import annotations

import math
from abc import abstractmethod
from collections.abc import Collection, Sequence
from typing import ClassVar

from wildrock.entity.actor import Actor
from wildrock.entity.ai.goal import Goal
from wildrock.entity.component import Component
from wildrock.entity.mob import Mob
from wildrock.entity.player_actor import PlayerActor
from wildrock.entity.signals import Signal, Sleep, Watch

_CLOSING_SPEED = 0.4
"""Blocks a tick: more than a predator runs, so that no glance comes too late."""
_WATCH_MARGIN = 4.0
"""What a predator can cover between two of the engine's scans."""
_SHORTEST_WAIT, _LONGEST_WAIT = 2, 20
_WAIT_IN_DANGER = 10
FRIGHT_TICKS = 2 * _WAIT_IN_DANGER
"""A fright outlasts the wait for the glance that renews it."""


def is_hunting(predator: Actor) -> bool:
    """A player's mind cannot be read, so only sneaking shows that they mean no harm."""
    if isinstance(predator, PlayerActor):
        return not predator.is_sneaking
    return isinstance(predator, Mob) and predator.target is not None


def _is_harmless(actor: Actor, prey: Mob) -> bool:
    if isinstance(actor, PlayerActor):
        return not actor.targetable or prey.owner_id is not None
    if isinstance(actor, Mob) and actor.target is not prey:
        return actor.owner_id is not None or actor.is_baby
    return False


class Lookout(Goal):
    """Watches the predators that are about, the more often the nearer they come."""

    wakes_on = Signal.THREAT_NEAR

    def __init__(self, predators: Collection[str], radius: float) -> None:
        self._predators, self._radius = predators, radius + _WATCH_MARGIN
        self._watches = (Watch(Signal.THREAT_NEAR, self._radius, predators),)

    @abstractmethod
    def too_close(self, mob: Mob, predator: Actor) -> float:
        """The distance within which this one is a danger."""

    @abstractmethod
    def react(self, mob: Mob, predator: Actor) -> None:
        """Run again and again while one that it sees is too close."""

    @property
    def watches(self) -> Sequence[Watch]:
        return self._watches

    def can_start(self, mob: Mob) -> bool:
        return mob.senses.holds(Signal.THREAT_NEAR)

    def tick(self, mob: Mob) -> Sleep:
        room = math.inf
        for predator in mob.senses.nearby(self._radius, self._predators):
            if _is_harmless(predator, mob):
                continue
            gap = mob.distance_to(predator) - self.too_close(mob, predator)
            if gap > 0:
                room = min(room, gap)
            elif mob.senses.can_see(predator):
                self.react(mob, predator)
                return Sleep(_WAIT_IN_DANGER)
        return Sleep(min(max(room / _CLOSING_SPEED, _SHORTEST_WAIT), _LONGEST_WAIT))


class Concern(Component):
    """Holds a signal up for a while, so that a goal can sleep until there is something to do."""

    signal: ClassVar[Signal]
    threat: Actor | None = None

    def hold(self, mob: Mob, ticks: float) -> None:
        self.set_timer(mob, max(ticks, self.ticks_left(mob) or 0))
        mob.senses.set_signal(self.signal, True)

    def on_timer(self, mob: Mob) -> None:
        self.stop(mob)

    def stop(self, mob: Mob) -> None:
        self.threat = None
        self.cancel_timer()
        mob.senses.set_signal(self.signal, False)
