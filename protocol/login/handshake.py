"""The server's side of a login: packets in, actions out.

    client                              server
    RequestNetworkSettings          ->  NetworkSettings; compression starts
    Login                           ->  ServerToClientHandshake; encryption starts
    ClientToServerHandshake         ->  PlayStatus, ResourcePacksInfo
    pack response: send these       ->  ResourcePackDataInfo, for each
    ResourcePackChunkRequest        ->  ResourcePackChunkData, for each chunk
    pack response: has them all     ->  ResourcePackStack
    pack response: completed        ->  the world takes over

On a transport that is already encrypted, Login is answered as ClientToServerHandshake would be.
In online mode it is first answered with FindKey, and the login goes on from `verify`.

A Login can be replayed, so the client must show that it holds the key named there. Either the
transport has seen to that, or the cipher does: nobody else can encrypt ClientToServerHandshake.
"""

import base64
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePublicKey

from wildrock.protocol.encryption import derive_key
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.login import account, tokens
from wildrock.protocol.login.device import Device
from wildrock.protocol.login.packs import OfferedPack, PackOffer
from wildrock.protocol.login.profile import Profile
from wildrock.protocol.login.request import Applicant, read_login
from wildrock.protocol.login.unwelcome import Unwelcome
from wildrock.protocol.packets import (
    ClientToServerHandshake,
    Disconnect,
    DisconnectReason,
    Login,
    NetworkSettings,
    Packet,
    PackResponse,
    PlayStatus,
    RequestNetworkSettings,
    ResourcePackChunkRequest,
    ResourcePackClientResponse,
    ServerToClientHandshake,
    Status,
)
from wildrock.protocol.versions import NEWEST_PROTOCOL, PROTOCOLS

LOGIN_PACKETS = (
    RequestNetworkSettings,
    Login,
    ClientToServerHandshake,
    ResourcePackClientResponse,
    ResourcePackChunkRequest,
)
"""All that a handshake takes. Whatever else a client sends meanwhile can be skipped."""

_SALT_BYTES = 16


@dataclass(frozen=True, slots=True)
class Send:
    """Send this packet in a batch of its own, before the next action is carried out."""

    packet: Packet


@dataclass(frozen=True, slots=True)
class StartCompression:
    threshold: int


@dataclass(frozen=True, slots=True)
class StartEncryption:
    """Whatever has arrived in the clear and is still unread must be thrown away."""

    key: bytes = field(repr=False)


@dataclass(frozen=True, slots=True)
class FindKey:
    """Look this up among the sign-in service's keys, and call `Handshake.verify`."""

    key_id: str


@dataclass(frozen=True, slots=True)
class Admit:
    profile: Profile


@dataclass(frozen=True, slots=True)
class Refuse:
    """Send the farewell and close. The reason is for the log."""

    farewell: Packet
    reason: str


Action = Send | StartCompression | StartEncryption | FindKey | Admit | Refuse


class Stage(Enum):
    """What the server is waiting for."""

    SETTINGS = auto()
    IDENTITY = auto()
    SERVICE_KEY = auto()
    ENCRYPTION = auto()
    PACKS = auto()
    STACK = auto()
    FINISHED = auto()


