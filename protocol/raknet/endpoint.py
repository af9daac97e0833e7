"""All of RakNet on one socket, without the socket: datagrams and the time in, datagrams out."""

import logging
import math
from typing import NamedTuple

from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.raknet import limits, messages
from wildrock.protocol.raknet.addresses import SocketAddress
from wildrock.protocol.raknet.frames import CONNECTED_FLAG
from wildrock.protocol.raknet.greeter import Greeter
from wildrock.protocol.raknet.messages import MessageId, OpenRequest2
from wildrock.protocol.raknet.session import Session, Stage

logger = logging.getLogger(__name__)


class Output(NamedTuple):
    datagrams: list[tuple[SocketAddress, list[bytes]]]
    sessions: list[Session]  # those that may have opened, become readable or closed


class Endpoint:
    """Feed it a burst with `receive`, then `poll` once: a burst shares its ACKs."""

    def __init__(self, greeter: Greeter) -> None:
        self.deadline = math.inf  # when `poll` is next due, if nothing happens before
        self._greeter = greeter
        self._sessions: dict[SocketAddress, Session] = {}
        self._touched: dict[Session, None] = {}  # a set that keeps its order
        self._replies: list[tuple[SocketAddress, list[bytes]]] = []

    def receive(self, datagram: bytes, address: SocketAddress, now: float) -> None:
        """Take any datagram. What makes no sense from a stranger is dropped without a word."""
        if not datagram:
            return
        if datagram[0] & CONNECTED_FLAG:
            if session := self._sessions.get(address):
                session.receive(datagram, now)
                self.touch(session)
            return
        try:
            reply = self._answer(datagram, address, now)
        except ProtocolError:
            return
        if reply:
            self._replies.append((address, [reply]))

    def touch(self, session: Session) -> None:
        """Have the next `poll` look at a session that was changed."""
        if self._sessions.get(session.address) is session:
            self._touched[session] = None

    def abort_all(self, reason: str) -> None:
        for session in self._sessions.values():
            session.abort(reason)
            self.touch(session)

    def poll(self, now: float) -> Output:
        if now >= self.deadline:
            self._touch_overdue(now)
        output = Output(self._replies, list(self._touched))
        self._replies = []
        self._touched.clear()
        for session in output.sessions:
            if self._sessions.get(session.address) is not session:
                continue  # replaced: whatever it sent would reach its successor's client
            if datagrams := session.poll(now):
                output.datagrams.append((session.address, datagrams))
            if session.stage is Stage.CLOSED:
                logger.debug("RakNet session of %s ended: %s", session.address, session.ending)
                del self._sessions[session.address]
            elif session.deadline < self.deadline:
                self.deadline = session.deadline
        return output

    def _touch_overdue(self, now: float) -> None:
        self.deadline = math.inf
        for session in self._sessions.values():
            if session.deadline <= now:
                self._touched[session] = None
            elif session.deadline < self.deadline:
                self.deadline = session.deadline

    def _answer(self, datagram: bytes, address: SocketAddress, now: float) -> bytes | None:
        match datagram[0]:
            case MessageId.UNCONNECTED_PING | MessageId.UNCONNECTED_PING_IF_OPEN:
                return self._greeter.answer_ping(datagram, address, now)
            case MessageId.OPEN_REQUEST_1:
                return self._greeter.answer_probe(datagram, address, now)
            case MessageId.OPEN_REQUEST_2:
                return self._open(self._greeter.verify(datagram, address, now), address, now)
        return None

    def _open(self, request: OpenRequest2, address: SocketAddress, now: float) -> bytes | None:
        if old := self._sessions.get(address):
            if old.guid == request.guid and old.stage is not Stage.CLOSED:
                if old.opened_at is None:  # our reply was lost
                    return messages.open_reply_2(self._greeter.guid, address, old.mtu)
                if now < old.opened_at + limits.DUPLICATE_REQUEST_GRACE:
                    return None  # a straggler; a client that did start again will ask again
            old.drop("the client connected again")
            self.touch(old)
        elif len(self._sessions) >= limits.MAX_SESSIONS:
            return messages.no_free_connections(self._greeter.guid)
        session = self._sessions[address] = Session(address, request.guid, request.mtu, now)
        self.touch(session)
        return messages.open_reply_2(self._greeter.guid, address, session.mtu)
