"""Resetting streams (RFC 6525), which is how a data channel is closed: each end resets its own."""

import struct

from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.webrtc.sctp import chunks
from wildrock.protocol.webrtc.sctp.chunks import TSN_MASK
from wildrock.protocol.webrtc.sctp.outbox import Outbox
from wildrock.protocol.webrtc.sctp.reassembly import StreamReset
from wildrock.protocol.webrtc.sctp.retry import Retry

_RESET_OUTGOING = 13
_RESPONSE = 16
_REQUEST_FIELDS = struct.Struct(">III")  # its number, the peer's last number, the last TSN sent
_RESPONSE_FIELDS = struct.Struct(">II")  # the request's number, the result
_MAX_STREAMS_PER_REQUEST = 256

_PERFORMED = 1
_DENIED = 2
_BAD_NUMBER = 5
_IN_PROGRESS = 6


class Resets:
    """Each end numbers its requests from its first TSN, and has one under way at most."""

    def __init__(self, outbox: Outbox, first_tsn: int, peer_first_tsn: int) -> None:
        self.retry = Retry()
        self.wanted: set[int] = set()
        self._outbox = outbox
        self._request: bytes | None = None
        self._our_number = first_tsn
        self._their_number = (peer_first_tsn - 1) & TSN_MASK  # of the latest
        self._last_result = _BAD_NUMBER

    def receive(self, value: bytes, cumulative: int) -> tuple[list[bytes], list[StreamReset]]:
        """The chunks to reply with, and the resets that take effect."""
        replies = []
        resets: list[StreamReset] = []
        for kind, body in chunks.decode_parameters(value):
            if kind == _RESPONSE:
                self._conclude(*chunks.unpack(_RESPONSE_FIELDS, body))
                continue
            number = chunks.decode_tsn(body)
            # A request that is in progress comes again: some peers renumber it, others do not.
            is_new = number == (self._their_number + 1) & TSN_MASK
            if is_new or (number == self._their_number and self._last_result == _IN_PROGRESS):
                self._their_number = number
                supported = kind == _RESET_OUTGOING
                self._last_result = _perform(body, cumulative, resets) if supported else _DENIED
            result = self._last_result if number == self._their_number else _BAD_NUMBER
            replies.append(_encode(_RESPONSE, _RESPONSE_FIELDS.pack(number, result)))
        return replies, resets

    def poll(self, now: float) -> list[bytes]:
        if self.wanted and not self._request and not self._outbox.messages:
            self._begin()
        return [self._request] if self._request and self.retry.is_due(now) else []

    def _begin(self) -> None:
        streams = sorted(self.wanted)[:_MAX_STREAMS_PER_REQUEST]
        self.wanted.difference_update(streams)
        for stream in streams:
            self._outbox.restart(stream)
        last_tsn = (self._outbox.next_tsn - 1) & TSN_MASK
        fields = _REQUEST_FIELDS.pack(self._our_number, self._their_number, last_tsn)
        listed = struct.pack(f">{len(streams)}H", *streams)
        self._request = _encode(_RESET_OUTGOING, fields + listed)
        self.retry.start()

    def _conclude(self, number: int, result: int) -> None:
        if self._request and number == self._our_number and result != _IN_PROGRESS:
            self._our_number = (number + 1) & TSN_MASK
            self._request = None
            self.retry.stop()


def _perform(request: bytes, cumulative: int, resets: list[StreamReset]) -> int:
    last_tsn = chunks.unpack(_REQUEST_FIELDS, request)[2]
    if chunks.unwrap(last_tsn, cumulative) > cumulative:
        return _IN_PROGRESS  # data is still on its way, and the peer will ask again
    listed = request[_REQUEST_FIELDS.size :]
    if len(listed) % 2:
        raise ProtocolError("truncated stream reset")
    resets.append(StreamReset(struct.unpack(f">{len(listed) // 2}H", listed)))
    return _PERFORMED


def _encode(kind: int, value: bytes) -> bytes:
    return chunks.encode_chunk(chunks.RECONFIG, chunks.encode_parameters((kind, value)))
