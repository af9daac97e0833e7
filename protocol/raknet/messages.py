"""RakNet's own messages: those sent bare before a session, and those sent in frames within one."""

import struct
from enum import IntEnum
from typing import NamedTuple

from wildrock.protocol.addresses import SocketAddress
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.raknet.addresses import encode_address, encoded_address_size

PROTOCOL_VERSION = 11
MAGIC = bytes.fromhex("00ffff00fefefefefdfdfdfd12345678")
IPV4_UDP_HEADER_SIZE = 28  # RakNet's MTU counts this, whichever IP version is in use
IPV6_UDP_HEADER_SIZE = 48

_HAS_COOKIE = b"\x01"
_NO_ENCRYPTION = b"\x00"
_SYSTEM_INDEX = bytes(2)
_NO_INTERNAL_ADDRESSES = encode_address(("0.0.0.0", 0)) * 20  # the game reads exactly 20

_UNCONNECTED_PING = struct.Struct(">xQ16s")
_UNCONNECTED_PONG = struct.Struct(">BQQ16sH")  # the advert follows
_OPEN_REQUEST_1 = struct.Struct(">x16sB")
_OPEN_REQUEST_2_HEAD = struct.Struct(">x16s4sxB")  # ends with the first byte of our address
_OPEN_REQUEST_2_TAIL = struct.Struct(">HQ")
_CONNECTION_REQUEST = struct.Struct(">x8xQ")
_CONNECTED_PING = struct.Struct(">xQ")


class MessageId(IntEnum):
    CONNECTED_PING = 0x00
    UNCONNECTED_PING = 0x01
    UNCONNECTED_PING_IF_OPEN = 0x02
    CONNECTED_PONG = 0x03
    OPEN_REQUEST_1 = 0x05
    OPEN_REPLY_1 = 0x06
    OPEN_REQUEST_2 = 0x07
    OPEN_REPLY_2 = 0x08
    CONNECTION_REQUEST = 0x09
    CONNECTION_ACCEPTED = 0x10
    NEW_INCOMING_CONNECTION = 0x13
    NO_FREE_CONNECTIONS = 0x14
    DISCONNECT = 0x15
    INCOMPATIBLE_PROTOCOL = 0x19
    UNCONNECTED_PONG = 0x1C
    GAME_BATCH = 0xFE


DISCONNECT = MessageId.DISCONNECT.to_bytes()
BATCH_PREFIX = MessageId.GAME_BATCH.to_bytes()


class OpenRequest1(NamedTuple):
    protocol: int
    mtu: int


class OpenRequest2(NamedTuple):
    cookie: bytes
    mtu: int
    guid: int


def decode_unconnected_ping(data: bytes) -> int:
    """The sender's clock."""
    _require(data, _UNCONNECTED_PING.size)
    time, magic = _UNCONNECTED_PING.unpack_from(data)
    _check_magic(magic)
    return int(time)


def decode_open_request_1(data: bytes) -> OpenRequest1:
    """The request is padded to the size that the client hopes will get through."""
    _require(data, _OPEN_REQUEST_1.size)
    magic, protocol = _OPEN_REQUEST_1.unpack_from(data)
    _check_magic(magic)
    return OpenRequest1(protocol, len(data) + IPV4_UDP_HEADER_SIZE)


def decode_open_request_2(data: bytes) -> OpenRequest2:
    _require(data, _OPEN_REQUEST_2_HEAD.size)
    magic, cookie, ip_version = _OPEN_REQUEST_2_HEAD.unpack_from(data)
    _check_magic(magic)
    tail = _OPEN_REQUEST_2_HEAD.size - 1 + encoded_address_size(ip_version)
    _require(data, tail + _OPEN_REQUEST_2_TAIL.size)
    return OpenRequest2(cookie, *_OPEN_REQUEST_2_TAIL.unpack_from(data, tail))


def decode_connection_request(data: bytes) -> int:
    """The sender's clock."""
    _require(data, _CONNECTION_REQUEST.size)
    return int(_CONNECTION_REQUEST.unpack_from(data)[0])


def decode_connected_ping(data: bytes) -> int:
    """The sender's clock."""
    _require(data, _CONNECTED_PING.size)
    return int(_CONNECTED_PING.unpack_from(data)[0])


def decode_unconnected_pong(data: bytes) -> tuple[int, bytes]:
    """The time in the ping that it answers, and the advert."""
    _require(data, _UNCONNECTED_PONG.size)
    _, ping_time, _, magic, size = _UNCONNECTED_PONG.unpack_from(data)
    _check_magic(magic)
    return ping_time, data[_UNCONNECTED_PONG.size :][:size]


def unconnected_ping(time: int) -> bytes:
    return struct.pack(">BQ16s8x", MessageId.UNCONNECTED_PING, time, MAGIC)


def unconnected_pong(ping_time: int, guid: int, advert: bytes) -> bytes:
    kind = MessageId.UNCONNECTED_PONG
    return _UNCONNECTED_PONG.pack(kind, ping_time, guid, MAGIC, len(advert)) + advert


def incompatible_protocol(guid: int) -> bytes:
    return bytes((MessageId.INCOMPATIBLE_PROTOCOL, PROTOCOL_VERSION)) + MAGIC + guid.to_bytes(8)


def open_reply_1(guid: int, cookie: bytes, mtu: int) -> bytes:
    return _signed(MessageId.OPEN_REPLY_1, guid) + _HAS_COOKIE + cookie + mtu.to_bytes(2)


def open_reply_2(guid: int, client: SocketAddress, mtu: int) -> bytes:
    header = _signed(MessageId.OPEN_REPLY_2, guid)
    return header + encode_address(client) + mtu.to_bytes(2) + _NO_ENCRYPTION


def no_free_connections(guid: int) -> bytes:
    return _signed(MessageId.NO_FREE_CONNECTIONS, guid)


def connection_accepted(client: SocketAddress, request_time: int, time: int) -> bytes:
    addresses = encode_address(client) + _SYSTEM_INDEX + _NO_INTERNAL_ADDRESSES
    times = struct.pack(">QQ", request_time, time)
    return MessageId.CONNECTION_ACCEPTED.to_bytes() + addresses + times


def connected_ping(time: int) -> bytes:
    return struct.pack(">BQ", MessageId.CONNECTED_PING, time)


def connected_pong(ping_time: int, time: int) -> bytes:
    return struct.pack(">BQQ", MessageId.CONNECTED_PONG, ping_time, time)


def _signed(message_id: MessageId, guid: int) -> bytes:
    return message_id.to_bytes() + MAGIC + guid.to_bytes(8)


def _require(data: bytes, size: int) -> None:
    if len(data) < size:
        raise ProtocolError(f"RakNet message 0x{data[:1].hex()} is cut short")


def _check_magic(magic: bytes) -> None:
    if magic != MAGIC:
        raise ProtocolError("not a RakNet message")
