"""Routes datagrams to sessions: STUN by the name that it gives, DTLS by the path that it took."""

from collections.abc import Callable

from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.nethernet import limits
from wildrock.protocol.nethernet.invitation import Invitation
from wildrock.protocol.nethernet.session import NetherNetSession
from wildrock.protocol.sessions.endpoint import Endpoint
from wildrock.protocol.sessions.session import Session, Stage
from wildrock.protocol.webrtc import stun
from wildrock.protocol.webrtc.certificate import Certificate
from wildrock.protocol.webrtc.ice import Path


class NetherNetEndpoint(Endpoint[Path]):
    """One serves all sockets, because an invited client may come to any."""

    def __init__(
        self,
        on_unreached: Callable[[Invitation], None],
        on_failed: Callable[[Invitation, str], None],
    ) -> None:
        super().__init__()
        self._on_failed = on_failed
        self._on_unreached = on_unreached
        self._certificate = Certificate()
        self._by_ufrag: dict[bytes, NetherNetSession] = {}
        self._by_path: dict[Path, NetherNetSession] = {}

    def expect(self, invitation: Invitation, now: float) -> NetherNetSession:
        session = NetherNetSession(invitation, self._certificate, self._on_unreached, now)
        self._by_ufrag[session.ice.ufrag.encode()] = session
        self._add(session)
        return session

    def receive(self, datagram: bytes, route: Path, now: float) -> None:
        if datagram.startswith(stun.REQUEST_PREFIX):
            self._answer_check(datagram, route, now)
        elif session := self._by_path.get(route):
            self._feed(session, datagram, route, now)

    def _answer_check(self, datagram: bytes, path: Path, now: float) -> None:
        try:
            request = stun.decode_request(datagram)
        except ProtocolError:
            return
        session = self._by_ufrag.get(request.username.partition(b":")[0])
        if session is None or not self._is_free_for(session, path, now):
            return
        known_paths = list(session.ice.paths)
        if reply := session.answer_check(request, path, now):
            self._replies.append((path, [reply]))
            self._release(session, [old for old in known_paths if old not in session.ice.paths])
            self._by_path[path] = session
            self.touch(session)

    def _is_free_for(self, session: NetherNetSession, path: Path, now: float) -> bool:
        """Or anyone with an invitation could cut a player off, by forging the player's address."""
        holder = self._by_path.get(path, session)
        return (
            holder is session
            or holder.stage is Stage.CLOSED
            or now >= holder.heard_at + limits.ADDRESS_TENURE
        )

    def _release(self, session: NetherNetSession, paths: list[Path]) -> None:
        for path in paths:
            if self._by_path.get(path) is session:
                del self._by_path[path]

    def _forget(self, session: Session[Path]) -> None:
        assert isinstance(session, NetherNetSession)
        del self._by_ufrag[session.ice.ufrag.encode()]
        self._release(session, list(session.ice.paths))
        if session.opened_at is None and session.ice.paths and session.ending:
            self._on_failed(session.invitation, f"{session.ending.reason}, {session.progress}")
