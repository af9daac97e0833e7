"""Packets that are the same for a whole crowd, bar the runtime id that they begin with."""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache

from wildrock.protocol.batch import frame
from wildrock.protocol.binary import Writer
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.packets import Packet, codec_for
from wildrock.server.players.client import Client, encode
from wildrock.world.tables import VersionTables

ANYBODY = 0
"""The runtime id to build such a packet with."""


def send_stencilled(
    clients: Iterable[Client], runtime_id: int, build: Callable[..., Packet], *facts: Hashable
) -> None:
    """Send `build(version, *facts)` about an actor. It is built and encoded only the first time."""
    protocol, version, framed = 0, None, b""
    for client in clients:
        if client.version is not version or client.protocol != protocol:
            protocol, version = client.protocol, client.version
            try:
                before, after = _stencil(protocol, version, build, facts)
            except ProtocolError:
                framed = encode(build(version, *facts), protocol)  # Says why, and leaves it out.
            else:
                subject = Writer()
                subject.uvarint64(runtime_id)
                framed = frame(before + subject.data + after)
        client.send_encoded(framed)


@lru_cache(maxsize=1024)
def _stencil(
    protocol: int, version: VersionTables, build: Callable[..., Packet], facts: tuple[Hashable, ...]
) -> tuple[bytes, bytes]:
    # No byte of a packet's own id is zero, so the first that is stands for ANYBODY.
    before, _, after = codec_for(protocol).encode(build(version, *facts)).partition(b"\0")
    return before, after
