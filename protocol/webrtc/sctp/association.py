"""One SCTP association from handshake to shutdown: packets and the time in, packets out."""

import math
import secrets
from enum import IntEnum, auto

from wildrock.protocol.webrtc import limits
from wildrock.protocol.webrtc.sctp import chunks
from wildrock.protocol.webrtc.sctp.chunks import Sack, encode_chunk
from wildrock.protocol.webrtc.sctp.handshake import Handshake, Terms
from wildrock.protocol.webrtc.sctp.reassembly import Message, StreamReset
from wildrock.protocol.webrtc.sctp.receiver import Receiver
from wildrock.protocol.webrtc.sctp.resets import Resets
from wildrock.protocol.webrtc.sctp.retry import Retry
from wildrock.protocol.webrtc.sctp.sender import Sender

_HANDSHAKE_CHUNKS = (chunks.INIT, chunks.INIT_ACK, chunks.COOKIE_ECHO, chunks.COOKIE_ACK)
_FINAL_CHUNKS = (chunks.ABORT, chunks.SHUTDOWN_COMPLETE)
_TAG_IS_REFLECTED = 1  # a flag of those two: the packet has its sender's tag, not ours

# The top bits of a chunk's type say what to do if it is unknown.
_SKIP_IF_UNKNOWN = 0x80
_REPORT_IF_UNKNOWN = 0x40
_UNRECOGNISED_CHUNK = 6
_HEARTBEAT_INFO = 1


class State(IntEnum):
    """An association only ever moves down this list."""

    CONNECTING = auto()
    ESTABLISHED = auto()
    SHUTDOWN_PENDING = auto()  # we are closing, once our data is acknowledged
    SHUTDOWN_SENT = auto()
    SHUTDOWN_RECEIVED = auto()  # the peer is closing, once our data is acknowledged
    SHUTDOWN_ACK_SENT = auto()
    CLOSED = auto()


# Looking a member up in its enum is too slow to do for each packet.
_ESTABLISHED, _CLOSED = State.ESTABLISHED, State.CLOSED


