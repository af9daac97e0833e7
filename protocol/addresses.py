"""Socket addresses."""

from collections import Counter
from collections.abc import Mapping
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any, TypeAlias, TypeVar

T = TypeVar("T")

# As the socket gives it: host and port, then for IPv6 the flow label and the scope.
SocketAddress: TypeAlias = tuple[Any, ...]

_IPV6_NETWORK_BYTES = 8


def host_of(address: SocketAddress) -> IPv4Address | IPv6Address:
    """An IPv4 peer of a dual-stack socket counts as IPv4: consoles reject the mapped form."""
    host = ip_address(address[0])
    if isinstance(host, IPv6Address) and host.ipv4_mapped:
        return host.ipv4_mapped
    return host


def subscriber_of(address: SocketAddress) -> bytes:
    """What to count by in a limit for each host. Over IPv6, anyone has a whole /64."""
    return host_of(address).packed[:_IPV6_NETWORK_BYTES]


def oldest_of_greediest(subscribers: Mapping[T, bytes]) -> T:
    """Which of these, the oldest first, makes way for a newcomer: a flood displaces only itself.

    Turning newcomers away would let one host that never finishes lock everybody out.
    """
    counts = Counter(subscribers.values())
    return max(subscribers, key=lambda each: counts[subscribers[each]])
