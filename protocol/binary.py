"""Numbers and strings as Bedrock writes them: little-endian unless named otherwise.

A "uvarint" holds seven bits a byte, lowest first. An "svarint" is zigzagged into one, so that
small negative numbers stay short. Both hold 32 bits unless their name ends in 64.
"""

from __future__ import annotations

import struct
from struct import Struct
from typing import Any

from wildrock.protocol.errors import ProtocolError

MAX_STRING_BYTES = 32_767
"""The default cap on a string that is read."""

_I8 = Struct("<b")
_U16 = Struct("<H")
_I16 = Struct("<h")
_U32 = Struct("<I")
_I32 = Struct("<i")
_U64 = Struct("<Q")
_I64 = Struct("<q")
_F32 = Struct("<f")
_F64 = Struct("<d")
_I32_BE = Struct(">i")


class Reader:
    """Takes values from the front of some bytes. Raises nothing but ProtocolError."""

    __slots__ = ("data", "offset")

    def __init__(self, data: bytes | bytearray | memoryview) -> None:
        self.data = data if type(data) is bytes else bytes(data)
        self.offset = 0

    @property
    def remaining(self) -> int:
        return len(self.data) - self.offset

    def expect_end(self) -> None:
        if self.remaining:
            raise ProtocolError(f"{self.remaining} bytes are left over")

    def take(self, size: int) -> bytes:
        """The next `size` bytes."""
        start = self.offset
        end = start + size
        if size < 0 or end > len(self.data):
            raise self._truncated(size)
        self.offset = end
        return self.data[start:end]

    def rest(self) -> bytes:
        return self.take(self.remaining)

    def unpack(self, layout: Struct) -> tuple[Any, ...]:
        try:
            values = layout.unpack_from(self.data, self.offset)
        except struct.error:
            raise self._truncated(layout.size) from None
        self.offset += layout.size
        return values

    def u8(self) -> int:
        try:
            value = self.data[self.offset]
        except IndexError:
            raise self._truncated(1) from None
        self.offset += 1
        return value

    def boolean(self) -> bool:
        return self.u8() != 0

    def i8(self) -> int:
        return int(self.unpack(_I8)[0])

    def u16(self) -> int:
        return int(self.unpack(_U16)[0])

    def i16(self) -> int:
        return int(self.unpack(_I16)[0])

    def u32(self) -> int:
        return int(self.unpack(_U32)[0])

    def i32(self) -> int:
        return int(self.unpack(_I32)[0])

    def i32_be(self) -> int:
        return int(self.unpack(_I32_BE)[0])

    def u64(self) -> int:
        return int(self.unpack(_U64)[0])

    def i64(self) -> int:
        return int(self.unpack(_I64)[0])

    def f32(self) -> float:
        try:
            value: float = _F32.unpack_from(self.data, self.offset)[0]
        except struct.error:
            raise self._truncated(_F32.size) from None
        self.offset += _F32.size
        return value

    def f64(self) -> float:
        return float(self.unpack(_F64)[0])

    def uvarint(self) -> int:
        return self._varint(32)

    def uvarint64(self) -> int:
        return self._varint(64)

    def svarint(self) -> int:
        value = self._varint(32)
        return (value >> 1) ^ -(value & 1)

    def svarint64(self) -> int:
        value = self._varint(64)
        return (value >> 1) ^ -(value & 1)

    def checked_length(self, length: int, limit: int) -> int:
        """Vets a count of bytes, or of things a byte or more long, before memory is spent on it."""
        if not 0 <= length <= limit:
            raise ProtocolError(f"a length of {length} is outside 0 to {limit}")
        if length > len(self.data) - self.offset:
            raise self._truncated(length)
        return length

    def blob(self, limit: int) -> bytes:
        """Up to `limit` bytes, after their length as a uvarint."""
        return self.take(self.checked_length(self._varint(32), limit))

    def string(self, limit: int = MAX_STRING_BYTES) -> str:
        """A blob as UTF-8. Broken characters are replaced, so the result is safe to print."""
        return self.blob(limit).decode("utf-8", "replace")

    def _varint(self, bits: int) -> int:
        data, at = self.data, self.offset
        try:
            byte = data[at]
            value, shift = byte & 0x7F, 7
            while byte >= 0x80 and shift < bits:
                at += 1
                byte = data[at]
                value |= (byte & 0x7F) << shift
                shift += 7
        except IndexError:
            self.offset = at
            raise self._truncated(1) from None
        self.offset = at + 1
        if byte >= 0x80 or value >> bits:
            raise ProtocolError(f"a varint is wider than {bits} bits")
        return value

    def _truncated(self, size: int) -> ProtocolError:
        return ProtocolError(
            f"truncated: {size} bytes wanted at offset {self.offset}, {self.remaining} left"
        )


