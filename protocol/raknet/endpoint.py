"""Routes the datagrams of one socket to the greeter or to a session."""

from wildrock.protocol.addresses import SocketAddress, subscriber_of
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.raknet import limits, messages
from wildrock.protocol.raknet.frames import CONNECTED_FLAG
from wildrock.protocol.raknet.greeter import Greeter
from wildrock.protocol.raknet.messages import MessageId, OpenRequest2
from wildrock.protocol.raknet.session import RakNetSession
from wildrock.protocol.rations import Ration
from wildrock.protocol.sessions.endpoint import Endpoint
from wildrock.protocol.sessions.limits import MAX_SESSIONS
from wildrock.protocol.sessions.session import Session, Stage


class RakNetEndpoint(Endpoint[SocketAddress]):
    def __init__(self, greeter: Greeter) -> None:
        super().__init__()
        self._greeter = greeter
        self._sessions: dict[SocketAddress, RakNetSession] = {}
        self._arrivals = Ration(
            each=limits.MAX_ARRIVALS_EACH, in_all=limits.MAX_ARRIVALS, seconds=limits.ARRIVAL_PERIOD
        )

    def receive(self, datagram: bytes, route: SocketAddress, now: float) -> None:
        if not datagram:
            return
        if datagram[0] & CONNECTED_FLAG:
            if session := self._sessions.get(route):
                self._feed(session, datagram, route, now)
            return
        try:
            reply = self._answer(datagram, route, now)
        except ProtocolError:
            return
        if reply:
            self._replies.append((route, [reply]))

    def _forget(self, session: Session[SocketAddress]) -> None:
        del self._sessions[session.address]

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
            # Whatever it still sent would reach its successor's client.
            self._discard(old, "the client connected again")
        if self._open_count >= MAX_SESSIONS or not self._arrivals.take(subscriber_of(address), now):
            return messages.no_free_connections(self._greeter.guid)
        session = self._sessions[address] = RakNetSession(address, request.guid, request.mtu, now)
        self._add(session)
        return messages.open_reply_2(self._greeter.guid, address, session.mtu)
