"""SCTP's packets and the chunks in them. Decoders raise ProtocolError."""

import struct
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Final, NamedTuple

import google_crc32c

from wildrock.protocol.errors import ProtocolError

# Chunk types. They are plain numbers because each packet compares several.
DATA: Final = 0
INIT: Final = 1
INIT_ACK: Final = 2
SACK: Final = 3
HEARTBEAT: Final = 4
HEARTBEAT_ACK: Final = 5
ABORT: Final = 6
SHUTDOWN: Final = 7
SHUTDOWN_ACK: Final = 8
ERROR: Final = 9
COOKIE_ECHO: Final = 10
COOKIE_ACK: Final = 11
SHUTDOWN_COMPLETE: Final = 14
RECONFIG: Final = 130
FORWARD_TSN: Final = 192

# Flags of DATA.
LAST = 1
FIRST = 2
WHOLE = FIRST | LAST
UNORDERED = 4
ACK_AT_ONCE = 8  # RFC 7053

TSN_MASK = 0xFFFFFFFF
SEQUENCE_MASK = 0xFFFF  # of a message's number within its stream
_HALF_TSN_RANGE = 0x80000000

_ADDRESSING = struct.Struct(">HHI")  # source port, destination port, verification tag
_NO_CHECKSUM = bytes(4)
_PACKET_HEADER = struct.Struct(">4xI4s")  # verification tag, checksum
_CHECKSUM_AT, PACKET_HEADER_SIZE = _ADDRESSING.size, _PACKET_HEADER.size
_CHUNK = struct.Struct(">BBH")
_CHUNK_HEADER_SIZE = _CHUNK.size
_PAIR = struct.Struct(">HH")
_TSN = struct.Struct(">I")
DATA_FIELDS = struct.Struct(">IHHI")  # TSN, stream, sequence number, payload protocol
_DATA_HEADER = struct.Struct(">BBHIHHI")
DATA_HEADER_SIZE = _DATA_HEADER.size
_SACK = struct.Struct(">IIHH")
_PLAIN_SACK = struct.Struct(">BxHII4x")  # a whole chunk, with no blocks or duplicates
_crc32c: Callable[[bytes], int] = google_crc32c.value
_PADDING = (b"", bytes(3), bytes(2), bytes(1))  # by length modulo 4


class Sack(NamedTuple):
    cumulative: int  # this TSN and all before it have arrived
    window: int
    blocks: Sequence[tuple[int, int]] = ()  # so have these runs, counted from `cumulative`
    duplicates: Sequence[int] = ()


def unwrap(tsn: int, near: int) -> int:
    """The integer closest to `near` that has the same low 32 bits as `tsn`."""
    return near + ((tsn - near + _HALF_TSN_RANGE) & TSN_MASK) - _HALF_TSN_RANGE


def unpack(layout: struct.Struct, data: bytes) -> tuple[Any, ...]:
    if len(data) < layout.size:
        raise ProtocolError("truncated SCTP chunk")
    return layout.unpack_from(data)


def encode_packet(ports: tuple[int, int], tag: int, chunks: bytes) -> bytes:
    return encode_packets(ports, tag, [chunks])[0]


def encode_packets(ports: tuple[int, int], tag: int, bodies: Iterable[bytes]) -> list[bytes]:
    addressing = _ADDRESSING.pack(*ports, tag)
    blank = addressing + _NO_CHECKSUM
    return [addressing + _crc32c(blank + body).to_bytes(4, "little") + body for body in bodies]


