"""DTLS 1.2. OpenSSL shakes hands, on memory buffers that we cut into datagrams at the records."""

import math
from collections.abc import Sequence
from contextlib import suppress

from OpenSSL import SSL

from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.webrtc import limits, records
from wildrock.protocol.webrtc.certificate import Certificate, has_fingerprint

_MAX_PLAINTEXT = 16384

MAX_PAYLOAD = limits.MAX_DATAGRAM - records.OVERHEAD

_CLOSE_NOTIFY = b"\x01\x00"
_FATAL = b"\x02"

_FIRST_RESEND_DELAY = 0.25
_MAX_RESEND_DELAY = 0.5


class Dtls:
    """Raises ProtocolError if the handshake fails. After it, forged records are only dropped."""

    def __init__(
        self,
        certificate: Certificate,
        fingerprints: Sequence[tuple[str, str]],
        *,
        is_client: bool = True,
    ) -> None:
        """The game server is the DTLS client, as its answer's `a=setup:active` says."""
        self.established = False  # with a peer whose certificate has one of the fingerprints
        self.closed = False  # by the peer
        self.deadline = -math.inf  # when `poll` is next due
        self._fingerprints = fingerprints
        self._flight: list[bytes] = []
        self._resend_delay = _FIRST_RESEND_DELAY
        self._is_client = is_client
        self._next_number = records.FIRST_PROTECTED  # after those that OpenSSL has used
        self._sealer: records.Sealer
        self._opener: records.Opener
        self._ssl = SSL.Connection(certificate.context)
        self._ssl.set_ciphertext_mtu(limits.MAX_DATAGRAM)
        if is_client:
            self._ssl.set_connect_state()
        else:
            self._ssl.set_accept_state()
        self._shake_hands()

    def receive(self, datagram: bytes) -> list[bytes]:
        """The payloads of the datagram's genuine records."""
        if self.established and not self.closed and records.is_lone_data(datagram):
            return [payload] if (payload := self._opener.open(datagram)) else []
        payloads = []
        for kind, number, record in records.split(datagram):
            protected = number >= records.FIRST_PROTECTED
            if protected and len(record) < records.OVERHEAD:
                continue  # some versions of OpenSSL would end the connection
            if not self.established:
                if kind != records.APPLICATION_DATA:
                    self._ssl.bio_write(record)
                    self._shake_hands()
            elif protected and not self.closed and (payload := self._opener.open(record)):
                if kind == records.APPLICATION_DATA:
                    payloads.append(payload)
                elif kind == records.ALERT:
                    self.closed = payload == _CLOSE_NOTIFY or payload.startswith(_FATAL)
                elif kind == records.HANDSHAKE and not self._is_client:
                    self.deadline = -math.inf  # the peer missed the end of the handshake
        return payloads

    def encrypt(self, payloads: list[bytes]) -> list[bytes]:
        """A datagram for each payload. Only once established."""
        seal = self._sealer.seal
        return [seal(records.APPLICATION_DATA, payload) for payload in payloads]

    def poll(self, now: float) -> list[bytes]:
        """The handshake's datagrams that are due.

        OpenSSL resends by the real clock, and only after a second or more. In between we repeat
        its last flight, which repairs every loss but that of the server's final one.
        """
        if now < self.deadline:
            return []
        if not self.established:
            try:
                self._ssl.DTLSv1_handle_timeout()
            except SSL.Error as error:
                raise ProtocolError("the DTLS handshake got no answer") from error
            self._flight = self._written() or self._flight
        self.deadline = math.inf if self.established else now + self._resend_delay
        self._resend_delay = min(2 * self._resend_delay, _MAX_RESEND_DELAY)
        return list(self._flight)

    def close(self) -> list[bytes]:
        """The datagrams that tell the peer."""
        if self.established:
            return [self._sealer.seal(records.ALERT, _CLOSE_NOTIFY)]
        with suppress(SSL.Error):
            self._ssl.shutdown()
        return self._written()

    def _shake_hands(self) -> None:
        try:
            self._ssl.do_handshake()
        except SSL.WantReadError:
            pass
        except SSL.Error as error:
            raise ProtocolError(f"the DTLS handshake failed: {error}") from error
        else:
            certificate = self._ssl.get_peer_certificate()
            if certificate is None or not has_fingerprint(certificate, self._fingerprints):
                raise ProtocolError("the DTLS certificate is not the one that the offer named")
            self.established = True
            self._flight = []
        if flight := self._written():
            self._flight = flight
            self._resend_delay = _FIRST_RESEND_DELAY
            self.deadline = -math.inf
        if self.established:
            self._sealer, self._opener = records.take_over(
                self._ssl, self._next_number, is_client=self._is_client
            )

    def _written(self) -> list[bytes]:
        """What OpenSSL has written, in as few datagrams as hold it."""
        written = b""
        with suppress(SSL.WantReadError):
            while True:
                written += self._ssl.bio_read(_MAX_PLAINTEXT)
        datagrams: list[bytes] = []
        for _, number, record in records.split(written):
            self._next_number = max(self._next_number, number + 1)
            if datagrams and len(datagrams[-1]) + len(record) <= limits.MAX_DATAGRAM:
                datagrams[-1] += record
            else:
                datagrams.append(record)
        return datagrams
