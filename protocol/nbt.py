"""Bedrock's two encodings of NBT, read into and written from nbtlib's tag classes.

nbtlib's own reader has no varint form, accepts truncated input and rewrites strings that are not
UTF-8, which the game uses for binary keys. Here such bytes become lone surrogates and are written
back as they came. A root is always a compound; its name is skipped, and written empty.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

import numpy as np
from nbtlib import (
    Base,
    Byte,
    ByteArray,
    Compound,
    Double,
    Float,
    Int,
    IntArray,
    List,
    Long,
    LongArray,
    Short,
    String,
)

from wildrock.protocol.binary import Reader, Writer
from wildrock.protocol.errors import ProtocolError

MAX_DEPTH = 256
"""How deeply compounds and lists may nest: far beyond real data, and within Python's stack."""
MAX_SIZE = 16 * 1024 * 1024
"""The default cap on the bytes of one root."""
MAX_LISTED = 2**22
"""The default cap on the values in lists. One may be a byte as read, and 70 in memory."""
_MAX_STRING_BYTES = 0xFFFF
_MAX_FLOAT = float(np.finfo(np.float32).max)

_END, _STRING, _LIST, _COMPOUND = 0, String.tag_id, List.tag_id, Compound.tag_id
_ARRAYS = {array.tag_id: array for array in (ByteArray, IntArray, LongArray)}


class Flavour(Enum):
    LITTLE_ENDIAN = auto()
    """Fixed-width numbers: saves, item data and block hashes."""
    NETWORK = auto()
    """Ints, longs and lengths are varints: most packets."""


@dataclass(frozen=True, slots=True)
class _Number:
    tag: Any
    new: Callable[[Any, Any], Base]
    """Builds the tag without nbtlib's range check, which the wire's width has already made."""
    read: Callable[[Reader], Any]
    write: Callable[[Writer, Any], None]


def _write_float(writer: Writer, value: float) -> None:
    """nbtlib lets a Float hold any double, and one that is too great must not lose its record."""
    writer.f32(math.copysign(_MAX_FLOAT, value) if _MAX_FLOAT < abs(value) < math.inf else value)


def _numbers(int_: _Number, long: _Number) -> dict[int, _Number]:
    numbers = (
        _Number(Byte, int.__new__, Reader.i8, Writer.i8),
        _Number(Short, int.__new__, Reader.i16, Writer.i16),
        _Number(Float, float.__new__, Reader.f32, _write_float),
        _Number(Double, float.__new__, Reader.f64, Writer.f64),
        int_,
        long,
    )
    return {number.tag.tag_id: number for number in numbers}


_NUMBERS = {
    Flavour.LITTLE_ENDIAN: _numbers(
        _Number(Int, int.__new__, Reader.i32, Writer.i32),
        _Number(Long, int.__new__, Reader.i64, Writer.i64),
    ),
    Flavour.NETWORK: _numbers(
        _Number(Int, int.__new__, Reader.svarint, Writer.svarint),
        _Number(Long, int.__new__, Reader.svarint64, Writer.svarint64),
    ),
}


def read_nbt(
    reader: Reader, flavour: Flavour, max_size: int = MAX_SIZE, max_listed: int = MAX_LISTED
) -> Compound:
    """Reads one root, and leaves the reader just after it. `max_listed` is for all its lists."""
    return _Decoder(reader, flavour, max_size, max_listed).root()


def read_roots(reader: Reader, flavour: Flavour) -> Iterator[Compound]:
    """Those that follow one another to the end. They count as one list, and share its cap."""
    decoder = _Decoder(reader, flavour, MAX_SIZE, MAX_LISTED)
    while reader.remaining:
        decoder.note_listed(1)
        yield decoder.root()


def decode_nbt(data: bytes, flavour: Flavour, max_size: int = MAX_SIZE) -> Compound:
    """Reads `data`, which must be exactly one root."""
    reader = Reader(data)
    compound = read_nbt(reader, flavour, max_size)
    reader.expect_end()
    return compound


def encode_nbt(compound: Compound, flavour: Flavour) -> bytes:
    return _Encoder(flavour).root(compound)


