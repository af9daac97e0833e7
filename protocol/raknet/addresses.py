"""Socket addresses, and the way RakNet writes them."""

import struct
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any, TypeAlias

# As the socket gives it: host and port, then for IPv6 the flow label and the scope.
SocketAddress: TypeAlias = tuple[Any, ...]

_IPV4 = struct.Struct(">BIH")
_IPV6 = struct.Struct(">B2sH4x16s4x")
_WINDOWS_AF_INET6 = (23).to_bytes(2, "little")
_INVERT = 0xFFFFFFFF


def host_of(address: SocketAddress) -> IPv4Address | IPv6Address:
    """An IPv4 peer of a dual-stack socket counts as IPv4: consoles reject the mapped form."""
    host = ip_address(address[0])
    if isinstance(host, IPv6Address) and host.ipv4_mapped:
        return host.ipv4_mapped
    return host


def encode_address(address: SocketAddress) -> bytes:
    host = host_of(address)
    if host.version == 4:
        return _IPV4.pack(4, int(host) ^ _INVERT, address[1])
    return _IPV6.pack(6, _WINDOWS_AF_INET6, address[1], host.packed)


def encoded_address_size(version: int) -> int:
    """The length of an address, given its first byte."""
    return _IPV6.size if version == 6 else _IPV4.size
