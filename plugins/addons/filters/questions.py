"""The three kinds of test, and how each is made from the JSON that asks it."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from wildrock.entity.actor import Actor
from wildrock.entity.signals import Signal
from wildrock.plugins.addons.filters.subjects import FilterError, Scene

Check = Callable[[Actor, Actor, Scene], bool]
"""It takes the subject, the entity whose filter it is, and the scene."""
Comparison = Callable[[Any, Any], bool]

_OPERATORS: dict[object, Comparison] = {
    **dict.fromkeys(("==", "=", "equals", 0), operator.eq),
    **dict.fromkeys(("!=", "<>", "not", 1), operator.ne),
    **dict.fromkeys((">", 2), operator.gt),
    **dict.fromkeys(("<", 3), operator.lt),
    **dict.fromkeys((">=", 4), operator.ge),
    **dict.fromkeys(("<=", 5), operator.le),
}


class Unanswerable(Exception):
    """The test is known, but this value or domain needs something that the game here lacks."""


class Asked(NamedTuple):
    value: object
    domain: object
    compare: Comparison

    def wanted(self) -> bool:
        """Which answer to a yes-or-no question passes."""
        return self.compare(True, _as_bool(self.value))

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise FilterError(f"its value is text, not {self.value!r}")
        return self.value

    def name(self) -> str:
        if not isinstance(self.domain, str):
            raise FilterError(f"its domain is a name, not {self.domain!r}")
        return self.domain

    def number(self) -> float:
        try:
            if math.isfinite(number := float(self.value)):  # type: ignore[arg-type]
                return number
        except (TypeError, ValueError, OverflowError):
            pass
        raise FilterError(f"its value is a number, not {self.value!r}")


Question = Callable[[Asked], Check]


def comparison_named(raw: object) -> Comparison:
    key = raw.lower() if isinstance(raw, str) else raw
    if not isinstance(key, str | int) or key not in _OPERATORS:
        raise FilterError(f"an operator is one of == != < <= > >=, not {raw!r}")
    return _OPERATORS[key]


def _as_bool(value: object) -> bool:
    spelt = str(value).lower()
    if spelt not in ("none", "true", "false", "1", "0", "1.0", "0.0"):
        raise FilterError(f"its value is true or false, not {value!r}")
    return spelt in ("none", "true", "1", "1.0")


@dataclass(frozen=True, slots=True)
class Whether:
    """A yes-or-no fact about the subject, and the signals without which it cannot be so."""

    fact: Callable[[Actor], object]
    yes_needs: Signal = Signal.NONE
    no_needs: Signal = Signal.NONE
    exact: bool = False
    """Whether `yes_needs` is the very same thing as the fact."""

    def __call__(self, asked: Asked) -> Check:
        fact = self.fact
        if asked.wanted():
            return lambda subject, me, scene: bool(fact(subject))
        return lambda subject, me, scene: not fact(subject)


def whether_in_scene(check: Check) -> Question:
    def question(asked: Asked) -> Check:
        wanted = asked.wanted()
        return lambda subject, me, scene: check(subject, me, scene) == wanted

    return question


def measured(measure: Callable[[Actor], float | None]) -> Question:
    """A number to compare. What has none fails, whatever the operator."""

    def question(asked: Asked) -> Check:
        compare, value = asked.compare, asked.number()
        return lambda subject, me, scene: (
            (found := measure(subject)) is not None and compare(found, value)
        )

    return question


def matching(make: Question) -> Question:
    """Something that the subject is or has, which the operator can only turn round."""

    def question(asked: Asked) -> Check:
        check = make(asked)
        if asked.compare(True, True):
            return check
        return lambda subject, me, scene: not check(subject, me, scene)

    return question


def named(has: Callable[[Actor, str], bool], spell: Callable[[str], str] = str) -> Question:
    def make(asked: Asked) -> Check:
        name = spell(asked.text())
        return lambda subject, me, scene: has(subject, name)

    return matching(make)


def one_of(choices: dict[str, Callable[[Actor], object]]) -> Question:
    def make(asked: Asked) -> Check:
        if (fact := choices.get(asked.text().lower())) is None:
            raise Unanswerable(asked.text())
        return lambda subject, me, scene: bool(fact(subject))

    return matching(make)
