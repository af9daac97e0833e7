"""DTLS 1.2 on OpenSSL's memory buffers, which know nothing of datagrams: we cut at the records."""

import math
import struct
from collections.abc import Sequence
from contextlib import suppress

from OpenSSL import SSL

from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.webrtc import limits
from wildrock.protocol.webrtc.certificate import Certificate, has_fingerprint

_RECORD = struct.Struct(">B2xH6xH")  # content type, epoch, length
_ALERT = 21
_APPLICATION_DATA = 23
_NONCE_AND_TAG = 8 + 16  # of AES-GCM, our only cipher
_OVERHEAD = _RECORD.size + _NONCE_AND_TAG
_MAX_PLAINTEXT = 16384

MAX_PAYLOAD = limits.MAX_DATAGRAM - _OVERHEAD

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
        self._ssl = SSL.Connection(certificate.context)
        self._ssl.set_ciphertext_mtu(limits.MAX_DATAGRAM)
        if is_client:
            self._ssl.set_connect_state()
        else:
            self._ssl.set_accept_state()
        self._shake_hands()

    def receive(self, datagram: bytes) -> list[bytes]:
        """The payloads of the datagram's genuine records."""
        payloads = []
        for kind, epoch, record in _records(datagram):
            if epoch and len(record) < _OVERHEAD:
                continue  # some versions of OpenSSL would end the connection
            if not self.established:
                if kind != _APPLICATION_DATA:
                    self._ssl.bio_write(record)
                    self._shake_hands()
            elif epoch and (payload := self._decrypt(kind, record)):
                payloads.append(payload)
        return payloads

    def encrypt(self, payloads: list[bytes]) -> list[bytes]:
        """A datagram for each of one or more payloads."""
        total = 0
        try:
            for payload in payloads:
                total += self._ssl.send(payload) + _OVERHEAD
            written = self._ssl.bio_read(total)
        except SSL.Error as error:
            raise ProtocolError(f"DTLS failed: {error}") from error
        datagrams = []
        end = 0
        for payload in payloads:
            start, end = end, end + len(payload) + _OVERHEAD
            datagrams.append(written[start:end])
        return datagrams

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

    def _decrypt(self, kind: int, record: bytes) -> bytes | None:
        if self.closed:
            return None
        self._ssl.bio_write(record)
        try:
            return self._ssl.recv(_MAX_PLAINTEXT)
        except SSL.WantReadError:  # forged, a duplicate, or not data
            return None
        except SSL.Error as error:
            self.closed = True
            if kind != _ALERT:
                raise ProtocolError(f"DTLS failed: {error}") from error
            return None
        finally:
            if kind != _APPLICATION_DATA and (flight := self._written()):
                self._flight = flight  # the peer missed the end of the handshake
                self.deadline = -math.inf

    def _written(self) -> list[bytes]:
        """What OpenSSL has written, in as few datagrams as hold it."""
        written = b""
        with suppress(SSL.WantReadError):
            while True:
                written += self._ssl.bio_read(_MAX_PLAINTEXT)
        datagrams: list[bytes] = []
        for _, _, record in _records(written):
            if datagrams and len(datagrams[-1]) + len(record) <= limits.MAX_DATAGRAM:
                datagrams[-1] += record
            else:
                datagrams.append(record)
        return datagrams


def _records(data: bytes) -> list[tuple[int, int, bytes]]:
    """The content type, epoch and bytes of each whole record."""
    records = []
    start, size = 0, len(data)
    while start + _RECORD.size <= size:
        kind, epoch, length = _RECORD.unpack_from(data, start)
        end = start + _RECORD.size + length
        if end > size:
            break
        records.append((kind, epoch, data[start:end]))
        start = end
    return records
