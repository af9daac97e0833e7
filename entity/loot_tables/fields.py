"""Taking values out of a loot table's JSON. Each raises ValueError, naming the field."""

import math
from collections.abc import Mapping
from random import Random
from typing import Any, NamedTuple

Json = Mapping[str, Any]

MOST = 32_767
"""Of anything: rolls, counts and data values."""


class Unsupported(Exception):
    """Valid for the game, perhaps, but not something that we do."""


class Span(NamedTuple):
    least: float
    most: float

    def whole(self, dice: Random) -> int:
        return dice.randint(int(self.least), int(self.most))


def number(source: Json, key: str, default: float | None = None) -> float:
    value = source.get(key, default)
    if isinstance(value, bool) or not (isinstance(value, int | float) and abs(value) < math.inf):
        raise ValueError(f'"{key}" must be a number, not {value!r}')
    return value


def span(source: Json, key: str, default: float | None = None) -> Span:
    """A number, {"min": 1, "max": 3} or [1, 3]."""
    match source.get(key):
        case dict(bounds):
            least, most = number(bounds, "min", 0), number(bounds, "max")
        case [first, second]:
            least, most = number({key: first}, key), number({key: second}, key)
        case _:
            least = most = number(source, key, default)
    if not -MOST <= least <= most <= MOST:
        raise ValueError(f'"{key}" must have its least first, and be within {MOST}')
    return Span(least, most)


def text(source: Json, key: str, default: str | None = None) -> str:
    if not isinstance(value := source.get(key, default), str):
        raise ValueError(f'"{key}" must be text, not {value!r}')
    return value


def objects(source: Json, key: str) -> list[Json]:
    """None if the key is missing."""
    values = source.get(key, [])
    if not (isinstance(values, list) and all(isinstance(value, dict) for value in values)):
        raise ValueError(f'"{key}" must be a list of objects, not {values!r}')
    return values


def kind_of(source: Json, key: str, default: str | None = None) -> str:
    return text(source, key, default).removeprefix("minecraft:")