class Association:
    """It has no time-outs: its owner decides how long a peer may be silent, and then aborts."""

    def __init__(self, peer_port: int, packet_size: int, first_tsn: int | None = None) -> None:
        self.state = State.CONNECTING
        self.deadline = -math.inf  # when `poll` is next due, if nothing happens before
        # When chunks other than DATA and SACKs are next due. Receiving one makes that now.
        self.control_due = -math.inf
        self.echo: bytes | None = None  # from the latest answer to a heartbeat; its owner clears it
        self._ports = limits.SCTP_PORT, peer_port
        self._room = (packet_size - chunks.PACKET_HEADER_SIZE) // 4 * 4
        self._tag = 1 + secrets.randbelow(chunks.TSN_MASK)
        self._peer_tag = 0
        self._first_tsn = secrets.randbits(32) if first_tsn is None else first_tsn
        streams = limits.MAX_STREAMS
        self._handshake = Handshake(
            Terms(self._tag, limits.RECEIVE_WINDOW, streams, streams, self._first_tsn)
        )
        self.sender = Sender(self._first_tsn, self._room)
        # These two are replaced once the peer's first TSN is known.
        self.receiver = Receiver(0)
        self._resets = Resets(self.sender.outbox, self._first_tsn, 0)
        self._shutdown_retry = Retry()
        self._replies: list[bytes] = []
        self._sacks: list[bytes] = []

    def send(self, stream: int, protocol: int, payload: bytes) -> None:
        """Queue a reliable, ordered message of at least one byte, unless we are closing."""
        if self.state <= _ESTABLISHED:
            self.sender.send(stream, protocol, payload)

    def reset_stream(self, stream: int) -> None:
        self._resets.wanted.add(stream)
        self.control_due = -math.inf

    def heartbeat(self, info: bytes) -> bytes:
        """A packet for the caller to send. The peer answers with the same `info`."""
        parameter = chunks.encode_parameters((_HEARTBEAT_INFO, info))
        return self._packets([encode_chunk(chunks.HEARTBEAT, parameter)])[0]

    def shut_down(self) -> None:
        """Close once both ends have all that the other has queued."""
        if self.state is State.CONNECTING:
            self.abort()
        self.state = max(self.state, State.SHUTDOWN_PENDING)

    def abort(self) -> None:
        if self.state is not State.CLOSED:
            self._replies = [encode_chunk(chunks.ABORT)]
            self.state = State.CLOSED

    def receive(self, packet: bytes, now: float) -> list[Message | StreamReset]:
        """Raises ProtocolError if it is malformed: DTLS shows that the peer sent it so."""
        tag, contents = chunks.decode_packet(packet)
        events: list[Message | StreamReset] = []
        if tag != self._tag and not self._may_lack_our_tag(tag, contents):
            return events
        if self.state is _CLOSED:
            return events
        has_data = False
        for kind, flags, value in contents:
            if kind == chunks.SACK and self._peer_tag:
                self.sender.receive_sack(chunks.decode_sack(value))
                continue
            if kind == chunks.DATA and self._peer_tag:
                events += self.receiver.receive_data(flags, value)
                has_data = True
                continue
            self.control_due = now  # the rarer chunks are answered at once
            if kind in _HANDSHAKE_CHUNKS:
                self._shake_hands(kind, value)
            elif kind == chunks.ABORT:
                self._replies.clear()
                self.state = State.CLOSED
            elif not self._peer_tag:
                break  # it has overtaken the handshake, and will be sent again
            elif kind == chunks.FORWARD_TSN:
                events += self.receiver.receive_forward_tsn(value)
                has_data = True
            elif kind == chunks.RECONFIG:
                events += self._reconfigure(value)
            elif not self._control(kind, flags, value):
                break
            if self.state >= _CLOSED:
                return events
        if has_data and self.receiver.end_packet(now):
            del self._sacks[limits.MAX_PENDING_REPLIES :]
            self._sacks.append(self.receiver.take_sack())
        return events

    def next_poll(self, now: float) -> float:
        """How long `poll` may be put off after `receive`."""
        if self._sacks or self.state is not _ESTABLISHED:
            return now
        return min(self.control_due, self.receiver.deadline, self.sender.next_poll(now))

    def poll(self, now: float) -> list[bytes]:
        """The packets to send now. Call it after any change, and at the deadline."""
        if self.state is _ESTABLISHED and now < self.control_due and not self._resets.wanted:
            return self._finish_poll(self.sender.poll(now), now)
        if self.state is State.CLOSED:
            self.deadline = math.inf
            last_words, self._replies = self._replies, []
            return self._packets(last_words) if self._peer_tag else []
        packets = []
        if now >= self._handshake.deadline:
            for tag, chunk in self._handshake.poll(now):
                packets.append(chunks.encode_packet(self._ports, tag, chunk))
        if self.state is State.CONNECTING:
            self.deadline = self._handshake.deadline
            return packets
        closing = self.state is not State.ESTABLISHED
        due, self._replies = self._replies + self.sender.poll(now, urgent=closing), []
        due += self._resets.poll(now)
        if closing:
            due += self._continue_shutdown(now)
        self.control_due = min(self._resets.retry.deadline, self._shutdown_retry.deadline)
        return packets + self._finish_poll(due, now)

    def _finish_poll(self, due: list[bytes], now: float) -> list[bytes]:
        """The packets for these chunks, and for the SACKs that are owed."""
        if self.receiver.deadline <= now or (due and self.receiver.deadline < math.inf):
            self._sacks.append(self.receiver.take_sack())
        self.deadline = min(self.control_due, self.receiver.deadline, self.sender.deadline)
        if not (due or self._sacks):
            return []
        return self._packets(self._with_sacks(chunks.bundle(due, self._room)))

    def _with_sacks(self, bodies: list[bytes]) -> list[bytes]:
        """Peers count SACKs by the packet, so only the newest may share one.

        It joins the last, since in a long message all the others are full.
        """
        sacks, self._sacks = self._sacks, []
        if sacks and bodies and len(sacks[-1]) + len(bodies[-1]) <= self._room:
            bodies[-1] = sacks.pop() + bodies[-1]
        return sacks + bodies

    def _packets(self, bodies: list[bytes]) -> list[bytes]:
        return chunks.encode_packets(self._ports, self._peer_tag, bodies)

    def _may_lack_our_tag(self, tag: int, contents: list[tuple[int, int, bytes]]) -> bool:
        if len(contents) != 1:
            return False
        kind, flags, _ = contents[0]
        if kind in _FINAL_CHUNKS:
            return bool(flags & _TAG_IS_REFLECTED) and tag == self._peer_tag
        return kind == chunks.INIT and tag == 0

    def _shake_hands(self, kind: int, value: bytes) -> None:
        self._handshake.receive(kind, value)
        if self.state is State.CONNECTING and (theirs := self._handshake.agreed):
            self.state = State.ESTABLISHED
            self._peer_tag = theirs.tag
            self.sender.peer_window = theirs.window
            self.receiver = Receiver(theirs.first_tsn)
            self._resets = Resets(self.sender.outbox, self._first_tsn, theirs.first_tsn)

    def _reconfigure(self, value: bytes) -> list[StreamReset]:
        replies, resets = self._resets.receive(value, self.receiver.cumulative)
        for reply in replies:
            self._reply(reply)
        for reset in resets:
            self.receiver.reassembly.reset(reset.streams)
        return resets

    def _control(self, kind: int, flags: int, value: bytes) -> bool:
        """Handle one of the rarer chunks. False if the rest of the packet is to be dropped."""
        match kind:
            case chunks.HEARTBEAT:
                self._reply(encode_chunk(chunks.HEARTBEAT_ACK, value))
            case chunks.SHUTDOWN:
                self.sender.receive_sack(Sack(chunks.decode_tsn(value), self.sender.peer_window))
                self.state = max(self.state, State.SHUTDOWN_RECEIVED)
            case chunks.SHUTDOWN_ACK:
                if self.state >= State.SHUTDOWN_SENT:
                    self._replies = [encode_chunk(chunks.SHUTDOWN_COMPLETE)]
                    self.state = State.CLOSED
            case chunks.SHUTDOWN_COMPLETE:
                if self.state is State.SHUTDOWN_ACK_SENT:
                    self.state = State.CLOSED
            case chunks.HEARTBEAT_ACK:
                self.echo = dict(chunks.decode_parameters(value)).get(_HEARTBEAT_INFO)
            case chunks.ERROR:
                pass  # it only shows that the peer is alive
            case _:
                if kind & _REPORT_IF_UNKNOWN:
                    cause = _UNRECOGNISED_CHUNK, encode_chunk(kind, value, flags)
                    self._reply(encode_chunk(chunks.ERROR, chunks.encode_parameters(cause)))
                return bool(kind & _SKIP_IF_UNKNOWN)
        return True

    def _reply(self, chunk: bytes) -> None:
        if len(chunk) <= self._room and len(self._replies) < limits.MAX_PENDING_REPLIES:
            self._replies.append(chunk)

    def _continue_shutdown(self, now: float) -> list[bytes]:
        if self.sender.backlog:
            return []
        if self.state is State.SHUTDOWN_PENDING:
            self.state = State.SHUTDOWN_SENT
            self._shutdown_retry.start()
        elif self.state is State.SHUTDOWN_RECEIVED:
            self.state = State.SHUTDOWN_ACK_SENT
            self._shutdown_retry.start()
        if not self._shutdown_retry.is_due(now):
            return []
        if self.state is State.SHUTDOWN_SENT:
            return [encode_chunk(chunks.SHUTDOWN, chunks.encode_tsn(self.receiver.cumulative))]
        return [encode_chunk(chunks.SHUTDOWN_ACK)]
