"""Keeps track of which chunks have arrived and how many more fit, and tells the peer in SACKs."""

import math
from bisect import bisect_right
from operator import itemgetter

from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.sessions.limits import ITEM_OVERHEAD
from wildrock.protocol.webrtc import limits
from wildrock.protocol.webrtc.sctp import chunks
from wildrock.protocol.webrtc.sctp.chunks import ACK_AT_ONCE, DATA_FIELDS, LAST, Sack, unwrap
from wildrock.protocol.webrtc.sctp.reassembly import Message, Reassembly

ACK_DELAY = 0.06  # just over a tick, so that the SACK can travel with the tick's batch
_SMALL = 512  # bytes; a few inputs
_MAX_BLOCKS = 128
_MAX_DUPLICATES = 16
_WORTHWHILE_OPENING = limits.RECEIVE_WINDOW // 4
_START = itemgetter(0)


class Receiver:
    def __init__(self, first_tsn: int) -> None:
        self.cumulative = first_tsn - 1  # this TSN and all before it have arrived
        self.deadline = math.inf  # when a SACK is due; finite whenever one is owed
        self.reassembly = Reassembly()
        self._blocks: list[list[int]] = []  # the first and last TSN of each later run, in order
        self._duplicates: list[int] = []
        self._unread = 0
        self._advertised = limits.RECEIVE_WINDOW
        self._packets_owed = self._bytes_owed = 0
        self._irregular = False
        self._awaited = False

    @property
    def window(self) -> int:
        free = limits.RECEIVE_WINDOW - self.reassembly.held - self._unread
        return free if free > 0 else 0

    @property
    def held(self) -> int:
        return self.reassembly.held + len(self._blocks) * ITEM_OVERHEAD

    def note_unread(self, size: int) -> bool:
        """Count the delivered bytes that still wait for their reader against the window.

        True if that opens the window by so much that a SACK is due.
        """
        self._unread = size
        worthwhile = self._advertised + _WORTHWHILE_OPENING
        if worthwhile > limits.RECEIVE_WINDOW or self.window < worthwhile:
            return False
        self.deadline = -math.inf
        return True

    def receive_data(self, flags: int, value: bytes) -> list[Message]:
        if len(value) <= DATA_FIELDS.size:
            raise ProtocolError("a DATA chunk has no data")
        tsn, stream, sequence, protocol = DATA_FIELDS.unpack_from(value)
        if stream >= limits.MAX_STREAMS:
            raise ProtocolError(f"there is no SCTP stream {stream}")
        tsn = unwrap(tsn, self.cumulative)
        if tsn == self.cumulative + 1 and not self._blocks and self.window:
            self.cumulative = tsn
        else:
            self._irregular = True
            if not self._admit(tsn):
                return []
        # In the middle of a message, the peer has more to send as soon as it hears from us.
        self._awaited = flags & (LAST | ACK_AT_ONCE) != LAST
        payload = value[DATA_FIELDS.size :]
        self._bytes_owed += len(payload)
        return self.reassembly.add(flags, tsn, stream, sequence, protocol, payload)

    def receive_forward_tsn(self, value: bytes) -> list[Message]:
        """The peer has given up on some chunks, as it does on an unreliable channel (RFC 3758)."""
        tsn, skipped = chunks.decode_forward_tsn(value)
        tsn = unwrap(tsn, self.cumulative)
        self._irregular = True
        if tsn <= self.cumulative:
            return []
        given_up = range(self.cumulative + 1, tsn + 1)
        self.cumulative = tsn
        self._advance()
        return self.reassembly.abandon(given_up, skipped)

    def end_packet(self, now: float) -> bool:
        """Call it after each packet with data. True if that packet needs a SACK of its own.

        Peers resend after three SACKs that show a gap, and send only a few packets for each
        SACK, so one for a whole burst would slow them down. Two small packets fill no window,
        though, and they are what a tick that is a little late finds.
        """
        self._packets_owed += 1
        if (due := now if self._awaited else now + ACK_DELAY) < self.deadline:
            self.deadline = due
        return self._irregular or self._packets_owed > (1 if self._bytes_owed > _SMALL else 2)

    def take_sack(self) -> bytes:
        base = self.cumulative
        self._advertised = self.window
        if self._blocks or self._duplicates:
            blocks = [(first - base, last - base) for first, last in self._blocks[:_MAX_BLOCKS]]
            sack = chunks.encode_sack(Sack(base, self._advertised, blocks, self._duplicates))
            self._duplicates.clear()
        else:
            sack = chunks.encode_plain_sack(base, self._advertised)
        self._packets_owed = self._bytes_owed = 0
        self._irregular = False
        self.deadline = math.inf
        return sack

    def _admit(self, tsn: int) -> bool:
        """Record a chunk, unless it is a duplicate or there is no room for it."""
        blocks = self._blocks
        index = bisect_right(blocks, tsn, key=_START)
        if tsn <= self.cumulative or (index and tsn <= blocks[index - 1][1]):
            if len(self._duplicates) < _MAX_DUPLICATES:
                self._duplicates.append(tsn)
            return False
        if not self._has_room(tsn, fills_gap=index < len(blocks)):
            return False
        if index and blocks[index - 1][1] == tsn - 1:
            index -= 1
            blocks[index][1] = tsn
        else:
            blocks.insert(index, [tsn, tsn])
        if index + 1 < len(blocks) and blocks[index + 1][0] == tsn + 1:
            blocks[index][1] = blocks.pop(index + 1)[1]
        self._advance()
        return True

    def _has_room(self, tsn: int, fills_gap: bool) -> bool:
        if tsn > self.cumulative + limits.MAX_CHUNKS_AHEAD:
            return False
        if fills_gap:  # it may be what a full window is waiting for
            return self.reassembly.held + self._unread < 2 * limits.RECEIVE_WINDOW
        return self.window > 0

    def _advance(self) -> None:
        while self._blocks and self._blocks[0][0] <= self.cumulative + 1:
            self.cumulative = max(self.cumulative, self._blocks.pop(0)[1])