class Writer:
    """Collects values; `bytes(writer)` is the result. One that does not fit is a ProtocolError."""

    __slots__ = ("data",)

    def __init__(self) -> None:
        self.data = bytearray()

    def __bytes__(self) -> bytes:
        return bytes(self.data)

    def raw(self, data: bytes) -> None:
        self.data += data

    def pack(self, layout: Struct, *values: float) -> None:
        try:
            self.data += layout.pack(*values)
        except (struct.error, OverflowError) as error:
            raise ProtocolError(f"cannot write {values} as {layout.format!r}: {error}") from None

    def u8(self, value: int) -> None:
        try:
            self.data.append(value)
        except ValueError:
            raise ProtocolError(f"{value} does not fit in a byte") from None

    def boolean(self, value: bool) -> None:
        self.data.append(1 if value else 0)

    def i8(self, value: int) -> None:
        self.pack(_I8, value)

    def u16(self, value: int) -> None:
        self.pack(_U16, value)

    def i16(self, value: int) -> None:
        self.pack(_I16, value)

    def u32(self, value: int) -> None:
        self.pack(_U32, value)

    def i32(self, value: int) -> None:
        self.pack(_I32, value)

    def i32_be(self, value: int) -> None:
        self.pack(_I32_BE, value)

    def u64(self, value: int) -> None:
        self.pack(_U64, value)

    def i64(self, value: int) -> None:
        self.pack(_I64, value)

    def f32(self, value: float) -> None:
        try:
            self.data += _F32.pack(value)
        except (struct.error, OverflowError) as error:
            raise ProtocolError(f"cannot write {value} as a 32-bit float: {error}") from None

    def f64(self, value: float) -> None:
        self.pack(_F64, value)

    def uvarint(self, value: int) -> None:
        self._unsigned(value, 32)

    def uvarint64(self, value: int) -> None:
        self._unsigned(value, 64)

    def svarint(self, value: int) -> None:
        self._signed(value, 32)

    def svarint64(self, value: int) -> None:
        self._signed(value, 64)

    def blob(self, data: bytes) -> None:
        self._unsigned(len(data), 32)
        self.data += data

    def string(self, text: str) -> None:
        self.blob(text.encode("utf-8", "replace"))

    def _signed(self, value: int, bits: int) -> None:
        value = int(value)  # A NumPy integer would overflow in the shift.
        zigzag = ~(value << 1) if value < 0 else value << 1
        if zigzag >> bits:
            raise ProtocolError(f"{value} does not fit in a signed {bits}-bit varint")
        self._unsigned(zigzag, bits)

    def _unsigned(self, value: int, bits: int) -> None:
        data = self.data
        if not 0 <= value < 0x80:
            value = int(value)
            if value >> bits:  # Also true of every negative number.
                raise ProtocolError(f"{value} does not fit in an unsigned {bits}-bit varint")
            while value >= 0x80:
                data.append(value & 0x7F | 0x80)
                value >>= 7
        data.append(value)
