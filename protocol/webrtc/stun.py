"""STUN (RFC 8489), as far as a passive ICE agent needs it: binding requests and their answers."""

import hmac
import struct
import zlib
from typing import NamedTuple

from wildrock.protocol.addresses import SocketAddress, host_of
from wildrock.protocol.errors import ProtocolError

_HEADER = struct.Struct(">HH4s12s")
_ATTRIBUTE = struct.Struct(">HH")
_MAGIC = bytes.fromhex("2112a442")
_BINDING_REQUEST = 0x0001
_BINDING_SUCCESS = 0x0101
REQUEST_PREFIX = _BINDING_REQUEST.to_bytes(2)

_USERNAME = 0x0006
_MESSAGE_INTEGRITY = 0x0008
_XOR_MAPPED_ADDRESS = 0x0020
_USE_CANDIDATE = 0x0025
_FINGERPRINT = 0x8028

_INTEGRITY_SIZE = 20
_FINGERPRINT_SIZE = 4
_FINGERPRINT_MASK = 0x5354554E
_FAMILIES = {4: 1, 6: 2}


class BindingRequest(NamedTuple):
    transaction: bytes
    username: bytes  # the receiver's ufrag, a colon, and the sender's
    nominates: bool
    signed_part: bytes
    signature: bytes
    size: int

    def is_signed_with(self, password: bytes) -> bool:
        return hmac.compare_digest(self.signature, _sign(self.signed_part, password))


def decode_request(datagram: bytes) -> BindingRequest:
    """What follows the signature is not covered by it, and so is not read."""
    if len(datagram) < _HEADER.size:
        raise ProtocolError("truncated STUN header")
    kind, length, magic, transaction = _HEADER.unpack_from(datagram)
    if (kind, magic, length) != (_BINDING_REQUEST, _MAGIC, len(datagram) - _HEADER.size):
        raise ProtocolError("not a STUN binding request")
    username, nominates = b"", False
    offset = _HEADER.size
    while offset + _ATTRIBUTE.size <= len(datagram):
        attribute, size = _ATTRIBUTE.unpack_from(datagram, offset)
        start = offset + _ATTRIBUTE.size
        value = datagram[start : start + size]
        if attribute == _MESSAGE_INTEGRITY:
            signed = datagram[:offset]
            return BindingRequest(transaction, username, nominates, signed, value, len(datagram))
        if attribute == _USERNAME:
            username = value
        elif attribute == _USE_CANDIDATE:
            nominates = True
        offset = start + size + -size % 4
    raise ProtocolError("unsigned STUN request")


def encode_success(transaction: bytes, address: SocketAddress, password: bytes) -> bytes:
    """Tell the sender of a request the address that it came from."""
    host = host_of(address)
    mapped = (
        _FAMILIES[host.version].to_bytes(2)
        + _mask(address[1].to_bytes(2), _MAGIC)
        + _mask(host.packed, _MAGIC + transaction)
    )
    message = _HEADER.pack(_BINDING_SUCCESS, 0, _MAGIC, transaction)
    message += _attribute(_XOR_MAPPED_ADDRESS, mapped)
    message += _attribute(_MESSAGE_INTEGRITY, _sign(message, password))
    message = _announce(message, _FINGERPRINT_SIZE)
    checksum = zlib.crc32(message) ^ _FINGERPRINT_MASK
    return message + _attribute(_FINGERPRINT, checksum.to_bytes(_FINGERPRINT_SIZE))


def _sign(message: bytes, password: bytes) -> bytes:
    return hmac.digest(password, _announce(message, _INTEGRITY_SIZE), "sha1")


def _announce(message: bytes, next_value_size: int) -> bytes:
    """A checksum covers a header whose length already counts that checksum."""
    length = len(message) - _HEADER.size + _ATTRIBUTE.size + next_value_size
    return message[:2] + length.to_bytes(2) + message[4:]


def _attribute(kind: int, value: bytes) -> bytes:
    return _ATTRIBUTE.pack(kind, len(value)) + value


def _mask(value: bytes, mask: bytes) -> bytes:
    return bytes(a ^ b for a, b in zip(value, mask, strict=False))