def decode_packet(packet: bytes) -> tuple[int, list[tuple[int, int, bytes]]]:
    """The verification tag, and the type, flags and value of each chunk."""
    offset, size = PACKET_HEADER_SIZE, len(packet)
    blanked = packet[:_CHECKSUM_AT] + _NO_CHECKSUM + packet[offset:]
    tag, checksum = _PACKET_HEADER.unpack_from(packet) if size >= offset else (0, None)
    if checksum != _crc32c(blanked).to_bytes(4, "little"):
        raise ProtocolError("wrong SCTP checksum")
    chunks = []
    while offset + _CHUNK_HEADER_SIZE <= size:
        kind, flags, length = _CHUNK.unpack_from(packet, offset)
        if not _CHUNK_HEADER_SIZE <= length <= size - offset:
            raise ProtocolError("an SCTP chunk has an impossible length")
        chunks.append((kind, flags, packet[offset + _CHUNK_HEADER_SIZE : offset + length]))
        offset += length + -length % 4
    return tag, chunks


def bundle(chunks: Iterable[bytes], room: int) -> list[bytes]:
    """Join neighbours for as long as they fit into one packet."""
    bodies: list[bytes] = []
    for chunk in chunks:
        if bodies and len(bodies[-1]) + len(chunk) <= room:
            bodies[-1] += chunk
        else:
            bodies.append(chunk)
    return bodies


def encode_chunk(kind: int, value: bytes = b"", flags: int = 0) -> bytes:
    return _CHUNK.pack(kind, flags, _CHUNK.size + len(value)) + value + _PADDING[len(value) % 4]


def encode_data(
    flags: int, tsn: int, stream: int, sequence: int, protocol: int, payload: bytes
) -> bytes:
    length = DATA_HEADER_SIZE + len(payload)
    header = _DATA_HEADER.pack(DATA, flags, length, tsn & TSN_MASK, stream, sequence, protocol)
    return header + payload + _PADDING[length % 4]


def asking_for_ack(data_chunk: bytes) -> bytes:
    return bytes((DATA, data_chunk[1] | ACK_AT_ONCE)) + data_chunk[2:]


def encode_plain_sack(cumulative: int, window: int) -> bytes:
    return _PLAIN_SACK.pack(SACK, _PLAIN_SACK.size, cumulative & TSN_MASK, window)


def encode_sack(sack: Sack) -> bytes:
    cumulative, window, blocks, duplicates = sack
    value = _SACK.pack(cumulative & TSN_MASK, window, len(blocks), len(duplicates))
    for block in blocks:
        value += _PAIR.pack(*block)
    for tsn in duplicates:
        value += encode_tsn(tsn)
    return encode_chunk(SACK, value)


def decode_sack(value: bytes) -> Sack:
    """Duplicates are left out: we have no use for them."""
    cumulative, window, block_count, _ = unpack(_SACK, value)
    if not block_count:
        return Sack(cumulative, window)
    end = _SACK.size + block_count * _PAIR.size
    if end > len(value):
        raise ProtocolError("truncated SACK")
    return Sack(cumulative, window, list(_PAIR.iter_unpack(value[_SACK.size : end])))


def encode_tsn(tsn: int) -> bytes:
    return _TSN.pack(tsn & TSN_MASK)


def decode_tsn(value: bytes) -> int:
    return int(unpack(_TSN, value)[0])


def decode_forward_tsn(value: bytes) -> tuple[int, list[tuple[int, int]]]:
    """The last TSN that was given up, and for ordered streams the last sequence number."""
    if len(value) % _PAIR.size:
        raise ProtocolError("truncated FORWARD-TSN")
    return decode_tsn(value), list(_PAIR.iter_unpack(value[_TSN.size :]))


def encode_parameters(*parameters: tuple[int, bytes]) -> bytes:
    """The last is not padded, because its chunk's length must not count that padding."""
    encoded = b""
    for kind, value in parameters:
        encoded += _PADDING[len(encoded) % 4] + _PAIR.pack(kind, _PAIR.size + len(value)) + value
    return encoded


def decode_parameters(data: bytes) -> Iterator[tuple[int, bytes]]:
    offset = 0
    while offset + _PAIR.size <= len(data):
        kind, length = _PAIR.unpack_from(data, offset)
        if not _PAIR.size <= length <= len(data) - offset:
            raise ProtocolError("an SCTP parameter has an impossible length")
        yield kind, data[offset + _PAIR.size : offset + length]
        offset += length + -length % 4
