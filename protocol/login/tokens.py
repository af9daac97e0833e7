"""JSON web tokens and P-384 keys, as the game writes them. Bad ones raise ProtocolError."""

import base64
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from joserfc import jws
from joserfc.errors import JoseError
from joserfc.jwk import ECKey, RSAKey
from joserfc.registry import HeaderParameter
from joserfc.util import base64_to_int

from wildrock.protocol.batch import LOGIN_LIMITS
from wildrock.protocol.errors import ProtocolError

T = TypeVar("T")

_ALGORITHM = "ES384"
_SERVICE_ALGORITHM = "RS256"
_MIN_RSA_BITS = 2048
_DOTS = 2


class _GameRegistry(jws.JWSRegistry):
    """Allows for the game's habits: a whole skin in a token, and a key where a URL belongs."""

    max_header_length = 4096
    max_payload_length = LOGIN_LIMITS.max_bytes

    def __init__(self, algorithm: str = _ALGORITHM) -> None:
        x5u = HeaderParameter("The signer's public key", "str")
        super().__init__({"x5u": x5u}, algorithms=[algorithm], strict_check_header=False)


@contextmanager
def _reading(what: str) -> Iterator[None]:
    # Given JSON of the wrong shape, the libraries raise more than their own errors.
    try:
        yield
    except (
        JoseError,
        UnsupportedAlgorithm,
        msgspec.MsgspecError,
        AttributeError,
        LookupError,
        RecursionError,
        TypeError,
        ValueError,
    ) as error:
        raise ProtocolError(f"bad {what}: {error}") from None


def parse_json(what: str, text: str | bytes, shape: type[T]) -> T:
    with _reading(what):
        return msgspec.json.decode(text, type=shape)


class Token:
    """A token whose claims are mere hearsay until `verify` has passed."""

    def __init__(self, what: str, text: str | bytes) -> None:
        self._what = what
        with _reading(what):
            data = text.encode() if isinstance(text, str) else text
            if data.count(b".") != _DOTS:  # the library would split at millions of them first
                raise ValueError("it is not in three parts")
            self._parts = jws.extract_compact(data, registry=_GameRegistry())
            self.header: dict[str, Any] = dict(self._parts.headers())

    @property
    def signed_by_a_client_key(self) -> bool:
        """False for the sign-in service's tokens, which it signs with RSA keys of its own."""
        return self.header.get("alg") != _SERVICE_ALGORITHM

    def claims(self, shape: type[T]) -> T:
        return parse_json(self._what, self._parts.payload, shape)

    def verify(self, key: ec.EllipticCurvePublicKey) -> None:
        self._verify(ECKey.import_key(_der(key)), _ALGORITHM)

    def verify_issued(self, service_key: RSAKey) -> None:
        self._verify(service_key, _SERVICE_ALGORITHM)

    def _verify(self, key: ECKey | RSAKey, algorithm: str) -> None:
        """The kind of key decides the algorithm. The token's header has no say."""
        with _reading(self._what):
            genuine = jws.validate_compact(self._parts, key, registry=_GameRegistry(algorithm))
        if not genuine:
            raise ProtocolError(f"bad {self._what}: the signature does not match")


def sign(claims: dict[str, Any], key: ec.EllipticCurvePrivateKey) -> str:
    """A token that carries its signer's public key."""
    private = key.private_bytes(
        serialization.Encoding.DER, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return jws.serialize_compact(
        {"alg": _ALGORITHM, "x5u": encode_public_key(key.public_key())},
        msgspec.json.encode(claims),
        ECKey.import_key(private),
        registry=_GameRegistry(),
    )


def new_private_key() -> ec.EllipticCurvePrivateKey:
    return ec.generate_private_key(ec.SECP384R1())


def encode_public_key(key: ec.EllipticCurvePublicKey) -> str:
    return base64.b64encode(_der(key)).decode()


def decode_public_key(value: str | dict[str, Any]) -> ec.EllipticCurvePublicKey:
    """Reads base64 DER, or a JSON web key."""
    with _reading("public key"):
        if isinstance(value, str):
            key = serialization.load_der_public_key(base64.b64decode(value))
        else:
            key = ECKey.import_key(value).public_key
    if not (isinstance(key, ec.EllipticCurvePublicKey) and isinstance(key.curve, ec.SECP384R1)):
        raise ProtocolError("bad public key: it is not on the P-384 curve")
    return key


def decode_service_key(web_key: dict[str, Any]) -> RSAKey:
    """Reads only the public numbers, whatever else is published with them."""
    with _reading("service key"):
        if web_key["kty"] != "RSA" or base64_to_int(web_key["n"]).bit_length() < _MIN_RSA_BITS:
            raise ValueError(f"it is not an RSA key of {_MIN_RSA_BITS} bits or more")
        return RSAKey.import_key({field: web_key[field] for field in ("kty", "n", "e")})


def _der(key: ec.EllipticCurvePublicKey) -> bytes:
    return key.public_bytes(
        serialization.Encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo
    )
