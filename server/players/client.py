"""The world thread's end of one connection: what is waiting to be sent to it."""

import logging
from collections.abc import Callable, Iterable

from wildrock.protocol.batch import frame
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.packets import Packet, codec_for
from wildrock.server.network.messages import Deliver, Joined
from wildrock.world.tables import VersionTables

log = logging.getLogger(__name__)

BATCH_BYTES = 512 * 1024
"""A tick's output is cut into batches of about this size, well within what the game accepts."""


def encode(packet: Packet, protocol: int) -> bytes:
    """The framed packet. One that would crash the game, say with a plugin's text, is left out."""
    try:
        return frame(codec_for(protocol).encode(packet))
    except ProtocolError as error:
        log.error("Did not send a %s: %s", type(packet).__name__, error)
        return b""


class Client:
    def __init__(self, joined: Joined, version: VersionTables) -> None:
        self.epoch = joined.epoch
        self.profile = joined.profile
        self.protocol = joined.protocol
        self.version = version
        self.congested = False
        self._pending: list[bytes] = []

    def send(self, packet: Packet) -> None:
        self._pending.append(encode(packet, self.protocol))

    def send_encoded(self, framed: bytes) -> None:
        self._pending.append(framed)

    def take_deliveries(self) -> list[Deliver]:
        if len(payload := b"".join(self._pending)) <= BATCH_BYTES:
            self._pending.clear()
            return [Deliver(self.epoch, payload)] if payload else []
        deliveries, batch = [], bytearray()
        for framed in self._pending:
            if batch and len(batch) + len(framed) > BATCH_BYTES:
                deliveries.append(Deliver(self.epoch, bytes(batch)))
                batch.clear()
            batch += framed
        if batch:
            deliveries.append(Deliver(self.epoch, bytes(batch)))
        self._pending.clear()
        return deliveries


def send_to(clients: Iterable[Client], what: Packet | Callable[[VersionTables], Packet]) -> None:
    """Encode once for all that are alike. Pass a function if the packet holds block or item ids."""
    send_several_to(clients, lambda version: (what if isinstance(what, Packet) else what(version),))


def send_several_to(
    clients: Iterable[Client], packets_for: Callable[[VersionTables], Iterable[Packet]]
) -> None:
    encoded: dict[tuple[int, VersionTables], bytes] = {}
    protocol, version, framed = 0, None, b""
    for client in clients:
        # In a crowd most are like the one before, and then even the look-up is spared.
        if client.version is not version or client.protocol != protocol:
            key = protocol, version = client.protocol, client.version
            if key not in encoded:
                encoded[key] = b"".join([encode(each, protocol) for each in packets_for(version)])
            framed = encoded[key]
        client._pending.append(framed)
