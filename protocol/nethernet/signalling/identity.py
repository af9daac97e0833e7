"""The `a=identity` line, by which each side ties its DTLS certificate to a lasting key.

It holds a token that names a P-384 key, and that key's signature of the description's
fingerprints. Only the signature is checked here. Who vouches for the client's key is settled at
Login, which must name the same key.
"""

import base64
import binascii
from collections.abc import Sequence
from typing import Any

import msgspec
from cryptography.hazmat.primitives.asymmetric import ec
from joserfc import jws
from joserfc.jwk import ECKey
from joserfc.util import urlsafe_b64encode

from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.login import tokens
from wildrock.protocol.nethernet.signalling.sdp import Fingerprint

_DAY = 86_400
# Clients check both ends of a token's life against their own clocks, which may be days out.
_CLOCK_ALLOWANCE = 7 * _DAY


class _Envelope(msgspec.Struct):
    assertion: str  # JSON within JSON


class _Assertion(msgspec.Struct):
    fingerprints: str
    token: str


class _Claims(msgspec.Struct):
    cpk: str | dict[str, Any]


def proven_key(identity: str, fingerprints: Sequence[Fingerprint]) -> ec.EllipticCurvePublicKey:
    """The key that signed these fingerprints. Raises ProtocolError."""
    try:
        decoded = base64.b64decode(identity.encode() + b"==")
    except binascii.Error:
        raise ProtocolError("bad identity: it is not base64") from None
    envelope = tokens.parse_json("identity", decoded, _Envelope)
    assertion = tokens.parse_json("identity", envelope.assertion, _Assertion)
    claims = tokens.Token("identity token", assertion.token).claims(_Claims)
    key = tokens.decode_public_key(claims.cpk)
    # The signature is detached: its payload, between the two dots, is for us to put back.
    payload = urlsafe_b64encode(_canonical(fingerprints)).decode()
    header, _, signature = assertion.fingerprints.partition("..")
    tokens.Token("fingerprint signature", f"{header}.{payload}.{signature}").verify(key)
    return key


def assert_identity(key: ec.EllipticCurvePrivateKey, fingerprint: Fingerprint, now: float) -> str:
    """The server's own line. Its token is self-signed, and players come to trust the key."""
    web_key = ECKey(key, key)
    claims = {
        "cpk": web_key.as_dict(private=False),
        "iat": int(now) - _CLOCK_ALLOWANCE,
        "exp": int(now) + _CLOCK_ALLOWANCE,
    }
    signed = jws.serialize_compact({"alg": "ES384"}, _canonical([fingerprint]), web_key, ["ES384"])
    assertion = _Assertion(jws.detach_content(signed), tokens.sign(claims, key))
    envelope = {
        "assertion": msgspec.json.encode(assertion).decode(),
        "idp": {"domain": "self", "protocol": "default"},
    }
    return base64.b64encode(msgspec.json.encode(envelope)).decode()


def _canonical(fingerprints: Sequence[Fingerprint]) -> bytes:
    return msgspec.json.encode({"fingerprint": fingerprints}, order="sorted")
