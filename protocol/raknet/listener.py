"""Serves RakNet on a set of sockets, with a task for each client."""

import math
from collections.abc import Awaitable, Callable, Sequence
from contextlib import ExitStack, suppress
from typing import NoReturn

import trio

from wildrock.protocol.raknet.driver import Driver
from wildrock.protocol.raknet.endpoint import Endpoint
from wildrock.protocol.raknet.greeter import Greeter
from wildrock.protocol.transport import Link, LinkClosed, ServerStatus
from wildrock.protocol.udp import DatagramPort, open_port

Handler = Callable[[Link], Awaitable[None]]


class RakNetListener:
    def __init__(
        self,
        sockets: Sequence[trio.socket.SocketType | DatagramPort],
        status: Callable[[], ServerStatus],
    ) -> None:
        """The sockets are bound UDP sockets, and remain the caller's to close."""
        if not sockets:
            raise ValueError("a RakNet listener needs at least one socket")
        self._sockets = sockets
        # A pong names a port for each IP version, so with only one it names that twice.
        names = sorted((sock.getsockname() for sock in sockets), key=lambda name: ":" in name[0])
        self._greeter = Greeter(status, ipv4_port=names[0][1], ipv6_port=names[-1][1])

    async def serve(self, handler: Handler) -> NoReturn:
        """Run `handler` in a task for each client, and close its link when it returns.

        A handler may let LinkClosed escape. Any other exception ends the listener.
        """
        arrivals, links = trio.open_memory_channel[Link](math.inf)
        # Datagrams flow until the last handler is done, so that one which is being cancelled can
        # still say goodbye under a shield.
        traffic = trio.CancelScope(shield=True)
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._carry_traffic, traffic, arrivals.send_nowait)
            try:
                async with trio.open_nursery() as clients:
                    async for link in links:
                        clients.start_soon(_serve_client, handler, link)
            finally:
                traffic.cancel()
        raise AssertionError("only an exception ends the listener")

    async def _carry_traffic(
        self, scope: trio.CancelScope, on_link: Callable[[Link], None]
    ) -> None:
        with scope, ExitStack() as ports:
            async with trio.open_nursery() as nursery:
                for sock in self._sockets:
                    port = ports.enter_context(open_port(sock))
                    driver = Driver(Endpoint(self._greeter), port, on_link)
                    nursery.start_soon(driver.run)
                    nursery.start_soon(_read_forever, port, driver)


async def _serve_client(handler: Handler, link: Link) -> None:
    with suppress(LinkClosed):
        await handler(link)
    await link.aclose()


async def _read_forever(port: DatagramPort, driver: Driver) -> NoReturn:
    while True:
        driver.receive(await port.receive_burst())
