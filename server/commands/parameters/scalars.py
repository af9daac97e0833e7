"""Numbers, strings and words from a fixed list."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import TypeVar

from wildrock.protocol.packets import ParameterType
from wildrock.server.commands.context import Context
from wildrock.server.commands.parameters.kind import Enumerated, Kind
from wildrock.server.commands.reader import DECIMAL, Reader
from wildrock.world.ranges import Range

_V = TypeVar("_V")
_E = TypeVar("_E", bound=Enum)

_WHOLE = re.compile(r"[-+]?[0-9]+")
_DECIMAL = re.compile(DECIMAL)
_NOT_A_NAME = re.compile(rf"[~^@].*|{DECIMAL}(?:[eE][-+]?[0-9]+)?")
_MOST_SPELLED_OUT = 8


def _read_number(reader: Reader, pattern: re.Pattern[str], noun: str, bounds: Range) -> str:
    word = reader.word(noun)
    if not pattern.fullmatch(word):
        raise reader.mismatch(noun)
    if not bounds.low <= float(word) <= bounds.high:
        raise reader.mismatch(f"{noun} from {bounds.low} to {bounds.high}")
    return word


@dataclass(frozen=True)
class IntKind(Kind[int]):
    bounds: Range = Range()
    label = "int"
    wire_type = ParameterType.INT

    def parse(self, reader: Reader, context: Context) -> int:
        return int(_read_number(reader, _WHOLE, "a whole number", self.bounds))


@dataclass(frozen=True)
class FloatKind(Kind[float]):
    bounds: Range = Range()
    label = "float"
    wire_type = ParameterType.FLOAT

    def parse(self, reader: Reader, context: Context) -> float:
        return float(_read_number(reader, _DECIMAL, "a number", self.bounds))


class StringKind(Kind[str]):
    label = "string"

    def parse(self, reader: Reader, context: Context) -> str:
        return read_name(reader, "a name")


def read_name(reader: Reader, expected: str) -> str:
    """A name that looks like a coordinate needs quotes, so a mistyped position is never one."""
    quoted = reader.peek() == '"'
    name = reader.string(expected)
    if not name.strip() or (not quoted and _NOT_A_NAME.fullmatch(name)):
        raise reader.mismatch(expected)
    return name


class Choice(Enumerated[_V]):
    """Words, in any case, that stand for values."""

    def __init__(self, label: str, values: Mapping[str, _V]) -> None:
        self.label = label
        self._values = {word.lower(): value for word, value in values.items()}
        few = len(values) <= _MOST_SPELLED_OUT
        self._expected = " or ".join(f'"{w}"' for w in self._values) if few else f"a valid {label}"

    @staticmethod
    def of(members: type[_E], label: str | None = None) -> Choice[_E]:
        return Choice(label or members.__name__, members.__members__)

    def words(self, context: Context) -> Iterable[str]:
        return self._values

    def parse(self, reader: Reader, context: Context) -> _V:
        word = reader.word(self._expected).lower()
        if word not in self._values:
            raise reader.mismatch(self._expected)
        return self._values[word]


class Keywords(Choice[str]):
    """The words of a Literal, which a usage line spells out."""

    def __init__(self, words: Sequence[str]) -> None:
        super().__init__("|".join(words), {word: word for word in words})

    @property
    def enum_name(self) -> str:
        # The prefix keeps a keyword such as "item" clear of the names that clients know.
        return "Keyword" + self.label.title().replace("|", "")


BOOLEAN = Choice("Boolean", {"true": True, "false": False})
