"""Opens the sockets and puts transports on them. Nothing else here knows which transports exist."""

import errno
import logging
import socket
from collections.abc import Sequence
from contextlib import ExitStack

import trio

from wildrock.protocol.raknet import RakNetListener
from wildrock.protocol.udp import DatagramPort
from wildrock.server.config import Settings
from wildrock.server.network.gateway import Gateway
from wildrock.server.network.reporting import format_address

log = logging.getLogger(__name__)

_EVERY_IPV4_INTERFACE = "0.0.0.0"
_EVERY_IPV6_INTERFACE = "::"
_NO_IPV6 = (errno.EAFNOSUPPORT, errno.EPROTONOSUPPORT, errno.EADDRNOTAVAIL)


class NetworkError(Exception):
    """The server cannot listen. The message names the address and the cause."""


def open_sockets(settings: Settings) -> list[socket.socket]:
    """Bound UDP sockets. Raises NetworkError, and then leaves none open."""
    hosts = [(settings.server_ip or _EVERY_IPV4_INTERFACE, settings.server_port, "server-port")]
    if not settings.server_ip:
        hosts.append((_EVERY_IPV6_INTERFACE, settings.server_portv6, "server-portv6"))
    sockets: list[socket.socket] = []
    with ExitStack() as on_failure:
        for host, port, port_key in hosts:
            try:
                sockets.append(on_failure.enter_context(_bind(host, port)))
            except OSError as error:
                if sockets and error.errno in _NO_IPV6:
                    log.info("IPv6 is not available here, so only IPv4 is served.")
                    continue
                raise NetworkError(
                    f"Cannot listen on UDP {format_address((host, port))}: "
                    f"{_explain(error, port_key)}"
                ) from error
        on_failure.pop_all()
    return sockets


async def serve(gateway: Gateway, sockets: Sequence[trio.socket.SocketType | DatagramPort]) -> None:
    """The whole network side, with no thread of its own. Returns after `gateway.close()`."""
    async with trio.open_nursery() as nursery:
        nursery.start_soon(RakNetListener(sockets, lambda: gateway.status).serve, gateway.handle)
        await gateway.run()
        nursery.cancel_scope.cancel()


def _bind(host: str, port: int) -> socket.socket:
    family, kind, _, _, address = socket.getaddrinfo(
        host, port, type=socket.SOCK_DGRAM, flags=socket.AI_NUMERICHOST
    )[0]
    with ExitStack() as on_failure:
        sock = on_failure.enter_context(socket.socket(family, kind))
        if family == socket.AF_INET6:
            # Or it would claim the IPv4 port of the same number too.
            sock.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, True)
        sock.bind(address)
        on_failure.pop_all()
    return sock


def _explain(error: OSError, port_key: str) -> str:
    if error.errno == errno.EADDRINUSE:
        return f"the port is already in use. Stop the other server, or change {port_key}."
    if error.errno == errno.EADDRNOTAVAIL or isinstance(error, socket.gaierror):
        return "that is not an address of this machine. Change server-ip, or leave it empty."
    return f"{error.strerror}. Check server-ip and {port_key}."
