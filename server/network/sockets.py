"""Claiming the ports. An owner forwards one number, so TCP and UDP always share it."""

import errno
import logging
import socket
import sys
from contextlib import ExitStack
from dataclasses import dataclass, field
from ipaddress import ip_address

from wildrock.protocol.nethernet.signalling import LAN_PORT
from wildrock.server.config import Settings
from wildrock.server.network.errors import NetworkError
from wildrock.server.network.reporting import format_address

log = logging.getLogger(__name__)

_EVERY_IPV4_INTERFACE = "0.0.0.0"
_EVERY_IPV6_INTERFACE = "::"
_NO_IPV6 = (errno.EAFNOSUPPORT, errno.EPROTONOSUPPORT, errno.EADDRNOTAVAIL)
_TRIES_FOR_A_FREE_PORT = 20
_UDP, _TCP = socket.SOCK_DGRAM, socket.SOCK_STREAM


@dataclass
class Sockets:
    udp: list[socket.socket] = field(default_factory=list)
    tcp: list[socket.socket] = field(default_factory=list)
    lan: socket.socket | None = None

    @property
    def port(self) -> int:
        """What server-port came to."""
        return int(self.udp[0].getsockname()[1])

    @property
    def everywhere(self) -> bool:
        return ip_address(self.udp[0].getsockname()[0]).is_unspecified

    def close(self) -> None:
        for sock in [*self.udp, *self.tcp, *([self.lan] if self.lan else [])]:
            sock.close()


def open_sockets(settings: Settings) -> Sockets:
    """Raises NetworkError, and then leaves none open."""
    # A number that the system found free for UDP may be taken for TCP.
    tries_left = 1 if settings.server_port else _TRIES_FOR_A_FREE_PORT
    while True:
        sockets = Sockets()
        try:
            _open_game_ports(settings, sockets)
            break
        except NetworkError:
            sockets.close()
            tries_left -= 1
            if not tries_left:
                raise
    if _can_be_seen_on_a_lan(settings):
        sockets.lan = _open_lan_port()
    _warn_of_idle_mappings(settings, sockets.port)
    return sockets


def _open_game_ports(settings: Settings, sockets: Sockets) -> None:
    host = settings.server_ip or _EVERY_IPV4_INTERFACE
    sockets.udp.append(claim(_UDP, host, settings.server_port))
    port = sockets.port
    ipv6 = not settings.server_ip and _has_ipv6()
    nethernet = settings.transport != "raknet"
    if nethernet:
        sockets.tcp.append(claim(_TCP, host, port))
    if nethernet and ipv6:
        sockets.udp.append(claim(_UDP, _EVERY_IPV6_INTERFACE, port))
        sockets.tcp.append(claim(_TCP, _EVERY_IPV6_INTERFACE, port))
    claimed = nethernet and settings.server_portv6 == port
    if ipv6 and settings.transport != "nethernet" and not claimed:
        key = "server-portv6"
        sockets.udp.append(claim(_UDP, _EVERY_IPV6_INTERFACE, settings.server_portv6, key))


def _has_ipv6() -> bool:
    try:
        _bind(_UDP, _EVERY_IPV6_INTERFACE, 0).close()
    except OSError as error:
        if error.errno in _NO_IPV6:
            log.info("IPv6 is not available here, so only IPv4 is served.")
            return False
    return True


def _can_be_seen_on_a_lan(settings: Settings) -> bool:
    address = ip_address(settings.server_ip or _EVERY_IPV4_INTERFACE)
    wanted = settings.enable_lan_visibility and settings.transport != "raknet"
    return wanted and address.version == 4 and not address.is_loopback


def _open_lan_port() -> socket.socket | None:
    try:
        return _bind(_UDP, _EVERY_IPV4_INTERFACE, LAN_PORT)
    except OSError as error:
        log.warning(
            "The server will not be in the LAN list, as UDP port %d cannot be had (%s). Another "
            "server or the game itself may hold it. Players can still join by address.",
            LAN_PORT,
            error.strerror,
        )
        return None


def _warn_of_idle_mappings(settings: Settings, port: int) -> None:
    mappings = settings.server_udp_ports
    if mappings and not any(port in mapping.internal for mapping in mappings):
        log.warning(
            "server-udp-ports has no effect: every player's UDP goes to port %d, and none of its "
            "entries leads there. Open and forward that port.",
            port,
        )


def claim(
    kind: socket.SocketKind,
    host: str,
    port: int,
    key: str = "server-port",
    ip_key: str = "server-ip",
) -> socket.socket:
    """Raises NetworkError, which names these keys."""
    try:
        return _bind(kind, host, port)
    except OSError as error:
        place = f"{'UDP' if kind == _UDP else 'TCP'} {format_address((host, port))}"
        raise NetworkError(f"Cannot listen on {place}: {_explain(error, key, ip_key)}") from error


def _bind(kind: socket.SocketKind, host: str, port: int) -> socket.socket:
    family, *_, address = socket.getaddrinfo(host, port, type=kind, flags=socket.AI_NUMERICHOST)[0]
    with ExitStack() as on_failure:
        sock = on_failure.enter_context(socket.socket(family, kind))
        if family == socket.AF_INET6:
            # Or it would claim the IPv4 port of the same number too.
            sock.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, True)
        if kind == _TCP and sys.platform != "win32":
            # Or a restart would have to wait for old connections to time out.
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
        sock.bind(address)
        if kind == _TCP:
            sock.listen()
        on_failure.pop_all()
    return sock


def _explain(error: OSError, port_key: str, ip_key: str) -> str:
    if error.errno == errno.EADDRINUSE:
        return f"the port is already in use. Stop the other server, or change {port_key}."
    if error.errno == errno.EADDRNOTAVAIL or isinstance(error, socket.gaierror):
        return f"that is not an address of this machine. Change {ip_key}, or leave it empty."
    return f"{error.strerror}. Check {ip_key} and {port_key}."
