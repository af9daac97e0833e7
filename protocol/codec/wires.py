"""Layouts of values. A wire describes both directions and every protocol version.

`Wire.compile` settles the version and returns plain closures, so that no packet pays for it.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple

from wildrock.protocol.binary import Reader, Writer
from wildrock.protocol.errors import ProtocolError

Read = Callable[[Reader], Any]
Write = Callable[[Writer, Any], None]


class Codec(NamedTuple):
    read: Read
    write: Write


class Wire(ABC):
    @abstractmethod
    def compile(self, protocol: int) -> Codec: ...


@dataclass(frozen=True, eq=False)
class Primitive(Wire):
    """A value with its own two functions, the same in every version."""

    read: Read
    write: Write

    def compile(self, protocol: int) -> Codec:
        return Codec(self.read, self.write)


@dataclass(frozen=True, eq=False)
class Chars(Wire):
    """A length, then that many bytes: UTF-8 if `text`. Only reading is held to `limit`."""

    length: Primitive
    limit: int
    text: bool

    def compile(self, protocol: int) -> Codec:
        read_length, write_length = self.length.compile(protocol)
        limit, text = self.limit, self.text

        def read(reader: Reader) -> str | bytes:
            data = reader.take(reader.checked_length(read_length(reader), limit))
            return data.decode("utf-8", "replace") if text else data

        def write(writer: Writer, value: Any) -> None:
            data = value.encode("utf-8", "replace") if text else value
            write_length(writer, len(data))
            writer.raw(data)

        return Codec(read, write)


@dataclass(frozen=True, eq=False)
class Array(Wire):
    """A count, then that many items. Only reading is held to `limit`."""

    item: Wire
    length: Primitive
    limit: int

    def compile(self, protocol: int) -> Codec:
        read_length, write_length = self.length.compile(protocol)
        read_item, write_item = self.item.compile(protocol)
        limit = self.limit

        def read(reader: Reader) -> tuple[Any, ...]:
            if not (count := read_length(reader)):
                return ()
            return tuple([read_item(reader) for _ in range(reader.checked_length(count, limit))])

        def write(writer: Writer, items: Any) -> None:
            write_length(writer, len(items))
            for item in items:
                write_item(writer, item)

        return Codec(read, write)


@dataclass(frozen=True, eq=False)
class Row(Wire):
    """A tuple of fixed length, each part after the other."""

    parts: tuple[Wire, ...]

    def compile(self, protocol: int) -> Codec:
        codecs = [part.compile(protocol) for part in self.parts]

        def read(reader: Reader) -> tuple[Any, ...]:
            return tuple([codec.read(reader) for codec in codecs])

        def write(writer: Writer, values: Any) -> None:
            for codec, value in zip(codecs, values, strict=True):
                codec.write(writer, value)

        return Codec(read, write)


@dataclass(frozen=True, eq=False)
class Maybe(Wire):
    """A presence byte, then the value unless it is `absent`."""

    inner: Wire
    absent: tuple[()] | None = None

    def compile(self, protocol: int) -> Codec:
        read_inner, write_inner = self.inner.compile(protocol)
        absent = self.absent

        def read(reader: Reader) -> Any:
            return read_inner(reader) if reader.u8() else absent

        def write(writer: Writer, value: Any) -> None:
            present = value != absent
            writer.boolean(present)
            if present:
                write_inner(writer, value)

        return Codec(read, write)


@dataclass(frozen=True, eq=False)
class Sized(Wire):
    """A value that fills a length-prefixed blob exactly."""

    inner: Wire
    limit: int

    def compile(self, protocol: int) -> Codec:
        read_inner, write_inner = self.inner.compile(protocol)

        def read(reader: Reader) -> Any:
            blob = Reader(reader.blob(self.limit))
            value = read_inner(blob)
            blob.expect_end()
            return value

        def write(writer: Writer, value: Any) -> None:
            blob = Writer()
            write_inner(blob, value)
            writer.blob(bytes(blob))

        return Codec(read, write)


@dataclass(frozen=True, eq=False)
class Trailing(Wire):
    """The last value in a Sized blob, which is None if no bytes are left for it."""

    inner: Wire

    def compile(self, protocol: int) -> Codec:
        read, write = self.inner.compile(protocol)
        return Codec(
            lambda reader: read(reader) if reader.remaining else None,
            lambda writer, value: None if value is None else write(writer, value),
        )


@dataclass(frozen=True, eq=False)
class Mapped(Wire):
    """A value that is converted on its way to and from another wire."""

    inner: Wire
    decode: Callable[[Any], Any]
    encode: Callable[[Any], Any]

    def compile(self, protocol: int) -> Codec:
        read, write = self.inner.compile(protocol)
        decode, encode = self.decode, self.encode
        return Codec(
            lambda reader: decode(read(reader)),
            lambda writer, value: write(writer, encode(value)),
        )


@dataclass(frozen=True, eq=False)
class Enumerated(Wire):
    """A number that is read as a member of an enum."""

    enum: type[IntEnum]
    inner: Wire

    def compile(self, protocol: int) -> Codec:
        read_number, write = self.inner.compile(protocol)
        enum = self.enum
        members = {member.value: member for member in enum}  # Far quicker than calling the enum.

        def read(reader: Reader) -> IntEnum:
            number = read_number(reader)
            return members[number] if number in members else enum(number)

        return Codec(read, write)


@dataclass(frozen=True, eq=False)
class Variant(Wire):
    """A tag, then the case that it names. In writing, the value's class picks the case."""

    tag: Wire
    cases: Mapping[Any, tuple[type, Wire]]

    def compile(self, protocol: int) -> Codec:
        read_tag, write_tag = self.tag.compile(protocol)
        codecs = {tag: wire.compile(protocol) for tag, (_, wire) in self.cases.items()}

        def read(reader: Reader) -> Any:
            tag = read_tag(reader)
            if tag not in codecs:
                raise ProtocolError(f"there is no variant {tag!r}")
            return codecs[tag].read(reader)

        def write(writer: Writer, value: Any) -> None:
            for tag, (cls, _) in self.cases.items():
                if isinstance(value, cls):
                    write_tag(writer, tag)
                    return codecs[tag].write(writer, value)
            raise ProtocolError(f"protocol {protocol} has no variant for {type(value).__name__}")

        return Codec(read, write)


