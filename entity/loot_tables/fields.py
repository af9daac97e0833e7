"""Taking values out of a loot table's JSON. Each raises ValueError, naming the field."""

import math
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

MOST = 32_767
"""Of anything: rolls, counts and data values."""


class Json:
    """An object that knows which of its keys were never asked for. Null counts as missing."""

    def __init__(self, values: dict[str, Any]) -> None:
        self._values = {key: value for key, value in values.items() if value is not None}
        self._asked: set[str] = set()

    def get(self, key: str, default: Any = None) -> Any:
        self._asked.add(key)
        return self._values.get(key, default)

    def unread(self) -> list[str]:
        return [key for key in self._values if key not in self._asked]


class Unsupported(Exception):
    """Valid for the game, perhaps, but not something that we do."""


class Span(NamedTuple):
    least: float
    most: float

    def whole(self, dice: Random) -> int:
        return dice.randint(int(self.least), int(self.most))


def number(source: Json, key: str, default: float | None = None) -> float:
    return _as_number(source.get(key, default), key)


def span(source: Json, key: str, default: float | None = None) -> Span:
    """A number, {"min": 1, "max": 3} or [1, 3]."""
    match source.get(key, default):
        case dict(values):
            bounds = Json(values)
            first = bounds.get("min", bounds.get("range_min", 0))
            second = bounds.get("max", bounds.get("range_max", first))
            if bounds.unread():
                raise ValueError(f'"{key}" must have "min" and "max", not {values!r}')
        case [first, second]:
            pass
        case [first] | first:
            second = first
    least, most = _as_number(first, key), _as_number(second, key)
    if not -MOST <= least <= most <= MOST:
        raise ValueError(f'"{key}" must have its least first, and be within {MOST}')
    return Span(least, most)


def flag(source: Json, key: str) -> bool:
    if (value := str(source.get(key, False)).lower()) not in ("true", "false", "1", "0"):
        raise ValueError(f'"{key}" must be true or false, not {value!r}')
    return value in ("true", "1")


def text(source: Json, key: str, default: str | None = None) -> str:
    if not isinstance(value := source.get(key, default), str):
        raise ValueError(f'"{key}" must be text, not {value!r}')
    return value


def listed(source: Json, key: str) -> list[Any]:
    """One value counts as a list of it, and a missing key as an empty one."""
    values = source.get(key, [])
    return [each for each in (values if isinstance(values, list) else [values]) if each is not None]


def objects(source: Json, key: str) -> list[Json]:
    if not all(isinstance(value, dict) for value in listed(source, key)):
        raise ValueError(f'"{key}" must be a list of objects, not {source.get(key)!r}')
    return [Json(value) for value in listed(source, key)]


def lines(source: Json, key: str) -> list[str]:
    if not all(isinstance(value, str) for value in listed(source, key)):
        raise ValueError(f'"{key}" must be a list of lines, not {source.get(key)!r}')
    return listed(source, key)


def kind_of(source: Json, key: str, default: str | None = None) -> str:
    return text(source, key, default).lower().removeprefix("minecraft:")


def _as_number(value: Any, key: str) -> float:
    with suppress(TypeError, ValueError, OverflowError):
        if not isinstance(value, bool) and math.isfinite(float(value)):
            return float(value)
    raise ValueError(f'"{key}" must be a number, not {value!r}')