class _Decoder:
    def __init__(self, reader: Reader, flavour: Flavour, max_size: int, max_listed: int) -> None:
        self._reader = reader
        self._max_size = max_size
        self._max_listed, self._listed = max_listed, 0
        self._stop = 0
        self._numbers = _NUMBERS[flavour]
        self._network = flavour is Flavour.NETWORK
        self._string_length = reader.uvarint if self._network else reader.u16
        self._list_length = reader.svarint if self._network else reader.i32

    def note_listed(self, count: int) -> None:
        self._listed += count
        if self._listed > self._max_listed:
            raise ProtocolError(f"NBT's lists hold more than {self._max_listed} values")

    def root(self) -> Compound:
        self._stop = self._reader.offset + self._max_size
        kind = self._reader.u8()
        if kind != _COMPOUND:
            raise ProtocolError(f"NBT must start with a compound, not tag type {kind}")
        self._string()
        return self._compound(1)

    def _tag(self, kind: int, depth: int) -> Base:
        if number := self._numbers.get(kind):
            return number.new(number.tag, number.read(self._reader))
        if kind == _STRING:
            return String(self._string())
        if kind in _ARRAYS:
            return self._array(_ARRAYS[kind])
        if depth >= MAX_DEPTH:
            raise ProtocolError(f"NBT is nested more than {MAX_DEPTH} deep")
        if kind == _COMPOUND:
            return self._compound(depth + 1)
        if kind == _LIST:
            return self._list(depth + 1)
        raise ProtocolError(f"{kind} is not the type of an NBT value")

    def _compound(self, depth: int) -> Compound:
        tags: dict[str, Base] = {}
        while True:
            kind = self._reader.u8()
            if self._reader.offset > self._stop:
                raise self._too_large()
            if kind == _END:
                return Compound(tags)
            name = self._string()
            tags[name] = self._tag(kind, depth)

    def _list(self, depth: int) -> List:
        kind = self._reader.u8()
        if kind not in Base.all_tags:
            raise ProtocolError(f"{kind} is not the type of an NBT list")
        count = self._count()
        self.note_listed(count)
        # Skips nbtlib's constructor, which would check the type of every element again.
        tags = list.__new__(List[Base.all_tags[kind]])
        for _ in range(count):
            list.append(tags, self._tag(kind, depth))
        return tags

    def _array(self, array: Any) -> Base:
        count = self._count()
        if self._network and array is not ByteArray:
            read = self._numbers[array.wrapper.tag_id].read
            return array([read(self._reader) for _ in range(count)])
        dtype = array.item_type["little"]
        return array(np.frombuffer(self._reader.take(count * dtype.itemsize), dtype).copy())

    def _count(self) -> int:
        count = self._list_length()
        if self._reader.offset + count > self._stop:
            raise self._too_large()
        return self._reader.checked_length(count, self._max_size)

    def _string(self) -> str:
        length = self._string_length()
        if length > _MAX_STRING_BYTES:
            raise ProtocolError(f"an NBT string of {length} bytes is too long")
        return self._reader.take(length).decode("utf-8", "surrogateescape")

    def _too_large(self) -> ProtocolError:
        return ProtocolError(f"NBT is larger than {self._max_size} bytes")


class _Encoder:
    def __init__(self, flavour: Flavour) -> None:
        self._writer = writer = Writer()
        self._numbers = _NUMBERS[flavour]
        self._network = flavour is Flavour.NETWORK
        self._string_length = writer.uvarint if self._network else writer.u16
        self._list_length = writer.svarint if self._network else writer.i32

    def root(self, compound: Compound) -> bytes:
        self._writer.u8(_COMPOUND)
        self._string("")
        self._tag(_COMPOUND, compound, 0)
        return bytes(self._writer)

    def _tag(self, kind: int, tag: Any, depth: int) -> None:
        if number := self._numbers.get(kind):
            number.write(self._writer, tag)
        elif kind == _STRING:
            self._string(tag)
        elif kind in _ARRAYS:
            self._array(tag)
        elif depth >= MAX_DEPTH:
            raise ProtocolError(f"NBT is nested more than {MAX_DEPTH} deep")
        elif kind == _COMPOUND:
            self._compound(tag, depth + 1)
        else:
            self._list(tag, depth + 1)

    def _compound(self, compound: Compound, depth: int) -> None:
        for name, tag in compound.items():
            if not isinstance(tag, Base):
                raise ProtocolError(f"{name!r} is a {type(tag).__name__}, not an NBT tag")
            self._writer.u8(tag.tag_id)
            self._string(name)
            self._tag(tag.tag_id, tag, depth)
        self._writer.u8(_END)

    def _list(self, tags: List, depth: int) -> None:
        kind = tags.subtype.tag_id
        self._writer.u8(kind)
        self._list_length(len(tags))
        for tag in tags:
            self._tag(kind, tag, depth)

    def _array(self, array: Any) -> None:
        self._list_length(len(array))
        if self._network and not isinstance(array, ByteArray):
            write = self._numbers[array.wrapper.tag_id].write
            for value in array.tolist():
                write(self._writer, value)
        else:
            self._writer.raw(np.asarray(array, array.item_type["little"]).tobytes())

    def _string(self, text: str) -> None:
        try:
            data = text.encode("utf-8", "surrogateescape")
        except UnicodeEncodeError as error:
            raise ProtocolError(f"an NBT string cannot be written: {error}") from None
        if len(data) > _MAX_STRING_BYTES:
            raise ProtocolError(f"an NBT string of {len(data)} bytes is too long")
        self._string_length(len(data))
        self._writer.raw(data)
