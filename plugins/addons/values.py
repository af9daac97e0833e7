"""Taking values out of a pack's JSON as authors write them, and knowing which were left."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from typing import Any, Self, TypeVar

from wildrock.world.geometry import Vec3

TICKS_PER_SECOND = 20
LARGEST = 2**31 - 1

_T = TypeVar("_T")
_BOUNDS = (("min", "max"), ("range_min", "range_max"))
_TRUTHS = {"true": True, "false": False}
_LONGEST_QUOTE = 60


class BadValue(ValueError):
    """Its message begins with the key."""


def as_list(value: Any) -> list[Any]:
    """A value or a list of them, without nulls."""
    return [each for each in (value if isinstance(value, list) else [value]) if each is not None]


def to_ticks(seconds: float) -> int:
    return max(-LARGEST, min(LARGEST, round(seconds * TICKS_PER_SECOND)))


class Values:
    """One JSON object. Whatever is never read from it, or from its children, is `unread`.

    A key may list its older spellings: "total_supply|totalSupply". A null counts as missing, and
    a missing key with no default is a BadValue.
    """

    def __init__(self, source: Any, name: str) -> None:
        self.name = name
        if not isinstance(source, dict | None):
            raise BadValue(f"{name} must be an object, not {_quoted(source)}")
        self._source = {key: value for key, value in (source or {}).items() if value is not None}
        self._read: set[str] = set()
        self._children: list[Values] = []
        self._declined: list[str] = []

    def __contains__(self, key: str) -> bool:
        return any(spelling in self._source for spelling in key.split("|"))

    def keys(self) -> list[str]:
        return list(self._source)

    def peek(self, key: str) -> Any:
        """The value, which does not count as read."""
        return next((self._source[k] for k in key.split("|") if k in self._source), None)

    def raw(self, key: str, default: Any = None) -> Any:
        """The value as it is. The caller answers for everything inside it."""
        self._read.update(key.split("|"))
        value = self.peek(key)
        return default if value is None else value

    def client_only(self, *keys: str) -> None:
        """Pass over keys that ask nothing of a server."""
        for key in keys:
            self.raw(key)

    def only(self, key: str, *honoured: Any) -> None:
        """Accept a key if it asks for what happens anyway. Any other value stays unread."""
        if self.peek(key) in honoured:
            self.raw(key)

    def unsupported(self, key: str = "") -> None:
        """Report a key, or this whole object, even though it has been read."""
        self._declined.append(f"{self.name}.{key}" if key else self.name)

    def unread(self) -> Iterator[str]:
        yield from self._declined
        yield from (f"{self.name}.{key}" for key in self._source if key not in self._read)
        for child in self._children:
            yield from child.unread()

    def bad(self, key: str, wanted: str) -> BadValue:
        name = f"{self.name}.{key.partition('|')[0]}"
        if key not in self:
            return BadValue(f"{name} is missing")
        return BadValue(f"{name} must be {wanted}, not {_quoted(self.peek(key))}")

    def number(
        self,
        key: str,
        default: float | None = None,
        least: float = -LARGEST,
        most: float = LARGEST,
    ) -> float:
        """It is brought within bounds. One that asks for more than we give is reported, unless
        `most` is 1: a chance or a share above that is all of it, in the game too."""
        number = self._number(key, self.raw(key, default))
        if number > most != 1:
            self.unsupported(key.partition("|")[0])
        return min(most, max(least, number))

    def whole(
        self, key: str, default: int | None = None, least: int = -LARGEST, most: int = LARGEST
    ) -> int:
        return int(self.number(key, default, least, most))

    def ticks(self, key: str, seconds: float | None = None) -> int:
        """A time that is written in seconds. It is never negative."""
        return to_ticks(self.number(key, seconds, least=0))

    def span(
        self, key: str, default: float | tuple[float, float] | None = None
    ) -> tuple[float, float]:
        """The least and most of 2, [1, 3], {"min", "max"} or {"range_min", "range_max"}."""
        value = self.raw(key, default)
        if isinstance(value, dict):
            names = next((pair for pair in _BOUNDS if value.keys() <= set(pair)), ())
            value = [value[name] for name in names if name in value]
        ends = list(value) if isinstance(value, list | tuple) else [value]
        if len(ends) not in (1, 2):
            raise self.bad(key, "a number or a range")
        numbers = [self._number(key, end) for end in ends]
        return min(numbers), max(numbers)

    def tick_span(
        self, key: str, seconds: float | tuple[float, float] | None = None
    ) -> tuple[int, int]:
        least, most = self.span(key, seconds)
        return max(0, to_ticks(least)), max(0, to_ticks(most))

    def point(self, key: str, default: tuple[float, float, float] = (0, 0, 0)) -> Vec3:
        value = self.raw(key, default)
        if isinstance(value, dict) and value.keys() <= set("xyz"):
            value = [value.get(axis, 0) for axis in "xyz"]
        if not (isinstance(value, list | tuple) and len(value) == 3):
            raise self.bad(key, "[x, y, z]")
        return Vec3(*(self._number(key, axis) for axis in value))

    def flag(self, key: str, default: bool = False) -> bool:
        value = self.raw(key, default)
        value = _TRUTHS.get(value.lower()) if isinstance(value, str) else value
        if value not in (True, False):
            raise self.bad(key, "true or false")
        return bool(value)

    def text(self, key: str, default: str | None = None) -> str:
        if not isinstance(value := self.raw(key, default), str):
            raise self.bad(key, "text")
        return value

    def texts(self, key: str) -> tuple[str, ...]:
        values = as_list(self.raw(key))
        if not all(isinstance(value, str) for value in values):
            raise self.bad(key, "text or a list of it")
        return tuple(values)

    def choice(self, key: str, options: Mapping[str, _T], default: str) -> _T:
        """What a word stands for. A word that is not among the options is reported."""
        word = self.text(key, default).lower()
        if word not in options:
            self.unsupported(key.partition("|")[0])
        return options[word if word in options else default]

    def child(self, key: str, shorthand: str | None = None) -> Self:
        """An object inside this one, empty if missing. A bare value is taken as its `shorthand`."""
        return self._adopt(self.raw(key), key, shorthand)

    def children(self, key: str, shorthand: str | None = None) -> list[Self]:
        """An object, or a list of them."""
        return [self._adopt(each, key, shorthand) for each in as_list(self.raw(key))]

    def _adopt(self, source: Any, key: str, shorthand: str | None) -> Self:
        if shorthand and not isinstance(source, dict | None):
            source = {shorthand: source}
        child = self._another(source, f"{self.name}.{key.partition('|')[0]}")
        self._children.append(child)
        return child

    def _another(self, source: Any, name: str) -> Self:
        return type(self)(source, name)

    def _number(self, key: str, value: Any) -> float:
        try:
            number = float(value.rstrip("fF") if isinstance(value, str) else value)
        except (TypeError, ValueError, OverflowError):
            raise self.bad(key, "a number") from None
        if not math.isfinite(number):
            raise self.bad(key, "a finite number")
        return min(LARGEST, max(-LARGEST, number))


def _quoted(value: Any) -> str:
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."
