"""Data channels (RFC 8831 and 8832): SCTP streams that the peer opens and gives a label."""

import struct

from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.webrtc import limits
from wildrock.protocol.webrtc.sctp.association import Association
from wildrock.protocol.webrtc.sctp.reassembly import StreamReset

# SCTP's payload protocol identifiers.
CONTROL = 50
BINARY = 53
_EMPTY = (56, 57)  # SCTP cannot carry an empty message, so these have a byte to ignore

_OPEN = b"\x03"
_ACK = b"\x02"
_OPEN_HEADER = struct.Struct(">8xHH")  # the lengths of the label and of a protocol name


class DataChannels:
    """What we send is always reliable and ordered, whatever the channel was opened as."""

    def __init__(self, association: Association) -> None:
        self.streams: dict[bytes, int] = {}  # of the open channels, by label
        self._labels: dict[int, bytes] = {}
        self._opened = 0
        self._association = association

    def send(self, label: bytes, message: bytes) -> None:
        self._association.send(self.streams[label], BINARY, message)

    def receive(self, packet: bytes, now: float) -> list[tuple[bytes, bytes]]:
        """The messages that an SCTP packet completes, each after its channel's label."""
        messages = []
        for event in self._association.receive(packet, now):
            if isinstance(event, StreamReset):
                self._close(event.streams or tuple(self._labels))
                continue
            stream, protocol, payload = event
            if protocol == CONTROL:
                if payload.startswith(_OPEN):
                    self._open(stream, _decode_label(payload))
            elif stream in self._labels:
                messages.append((self._labels[stream], b"" if protocol in _EMPTY else payload))
        return messages

    def _open(self, stream: int, label: bytes) -> None:
        if stream in self._labels or label in self.streams:
            raise ProtocolError("opened a data channel twice")
        if len(label) > limits.MAX_LABEL_BYTES:
            raise ProtocolError(f"a data channel's label is over {limits.MAX_LABEL_BYTES} bytes")
        self._opened += 1
        if self._opened > limits.MAX_CHANNELS:
            raise ProtocolError(f"opened more than {limits.MAX_CHANNELS} data channels")
        self._labels[stream] = label
        self.streams[label] = stream
        self._association.send(stream, CONTROL, _ACK)

    def _close(self, streams: tuple[int, ...]) -> None:
        for stream in streams:
            if stream in self._labels:
                del self.streams[self._labels.pop(stream)]
                self._association.reset_stream(stream)


def _decode_label(message: bytes) -> bytes:
    if len(message) >= _OPEN_HEADER.size:
        label_size, protocol_size = _OPEN_HEADER.unpack_from(message)
        if _OPEN_HEADER.size + label_size + protocol_size <= len(message):
            return message[_OPEN_HEADER.size : _OPEN_HEADER.size + label_size]
    raise ProtocolError("truncated request for a data channel")
