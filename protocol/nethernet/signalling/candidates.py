"""Choosing the addresses that an answer names.

The game asks no STUN server and the server sends to nobody first, so an answer must name an
address that reaches us. Behind a NAT only the client knows one: that to which it sent its offer.
A wrong guess costs nothing, because the client tries them all.
"""

import socket
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from wildrock.protocol.nethernet.signalling.names import Address, Resolver, parse_address
from wildrock.protocol.nethernet.signalling.sdp import Candidate

_MAX_CANDIDATES = 12
_MAX_PER_NAME = 2  # of each IP version
_BEYOND_THE_LAN = "192.0.2.1"  # reserved for examples, so only a default route leads there
_DISCARD_PORT = 9


@dataclass(frozen=True, slots=True)
class Advertised:
    """Where the owner says that we are reached. What is left out is taken from the client."""

    host: str = ""
    port: int = 0


def local_address_towards(host: str) -> str | None:
    """Our address on the route to an IPv4 host. Connecting a UDP socket sends nothing."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect((host, _DISCARD_PORT))
        return str(probe.getsockname()[0])
    return None


class CandidateFinder:
    def __init__(self, port: int, advertised: Sequence[Advertised], every_interface: bool) -> None:
        self._port = port
        self._advertised = advertised
        self._every_interface = every_interface
        self._owners_names, self._strangers_names = Resolver(), Resolver()

    async def find(self, local: str, client: str, host_header: str = "") -> list[Candidate]:
        """For an offer that came from `client` to our address `local`."""
        ours = self._own_addresses(local)
        typed_host, typed_port = _split(host_header)
        typed = await self._typed_addresses(typed_host, client)
        outside: list[tuple[Address, int]] = []
        for each in self._advertised:
            named = await self._owners_names.addresses_of(each.host) if each.host else typed
            ports = [each.port] if each.port else [typed_port, self._port]
            outside += [(address, port) for address in _few(named) for port in ports if port]
        # With a proxy in front of the TCP port, the typed port is the proxy's alone.
        outside += [(address, port) for address in typed for port in (typed_port, self._port)]
        direct = [(address, self._port) for address in ours]
        return [
            Candidate(str(address), port, forwarded=(address, port) not in direct)
            for address, port in dict.fromkeys(direct + outside)
            if port and not (address.is_unspecified or address.is_multicast)
        ][:_MAX_CANDIDATES]

    def _own_addresses(self, local: str) -> list[Address]:
        hosts: list[str | None] = [local]
        # libwebrtc has no socket on loopback, nor on the link-local address that a machine's own
        # name often stands for on a LAN. Those players need another way in.
        reached = ip_address(local)
        if self._every_interface and (reached.is_loopback or reached.is_link_local):
            hosts.append(local_address_towards(_BEYOND_THE_LAN))
        return [address for host in hosts if host and (address := parse_address(host))]

    async def _typed_addresses(self, host: str, client: str) -> list[Address]:
        if not host:
            return []
        addresses = await self._strangers_names.addresses_of(host)
        if ip_address(client).is_global and not parse_address(host):
            # Or anyone could ask what the names on our private network stand for.
            addresses = [address for address in addresses if address.is_global]
        return _few(addresses)


def _few(addresses: list[Address]) -> list[Address]:
    ipv4, ipv6 = ([each for each in addresses if each.version == n] for n in (4, 6))
    return ipv4[:_MAX_PER_NAME] + ipv6[:_MAX_PER_NAME]


def _split(host_header: str) -> tuple[str, int]:
    try:
        parts = urlsplit(f"//{host_header}")
        return parts.hostname or "", parts.port or 0
    except ValueError:
        return "", 0
