"""The way RakNet writes socket addresses."""

import struct

from wildrock.protocol.addresses import SocketAddress, host_of

_IPV4 = struct.Struct(">BIH")
_IPV6 = struct.Struct(">B2sH4x16s4x")
_WINDOWS_AF_INET6 = (23).to_bytes(2, "little")
_INVERT = 0xFFFFFFFF


def encode_address(address: SocketAddress) -> bytes:
    host = host_of(address)
    if host.version == 4:
        return _IPV4.pack(4, int(host) ^ _INVERT, address[1])
    return _IPV6.pack(6, _WINDOWS_AF_INET6, address[1], host.packed)


def encoded_address_size(version: int) -> int:
    """The length of an address, given its first byte."""
    return _IPV6.size if version == 6 else _IPV4.size
