"""Sends DATA within both windows, and again until it is acknowledged.

Loss is found in three ways, the quickest first (as in TCP's RACK-TLP, RFC 8985):
- Fast retransmit: a chunk that was sent later has arrived, and this one has had time to.
  Unlike counting SACKs, that also finds a lost retransmission.
- A probe: when SACKs stop, the newest chunk is sent again, and its SACK shows what is missing.
- The retransmission time-out (T3): when the probe is not answered either, everything is lost.
"""

import math
from collections import OrderedDict, deque
from collections.abc import Sequence

from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.sessions.congestion import Congestion
from wildrock.protocol.webrtc import limits
from wildrock.protocol.webrtc.sctp import chunks
from wildrock.protocol.webrtc.sctp.chunks import Sack
from wildrock.protocol.webrtc.sctp.outbox import Chunk, Outbox

_PEER_ACK_DELAY = 0.2  # for a lone packet, unless asked to answer at once


class Sender:
    def __init__(self, first_tsn: int, room: int) -> None:
        """`room` is what a packet has for chunks."""
        self.backlog = 0  # bytes that are queued or unacknowledged
        self.deadline = math.inf
        self.waiting_since = math.inf  # for the peer to acknowledge anything more
        self.peer_window = 0
        self._room = room
        self._fragment_size = room - chunks.DATA_HEADER_SIZE
        self.outbox = Outbox(first_tsn, self._fragment_size)
        self._congestion = Congestion(room)
        self._cumulative = self._reported = first_tsn - 1
        self._sack: Sack | None = None  # it reported that TSN, and waits for `poll`
        # Each unacknowledged chunk is also in flight, or lost, or neither: reported in a block.
        self._unacknowledged: deque[Chunk] = deque()
        self._in_flight: OrderedDict[int, Chunk] = OrderedDict()  # in the order of sending
        self._lost: dict[int, Chunk] = {}
        self._flight_size = 0
        self._known_blocks: dict[int, int] = {}  # the last TSN by the first
        # Later chunks have been sent once, after all resending, and are in flight in their order.
        self._disturbed_through = self._cumulative
        self._turn = 0
        self._latest_turn_arrived = 0
        self._quiet_since = -math.inf
        self._probed = False
        self._ack_delay = _PEER_ACK_DELAY
        self._window_was_full = False

    def send(self, stream: int, protocol: int, payload: bytes) -> None:
        self.outbox.add(stream, protocol, payload)
        self.backlog += len(payload)

    def receive_sack(self, sack: Sack) -> None:
        """Each SACK repeats all that is known, so of a burst only the latest is acted on."""
        cumulative = chunks.unwrap(sack.cumulative, self._reported)
        if cumulative >= self.outbox.next_tsn:
            raise ProtocolError("acknowledged a chunk that was never sent")
        if cumulative >= self._reported:  # or else a later one has overtaken it
            self._reported, self._sack = cumulative, sack

    def next_poll(self, now: float) -> float:
        """How long `poll` may be put off. A SACK that shows no trouble needs none."""
        if self.outbox.messages:
            return now
        if sack := self._sack:
            if sack.blocks or self._cumulative < self._disturbed_through:
                return now
            self._advance(sack, now)
            self.deadline = self._next_deadline()
        return self.deadline

    def poll(self, now: float, *, urgent: bool = False) -> list[bytes]:
        """The chunks to send now. If `urgent`, the peer is asked not to delay its SACK."""
        if self._sack:
            self._acknowledge(self._sack, now)
        if not self.backlog:
            self.deadline = math.inf
            return []
        if self.waiting_since == math.inf:
            self.waiting_since = now
        lost_before = len(self._lost)
        due = self._find_losses(now) if self._in_flight else []
        window = self._congestion.window
        if self._lost:
            due += self._resend(now, force_first=len(self._lost) > lost_before)
        urgent = urgent or bool(due)
        flight_before = self._flight_size
        self._send_new(due, window, now)
        self._window_was_full = self._flight_size >= window
        if due:
            # A lone packet is worth no SACK of its own: the next tick's will show its loss.
            if urgent or self._flight_size - flight_before > self._room:
                due[-1] = chunks.asking_for_ack(due[-1])
                self._ack_delay, self._quiet_since = 0.0, now
            else:
                self._ack_delay = _PEER_ACK_DELAY
        self.deadline = self._next_deadline()
        return due

    def _advance(self, sack: Sack, now: float) -> None:
        """What `_acknowledge` comes to when nothing has been lost or overtaken."""
        self.peer_window, self._sack = sack.window, None
        if self._reported == self._cumulative:
            return
        size = 0
        for tsn in range(self._cumulative + 1, self._reported + 1):
            chunk = self._unacknowledged.popleft()
            del self._in_flight[tsn]
            self.backlog -= chunk.size
            size += len(chunk.encoded)
        self._cumulative, self._latest_turn_arrived = self._reported, chunk.turn
        self.waiting_since = now if self.backlog else math.inf
        self._note_delivery(size, now)
        self._congestion.measure(now - chunk.sent_at)

    def _acknowledge(self, sack: Sack, now: float) -> None:
        self.peer_window, self._sack = sack.window, None
        tsns = list(range(self._cumulative + 1, self._reported + 1))
        if tsns:
            self._cumulative = self._reported
            for _ in tsns:
                self.backlog -= self._unacknowledged.popleft().size
            self.waiting_since = now if self.backlog else math.inf
        if sack.blocks:
            self._note_disturbance()
            tsns += self._newly_in_blocks(sack.blocks)
        self._settle(tsns, now)
        if self._unacknowledged and not self._is_pending(self._cumulative + 1):
            self._take_back_blocks()

    def _note_disturbance(self) -> None:
        self._disturbed_through = self.outbox.next_tsn - 1

    def _send_new(self, due: list[bytes], window: float, now: float) -> None:
        """One chunk may always be under way, so that we learn when a closed window opens."""
        outbox, unacknowledged = self.outbox, self._unacknowledged
        peer_room = self.peer_window - self._fragment_size
        while outbox.messages and self._flight_size < window:
            if unacknowledged and (
                self._flight_size > peer_room
                or len(unacknowledged) >= limits.MAX_UNACKNOWLEDGED_CHUNKS
            ):
                return
            unacknowledged.append(chunk := outbox.cut())
            due.append(self._launch(chunk, now))

    def _launch(self, chunk: Chunk, now: float) -> bytes:
        if not self._in_flight:
            self._quiet_since = now
        if chunk.resent:
            self._note_disturbance()
        self._turn += 1
        chunk.turn, chunk.sent_at = self._turn, now
        self._in_flight[chunk.tsn] = chunk
        self._flight_size += len(chunk.encoded)
        return chunk.encoded

    def _resend(self, now: float, *, force_first: bool) -> list[bytes]:
        """After a new loss one chunk may exceed the windows: the peer is stuck without it."""
        window = min(self._congestion.window, max(1, self.peer_window))
        due: list[bytes] = []
        for tsn in sorted(self._lost):
            if self._flight_size >= window and (due or not force_first):
                break
            due.append(self._launch(self._lost.pop(tsn), now))
        return due

    def _newly_in_blocks(self, blocks: Sequence[tuple[int, int]]) -> list[int]:
        """Each SACK repeats its blocks. However they overlap, no TSN is looked at twice."""
        tsns: list[int] = []
        known, self._known_blocks = self._known_blocks, {}
        covered = self._cumulative + 1
        for start, end in sorted(blocks):
            first = self._cumulative + start
            last = min(self._cumulative + end, self.outbox.next_tsn - 1)
            tsns += range(max(first, covered + 1, known.get(first, covered) + 1), last + 1)
            self._known_blocks[first] = last
            covered = max(covered, last)
        return tsns

    def _settle(self, tsns: list[int], now: float) -> None:
        """Take chunks that have arrived out of flight, and learn from them."""
        size = 0
        newest = None
        for tsn in tsns:
            if chunk := self._in_flight.pop(tsn, None):
                size += len(chunk.encoded)
                # So early a SACK must be for an earlier copy, and says nothing of this one.
                if chunk.resent and now - chunk.sent_at < self._congestion.shortest_round_trip:
                    continue
                if chunk.turn > self._latest_turn_arrived:
                    self._latest_turn_arrived = chunk.turn
                    newest = chunk
            elif self._lost:
                self._lost.pop(tsn, None)
        if not size:
            return
        self._note_delivery(size, now)
        if newest and not newest.resent:
            self._congestion.measure(now - newest.sent_at)

    def _note_delivery(self, size: int, now: float) -> None:
        self._flight_size -= size
        self._quiet_since, self._probed = now, False
        self._congestion.note_delivery(size, window_was_full=self._window_was_full)

    def _is_pending(self, tsn: int) -> bool:
        return tsn in self._in_flight or tsn in self._lost

    def _take_back_blocks(self) -> None:
        """The peer asks for a chunk that it once reported: it may discard those, and has."""
        self._known_blocks.clear()
        for chunk in self._unacknowledged:
            if not self._is_pending(chunk.tsn):
                chunk.resent = True
                self._lost[chunk.tsn] = chunk

    def _find_losses(self, now: float) -> list[bytes]:
        """Mark what is lost. Returns the probe, if it is time for one."""
        while self._in_flight and now >= self._next_deadline():
            oldest = next(iter(self._in_flight.values()))
            if oldest.turn < self._latest_turn_arrived:
                self._congestion.note_loss(oldest.sent_at, now)
                self._lost[oldest.tsn] = self._ground(oldest)
            elif not self._probed:
                self._probed = True
                newest = next(reversed(self._in_flight.values()))
                return [self._launch(self._ground(newest), now)]
            else:
                self._congestion.note_loss(oldest.sent_at, now)
                self._congestion.note_timeout(self._quiet_since, now)
                for chunk in list(self._in_flight.values()):
                    self._lost[chunk.tsn] = self._ground(chunk)
        return []

    def _ground(self, chunk: Chunk) -> Chunk:
        del self._in_flight[chunk.tsn]
        self._flight_size -= len(chunk.encoded)
        chunk.resent = True
        self._note_disturbance()
        return chunk

    def _next_deadline(self) -> float:
        if not self._in_flight:
            return math.inf
        oldest = next(iter(self._in_flight.values()))
        if oldest.turn < self._latest_turn_arrived:
            return oldest.sent_at + self._congestion.nack_timeout
        if self._probed:
            return self._quiet_since + self._congestion.timeout
        return self._quiet_since + self._congestion.probe_timeout + self._ack_delay
