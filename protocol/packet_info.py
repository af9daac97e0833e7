"""Has a socket on every interface reply from the address that it was asked at.

Left to itself, the kernel picks the source by its routing table. On a host with several addresses
that may be another one, and the client's ICE agent or router then drops the reply. Windows has no
`recvmsg` in Python, so there the kernel does pick.
"""

import socket
import struct
import sys
from functools import lru_cache
from ipaddress import IPv6Address, ip_address
from typing import Any, TypeAlias

from wildrock.protocol.addresses import SocketAddress

Ancillary: TypeAlias = tuple[int, int, bytes]

_IP_PKTINFO = {"linux": 8, "darwin": 26}  # Python names it only from 3.12
_IPV6_RECVPKTINFO = {"linux": 49, "darwin": 61}
_IPV4_INFO = struct.Struct("I4s4s")  # interface, our address on it, the datagram's destination
_IPV6_INFO = struct.Struct("16sI")  # destination, interface
_UNSPECIFIED = bytes(4)
ANCILLARY_SPACE = 64


class ReplyAddress(tuple[Any, ...]):
    """A peer's address, equal to the plain tuple, that also says where to send to it from."""

    source: tuple[Ancillary, ...]


def enable(handle: socket.socket) -> bool:
    """Ask for each datagram's destination, if the socket has more than one. True if granted."""
    if sys.platform not in _IP_PKTINFO or not ip_address(handle.getsockname()[0]).is_unspecified:
        return False
    try:
        if handle.family == socket.AF_INET:
            handle.setsockopt(socket.IPPROTO_IP, _IP_PKTINFO[sys.platform], True)
        else:
            handle.setsockopt(socket.IPPROTO_IPV6, _IPV6_RECVPKTINFO[sys.platform], True)
    except OSError:
        return False
    return True


@lru_cache(maxsize=4096)
def reply_address(address: SocketAddress, info: Ancillary) -> SocketAddress:
    """The interface is left to the routing table, unless the address is valid on only one."""
    level, kind, data = info
    if level == socket.IPPROTO_IP:
        _, own, destination = _IPV4_INFO.unpack(data)
        data = _IPV4_INFO.pack(0, destination if own == _UNSPECIFIED else own, _UNSPECIFIED)
    else:
        destination, interface = _IPV6_INFO.unpack(data)
        host = IPv6Address(destination)
        data = _IPV6_INFO.pack(destination, interface if host.is_link_local else 0)
    result = ReplyAddress(address)
    result.source = ((level, kind, data),)
    return result
