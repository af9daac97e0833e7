"""Settings that say where players reach the server, when that is not where it listens."""

import ipaddress
import re
from contextlib import suppress
from dataclasses import dataclass

from wildrock.server.config.values import Kind

_PORTS = range(1, 65536)
_LABEL = r"(?!-)[a-z0-9_-]{1,63}(?<!-)"
_HOST_NAME = re.compile(rf"(?=.{{1,253}}$)({_LABEL}\.)*(?![0-9]+\.?$){_LABEL}\.?")
_PORT_RANGE = re.compile(r"([0-9]{1,5})(?:-([0-9]{1,5}))?")


@dataclass(frozen=True, slots=True)
class PortMapping:
    """An entry of `server-udp-ports`: what is sent to `external` arrives at `internal`."""

    host: str
    external: range
    internal: range

    def external_port(self, port: int) -> int | None:
        return self.external[self.internal.index(port)] if port in self.internal else None


def _host(text: str) -> str:
    with suppress(ValueError):
        address = ipaddress.ip_address(text.removeprefix("[").removesuffix("]"))
        if not (address.is_unspecified or address.is_multicast):
            return str(address)
    if text and not _HOST_NAME.fullmatch(text.lower()):
        raise ValueError(text)
    return text.lower()


def _port_range(text: str) -> range:
    if match := _PORT_RANGE.fullmatch(text):
        first, last = int(match[1]), int(match[2] or match[1])
        if first in _PORTS and last in _PORTS and first <= last:
            return range(first, last + 1)
    raise ValueError(text)


def _mapping(text: str) -> PortMapping:
    rest, _, inside = text.rpartition(":")
    host, _, outside = rest.rpartition(":")
    external, internal = _port_range(outside if rest else inside), _port_range(inside)
    if len(external) != len(internal):
        raise ValueError(text)
    return PortMapping(_host(host), external, internal)


def _mappings(text: str) -> tuple[PortMapping, ...]:
    return tuple(_mapping(entry.strip()) for entry in text.split(",") if entry.strip())


HOST = Kind("an IP address or a host name, with no port, or nothing", _host)
PORT_MAPPINGS = Kind("a list such as 203.0.113.5:30000:19132, or nothing", _mappings)
