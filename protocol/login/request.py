"""Reads the two tokens of a Login, in offline mode.

Nothing here proves who a player is. What is proved is that the client holds the key that it
names, which the cipher is then built on.
"""

import hashlib
import re
import unicodedata
from dataclasses import dataclass
from typing import Any, NamedTuple
from uuid import UUID, uuid5

from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePublicKey
from msgspec import Struct, field

from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.login.profile import Profile
from wildrock.protocol.login.skin import read_skin
from wildrock.protocol.login.tokens import Token, decode_public_key, parse_json
from wildrock.protocol.packets import ConnectionRequest

MAX_NAME_LENGTH = 32

_GUEST = 1
_MAX_IDENTITY_LENGTH = 64 * 1024
_NAME_PUNCTUATION = " _-."
_NAME_CATEGORIES = "LMN"  # Unicode's letters, the marks that combine with them, and numbers
_GAME_VERSION = re.compile(r"[0-9]{1,4}(\.[0-9]{1,4}){1,3}")
# Saved players are found by what this yields, so it must never change.
_OFFLINE_NAMESPACE = UUID("5f0c6a3e-8d1b-4c57-9b0e-77696c64726b")


class Unwelcome(Exception):
    """A well-formed login that cannot be admitted. The message is for the player."""


@dataclass(frozen=True, slots=True)
class Applicant:
    profile: Profile
    public_key: EllipticCurvePublicKey


class _Envelope(Struct, rename="pascal"):
    authentication_type: int = 0
    token: str | None = None
    certificate: str | None = None  # JSON again, of a _Chain
    chain: list[str] | None = field(name="chain", default=None)


class _Chain(Struct):
    chain: list[str]


class _TokenClaims(Struct):
    cpk: str | dict[str, Any]
    xname: str | None = None
    xid: str | int | None = None
    leguuid: str | None = None
    identity: str | None = None  # bedrock-protocol's name for leguuid


class _ExtraData(Struct, rename="camel"):
    display_name: str = ""
    identity: str = ""


class _ChainClaims(Struct, rename="camel"):
    identity_public_key: str
    extra_data: _ExtraData


class _ClientClaims(Struct, rename="pascal"):
    game_version: str = ""
    third_party_name: str = ""


class _Identity(NamedTuple):
    name: str
    uuid: UUID | None
    key: EllipticCurvePublicKey


def offline_uuid(name: str) -> UUID:
    """Follows from the name alone, so a client cannot take another's by claiming it."""
    return uuid5(_OFFLINE_NAMESPACE, name.lower())


def read_offline_login(request: ConnectionRequest) -> Applicant:
    """Raises ProtocolError for a malformed login, and Unwelcome for a guest or a bad name."""
    identity = _read_identity(request.identity)
    client_data = Token("client data", request.client_data)
    client_data.verify(identity.key)
    claims = client_data.claims(_ClientClaims)
    name = _checked_name(identity.name or claims.third_party_name)
    uuid = offline_uuid(name)
    profile = Profile(
        name=name,
        uuid=uuid,
        client_uuid=identity.uuid or uuid,
        xuid="",
        skin=read_skin(client_data, fallback_id=str(uuid)),
        game_version=claims.game_version if _GAME_VERSION.fullmatch(claims.game_version) else "",
    )
    return Applicant(profile, identity.key)


def _read_identity(text: str) -> _Identity:
    if len(text) > _MAX_IDENTITY_LENGTH:
        raise ProtocolError(f"the login's identity is longer than {_MAX_IDENTITY_LENGTH} bytes")
    envelope = parse_json("login", text, _Envelope)
    if envelope.authentication_type == _GUEST:
        raise Unwelcome("Guests cannot join this server.")
    if envelope.token:
        return _from_token(Token("identity token", envelope.token))
    chain = envelope.chain
    if envelope.certificate:
        chain = parse_json("certificate", envelope.certificate, _Chain).chain
    if not (chain and chain[-1]):
        raise ProtocolError("the login holds no identity")
    return _from_chain(Token("certificate", chain[-1]), self_signed=len(chain) == 1)


def _from_token(token: Token) -> _Identity:
    claims = token.claims(_TokenClaims)
    key = decode_public_key(claims.cpk)
    # A signed-in game sends its real token to offline servers too. That is taken at its word.
    if token.signed_by_a_client_key:
        token.verify(key)
    uuid = _parse_uuid(claims.leguuid or claims.identity or "")
    if uuid is None and claims.xid:
        uuid = _xbox_uuid(str(claims.xid))
    return _Identity(claims.xname or "", uuid, key)


def _from_chain(last_link: Token, *, self_signed: bool) -> _Identity:
    claims = last_link.claims(_ChainClaims)
    key = decode_public_key(claims.identity_public_key)
    if self_signed:
        last_link.verify(key)
    return _Identity(claims.extra_data.display_name, _parse_uuid(claims.extra_data.identity), key)


def _xbox_uuid(xuid: str) -> UUID:
    """What a signed-in game calls itself."""
    digest = hashlib.md5(f"pocket-auth-1-xuid:{xuid}".encode(), usedforsecurity=False).digest()
    return UUID(bytes=digest, version=3)


def _parse_uuid(text: str) -> UUID | None:
    try:
        uuid = UUID(text)
    except ValueError:
        return None
    return uuid if uuid.int else None


def _checked_name(claimed: str) -> str:
    """Names go into chat, commands and logs, so they hold no quotes, selectors or colour codes."""
    if len(claimed) <= MAX_NAME_LENGTH:
        name = unicodedata.normalize("NFC", claimed)
        if (
            any(character.isalnum() for character in name)
            and all(map(_is_allowed_in_names, name))
            and name == " ".join(name.split())
        ):
            return name
    raise Unwelcome(
        f"Your name must be 1 to {MAX_NAME_LENGTH} letters, digits, single spaces, _, - or dots."
    )


def _is_allowed_in_names(character: str) -> bool:
    return character in _NAME_PUNCTUATION or unicodedata.category(character)[0] in _NAME_CATEGORIES
