"""A session as the game layer sees it: the `Link` of protocol/transport.py."""

from collections.abc import Callable
from typing import Any

import trio

from wildrock.protocol.addresses import host_of
from wildrock.protocol.sessions.session import Session, Stage

_CLOSED_BY_US = "closed by the server"


class SessionLink:
    """Each transport has a subclass, which only gives it a name for logs."""

    def __init__(
        self, session: Session[Any], request_flush: Callable[[Session[Any]], None]
    ) -> None:
        self.address: tuple[str, int] = str(host_of(session.address)), session.address[1]
        self.needs_encryption = session.needs_encryption
        self.client_key = session.client_key
        self._session = session
        self._request_flush = request_flush
        self._readers = trio.lowlevel.ParkingLot()
        self._take: Callable[[bytes], bool] | None = None
        self._take_error: Exception | None = None
        self._closed = trio.Event()

    @property
    def backlog(self) -> int:
        return self._session.backlog

    def send(self, batch: bytes) -> None:
        self._session.send(batch, trio.current_time())
        self._request_flush(self._session)

    async def receive(self) -> bytes:
        session = self._session
        if session.readable:
            await trio.lowlevel.checkpoint()
        while not session.readable:
            await self._readers.park()
        return self._read()

    async def receive_while(self, take: Callable[[bytes], bool]) -> None:
        await trio.lowlevel.checkpoint()
        self._take = take
        try:
            if self._hand_over(take):
                await self._readers.park()
            # Held by a local, the error would form a cycle with this frame, and keep the session.
            if self._take_error:
                raise self._take_error
        finally:
            self._take = self._take_error = None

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
        if self._session.readable and not (self._take and self._hand_over(self._take)):
            self._take = None
            self._readers.unpark_all()
        if self._session.ending and self._session.stage is Stage.CLOSED:
            self._closed.set()

    def _hand_over(self, take: Callable[[bytes], bool]) -> bool:
        """Whether `take` wants more. An error is kept for its own task: the driver's serves all."""
        try:
            while self._session.readable:
                if not take(self._read()):
                    return False
        except Exception as error:
            self._take_error = error
            return False
        return True

    def _read(self) -> bytes:
        session = self._session
        deadline = session.deadline
        batch = session.read()
        if session.deadline < deadline:
            self._request_flush(session)
        return batch