@dataclass(frozen=True, eq=False)
class ByVersion(Wire):
    """Different wires, each under the first protocol that uses it."""

    wires: Mapping[int, Wire]

    def pick(self, protocol: int) -> Wire:
        return self.wires[max(first for first in self.wires if first <= protocol)]

    def compile(self, protocol: int) -> Codec:
        return self.pick(protocol).compile(protocol)


def echoed(wire: Wire, echo: Wire, derive: Callable[[Any], Any]) -> Wire:
    """A value, then another that follows from it. The second is ignored in reading."""
    return Mapped(Row((wire, echo)), lambda pair: pair[0], lambda value: (value, derive(value)))


nothing = Primitive(lambda reader: None, lambda writer, value: None)
boolean = Primitive(Reader.boolean, Writer.boolean)
u8 = Primitive(Reader.u8, Writer.u8)
i8 = Primitive(Reader.i8, Writer.i8)
u16 = Primitive(Reader.u16, Writer.u16)
i16 = Primitive(Reader.i16, Writer.i16)
u32 = Primitive(Reader.u32, Writer.u32)
i32 = Primitive(Reader.i32, Writer.i32)
i32_be = Primitive(Reader.i32_be, Writer.i32_be)
u64 = Primitive(Reader.u64, Writer.u64)
i64 = Primitive(Reader.i64, Writer.i64)
f32 = Primitive(Reader.f32, Writer.f32)
uvarint = Primitive(Reader.uvarint, Writer.uvarint)
svarint = Primitive(Reader.svarint, Writer.svarint)
uvarint64 = Primitive(Reader.uvarint64, Writer.uvarint64)
svarint64 = Primitive(Reader.svarint64, Writer.svarint64)
string = Primitive(Reader.string, Writer.string)
