"""One client, from its invitation to the end: the WebRTC layers, stacked, and batches on top."""

import math
from collections.abc import Callable

from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.nethernet import limits, segments
from wildrock.protocol.nethernet.invitation import Credentials, Invitation
from wildrock.protocol.sessions.limits import FAREWELL_TIMEOUT
from wildrock.protocol.sessions.session import Session, Stage
from wildrock.protocol.webrtc.certificate import Certificate
from wildrock.protocol.webrtc.channels import DataChannels
from wildrock.protocol.webrtc.dtls import MAX_PAYLOAD, Dtls
from wildrock.protocol.webrtc.ice import IceAgent, Path
from wildrock.protocol.webrtc.limits import MAX_MESSAGE_SIZE
from wildrock.protocol.webrtc.sctp.association import Association, State
from wildrock.protocol.webrtc.sctp.reassembly import Reassembly
from wildrock.protocol.webrtc.stun import BindingRequest

RELIABLE = b"ReliableDataChannel"
UNRELIABLE = b"UnreliableDataChannel"

_CLOSED_BY_CLIENT = "the client disconnected"
_PING = bytes(4)


class NetherNetSession(Session[Path]):
    """It is NEW until a genuine ICE check comes, and OPEN with a proven path and its channel."""

    needs_encryption = False

    def __init__(
        self,
        invitation: Invitation,
        certificate: Certificate,
        on_unreached: Callable[[Invitation], None],
        now: float,
    ) -> None:
        super().__init__(invitation.signalled_from, now, limits.INVITATION_LIFETIME)
        self.invitation = invitation
        self.client_key = invitation.client_key
        self.ice = IceAgent(invitation.ufrag, invitation.signalled_from)
        self.credentials = Credentials(self.ice.ufrag, self.ice.password, certificate.fingerprint)
        self._certificate = certificate
        self._on_unreached = on_unreached
        self._unreached_at = now + limits.UNREACHED_AFTER
        self._dtls: Dtls | None = None  # only for a client that reaches us, until it leaves
        self._secured = False
        self._proof_asked_at = -math.inf
        self._timers_due = -math.inf  # the deadline for all but SCTP: heartbeats and time-outs
        self._sctp = Association(invitation.sctp_port, MAX_PAYLOAD)
        self._channels = DataChannels(self._sctp)
        self._joiner = segments.Joiner()
        largest_message = min(invitation.max_message_size or math.inf, MAX_MESSAGE_SIZE)
        self._segment_size = max(1, int(largest_message) - 1)

    @property
    def backlog(self) -> int:
        return self._sctp.sender.backlog

    @property
    def held(self) -> int:
        return self._sctp.receiver.held + self._joiner.size + self._unread_bytes

    @property
    def progress(self) -> str:
        """How far a client that has reached us got in connecting, for the log."""
        return "after the DTLS handshake" if self._secured else "during the DTLS handshake"

    def read(self) -> bytes:
        batch = super().read()
        if self._sctp.receiver.note_unread(self._unread_bytes):
            self.deadline = -math.inf
        return batch

    def answer_check(self, request: BindingRequest, path: Path, now: float) -> bytes | None:
        if self.stage is Stage.CLOSED or not self._admit(now):
            return None
        reply = self.ice.answer(request, path)
        if reply and self.stage is Stage.NEW:
            self.address = path[1]
            self._dtls = Dtls(self._certificate, self.invitation.fingerprints)
            self._enter(Stage.ACCEPTED, now + limits.CONNECT_TIMEOUT)
        if reply and self.stage is Stage.ACCEPTED:
            self.heard_at = now  # later only data counts, because checks outlive a stuck peer
        return reply

    def receive(self, datagram: bytes, route: Path, now: float) -> None:
        dtls, ice = self._dtls, self.ice
        if not dtls or (self.ending and self.stage is Stage.CLOSED) or not self._admit(now):
            return
        try:
            for packet in dtls.receive(datagram):
                self.heard_at = now
                if not route == ice.selected == ice.proven:
                    ice.follow(route, len(packet))
                for label, message in self._channels.receive(packet, now):
                    self._handle(label, message)
                if self._sctp.control_due <= now or self.opened_at is None:
                    self._observe(now)
        except ProtocolError as error:
            self.abort(str(error), fault=True)
        if not self._secured:
            self._secured = dtls.established
            ice.earn(route, len(datagram))
        if dtls.closed:
            self.drop(_CLOSED_BY_CLIENT)

    def next_poll(self, now: float) -> float:
        if self.ice.selected != self.ice.proven:
            return now
        return min(self._timers_due, self._sctp.next_poll(now))

    def poll(self, now: float) -> list[tuple[Path, list[bytes]]]:
        dtls, path = self._dtls, self.ice.proven or self.ice.selected
        if not dtls or not path:
            self._await_client(now)
            return []
        if self.ending:
            self._sctp.shut_down()
        datagrams = self._transmit(dtls, now)  # first, because it acts on the SACKs that came
        if self.stage is Stage.OPEN and now < self._timers_due and path == self.ice.selected:
            self.deadline = min(self._timers_due, self._sctp.deadline)
            return [(path, datagrams)] if datagrams else []
        if self.stage is Stage.DRAINING and not self.backlog:
            self._enter(Stage.PARTING, now + FAREWELL_TIMEOUT)
        self._enforce_timeouts(now, self._sctp.sender.waiting_since)
        if self.stage is Stage.CLOSED:
            datagrams += self._transmit(dtls, now) + dtls.close()
            self._dtls = None
        if not self.ice.proven:
            datagrams = self.ice.afford(path, datagrams)
        output = [(path, datagrams)] if datagrams else []
        self._timers_due = math.inf
        if self.stage is not Stage.CLOSED and self._sctp.state is not State.CONNECTING:
            output += self._heartbeats(dtls, path, now)
        self._timers_due = min(
            self._timers_due, self._next_timeout(self._sctp.sender.waiting_since)
        )
        self.deadline = min(self._timers_due, (self._sctp if dtls.established else dtls).deadline)
        return output

    def _heartbeats(self, dtls: Dtls, path: Path, now: float) -> list[tuple[Path, list[bytes]]]:
        """One asks a quiet client to speak. Another takes an unproven path's secret along it."""
        due = []
        if now >= self._ping_due():
            self._pinged_at = now
            due.append((path, dtls.encrypt([self._sctp.heartbeat(_PING)])))
        if (wanted := self.ice.selected) and (secret := self.ice.paths[wanted]):
            if now >= self._proof_asked_at + limits.PROOF_INTERVAL:
                self._proof_asked_at = now
                question = dtls.encrypt([self._sctp.heartbeat(secret)])
                due.append((wanted, self.ice.afford(wanted, question)))
            self._timers_due = self._proof_asked_at + limits.PROOF_INTERVAL
        return due

    def _queue(self, batch: bytes, now: float) -> None:
        largest = limits.MAX_SEGMENTS * self._segment_size
        if len(batch) > largest:
            self.close(f"a batch of {len(batch)} bytes is more than the client's {largest}", now)
            return
        for message in segments.split(batch, self._segment_size):
            self._channels.send(RELIABLE, message)

    def _queue_abort(self) -> None:
        self._sctp.abort()

    def _discard_partial(self) -> None:
        self._sctp.receiver.reassembly, self._joiner = Reassembly(), segments.Joiner()

    def _await_client(self, now: float) -> None:
        if self.stage is Stage.NEW and now >= self._unreached_at:
            self._unreached_at = math.inf
            self._on_unreached(self.invitation)
        if now >= self._stage_deadline:
            self.drop("the client never came")
        self.deadline = min(self._unreached_at, self._stage_deadline)

    def _transmit(self, dtls: Dtls, now: float) -> list[bytes]:
        try:
            if not dtls.established:
                return [] if self.ending else dtls.poll(now)
            packets = self._sctp.poll(now)
            return dtls.encrypt(packets) if packets and not dtls.closed else []
        except ProtocolError as error:
            self.drop(str(error), fault=True)
            return []

    def _handle(self, label: bytes, message: bytes) -> None:
        batch = None
        if label == RELIABLE:
            batch = self._joiner.add(message)
        elif label == UNRELIABLE:
            batch = segments.unsegmented(message)
        if batch is not None and self.ending is None:
            self._keep(batch)
            self._sctp.receiver.note_unread(self._unread_bytes)

    def _observe(self, now: float) -> None:
        """Follow what SCTP has become. Once the session is open, data and SACKs change nothing."""
        if self._sctp.echo:
            self.ice.prove(self._sctp.echo)
            self._sctp.echo = None
        usable = RELIABLE in self._channels.streams and self._sctp.state is State.ESTABLISHED
        if usable and self.stage is Stage.ACCEPTED and self.ice.proven:
            self.address = self.ice.proven[1]
            self._open(now)
            self._timers_due = now
        elif not usable and self.stage is Stage.OPEN:
            self.close(_CLOSED_BY_CLIENT, now)
        if self._sctp.state is State.CLOSED:
            self.drop(_CLOSED_BY_CLIENT)
