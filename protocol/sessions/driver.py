"""Gives an endpoint its clock and a way to send, and turns its sessions into links."""

from collections.abc import Callable, Iterable
from typing import Generic, NoReturn

import trio

from wildrock.protocol.sessions.budget import Budget
from wildrock.protocol.sessions.endpoint import Endpoint
from wildrock.protocol.sessions.link import SessionLink
from wildrock.protocol.sessions.session import RouteT, Session, Stage
from wildrock.protocol.transport import Link


class Driver(Generic[RouteT]):
    def __init__(
        self,
        endpoint: Endpoint[RouteT],
        send: Callable[[list[tuple[RouteT, list[bytes]]]], None],
        link_type: type[SessionLink],
        on_link: Callable[[Link], None],
        budget: Budget,
    ) -> None:
        self._budget = budget
        budget.watch(endpoint.in_memory, self.request_flush)
        self._endpoint = endpoint
        self._send = send
        self._link_type = link_type
        self._on_link = on_link
        self._links: dict[Session[RouteT], SessionLink] = {}
        self._flush_wanted = trio.Event()
        self._alarm = trio.CancelScope()

    def receive(self, burst: Iterable[tuple[bytes, RouteT]]) -> None:
        now = trio.current_time()
        for datagram, route in burst:
            self._endpoint.receive(datagram, route, now)
        if now >= self._budget.audit_due:
            self._budget.audit(now)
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

    def request_flush(self, session: Session[RouteT]) -> None:
        """Flush as soon as the caller yields, so that all it sends until then shares datagrams."""
        self._endpoint.touch(session)
        self._flush_wanted.set()

    def _flush(self, now: float) -> None:
        output = self._endpoint.poll(now)
        if output.datagrams:
            self._send(output.datagrams)
        for session in output.sessions:
            if session.opened_at is not None:
                self._update_link(session)
        if self._endpoint.deadline < self._alarm.deadline:
            self._alarm.deadline = self._endpoint.deadline

    def _update_link(self, session: Session[RouteT]) -> None:
        link = self._links.get(session)
        if link is None:
            link = self._links[session] = self._link_type(session, self.request_flush)
            self._on_link(link)
        # Checked first: a session that its reader's callback closes will be polled once more.
        if session.ending and session.stage is Stage.CLOSED:
            del self._links[session]
        link.wake()
