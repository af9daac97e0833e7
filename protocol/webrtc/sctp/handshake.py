"""SCTP's four-way handshake, which in WebRTC both ends start at once.

We answer every INIT with the terms of our own, so whichever exchange ends first, both agree. The
cookie is the peer's terms, unsigned: DTLS has proved who it is, and it may choose any it likes.
"""

import math
import struct
from typing import NamedTuple

from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.webrtc.sctp import chunks
from wildrock.protocol.webrtc.sctp.retry import Retry

_TERMS = struct.Struct(">IIHHI")
_STATE_COOKIE = 7
_EXTENSIONS = (
    (0xC000, b""),  # FORWARD-TSN, as RFC 3758 announces it
    (0x8008, bytes((chunks.RECONFIG, chunks.FORWARD_TSN))),
)


class Terms(NamedTuple):
    """What one end says of itself."""

    tag: int  # every packet to it carries this
    window: int
    outbound_streams: int
    inbound_streams: int
    first_tsn: int


class Handshake:
    def __init__(self, ours: Terms) -> None:
        self.agreed: Terms | None = None  # the peer's, once it is done
        self._ours = _TERMS.pack(*ours)
        self._offered: Terms | None = None  # in an INIT-ACK
        self._replies: dict[int, tuple[int, bytes]] = {}  # the latest of each type
        init = self._ours + chunks.encode_parameters(*_EXTENSIONS)
        self._request = 0, chunks.encode_chunk(chunks.INIT, init)
        self._retry = Retry()
        self._retry.start()

    @property
    def deadline(self) -> float:
        return -math.inf if self._replies else self._retry.deadline

    def receive(self, kind: int, value: bytes) -> None:
        if kind == chunks.COOKIE_ECHO:
            theirs = _decode_terms(value)
            self._agree(theirs)
            if theirs == self.agreed:
                self._reply(theirs, chunks.COOKIE_ACK)
        elif self.agreed:
            return  # a straggler: an association inside DTLS is never restarted
        elif kind == chunks.INIT:
            cookie = _STATE_COOKIE, value[: _TERMS.size]
            parameters = chunks.encode_parameters(cookie, *_EXTENSIONS)
            self._reply(_decode_terms(value), chunks.INIT_ACK, self._ours + parameters)
        elif kind == chunks.INIT_ACK and not self._offered:
            self._echo_cookie(value)
        elif kind == chunks.COOKIE_ACK and self._offered:
            self._agree(self._offered)

    def poll(self, now: float) -> list[tuple[int, bytes]]:
        """Chunks that each need a packet of their own, after the tag that it must carry."""
        due = list(self._replies.values())
        self._replies.clear()
        if self._retry.is_due(now):
            due.append(self._request)
        return due

    def _echo_cookie(self, init_ack: bytes) -> None:
        theirs = _decode_terms(init_ack)
        cookie = dict(chunks.decode_parameters(init_ack[_TERMS.size :])).get(_STATE_COOKIE)
        if cookie is None:
            raise ProtocolError("an INIT-ACK has no cookie")
        self._offered = theirs
        self._request = theirs.tag, chunks.encode_chunk(chunks.COOKIE_ECHO, cookie)
        self._retry.start()

    def _reply(self, theirs: Terms, kind: int, value: bytes = b"") -> None:
        self._replies[kind] = theirs.tag, chunks.encode_chunk(kind, value)

    def _agree(self, theirs: Terms) -> None:
        self.agreed = self.agreed or theirs
        self._retry.stop()


def _decode_terms(value: bytes) -> Terms:
    terms = Terms(*chunks.unpack(_TERMS, value))
    if not (terms.tag and terms.outbound_streams and terms.inbound_streams):
        raise ProtocolError("an SCTP handshake has no tag or no streams")
    return terms
