"""The outbound half of a channel: splits messages, packs datagrams and resends what was lost."""

import heapq
import math
from collections import deque
from dataclasses import dataclass

from wildrock.protocol.raknet import frames
from wildrock.protocol.raknet.frames import Frame, encode_frame
from wildrock.protocol.raknet.limits import MAX_MENTIONS, SEND_WINDOW, SHORT_RUN
from wildrock.protocol.sessions.congestion import Congestion

_SPLIT_IDS = 0x10000
_REMEMBERED_LOSSES = 2 * SEND_WINDOW


@dataclass(slots=True)
class _Pending:
    """A reliable frame that the peer has not acknowledged."""

    index: int
    encoded: bytes
    body_size: int


@dataclass(slots=True)
class _Flight:
    """A datagram that carried reliable frames."""

    sent_at: float
    size: int
    frames: list[_Pending]
    nacked: bool = False


class Sender:
    def __init__(self, datagram_size: int) -> None:
        self.backlog = 0  # bytes of reliable messages not yet acknowledged
        self.waiting_since = math.inf  # for any acknowledgement; infinite if none is owed
        self._frame_room = datagram_size - frames.DATAGRAM_HEADER_SIZE
        self._whole_size = self._frame_room - frames.ORDERED_HEADER_SIZE
        self.part_size = self._whole_size - frames.SPLIT_HEADER_SIZE
        self._congestion = Congestion(datagram_size)

        self._next_sequence = 0
        self._next_reliable = 0
        self._next_order = 0
        self._next_split = 0

        self._unreliable: list[bytes] = []
        self._unsent: deque[_Pending] = deque()
        self._to_resend: deque[_Pending] = deque()
        # Dictionaries keep their order, so the first entry of each is the oldest.
        self._unacknowledged: dict[int, _Pending] = {}  # by reliable index
        self._flights: dict[int, _Flight] = {}  # by sequence number
        self._given_up: dict[int, _Flight] = {}  # kept because a late ACK still counts
        self._nacked: list[int] = []  # a heap of sequence numbers
        self._bytes_in_flight = 0
        self._window_is_full = False
        self._mentions = 0  # of datagrams, in all the long runs that were believed

    def send(self, message: bytes) -> None:
        """Queue a message for reliable, ordered delivery."""
        if len(message) <= self._whole_size:
            self._queue(message, None)
        else:
            starts = range(0, len(message), self.part_size)
            for part, start in enumerate(starts):
                split = len(starts), self._next_split, part
                self._queue(message[start : start + self.part_size], split)
            self._next_split = (self._next_split + 1) % _SPLIT_IDS
        self._next_order += 1
        self.backlog += len(message)

    def send_unreliable(self, message: bytes) -> None:
        """Queue a short message that goes out once, however full the window is."""
        self._unreliable.append(encode_frame(Frame(message)))

    def on_ack(self, runs: list[range], now: float) -> None:
        delivered = 0
        newest = None
        for run in runs:
            for sequence in self._unwrap(run):
                if flight := self._flights.pop(sequence, None):
                    delivered += flight.size
                elif not (flight := self._given_up.pop(sequence, None)):
                    continue
                newest = flight
                for pending in flight.frames:
                    if self._unacknowledged.pop(pending.index, None):
                        self.backlog -= pending.body_size
        if newest is None:
            return
        self.waiting_since = now if self._unacknowledged else math.inf
        self._bytes_in_flight -= delivered
        self._congestion.measure(now - newest.sent_at)
        self._congestion.note_delivery(delivered, window_was_full=self._window_is_full)

    def on_nack(self, runs: list[range]) -> None:
        for run in runs:
            for sequence in self._unwrap(run):
                flight = self._flights.get(sequence)
                if flight and not flight.nacked:
                    flight.nacked = True
                    heapq.heappush(self._nacked, sequence)

    @property
    def has_more(self) -> bool:
        """Whether frames wait for room in the window."""
        return bool(self._unsent or self._to_resend)

    @property
    def deadline(self) -> float:
        """When the next datagram will count as lost."""
        if not self._nacked:
            return self._silence_deadline()
        return min(self._nack_deadline(), self._silence_deadline())

    def poll(self, now: float) -> list[bytes]:
        """The datagrams to send now."""
        if self._flights:
            self._detect_losses(now)
        datagrams = []
        while self._to_resend or self._unsent:
            self._window_is_full = self._bytes_in_flight >= self._congestion.window
            if self._window_is_full or not (cargo := self._load()):
                break
            datagrams.append(self._launch(cargo, now))
        if self._unreliable:
            datagrams.append(self._seal(self._unreliable))
            self._unreliable = []
        return datagrams

    def _queue(self, body: bytes, split: tuple[int, int, int] | None) -> None:
        index = self._next_reliable
        self._next_reliable += 1
        encoded = frames.encode_ordered(body, index, self._next_order, split)
        self._unsent.append(_Pending(index, encoded, len(body)))

    def _load(self) -> list[_Pending]:
        """Take one datagram's worth of frames, lost ones first."""
        cargo: list[_Pending] = []
        room = self._frame_room
        while self._to_resend:
            pending = self._to_resend[0]
            if pending.index in self._unacknowledged:
                if len(pending.encoded) > room:
                    return cargo
                room -= len(pending.encoded)
                cargo.append(pending)
            self._to_resend.popleft()
        while self._unsent and len((pending := self._unsent[0]).encoded) <= room:
            if pending.index - next(iter(self._unacknowledged), pending.index) >= SEND_WINDOW:
                break
            room -= len(pending.encoded)
            cargo.append(pending)
            self._unacknowledged[pending.index] = self._unsent.popleft()
        return cargo

    def _launch(self, cargo: list[_Pending], now: float) -> bytes:
        sequence = self._next_sequence
        datagram = self._seal([pending.encoded for pending in cargo])
        self._flights[sequence] = _Flight(now, len(datagram), cargo)
        self._bytes_in_flight += len(datagram)
        if now < self.waiting_since:
            self.waiting_since = now
        return datagram

    def _seal(self, encoded_frames: list[bytes]) -> bytes:
        self._next_sequence += 1
        return frames.encode_datagram(self._next_sequence - 1, encoded_frames)

    def _unwrap(self, run: range) -> range:
        first, size = frames.unwrap(run.start, self._next_sequence), len(run)
        if size > SHORT_RUN:  # seven bytes could otherwise cost thousands of steps, again and again
            if self._mentions + size > MAX_MENTIONS * self._next_sequence:
                return range(first + size - SHORT_RUN, first + size)
            self._mentions += size
        return range(first, first + size)

    def _nack_deadline(self) -> float:
        while self._nacked:
            if flight := self._flights.get(self._nacked[0]):
                return flight.sent_at + self._congestion.nack_timeout
            heapq.heappop(self._nacked)  # it was only late
        return math.inf

    def _silence_deadline(self) -> float:
        if not self._flights:
            return math.inf
        return next(iter(self._flights.values())).sent_at + self._congestion.timeout

    def _detect_losses(self, now: float) -> None:
        while self._nack_deadline() <= now:
            self._give_up(heapq.heappop(self._nacked), now)
        last_silent = None
        while self._silence_deadline() <= now:
            last_silent = self._give_up(next(iter(self._flights)), now)
        if last_silent:
            self._congestion.note_timeout(last_silent.sent_at, now)

    def _give_up(self, sequence: int, now: float) -> _Flight:
        flight = self._given_up[sequence] = self._flights.pop(sequence)
        if len(self._given_up) > _REMEMBERED_LOSSES:
            del self._given_up[next(iter(self._given_up))]
        self._bytes_in_flight -= flight.size
        self._to_resend.extend(flight.frames)
        self._congestion.note_loss(flight.sent_at, now)
        return flight
