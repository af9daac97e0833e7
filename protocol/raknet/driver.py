"""Gives an endpoint its clock and a port to write to, and turns its sessions into links."""

from collections.abc import Callable, Iterable
from typing import NoReturn

import trio

from wildrock.protocol.raknet.addresses import SocketAddress
from wildrock.protocol.raknet.endpoint import Endpoint
from wildrock.protocol.raknet.link import RakNetLink
from wildrock.protocol.raknet.session import Session, Stage
from wildrock.protocol.transport import Link
from wildrock.protocol.udp import DatagramPort


class Driver:
    """It never reads the port, so whoever does can share the socket with other protocols."""

    def __init__(
        self, endpoint: Endpoint, port: DatagramPort, on_link: Callable[[Link], None]
    ) -> None:
        self._endpoint = endpoint
        self._port = port
        self._on_link = on_link
        self._links: dict[Session, RakNetLink] = {}
        self._flush_wanted = trio.Event()
        self._alarm = trio.CancelScope()

    def receive(self, burst: Iterable[tuple[bytes, SocketAddress]]) -> None:
        now = trio.current_time()
        for datagram, address in burst:
            self._endpoint.receive(datagram, address, now)
        self._flush(now)

    async def run(self) -> NoReturn:
        """Send what links queue and what timers call for. One task sleeps for all sessions."""
        try:
            while True:
                with trio.CancelScope(deadline=self._endpoint.deadline) as self._alarm:
                    await self._flush_wanted.wait()
                if self._alarm.cancelled_caught:
                    # If we were held up, the ACKs that seem overdue are waiting in the socket.
                    await trio.lowlevel.checkpoint()
                self._flush_wanted = trio.Event()
                self._flush(trio.current_time())
        finally:
            self._endpoint.abort_all("the server stopped")
            self._flush(trio.current_time())

    def _request_flush(self, session: Session) -> None:
        """Flush as soon as the caller yields, so that all it sends until then shares datagrams."""
        self._endpoint.touch(session)
        self._flush_wanted.set()

    def _flush(self, now: float) -> None:
        output = self._endpoint.poll(now)
        for address, datagrams in output.datagrams:
            self._port.send_burst(datagrams, address)
        for session in output.sessions:
            if session.opened_at is not None:
                self._update_link(session)
        if self._endpoint.deadline < self._alarm.deadline:
            self._alarm.deadline = self._endpoint.deadline

    def _update_link(self, session: Session) -> None:
        link = self._links.get(session)
        if link is None:
            link = self._links[session] = RakNetLink(session, self._request_flush)
            self._on_link(link)
        link.wake()
        if session.stage is Stage.CLOSED:
            del self._links[session]