class Handshake:
    _profile: Profile  # once the Login is accepted

    def __init__(
        self,
        *,
        online_mode: bool,
        encrypt: bool,
        compression_threshold: int,
        client_key: EllipticCurvePublicKey | None = None,
        packs: Sequence[OfferedPack] = (),
    ) -> None:
        """`client_key` is the one that the transport has proved to be the client's, if any."""
        self.protocol = NEWEST_PROTOCOL  # to speak in until the client has named one of ours
        self.device: Device | None = None  # once a Login has been read, even a refused one
        self._unverified: Applicant | None = None
        self._client_key = client_key
        self._offer = PackOffer(packs)
        self._stage = Stage.SETTINGS
        self._online_mode = online_mode
        self._encrypt = encrypt
        self._threshold = compression_threshold

    @property
    def profile(self) -> Profile:
        """It is known, and proved to be the client's, by the time that packs are offered."""
        return self._profile

    @property
    def pack_ids(self) -> frozenset[str]:
        """Of the packs in the client's stack."""
        return frozenset(pack.id for pack in self._offer.packs)

    def receive(self, packet: Packet) -> list[Action]:
        """Raises ProtocolError if the packet is malformed or out of turn."""
        match self._stage, packet:
            case Stage.SETTINGS, RequestNetworkSettings(protocol):
                return self._agree_on(protocol)
            case Stage.IDENTITY, Login() as login:
                return self._identify(login)
            case Stage.ENCRYPTION, ClientToServerHandshake():
                return self._offer_packs()
            case Stage.PACKS | Stage.STACK, ResourcePackClientResponse() as response:
                return self._settle_packs(response)
            case Stage.PACKS, ResourcePackChunkRequest() as request:
                return [Send(self._offer.chunk(request))]
        raise ProtocolError(f"unexpected {type(packet).__name__} in login stage {self._stage.name}")

    def verify(self, signer: account.ServiceKey | None, now: float) -> list[Action]:
        """The answer to FindKey: None if the service has no such key. `now` is Unix time."""
        applicant, self._unverified = self._unverified, None
        if applicant is None or applicant.service_token is None:
            raise RuntimeError("no key was asked for")
        try:
            verified = account.verified_account(applicant.service_token, signer, now)
        except Unwelcome as objection:
            return self._turn_away(objection)
        return self._accept(applicant, applicant.profile_for(verified))

    def _agree_on(self, protocol: int) -> list[Action]:
        if protocol not in PROTOCOLS:
            self._stage = Stage.FINISHED
            newer = protocol > NEWEST_PROTOCOL
            status = PlayStatus(Status.OUTDATED_SERVER if newer else Status.OUTDATED_CLIENT)
            spoken = ", ".join(map(str, PROTOCOLS))
            return [Refuse(status, f"it speaks protocol {protocol}, and this server {spoken}")]
        self.protocol = protocol
        self._stage = Stage.IDENTITY
        return [Send(NetworkSettings(self._threshold)), StartCompression(self._threshold)]

    def _identify(self, login: Login) -> list[Action]:
        if login.protocol != self.protocol:
            raise ProtocolError(f"asked for protocol {self.protocol}, then used {login.protocol}")
        try:
            applicant = read_login(login.request)
            self.device = applicant.device
            if self._client_key is not None and applicant.public_key != self._client_key:
                raise Unwelcome(account.NOT_VERIFIED, "it logged in with another's key")
            if self._online_mode:
                return self._ask_for_key(applicant)
            return self._accept(applicant, applicant.offline_profile())
        except Unwelcome as objection:
            return self._turn_away(objection)

    def _ask_for_key(self, applicant: Applicant) -> list[Action]:
        key_id = account.key_id_of(applicant.service_token)
        if self._client_key is None and not self._encrypt:
            raise Unwelcome(account.NOT_VERIFIED, "it connected without proving its key")
        self._stage, self._unverified = Stage.SERVICE_KEY, applicant
        return [FindKey(key_id)]

    def _accept(self, applicant: Applicant, profile: Profile) -> list[Action]:
        self._profile = profile
        return self._exchange_keys(applicant) if self._encrypt else self._offer_packs()

    def _exchange_keys(self, applicant: Applicant) -> list[Action]:
        self._stage = Stage.ENCRYPTION
        ours, salt = tokens.new_private_key(), secrets.token_bytes(_SALT_BYTES)
        jwt = tokens.sign({"salt": base64.b64encode(salt).decode()}, ours)
        key = derive_key(ours, applicant.public_key, salt)
        return [Send(ServerToClientHandshake(jwt)), StartEncryption(key)]

    def _offer_packs(self) -> list[Action]:
        self._stage = Stage.PACKS
        return [Send(PlayStatus(Status.LOGIN_SUCCESS)), Send(self._offer.info())]

    def _settle_packs(self, answer: ResourcePackClientResponse) -> list[Action]:
        stack: list[Action] = [Send(self._offer.stack())] if self._stage is Stage.PACKS else []
        match answer.response:
            case PackResponse.HAVE_ALL_PACKS | PackResponse.SEND_PACKS if not answer.packs:
                self._stage = Stage.STACK
                return stack
            case PackResponse.SEND_PACKS if self._stage is Stage.PACKS:
                return [Send(info) for info in self._offer.describe(answer.packs)]
            case PackResponse.COMPLETED:  # bots say so before they have seen the stack
                self._stage = Stage.FINISHED
                return [*stack, Admit(self._profile)]
            case PackResponse.REFUSED if stack and self._offer.packs and not self._offer.required:
                self._stage, self._offer = Stage.STACK, PackOffer(())
                return [Send(self._offer.stack())]
            case PackResponse.REFUSED:
                return self._turn_away(Unwelcome("The resource packs were declined."))
        raise ProtocolError(
            f"pack response {answer.response.name} in login stage {self._stage.name}"
        )

    def _turn_away(self, objection: Unwelcome) -> list[Action]:
        self._stage = Stage.FINISHED
        farewell = Disconnect(DisconnectReason.KICKED, message=objection.message)
        return [Refuse(farewell, objection.reason)]
