"""All the sessions of a transport, without the socket: datagrams and the time in, datagrams out."""

import logging
import math
from abc import ABC, abstractmethod
from typing import Generic, NamedTuple
from weakref import WeakSet

from wildrock.protocol.addresses import oldest_of_greediest, subscriber_of
from wildrock.protocol.sessions import limits
from wildrock.protocol.sessions.session import RouteT, Session, Stage

logger = logging.getLogger(__name__)


class Output(NamedTuple, Generic[RouteT]):
    datagrams: list[tuple[RouteT, list[bytes]]]
    sessions: list[Session[RouteT]]  # those that may have opened, become readable or closed


class Endpoint(ABC, Generic[RouteT]):
    """Feed it a burst with `receive`, then `poll` once: a burst shares its replies."""

    def __init__(self) -> None:
        self.deadline = math.inf  # when `poll` is next due, if nothing happens before
        self.in_memory = WeakSet[Session[RouteT]]()  # a closed one too, until its link is let go
        # These three are sets that keep their order.
        self._live: dict[Session[RouteT], None] = {}
        self._touched: dict[Session[RouteT], None] = {}
        self._fed: dict[Session[RouteT], None] = {}
        self._half_open: dict[Session[RouteT], bytes] = {}  # who asked for each, the oldest first
        self._bug_was_logged = False
        self._replies: list[tuple[RouteT, list[bytes]]] = []

    @abstractmethod
    def receive(self, datagram: bytes, route: RouteT, now: float) -> None:
        """Take any datagram. What makes no sense from a stranger is dropped without a word."""

    @abstractmethod
    def _forget(self, session: Session[RouteT]) -> None:
        """Route nothing more to a session that has closed."""

    def touch(self, session: Session[RouteT]) -> None:
        """Have the next `poll` look at a session that was changed."""
        if session in self._live:
            self._touched[session] = None

    def abort_all(self, reason: str) -> None:
        for session in self._live:
            session.abort(reason)
            self.touch(session)

    def poll(self, now: float) -> Output[RouteT]:
        if now >= self.deadline:
            self._touch_overdue(now)
        datagrams, self._replies = self._replies, []
        fed, self._fed = self._fed, {}
        for session in fed:
            self._schedule(session, now)
        touched, self._touched = self._touched, {}
        for session in touched:
            if session not in self._live:
                continue
            if session.opened_at is not None and session in self._half_open:
                self._count_as_open(session)
            try:
                datagrams += session.poll(now)
            except Exception as error:
                self._contain(session, error)
            if session.stage is Stage.CLOSED:
                logger.debug("The session of %s ended: %s", session.address, session.ending)
                self._remove(session)
            elif session.deadline < self.deadline:
                self.deadline = session.deadline
        return Output(datagrams, list(touched | fed))

    @property
    def _open_count(self) -> int:
        return len(self._live) - len(self._half_open)

    def _add(self, session: Session[RouteT]) -> None:
        self.in_memory.add(session)
        self._live[session] = self._touched[session] = None
        self._half_open[session] = subscriber_of(session.address)
        if len(self._half_open) > limits.MAX_HALF_OPEN:
            self._discard(oldest_of_greediest(self._half_open), "too many clients were connecting")

    def _count_as_open(self, session: Session[RouteT]) -> None:
        del self._half_open[session]
        if self._open_count > limits.MAX_SESSIONS:
            session.abort("there are too many sessions")

    def _feed(self, session: Session[RouteT], datagram: bytes, route: RouteT, now: float) -> None:
        try:
            session.receive(datagram, route, now)
        except Exception as error:
            self._contain(session, error)
        self._fed[session] = None

    def _schedule(self, session: Session[RouteT], now: float) -> None:
        """Have a session that was fed polled now, or else by when it must be."""
        try:
            if session.stage is Stage.OPEN and (due := session.next_poll(now)) > now:
                session.deadline = due
                if due < self.deadline:
                    self.deadline = due
                return
        except Exception as error:
            self._contain(session, error)
        self.touch(session)

    def _contain(self, session: Session[RouteT], error: Exception) -> None:
        """A bug that one client can provoke must not end everybody's game, nor fill the log."""
        if not self._bug_was_logged:
            self._bug_was_logged = True
            logger.error("The session of %s ran into an error", session.address, exc_info=error)
        session.drop(f"internal error: {error!r}", fault=True)

    def _discard(self, session: Session[RouteT], reason: str) -> None:
        """End a session so that it sends nothing more, and its place is free at once."""
        session.drop(reason)
        self.touch(session)
        self._remove(session)

    def _remove(self, session: Session[RouteT]) -> None:
        del self._live[session]
        self._half_open.pop(session, None)
        self._forget(session)

    def _touch_overdue(self, now: float) -> None:
        self.deadline = math.inf
        for session in self._live:
            if session.deadline <= now:
                self._touched[session] = None
            elif session.deadline < self.deadline:
                self.deadline = session.deadline
