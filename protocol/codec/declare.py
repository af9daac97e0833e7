"""Declaring packets and the records inside them: annotated fields, in wire order.

An annotation is laid out as follows, unless it names a wire of its own:

    bool, float         one byte; a 32-bit float
    str, bytes          a uvarint length, then the bytes
    int, an enum        no default: name the wire, as in `Annotated[Hand, u8]`
    tuple[X, ...]       a uvarint count, then the items (also frozenset[X])
    tuple[X, Y]         one after the other
    X | None            a presence byte, then perhaps the value
    a record            its fields

A record may define `validate()`. It runs before writing, to keep back what would crash the game.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterable, Mapping
from dataclasses import MISSING, dataclass
from enum import IntEnum
from functools import cache
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    ClassVar,
    Self,
    TypeVar,
    Union,
    dataclass_transform,
    get_args,
    get_origin,
    get_type_hints,
)

from wildrock.protocol.binary import MAX_STRING_BYTES, Reader, Writer
from wildrock.protocol.codec import wires
from wildrock.protocol.codec.marks import (
    AnnouncedUntil,
    Counted,
    Limit,
    OmittedIfEmpty,
    Since,
    Until,
    When,
)
from wildrock.protocol.codec.wires import Codec, Wire
from wildrock.protocol.errors import ProtocolError

MAX_LIST_LENGTH = 1024
"""The cap on a list that has no Limit of its own."""

_T = TypeVar("_T")
_P = TypeVar("_P", bound="Packet")
_PLAIN: dict[Any, Wire] = {bool: wires.boolean, float: wires.f32, NoneType: wires.nothing}


class Packet:
    """One message of the game's protocol."""

    __slots__ = ()
    ID: ClassVar[int]


