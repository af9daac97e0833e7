"""What the reactive components have in common: when they look, and how far."""

import math
from collections.abc import Iterable, Mapping
from functools import reduce
from operator import or_
from typing import Any

from wildrock.entity import Component, Mob, Signal
from wildrock.entity.combat.effects import MAX_TICKS
from wildrock.plugins.addons.filters import Filter

POLL_TICKS = 10
FARTHEST = 64.0
"""That a sensor or an aura reaches."""


class Polled(Component):
    """Looks every so often, or not at all while none of its `gate` signals holds."""

    gate: Signal = Signal.NONE
    every: int = POLL_TICKS

    def poll(self, mob: Mob) -> None:
        raise NotImplementedError

    def start(self, mob: Mob) -> None:
        if self.gate:
            self.set_timer(mob, math.inf, until=self.gate)
        else:
            self.set_timer(mob, 1)

    restart = start

    def on_timer(self, mob: Mob) -> None:
        if self.gate and not mob.senses.holds(self.gate):
            self.set_timer(mob, math.inf, until=self.gate)
            return
        # By id, so that a crowd that arrived together does not look together.
        self.set_timer(mob, self.every - (mob.now + mob.runtime_id) % self.every)
        self.poll(mob)


class Countdown(Component):
    """A wait that a restart of the server does not begin again."""

    _stakes = ("_timer_due",)

    def delay(self, mob: Mob) -> int:
        raise NotImplementedError

    def restart(self, mob: Mob) -> None:
        self.set_timer(mob, max(1, self.delay(mob)))

    def start(self, mob: Mob) -> None:
        if self.ticks_left(mob) is None:
            self.restart(mob)

    def save_state(self, mob: Mob) -> Mapping[str, Any]:
        return {"ticks_left": self.ticks_left(mob)}

    def load_state(self, mob: Mob, state: Mapping[str, Any]) -> None:
        """None is a wait that had ended."""
        left = state.get("ticks_left")
        self.set_timer(mob, MAX_TICKS if left is None else left)


def gate_of(filters: Iterable[Filter]) -> Signal:
    """The signals without which none of them can pass, or NONE if there are none such."""
    signals = [each.signals for each in filters]
    return reduce(or_, signals) if signals and all(signals) else Signal.NONE
