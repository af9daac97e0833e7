"""Keeping a port's connections few and short."""

from collections.abc import Iterator
from contextlib import contextmanager

import trio

from wildrock.protocol.addresses import SocketAddress, oldest_of_greediest, subscriber_of

_LINGER = 2.0


class Connections:
    def __init__(self, most: int, seconds_each: float) -> None:
        self._most, self._seconds_each = most, seconds_each
        self._hosts: dict[trio.CancelScope, bytes] = {}  # of open connections, oldest first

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


async def linger(stream: trio.SocketStream) -> None:
    """Closing with bytes unread sends a reset, which can overtake the reply."""
    try:
        with trio.move_on_after(_LINGER):
            await stream.send_eof()
            while await stream.receive_some():
                pass
    except trio.BrokenResourceError:
        return  # it has its reply, and how it leaves is its own affair
