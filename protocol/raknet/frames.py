"""Data datagrams: a flag byte, a sequence number, then frames, each a message or a part of one.

RakNet's counters have 24 little-endian bits on the wire. In memory ours grow without bound, and
`unwrap` recovers the lost high bits, so no other code has to think about wrap-around.
"""

import struct
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from wildrock.protocol.errors import ProtocolError

CONNECTED_FLAG = 0x80
DATAGRAM_HEADER_SIZE = 4
ORDERED_HEADER_SIZE = 10
SPLIT_HEADER_SIZE = 10
ORDER_CHANNELS = 32
COUNTER_MASK = 0xFFFFFF

_DATA_FLAGS = b"\x84"  # connected, and "needs B and AS", which the game sets too
_SPLIT_FLAG = 0x10
_RELIABILITY_SHIFT = 5
_HALF_RANGE = 0x800000
_FLAGS_AND_BITS = struct.Struct(">BH")
_SPLIT = struct.Struct(">IHI")


class Reliability(IntEnum):
    """A receipt concerns only the sender's own program; on the wire it changes nothing."""

    UNRELIABLE = 0
    UNRELIABLE_SEQUENCED = 1
    RELIABLE = 2
    RELIABLE_ORDERED = 3
    RELIABLE_SEQUENCED = 4
    UNRELIABLE_WITH_RECEIPT = 5
    RELIABLE_WITH_RECEIPT = 6
    RELIABLE_ORDERED_WITH_RECEIPT = 7


_KINDS = tuple(Reliability)
_ORDERED = Reliability.RELIABLE_ORDERED << _RELIABILITY_SHIFT
RELIABLE_KINDS = frozenset(kind for kind in _KINDS if kind.name.startswith("RELIABLE"))
SEQUENCED_KINDS = frozenset(kind for kind in _KINDS if "SEQUENCED" in kind.name)
CHANNELLED_KINDS = SEQUENCED_KINDS | {kind for kind in _KINDS if "ORDERED" in kind.name}


class Split(NamedTuple):
    parts: int
    id: int
    part: int


@dataclass(slots=True)
class Frame:
    """Counters that the reliability does not call for are zero, and are not written."""

    body: bytes
    reliability: Reliability = Reliability.UNRELIABLE
    reliable_index: int = 0
    sequenced_index: int = 0
    order_index: int = 0
    channel: int = 0
    split: Split | None = None


def unwrap(counter: int, near: int) -> int:
    """The number closest to `near` whose low 24 bits are `counter`."""
    return near + ((counter - near + _HALF_RANGE) & COUNTER_MASK) - _HALF_RANGE


def encode_counter(value: int) -> bytes:
    return (value & COUNTER_MASK).to_bytes(3, "little")


def decode_counter(data: bytes, at: int) -> int:
    """Raises IndexError if the data ends too soon."""
    return data[at] | data[at + 1] << 8 | data[at + 2] << 16


def encode_frame(frame: Frame) -> bytes:
    kind = frame.reliability
    flags = kind << _RELIABILITY_SHIFT | (_SPLIT_FLAG if frame.split else 0)
    header = _FLAGS_AND_BITS.pack(flags, len(frame.body) * 8)
    if kind in RELIABLE_KINDS:
        header += encode_counter(frame.reliable_index)
    if kind in SEQUENCED_KINDS:
        header += encode_counter(frame.sequenced_index)
    if kind in CHANNELLED_KINDS:
        header += encode_counter(frame.order_index) + frame.channel.to_bytes()
    if frame.split:
        header += _SPLIT.pack(*frame.split)
    return header + frame.body


def encode_ordered(
    body: bytes, reliable_index: int, order_index: int, split: tuple[int, int, int] | None
) -> bytes:
    """A reliable, ordered frame on the first channel, as `encode_frame` gives it but sooner."""
    both = reliable_index & COUNTER_MASK | (order_index & COUNTER_MASK) << 24
    counters = both.to_bytes(7, "little")  # the last byte is the channel
    if split is None:
        return _FLAGS_AND_BITS.pack(_ORDERED, len(body) * 8) + counters + body
    header = _FLAGS_AND_BITS.pack(_ORDERED | _SPLIT_FLAG, len(body) * 8)
    return b"".join((header, counters, _SPLIT.pack(*split), body))


def encode_datagram(sequence: int, encoded_frames: list[bytes]) -> bytes:
    return b"".join((_DATA_FLAGS, encode_counter(sequence), *encoded_frames))


def decode_datagram(data: bytes) -> tuple[int, list[Frame]]:
    """The sequence number and the frames."""
    frames = []
    at = DATAGRAM_HEADER_SIZE
    try:
        sequence = decode_counter(data, 1)
        while at < len(data):
            frame, at = _decode_frame(data, at)
            frames.append(frame)
    except (IndexError, struct.error):
        raise ProtocolError("datagram ends inside a header") from None
    return sequence, frames


def _decode_frame(data: bytes, at: int) -> tuple[Frame, int]:
    flags, bits = _FLAGS_AND_BITS.unpack_from(data, at)
    at += _FLAGS_AND_BITS.size
    kind = _KINDS[flags >> _RELIABILITY_SHIFT]
    frame = Frame(b"", kind)
    if kind in RELIABLE_KINDS:
        frame.reliable_index = decode_counter(data, at)
        at += 3
    if kind in SEQUENCED_KINDS:
        frame.sequenced_index = decode_counter(data, at)
        at += 3
    if kind in CHANNELLED_KINDS:
        frame.order_index = decode_counter(data, at)
        frame.channel = data[at + 3]
        at += 4
        if frame.channel >= ORDER_CHANNELS:
            raise ProtocolError(f"order channel {frame.channel} does not exist")
    if flags & _SPLIT_FLAG:
        frame.split = split = Split._make(_SPLIT.unpack_from(data, at))
        at += _SPLIT.size
        if split.part >= split.parts:
            raise ProtocolError(f"part {split.part} of a message with {split.parts} parts")
    end = at + (bits + 7) // 8
    if end == at:
        raise ProtocolError("empty frame")
    if end > len(data):
        raise ProtocolError("frame is longer than its datagram")
    frame.body = data[at:end]
    return frame, end
