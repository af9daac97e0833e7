"""From the first packet to the end of the resource pack exchange, and saying goodbye."""

from typing import Annotated

from wildrock.protocol.codec.declare import OpenEnum, Packet, packet, record, wire_of
from wildrock.protocol.codec.marks import BULK, Counted, When
from wildrock.protocol.codec.types import I32, NIL_UUID, U8, U16, U32, U64, SVarInt, Uuid
from wildrock.protocol.codec.wires import Sized, echoed, i32, i32_be, string, svarint, u32, uvarint

__all__ = [
    "ClientCacheStatus",
    "ClientToServerHandshake",
    "ConnectionRequest",
    "Disconnect",
    "DisconnectReason",
    "Experiment",
    "Login",
    "NetworkSettings",
    "PackInfo",
    "PackResponse",
    "PacketViolationWarning",
    "PlayStatus",
    "RequestNetworkSettings",
    "ResourcePackChunkData",
    "ResourcePackChunkRequest",
    "ResourcePackClientResponse",
    "ResourcePackDataInfo",
    "ResourcePackStack",
    "ResourcePacksInfo",
    "ServerToClientHandshake",
    "StackedPack",
    "Status",
    "ViolationSeverity",
]


@packet(193)
class RequestNetworkSettings(Packet):
    protocol: Annotated[int, i32_be]


@packet(143)
class NetworkSettings(Packet):
    threshold: U16 = 256
    """Batches of this many bytes or more are compressed."""
    algorithm: U16 = 0
    """0 is raw deflate. 1, Snappy, crashes devices that lack AVX2."""
    client_throttle: bool = False
    client_throttle_threshold: U8 = 0
    client_throttle_scalar: float = 0.0


@record()
class ConnectionRequest:
    identity: Annotated[str, Counted(i32), BULK]
    """JSON that holds the token which says who the player is."""
    client_data: Annotated[str, Counted(i32), BULK]
    """A JWT that holds the skin and describes the device."""


@packet(1)
class Login(Packet):
    protocol: Annotated[int, i32_be]
    request: Annotated[ConnectionRequest, Sized(wire_of(ConnectionRequest), BULK.length)]


@packet(3)
class ServerToClientHandshake(Packet):
    jwt: str


@packet(4)
class ClientToServerHandshake(Packet):
    pass


class Status(OpenEnum):
    LOGIN_SUCCESS = 0
    OUTDATED_CLIENT = 1
    OUTDATED_SERVER = 2
    PLAYER_SPAWN = 3
    SERVER_FULL = 7


@packet(2)
class PlayStatus(Packet):
    status: Annotated[Status, i32_be]


class DisconnectReason(OpenEnum):
    UNKNOWN = 0
    SERVER_FULL = 25
    TIMEOUT = 32
    OUTDATED_SERVER = 34
    OUTDATED_CLIENT = 35
    DISCONNECTED = 41
    LOGGED_IN_OTHER_LOCATION = 43
    NOT_ALLOWED = 45
    NOT_AUTHENTICATED = 46
    UNEXPECTED_PACKET = 49
    KICKED = 55
    SHUTDOWN = 68
    BAD_PACKET = 90


@packet(5)
class Disconnect(Packet):
    reason: Annotated[DisconnectReason, svarint] = DisconnectReason.UNKNOWN
    hide_screen: bool = False
    message: Annotated[str, When("hide_screen", False)] = ""
    filtered_message: Annotated[str, When("hide_screen", False)] = ""


@record()
class PackInfo:
    uuid: Uuid
    version: str
    size: U64
    content_key: str = ""
    sub_pack_name: str = ""
    content_identity: str = ""
    has_scripts: bool = False
    is_addon: bool = False
    ray_traced: bool = False
    download_url: str = ""


@packet(6)
class ResourcePacksInfo(Packet):
    required: bool = False
    has_addons: bool = False
    has_scripts: bool = False
    disable_vibrant_visuals: bool = False
    world_template_id: Uuid = NIL_UUID
    world_template_version: str = "0.0.0"
    """The game rejects an empty one."""
    packs: tuple[PackInfo, ...] = ()


@record()
class StackedPack:
    uuid: str
    version: str
    sub_pack_name: str = ""


@record()
class Experiment:
    name: str
    enabled: bool = True


@packet(7)
class ResourcePackStack(Packet):
    required: bool = False
    packs: tuple[StackedPack, ...] = ()
    base_game_version: str = "*"
    experiments: Annotated[tuple[Experiment, ...], Counted(u32)] = ()
    experiments_previously_toggled: bool = False
    include_editor_packs: bool = False


class PackResponse(OpenEnum):
    REFUSED = 0
    SEND_PACKS = 1
    HAVE_ALL_PACKS = 2
    COMPLETED = 3


_RESPONSE_NAMES = {
    PackResponse.REFUSED: "cancel",
    PackResponse.SEND_PACKS: "downloading",
    PackResponse.HAVE_ALL_PACKS: "downloadingfinished",
    PackResponse.COMPLETED: "resourcepackstackfinished",
}
_named_response = echoed(uvarint, string, lambda response: _RESPONSE_NAMES.get(response, ""))


@packet(8)
class ResourcePackClientResponse(Packet):
    response: Annotated[PackResponse, _named_response]
    packs: Annotated[tuple[str, ...], When("response", PackResponse.SEND_PACKS)] = ()
    """Each as "uuid_version"."""


@packet(82)
class ResourcePackDataInfo(Packet):
    pack: str
    chunk_size: U32
    chunk_count: U32
    size: U64
    sha256: bytes
    premium: bool = False
    pack_type: U8 = 6
    """6 is a resource pack."""


@packet(83)
class ResourcePackChunkData(Packet):
    pack: str
    index: U32
    offset: U64
    data: Annotated[bytes, BULK]


@packet(84)
class ResourcePackChunkRequest(Packet):
    pack: str
    index: I32


@packet(129)
class ClientCacheStatus(Packet):
    enabled: bool


class ViolationSeverity(OpenEnum):
    WARNING = 0
    FINAL_WARNING = 1
    TERMINATING_CONNECTION = 2


@packet(156)
class PacketViolationWarning(Packet):
    """The client could not accept something that we sent."""

    kind: SVarInt
    severity: Annotated[ViolationSeverity, svarint]
    packet_id: SVarInt
    context: str
