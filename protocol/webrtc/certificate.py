"""WebRTC's certificates, which are trusted for their fingerprints and for nothing they say."""

from collections.abc import Iterable
from datetime import UTC, datetime

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from OpenSSL import SSL, crypto

from wildrock.protocol.webrtc.records import DTLS_1_2

_HASHES = ("sha-256", "sha-384", "sha-512")
_NAME = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "WebRTC")])
_VALID_FROM = datetime(2020, 1, 1, tzinfo=UTC)
_VALID_UNTIL = datetime(2120, 1, 1, tzinfo=UTC)

_CIPHERS = (
    b"ECDHE-ECDSA-AES128-GCM-SHA256:ECDHE-RSA-AES128-GCM-SHA256:"
    b"ECDHE-ECDSA-AES256-GCM-SHA384:ECDHE-RSA-AES256-GCM-SHA384"
)
# No media flows, but some peers finish no handshake that does not offer it.
_SRTP_PROFILES = b"SRTP_AEAD_AES_128_GCM:SRTP_AES128_CM_SHA1_80"


class Certificate:
    """A new key and its self-signed certificate, for any number of connections."""

    def __init__(self) -> None:
        key = ec.generate_private_key(ec.SECP256R1())
        certificate = x509.CertificateBuilder(
            _NAME, _NAME, key.public_key(), x509.random_serial_number(), _VALID_FROM, _VALID_UNTIL
        ).sign(key, hashes.SHA256())
        self.fingerprint = certificate.fingerprint(hashes.SHA256()).hex(":").upper()

        self.context = context = SSL.Context(SSL.DTLS_METHOD)
        context.use_certificate(certificate)
        context.use_privatekey(key)
        context.set_min_proto_version(DTLS_1_2)  # which every WebRTC peer must have (RFC 8827)
        context.set_max_proto_version(DTLS_1_2)
        context.set_cipher_list(_CIPHERS)
        context.set_tlsext_use_srtp(_SRTP_PROFILES)
        context.set_options(SSL.OP_NO_QUERY_MTU | SSL.OP_NO_TICKET | SSL.OP_NO_RENEGOTIATION)
        context.set_session_cache_mode(SSL.SESS_CACHE_OFF)
        context.set_verify(SSL.VERIFY_PEER | SSL.VERIFY_FAIL_IF_NO_PEER_CERT, _stands_alone)


def _stands_alone(_ssl: object, _certificate: object, _error: int, depth: int, _ok: int) -> bool:
    """Its fingerprint is checked later. A chain would only be a hundred signatures to verify."""
    return depth == 0


def has_fingerprint(certificate: crypto.X509, fingerprints: Iterable[tuple[str, str]]) -> bool:
    """Whether any matches. Those made with a weak or unknown hash never do."""
    return any(
        certificate.digest(algorithm.replace("-", "")).decode() == digest.upper()
        for algorithm, digest in fingerprints
        if algorithm.lower() in _HASHES
    )
