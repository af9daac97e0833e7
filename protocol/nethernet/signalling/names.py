"""Looking up host names, which strangers choose, without letting them hold up anyone else."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import TypeAlias

import trio

Address: TypeAlias = IPv4Address | IPv6Address

_PATIENCE = 1.5  # seconds; the game gives the whole exchange little more
_FRESH_FOR = 60.0  # so that a dynamic DNS name is followed
_MAX_NAMES = 64
_MAX_LOOKUPS = 4


def parse_address(text: str) -> Address | None:
    """Without any IPv6 scope, which means nothing to another machine."""
    try:
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


class Resolver:
    def __init__(self) -> None:
        self._known: dict[str, tuple[float, list[Address]]] = {}  # the latest used comes last
        self._threads = trio.CapacityLimiter(_MAX_LOOKUPS)

    async def addresses_of(self, host: str) -> list[Address]:
        """When a lookup fails or is slow, the last that succeeded stands. That may be none."""
        if literal := parse_address(host):
            return [literal]
        stale_at, addresses = self._known.get(host, (0.0, []))
        if not addresses or trio.current_time() >= stale_at:
            with trio.move_on_after(_PATIENCE):
                found = await trio.to_thread.run_sync(
                    _look_up, host, abandon_on_cancel=True, limiter=self._threads
                )
                addresses = found or addresses
            stale_at = trio.current_time() + _FRESH_FOR
        if addresses:
            self._known.pop(host, None)
            self._known[host] = stale_at, addresses
            if len(self._known) > _MAX_NAMES:
                del self._known[next(iter(self._known))]
        return addresses


def _look_up(host: str) -> list[Address]:
    try:
        records = socket.getaddrinfo(host, None, type=socket.SOCK_DGRAM)
    except (OSError, ValueError):
        return []
    return [address for *_, name in records if (address := parse_address(str(name[0])))]
