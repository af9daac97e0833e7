"""Checking a profile's values against the fields of a handle."""

from __future__ import annotations

import json
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import MISSING, fields
from difflib import get_close_matches
from enum import Enum
from types import MappingProxyType, NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NamedTuple,
    Union,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

from wildrock.entity.ecology.handle import EcologyHandle
from wildrock.world.ranges import Range

ENABLED = "enabled"

_NOT_NEGATIVE = Range(0)
_LONGEST_QUOTE = 60


class ProfileError(ValueError):
    """A mistake in a profile. It says where, and what was expected."""


class _MismatchError(Exception):
    pass


class Kind(NamedTuple):
    expected: str
    convert: Callable[[Any], Any]

    def read(self, value: object, key: str) -> Any:
        try:
            return self.convert(value)
        except _MismatchError:
            raise ProfileError(f"{key}: expected {self.expected}, not {quote(value)}") from None


class Section:
    """The keys of one handle's section."""

    def __init__(self, name: str, handle: type[EcologyHandle]) -> None:
        self.name, self.handle = name, handle
        if not (isinstance(handle, type) and issubclass(handle, EcologyHandle)):
            raise TypeError(f"expected a subclass of EcologyHandle, not {handle!r}")
        if handle.__abstractmethods__:
            raise TypeError(f"{handle.__name__} needs a method equip(self, species)")
        options = vars(handle).get("__dataclass_params__")
        if not (options and options.frozen):
            raise TypeError(f"make {handle.__name__} a @dataclass(frozen=True, kw_only=True)")
        hints = get_type_hints(handle, include_extras=True)
        declared = [field for field in fields(cast(Any, handle)) if field.init]
        if any(field.name == ENABLED for field in declared):
            raise TypeError(f"every section has `{ENABLED}` already: drop {handle.__name__}'s")
        self.kinds = {field.name: kind_of(hints[field.name]) for field in declared}
        self._required = [
            field.name
            for field in declared
            if field.default is MISSING and field.default_factory is MISSING
        ]

    def build(self, values: Mapping[str, object]) -> EcologyHandle | None:
        """None if it is switched off, in which case its values are still checked."""
        arguments = {}
        for key, value in values.items():
            if key != ENABLED and key not in self.kinds:
                raise ProfileError(f"{self.name}.{key}: no such key; {hint(key, self.kinds)}")
            kind = SWITCH if key == ENABLED else self.kinds[key]
            arguments[key] = kind.read(value, f"{self.name}.{key}")
        if not arguments.pop(ENABLED, True):
            return None
        for key in self._required:
            if key not in arguments:
                expected = self.kinds[key].expected
                raise ProfileError(f"{self.name}.{key}: missing; expected {expected}")
        try:
            return self.handle(**arguments)
        except ValueError as error:
            raise ProfileError(f"{self.name}: {error}") from None


def hint(word: str, known: Collection[str]) -> str:
    close = get_close_matches(word, known, 1)
    return f'did you mean "{close[0]}"?' if close else f"expected one of {', '.join(known)}"


def quote(value: object) -> str:
    if isinstance(value, Mapping | list | tuple) and not all(map(_is_plain, _members(value))):
        return "a table" if isinstance(value, Mapping) else "a list of lists or tables"
    text = json.dumps(value, default=str, skipkeys=True)
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."


def kind_of(annotation: Any, bounds: Range = _NOT_NEGATIVE) -> Kind:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        ranges = (note for note in arguments[1:] if isinstance(note, Range))
        return kind_of(arguments[0], next(ranges, bounds))
    if annotation is bool:
        return SWITCH
    if annotation in (int, float):
        return _number(annotation, bounds)
    if annotation is str:
        return Kind("a name", lambda value: _only_if(isinstance(value, str), value))
    if origin is Literal and all(isinstance(word, str) for word in arguments):
        return _choice({word: word for word in arguments})
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        return _choice({member.name.lower(): member for member in annotation})
    if origin in (Union, UnionType) and len(arguments) == 2 and arguments[1] is NoneType:
        inner = kind_of(arguments[0], bounds)
        return Kind(f"{inner.expected}, or null", lambda v: v if v is None else inner.convert(v))
    if origin in (Collection, Sequence) or (origin is tuple and arguments[1:] == (...,)):
        return _list(kind_of(arguments[0], bounds))
    if origin is Mapping and arguments[0] is str:
        return _table(kind_of(arguments[1], bounds))
    raise TypeError(
        f"a profile cannot hold {annotation}: use bool, int, float, str, an Enum, a Literal, "
        "tuple[X, ...], Mapping[str, X] or X | None"
    )


def _members(value: Any) -> Collection[object]:
    return value.values() if isinstance(value, Mapping) else value


def _is_plain(value: object) -> bool:
    """YAML's aliases can nest a value in itself, or a billion times over."""
    return not isinstance(value, Mapping | list | tuple)


def _only_if(fits: bool, value: Any) -> Any:
    if not fits:
        raise _MismatchError
    return value


def _number(kind: type, bounds: Range) -> Kind:
    def convert(value: Any) -> Any:
        is_number = isinstance(value, (int, kind)) and not isinstance(value, bool)
        return kind(_only_if(is_number and bounds.low <= value <= bounds.high, value))

    noun = "a whole number" if kind is int else "a number"
    if bounds.high == _NOT_NEGATIVE.high:
        return Kind(f"{noun}, {bounds.low:.10g} or more", convert)
    return Kind(f"{noun} from {bounds.low:.10g} to {bounds.high:.10g}", convert)


def _choice(meanings: Mapping[str, object]) -> Kind:
    def convert(value: Any) -> object:
        word = value.name.lower() if isinstance(value, Enum) else value
        return meanings[_only_if(isinstance(word, str) and word in meanings, word)]

    return Kind(f"one of {', '.join(meanings)}", convert)


def _list(item: Kind) -> Kind:
    def convert(value: Any) -> tuple[object, ...]:
        return tuple(map(item.convert, _only_if(isinstance(value, list | tuple), value)))

    return Kind(f"a list, each {item.expected}", convert)


def _table(item: Kind) -> Kind:
    def convert(value: Any) -> Mapping[str, object]:
        _only_if(isinstance(value, Mapping) and all(isinstance(key, str) for key in value), value)
        return MappingProxyType({key: item.convert(each) for key, each in value.items()})

    return Kind(f"a table of names, each with {item.expected}", convert)


SWITCH = Kind("true or false", lambda value: _only_if(isinstance(value, bool), value))
