"""Messages that wait to be sent. They are cut into DATA chunks only as there is room to send."""

from collections import Counter, deque
from dataclasses import dataclass

from wildrock.protocol.webrtc.sctp import chunks
from wildrock.protocol.webrtc.sctp.chunks import FIRST, LAST, SEQUENCE_MASK


@dataclass(slots=True, eq=False)
class Chunk:
    tsn: int
    encoded: bytes
    size: int  # of its payload
    sent_at: float = 0.0
    turn: int = 0  # its latest place in the order of sending
    resent: bool = False


class Outbox:
    def __init__(self, first_tsn: int, fragment_size: int) -> None:
        self.next_tsn = first_tsn
        self.messages: deque[tuple[int, int, int, bytes]] = deque()
        self._fragment_size = fragment_size
        self._offset = 0  # into the first message
        self._sequences: Counter[int] = Counter()

    def add(self, stream: int, protocol: int, payload: bytes) -> None:
        sequence = self._sequences[stream]
        self._sequences[stream] = (sequence + 1) & SEQUENCE_MASK
        self.messages.append((stream, sequence, protocol, payload))

    def restart(self, stream: int) -> None:
        """Number the stream's next messages from zero."""
        del self._sequences[stream]

    def cut(self) -> Chunk:
        stream, sequence, protocol, payload = self.messages[0]
        start = self._offset
        end = self._offset = start + self._fragment_size
        flags = 0 if start else FIRST
        if end >= len(payload):
            flags |= LAST
            self._offset = 0
            self.messages.popleft()
        part, tsn = payload[start:end], self.next_tsn
        self.next_tsn += 1
        encoded = chunks.encode_data(flags, tsn, stream, sequence, protocol, part)
        return Chunk(tsn, encoded, len(part))
