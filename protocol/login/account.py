"""Checks a token from the sign-in service, which ties an Xbox account to the client's key."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from joserfc.jwk import RSAKey
from msgspec import Struct

from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.login.names import checked_gamertag
from wildrock.protocol.login.tokens import Token
from wildrock.protocol.login.unwelcome import Unwelcome

AUDIENCE = "api://auth-minecraft-services/multiplayer"
# For a server whose clock is a little off, in seconds. Early use is harmless, so it gets more.
EARLY_LEEWAY = 300
LATE_LEEWAY = 60

NOT_SIGNED_IN = "Sign in with a Microsoft account to join this server."
NOT_VERIFIED = "Your sign-in could not be verified. Restart the game and try again."

_UNKNOWN_KEY = "Your sign-in could not be verified. Try again in a minute."
_EXPIRED = "Your sign-in has expired. Restart the game. If that fails, the server's clock is wrong."
_EARLY = "Your sign-in is dated in the future, so the server's clock is wrong. Tell its owner."
_XUID = re.compile(r"[1-9][0-9]{0,19}")


@dataclass(frozen=True, slots=True)
class ServiceKey:
    """A key that the sign-in service publishes, and the name that it signs under."""

    issuer: str
    key: RSAKey


class Account(NamedTuple):
    name: str
    xuid: str


class _Claims(Struct):
    iss: str
    aud: str | list[str]
    exp: float
    nbf: float = 0
    iat: float = 0
    xid: str | int | None = None
    xname: str | None = None


def key_id_of(token: Token | None) -> str:
    """Which of the service's keys is said to have signed it. Raises Unwelcome if none is."""
    if token is None:
        raise Unwelcome(NOT_SIGNED_IN, "it is not signed in, and online-mode is on")
    key_id = token.header.get("kid")
    if not isinstance(key_id, str):
        raise Unwelcome(NOT_VERIFIED, "its token names no key")
    return key_id


def verified_account(token: Token, signer: ServiceKey | None, now: float) -> Account:
    """`now` is Unix time. Raises Unwelcome."""
    if signer is None:
        raise Unwelcome(_UNKNOWN_KEY, "its token names a key that the service does not publish")
    try:
        token.verify_issued(signer.key)
        claims = token.claims(_Claims)
    except ProtocolError as error:
        raise Unwelcome(NOT_VERIFIED, str(error)) from None
    if claims.iss.rstrip("/") != signer.issuer.rstrip("/"):
        raise Unwelcome(NOT_VERIFIED, f"its token has the wrong issuer, {claims.iss!r}")
    if AUDIENCE not in ([claims.aud] if isinstance(claims.aud, str) else claims.aud):
        raise Unwelcome(NOT_VERIFIED, f"its token has the wrong audience, {claims.aud!r}")
    _check_dates(claims, now)
    if not _XUID.fullmatch(xuid := str(claims.xid)):
        raise Unwelcome(NOT_SIGNED_IN, "its token has no XUID")
    return Account(checked_gamertag(claims.xname or ""), xuid)


def _check_dates(claims: _Claims, now: float) -> None:
    if (late := now - claims.exp) > LATE_LEEWAY:
        raise Unwelcome(_EXPIRED, f"its token expired {late:.0f} s ago, by this machine's clock")
    if (early := max(claims.nbf, claims.iat) - now) > EARLY_LEEWAY:
        raise Unwelcome(_EARLY, f"its token starts in {early:.0f} s; check this machine's clock")