class OpenEnum(IntEnum):
    """An enum that admits numbers it has no name for, since a newer client may send them."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        if not isinstance(value, int):
            return None
        member = int.__new__(cls, value)  # Not remembered, or a client could fill our memory.
        member._name_ = f"UNKNOWN_{value}"
        member._value_ = value
        return member


@dataclass_transform(frozen_default=True)
def record(*, kw_only: bool = False) -> Callable[[type[_T]], type[_T]]:
    """Declares a part of a packet. `kw_only` lets fields with defaults precede those without."""
    return dataclass(frozen=True, slots=True, kw_only=kw_only)


@dataclass_transform(frozen_default=True)
def packet(packet_id: int, *, kw_only: bool = False) -> Callable[[type[_P]], type[_P]]:
    """Declares a packet: a record with an id."""

    def declare(cls: type[_P]) -> type[_P]:
        cls.ID = packet_id
        return record(kw_only=kw_only)(cls)

    return declare


def one_of(tag: Wire, cases: Mapping[Any, Any]) -> Wire:
    """The wire of a union: a tag, then the annotation that `cases` has under that tag."""
    return wires.Variant(tag, {key: (_split(x)[0], wire_of(x)) for key, x in cases.items()})


def wire_of(annotation: Any) -> Wire:
    """The layout that an annotation stands for."""
    base, marks = _split(annotation)
    named = next((mark for mark in marks if isinstance(mark, Wire)), None)
    if named is None:
        return _infer(base, marks)
    is_enum = isinstance(base, type) and issubclass(base, IntEnum)
    return wires.Enumerated(base, named) if is_enum else named


def _infer(base: Any, marks: tuple[Any, ...]) -> Wire:
    origin, args = get_origin(base), get_args(base)
    limit = _find(marks, Limit)
    length = (_find(marks, Counted) or Counted(wires.uvarint)).wire
    if base in _PLAIN:
        return _PLAIN[base]
    if base in (str, bytes):
        return wires.Chars(length, limit.length if limit else MAX_STRING_BYTES, text=base is str)
    if origin is frozenset or (origin is tuple and args[-1] is ...):
        array = wires.Array(wire_of(args[0]), length, limit.length if limit else MAX_LIST_LENGTH)
        if origin is frozenset:
            return wires.Mapped(array, frozenset, sorted)
        return wires.Maybe(array, absent=()) if _find(marks, OmittedIfEmpty) else array
    if origin is tuple:
        return wires.Row(tuple(map(wire_of, args)))
    if origin in (Union, UnionType) and args[1:] == (NoneType,):
        return wires.Maybe(wire_of(args[0]))
    if isinstance(base, type) and dataclasses.is_dataclass(base):
        return record_wire(base)
    raise TypeError(f"{base} has no layout of its own: name a wire in Annotated[...]")


def _split(annotation: Any) -> tuple[Any, tuple[Any, ...]]:
    if get_origin(annotation) is Annotated:
        return annotation.__origin__, annotation.__metadata__
    return annotation, ()


def _find(marks: Iterable[object], kind: type[_T]) -> _T | None:
    return next((mark for mark in marks if isinstance(mark, kind)), None)


@dataclass(frozen=True)
class Field:
    name: str
    wire: Wire
    default: Any
    marks: tuple[Any, ...]

    @property
    def when(self) -> When | None:
        return _find(self.marks, When)

    def exists_in(self, protocol: int) -> bool:
        since = _find(self.marks, Since) or Since(protocol)
        until = _find(self.marks, Until) or Until(protocol)
        return since.protocol <= protocol <= until.protocol

    def is_announced_in(self, protocol: int) -> bool:
        announced = _find(self.marks, AnnouncedUntil)
        return announced is not None and protocol <= announced.protocol

    def compile(self, protocol: int) -> Codec:
        codec = self.wire.compile(protocol)
        return self._announce(codec) if self.is_announced_in(protocol) else codec

    def _announce(self, codec: Codec) -> Codec:
        def read(reader: Reader) -> Any:
            if reader.u8():
                return codec.read(reader)
            if self.default is MISSING:
                raise ProtocolError("it is marked as absent")
            return self.default

        def write(writer: Writer, value: Any) -> None:
            writer.boolean(True)
            codec.write(writer, value)

        return Codec(read, write)


@dataclass(frozen=True, eq=False)
class Record(Wire):
    """The fields of a declared class. Errors name the path to the field at fault."""

    cls: type
    fields: tuple[Field, ...]

    def compile(self, protocol: int) -> Codec:
        cls = self.cls
        validate = getattr(cls, "validate", None)
        steps = [
            (field.name, field.when, *field.compile(protocol))
            for field in self.fields
            if field.exists_in(protocol)
        ]

        always_read = {name for name, when, _, _ in steps if when is None}
        defaults = [(f.name, f.default) for f in self.fields if f.name not in always_read]
        allocate, assign = object.__new__, object.__setattr__

        def read(reader: Reader) -> Any:
            # As a frozen dataclass's __init__ would, but with no keywords to gather and match.
            value: Any = allocate(cls)
            for name, default in defaults:
                assign(value, name, default)
            try:
                for name, when, read_field, _ in steps:
                    if when is None or getattr(value, when.field) in when.values:
                        assign(value, name, read_field(reader))
            except ProtocolError as error:
                raise ProtocolError(f"{cls.__name__}.{name}: {error}") from None
            return value

        def write(writer: Writer, value: Any) -> None:
            if validate:
                validate(value)
            try:
                for name, when, _, write_field in steps:
                    if when is None or getattr(value, when.field) in when.values:
                        write_field(writer, getattr(value, name))
            except (ValueError, OverflowError) as error:  # Rounding NaN or infinity, too.
                raise ProtocolError(f"{cls.__name__}.{name}: {error}") from None

        return Codec(read, write)


@cache
def record_wire(cls: type) -> Record:
    hints = get_type_hints(cls, include_extras=True)
    fields = (
        Field(field.name, wire_of(hints[field.name]), field.default, _split(hints[field.name])[1])
        for field in dataclasses.fields(cls)
    )
    return Record(cls, tuple(fields))
