"""Reads the two tokens of a Login.

Nothing here proves who a player is: that is for `account.py`. Nor does a signature show that the
client holds the key which it names, since a whole Login can be replayed. The handshake sees to it.
"""

import hashlib
from dataclasses import dataclass
from typing import Any, NamedTuple
from uuid import UUID, uuid5

from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePublicKey
from msgspec import Struct, field

from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.login.account import Account
from wildrock.protocol.login.device import Device, read_device
from wildrock.protocol.login.names import checked_name
from wildrock.protocol.login.profile import Profile
from wildrock.protocol.login.skin import read_skin
from wildrock.protocol.login.tokens import Token, decode_public_key, parse_json
from wildrock.protocol.login.unwelcome import Unwelcome
from wildrock.protocol.packets import ConnectionRequest

_GUEST = 1
_MAX_IDENTITY_LENGTH = 64 * 1024
# Saved players are found by what this yields, so it must never change.
_OFFLINE_NAMESPACE = UUID("5f0c6a3e-8d1b-4c57-9b0e-77696c64726b")


@dataclass(frozen=True, slots=True)
class Applicant:
    """What a Login claims."""

    name: str
    uuid: UUID | None
    public_key: EllipticCurvePublicKey
    service_token: Token | None  # if the game is signed in
    client_data: Token
    device: Device

    def offline_profile(self) -> Profile:
        """Takes the name at its word. Raises Unwelcome for a bad one."""
        name = checked_name(self.name)
        return self._profile(name, offline_uuid(name), xuid="")

    def profile_for(self, account: Account) -> Profile:
        return self._profile(account.name, xbox_uuid(account.xuid), account.xuid)

    def _profile(self, name: str, uuid: UUID, xuid: str) -> Profile:
        skin = read_skin(self.client_data, fallback_id=str(uuid))
        return Profile(name, uuid, self.uuid or uuid, xuid, skin, self.device.game_version)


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
    third_party_name: str = ""


class _Identity(NamedTuple):
    name: str
    uuid: UUID | None
    key: EllipticCurvePublicKey
    service_token: Token | None = None


def offline_uuid(name: str) -> UUID:
    """Follows from the name alone, so a client cannot take another's by claiming it."""
    return uuid5(_OFFLINE_NAMESPACE, name.lower())


def xbox_uuid(xuid: str) -> UUID:
    """What a signed-in game calls itself."""
    digest = hashlib.md5(f"pocket-auth-1-xuid:{xuid}".encode(), usedforsecurity=False).digest()
    return UUID(bytes=digest, version=3)


def read_login(request: ConnectionRequest) -> Applicant:
    """Raises ProtocolError for a malformed login, and Unwelcome for a guest."""
    identity = _read_identity(request.identity)
    client_data = Token("client data", request.client_data)
    client_data.verify(identity.key)
    return Applicant(
        name=identity.name or client_data.claims(_ClientClaims).third_party_name,
        uuid=identity.uuid,
        public_key=identity.key,
        service_token=identity.service_token,
        client_data=client_data,
        device=read_device(client_data),
    )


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
    if token.signed_by_a_client_key:
        token.verify(key)
    uuid = _parse_uuid(claims.leguuid or claims.identity or "")
    if uuid is None and claims.xid:
        uuid = xbox_uuid(str(claims.xid))
    return _Identity(claims.xname or "", uuid, key, None if token.signed_by_a_client_key else token)


def _from_chain(last_link: Token, *, self_signed: bool) -> _Identity:
    claims = last_link.claims(_ChainClaims)
    key = decode_public_key(claims.identity_public_key)
    if self_signed:
        last_link.verify(key)
    return _Identity(claims.extra_data.display_name, _parse_uuid(claims.extra_data.identity), key)


def _parse_uuid(text: str) -> UUID | None:
    try:
        uuid = UUID(text)
    except ValueError:
        return None
    return uuid if uuid.int else None
