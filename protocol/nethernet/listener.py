"""Serves NetherNet's data plane to the clients that signalling has invited."""

from collections.abc import Callable, Sequence
from typing import NoReturn

import trio

from wildrock.protocol.nethernet.endpoint import NetherNetEndpoint
from wildrock.protocol.nethernet.invitation import Credentials, Invitation
from wildrock.protocol.sessions.budget import Budget
from wildrock.protocol.sessions.driver import Driver
from wildrock.protocol.sessions.link import SessionLink
from wildrock.protocol.sessions.listener import Listener
from wildrock.protocol.udp import DatagramPort
from wildrock.protocol.webrtc.ice import Path


class NetherNetLink(SessionLink):
    """A link over a WebRTC data channel."""


class NetherNetListener(Listener):
    def __init__(
        self,
        sockets: Sequence[trio.socket.SocketType | DatagramPort],
        on_unreached: Callable[[Invitation], None],
        on_failed: Callable[[Invitation, str], None] = lambda invitation, reason: None,
        budget: Budget | None = None,
    ) -> None:
        """`on_unreached` hears of each client whose datagrams are overdue. It may still come.

        `on_failed` hears of each that came but never got a link, and why.
        """
        super().__init__(sockets, budget)
        self._ports: list[DatagramPort] = []
        self._endpoint = NetherNetEndpoint(on_unreached, on_failed)
        self._driver = Driver(
            self._endpoint, self._send, NetherNetLink, self._on_link, self._budget
        )

    def expect(self, invitation: Invitation) -> Credentials:
        """Admit one client, which must learn the credentials from our answer to its offer."""
        session = self._endpoint.expect(invitation, trio.current_time())
        self._driver.request_flush(session)
        return session.credentials

    def _start(self, nursery: trio.Nursery, ports: list[DatagramPort]) -> None:
        self._ports = ports
        nursery.start_soon(self._driver.run)
        for number in range(len(ports)):
            nursery.start_soon(self._read_forever, number)

    async def _read_forever(self, number: int) -> NoReturn:
        while True:
            burst = await self._ports[number].receive_burst()
            self._driver.receive([(datagram, (number, address)) for datagram, address in burst])

    def _send(self, bursts: list[tuple[Path, list[bytes]]]) -> None:
        for number, port in enumerate(self._ports):
            port.send_bursts([(path[1], burst) for path, burst in bursts if path[0] == number])
