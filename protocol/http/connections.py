"""Keeping a port's connections few and short."""

from collections.abc import Iterator
from contextlib import contextmanager

import trio

from wildrock.protocol.addresses import SocketAddress, oldest_of_greediest, subscriber_of
from wildrock.protocol.turns import Turns

REQUESTS_PER_SECOND = 200
REQUEST_BURST = 400  # a join takes three
MAX_LINGERING_BYTES = 2 * 1024 * 1024
_LINGER = 2.0


class Connections:
    def __init__(self, most: int, seconds_each: float) -> None:
        self._most, self._seconds_each = most, seconds_each
        self._hosts: dict[trio.CancelScope, bytes] = {}  # of open connections, oldest first
        self._turns = Turns(REQUESTS_PER_SECOND, REQUEST_BURST)  # charged in requests

    @contextmanager
    def admit(self, client: SocketAddress) -> Iterator[trio.CancelScope]:
        """A scope that is cancelled when its time is up, or to make room for another."""
        if len(self._hosts) >= self._most:
            oldest = oldest_of_greediest(self._hosts)
            oldest.cancel()
            del self._hosts[oldest]
        with trio.move_on_after(self._seconds_each) as life:
            self._hosts[life] = subscriber_of(client)
            try:
                yield life
            finally:
                self._hosts.pop(life, None)

    async def wait_for_turn(self, client: SocketAddress) -> None:
        await self._turns.wait(subscriber_of(client))
        self._turns.charge(1)


async def linger(stream: trio.SocketStream) -> None:
    """Closing with bytes unread sends a reset, which can overtake the reply."""
    try:
        with trio.move_on_after(_LINGER):
            await stream.send_eof()
            left = MAX_LINGERING_BYTES
            while left > 0 and (data := await stream.receive_some()):
                left -= len(data)
    except trio.BrokenResourceError:
        return  # it has its reply, and how it leaves is its own affair
