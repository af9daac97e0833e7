"""The base class of every goal, ours and plugins' alike."""

from __future__ import annotations

import inspect
import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import IntFlag
from typing import TYPE_CHECKING, Self

from wildrock.entity.checks import check_numbers, refuse_async_hooks
from wildrock.entity.forms.copying import twin_of
from wildrock.entity.signals import Signal, Sleep, Watch

if TYPE_CHECKING:
    from wildrock.entity.mob import Mob

UNINTERRUPTIBLE = -math.inf
"""The `hold_priority` of a goal that nothing displaces."""

_FIRST_SLOT_BIT, _SLOTS = 4, 8


class Control(IntFlag):
    """What a goal drives. Two goals that share a control never run together."""

    NONE = 0
    MOVE = 1
    LOOK = 2
    JUMP = 4
    TARGET = 8

    @classmethod
    def slot(cls, number: int) -> Control:
        """One of eight spare controls, for your own goals to exclude each other with."""
        if not 0 <= number < _SLOTS:
            raise ValueError(f"slots are numbered 0 to {_SLOTS - 1}, not {number}")
        return cls(1 << (_FIRST_SLOT_BIT + number))

    @property
    def slots(self) -> list[int]:
        """The numbers of the slots among these controls."""
        return [number for number in range(_SLOTS) if self & Control.slot(number)]


class Goal(ABC):
    """One thing that a mob wants. Only `can_start` is required.

    A goal that declares nothing is asked every third tick whether it can start, and ticks every
    tick while it runs. `wakes_on`, `interval` and returning a Sleep make it cheaper.
    """

    controls: Control = Control.NONE
    wakes_on: Signal = Signal.NONE
    """If set, it is asked to start only while one of these signals holds."""
    interval: float = 0
    """If set, it is asked to start at random, on average once in this many ticks."""
    cooldown: int = 0
    """Ticks after stopping before it may start again."""

    def __init_subclass__(cls) -> None:
        refuse_async_hooks(cls, Goal)
        # The inherited __init__ would put the parent's default straight back.
        inherited = getattr(super(cls, cls), "__dataclass_fields__", {}).keys()
        for name in inherited & vars(cls).keys() - inspect.get_annotations(cls).keys():
            raise TypeError(
                f"{name} is a parameter of the goal that {cls.__name__} extends: pass it as an "
                "argument, or annotate it and make the class a @dataclass(kw_only=True)"
            )

    def __post_init__(self) -> None:
        """A dataclass's `int` and `float` parameters must be finite, and 0 or more."""
        check_numbers(self)

    @property
    def watches(self) -> Sequence[Watch]:
        """What the _NEAR signals that it wakes on are to look for. It is read once, when added."""
        return ()

    @abstractmethod
    def can_start(self, mob: Mob) -> bool:
        """It may note what it found on `self`, but must not change the world."""

    def can_continue(self, mob: Mob) -> bool:
        """Override this if `can_start` searches or rolls dice."""
        return self.can_start(mob)

    def start(self, mob: Mob) -> None:  # noqa: B027
        """Run once, after the goals that it displaces have stopped."""

    def tick(self, mob: Mob) -> Sleep | None:
        """Run in the tick that it starts, and each one after. A Sleep skips `can_continue` too."""
        return None

    def stop(self, mob: Mob) -> None:  # noqa: B027
        """Run exactly once for each `start`, at death and unloading too. Never call it yourself.

        The selector then halts the navigator, the head and the target, if the goal held them.
        """

    def tuned(
        self, *, cooldown: int | None = None, interval: float | None = None, slot: int | None = None
    ) -> Self:
        """A copy with another cooldown or interval, or that also claims a slot."""
        twin = self.copy()
        for name, ticks in (("cooldown", cooldown), ("interval", interval)):
            if ticks is not None:
                if not 0 <= ticks < math.inf:
                    raise ValueError(f"{name} must be a finite number, 0 or more, not {ticks}")
                setattr(twin, name, ticks)
        if slot is not None:
            twin.controls = self.controls | Control.slot(slot)
        return twin

    def copy(self) -> Self:
        """A goal for one more mob. Lists, dicts, sets and deques are copied; the rest is shared."""
        return twin_of(self)


GoalEntry = tuple[float, Goal] | tuple[float, Goal, float]
"""A priority, a goal, and optionally the `hold_priority` that it counts as while it runs."""
