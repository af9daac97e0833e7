"""Serves a transport on a set of sockets, with a task for each client."""

import math
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from contextlib import ExitStack, suppress
from typing import NoReturn

import trio

from wildrock.protocol.sessions.budget import Budget
from wildrock.protocol.transport import Link, LinkClosed
from wildrock.protocol.udp import DatagramPort, open_port

Handler = Callable[[Link], Awaitable[None]]


class Listener(ABC):
    def __init__(
        self, sockets: Sequence[trio.socket.SocketType | DatagramPort], budget: Budget | None
    ) -> None:
        """The sockets are bound UDP sockets, and remain the caller's to close.

        The listeners of one server share a budget.
        """
        if not sockets:
            raise ValueError("a listener needs at least one socket")
        self._sockets = sockets
        self._budget = budget or Budget()
        arrivals, self._links = trio.open_memory_channel[Link](math.inf)
        self._on_link = arrivals.send_nowait

    async def serve(self, handler: Handler) -> NoReturn:
        """Run `handler` in a task for each client, and close its link when it returns.

        A handler may let LinkClosed escape. Any other exception ends the listener.
        """
        # Datagrams flow until the last handler is done, so that one which is being cancelled can
        # still say goodbye under a shield.
        traffic = trio.CancelScope(shield=True)
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._carry_traffic, traffic)
            try:
                async with trio.open_nursery() as clients:
                    while True:
                        clients.start_soon(_serve_client, handler, await self._links.receive())
            finally:
                traffic.cancel()
        raise AssertionError("only an exception ends the listener")

    @abstractmethod
    def _start(self, nursery: trio.Nursery, ports: list[DatagramPort]) -> None:
        """Start the tasks that read and write the ports, and pass new links to `_on_link`."""

    async def _carry_traffic(self, scope: trio.CancelScope) -> None:
        with scope, ExitStack() as stack:
            ports = [stack.enter_context(open_port(sock)) for sock in self._sockets]
            async with trio.open_nursery() as nursery:
                self._start(nursery, ports)


async def _serve_client(handler: Handler, link: Link) -> None:
    with suppress(LinkClosed):
        await handler(link)
    await link.aclose()
