"""Serves RakNet on a set of sockets, each with an endpoint of its own."""

from collections.abc import Callable, Sequence
from typing import NoReturn

import trio

from wildrock.protocol.addresses import SocketAddress
from wildrock.protocol.raknet.endpoint import RakNetEndpoint
from wildrock.protocol.raknet.greeter import Greeter
from wildrock.protocol.sessions.budget import Budget
from wildrock.protocol.sessions.driver import Driver
from wildrock.protocol.sessions.link import SessionLink
from wildrock.protocol.sessions.listener import Listener
from wildrock.protocol.transport import ServerStatus
from wildrock.protocol.udp import DatagramPort


class RakNetLink(SessionLink):
    """A link over RakNet's reliable, ordered frames."""


class RakNetListener(Listener):
    def __init__(
        self,
        sockets: Sequence[trio.socket.SocketType | DatagramPort],
        status: Callable[[], ServerStatus],
        budget: Budget | None = None,
    ) -> None:
        super().__init__(sockets, budget)
        # A pong names a port for each IP version, so with only one it names that twice.
        names = sorted((sock.getsockname() for sock in sockets), key=lambda name: ":" in name[0])
        self._greeter = Greeter(status, ipv4_port=names[0][1], ipv6_port=names[-1][1])

    def _start(self, nursery: trio.Nursery, ports: list[DatagramPort]) -> None:
        for port in ports:
            endpoint = RakNetEndpoint(self._greeter)
            driver = Driver(endpoint, port.send_bursts, RakNetLink, self._on_link, self._budget)
            nursery.start_soon(driver.run)
            nursery.start_soon(_read_forever, port, driver)


async def _read_forever(port: DatagramPort, driver: Driver[SocketAddress]) -> NoReturn:
    while True:
        driver.receive(await port.receive_burst())
