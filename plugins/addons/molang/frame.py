"""What one evaluation of an expression has to work with."""

from __future__ import annotations

from collections.abc import Callable

from wildrock.entity.actor import Actor
from wildrock.entity.combat.damage import Damage
from wildrock.plugins.addons.molang.syntax import Value

MAX_STEPS = 10_000
"""What loops and dice may spend in one evaluation. When it is gone they end early."""
_LARGEST = 3e38
"""The game's numbers have 32 bits."""


class Frame:
    __slots__ = ("damage", "me", "other", "steps", "temps")

    def __init__(self, me: Actor, other: Actor | None, damage: Damage | None) -> None:
        self.me, self.other, self.damage = me, other, damage
        self.temps: dict[str, Value] = {}
        self.steps = MAX_STEPS


Code = Callable[[Frame], Value]


def number(value: Value) -> float:
    """Molang has no errors at run time: text, overflow and NaN all count as 0."""
    return 0.0 if isinstance(value, str) or not abs(value) <= _LARGEST else float(value)
