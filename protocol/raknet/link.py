"""A session as the game layer sees it: the `Link` of protocol/transport.py."""

from collections.abc import Callable

import trio

from wildrock.protocol.raknet.addresses import host_of
from wildrock.protocol.raknet.session import Session, Stage

_CLOSED_BY_US = "closed by the server"


class RakNetLink:
    needs_encryption = True
    client_key = None

    def __init__(self, session: Session, request_flush: Callable[[Session], None]) -> None:
        self.address: tuple[str, int] = str(host_of(session.address)), session.address[1]
        self._session = session
        self._request_flush = request_flush
        self._readers = trio.lowlevel.ParkingLot()
        self._closed = trio.Event()

    @property
    def backlog(self) -> int:
        return self._session.backlog

    def send(self, batch: bytes) -> None:
        self._session.send(batch, trio.current_time())
        self._request_flush(self._session)

    async def receive(self) -> bytes:
        if self._session.readable:
            await trio.lowlevel.checkpoint()
        while not self._session.readable:
            await self._readers.park()
        return self._session.read()

    async def aclose(self) -> None:
        """If cancelled, it ends the link without waiting, as trio's own resources do."""
        self._session.close(_CLOSED_BY_US, trio.current_time())
        self._request_flush(self._session)
        try:
            await self._closed.wait()
        finally:
            self._session.abort(_CLOSED_BY_US)
            self._request_flush(self._session)

    def wake(self) -> None:
        """Resume the tasks whose wait the session's new state ends."""
        if self._session.readable:
            self._readers.unpark_all()
        if self._session.stage is Stage.CLOSED:
            self._closed.set()
