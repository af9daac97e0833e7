"""NetherNet's framing: a message is one byte that counts the segments to come, then a segment."""

from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.sessions.limits import MAX_MESSAGE_BYTES


def split(batch: bytes, segment_size: int) -> list[bytes]:
    """The messages that carry a batch. It must fit into MAX_SEGMENTS."""
    if len(batch) <= segment_size:
        return [b"\0" + batch]
    starts = range(0, len(batch), segment_size)
    return [
        bytes((len(starts) - number,)) + batch[start : start + segment_size]
        for number, start in enumerate(starts, 1)
    ]


def unsegmented(message: bytes) -> bytes:
    """The batch in a message of the unreliable channel, where a segment could go missing."""
    if not message.startswith(b"\0"):
        raise ProtocolError("an unreliable message is not a whole batch")
    return message[1:]


class Joiner:
    def __init__(self) -> None:
        self._segments: list[bytes] = []
        self.size = 0
        self._to_come = 0

    def add(self, message: bytes) -> bytes | None:
        """The batch that this message completes, if any."""
        if not message:
            raise ProtocolError("a message has no segment count")
        if not (self._to_come or message[0]):  # SCTP has limited the size of a lone segment
            return message[1:]
        if self._to_come and message[0] != self._to_come - 1:
            raise ProtocolError(f"segment {message[0]} follows segment {self._to_come}")
        self._to_come = message[0]
        self.size += len(message) - 1
        if self.size > MAX_MESSAGE_BYTES:
            raise ProtocolError(f"message of more than {MAX_MESSAGE_BYTES} bytes")
        self._segments.append(message[1:])
        if self._to_come:
            return None
        batch = b"".join(self._segments)
        self._segments.clear()
        self.size = 0
        return batch
