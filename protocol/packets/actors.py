"""Actors coming, moving, changing and going. Angles are in degrees.

The packets that add an actor take the position of its feet. Those that move it add an offset:
1.621 for players, 0.125 for items, and 0.49 for TNT and falling blocks.
"""

from enum import IntFlag
from typing import Annotated

from wildrock.protocol.codec.declare import OpenEnum, Packet, packet, record
from wildrock.protocol.codec.marks import Since
from wildrock.protocol.codec.types import (
    I32,
    U8,
    ZERO,
    RuntimeId,
    SVarInt,
    Tick,
    UniqueId,
    Unused,
    Uuid,
    Vec3,
)
from wildrock.protocol.codec.wires import Mapped, i32, u8
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.packets.actor_data import (
    ActorProperties,
    Attribute,
    Metadata,
    SpawnAttribute,
)
from wildrock.protocol.packets.inventory import Hand, WindowId
from wildrock.protocol.packets.items import NO_ITEM, Item
from wildrock.protocol.packets.players import DEFAULT_PLATFORM, Abilities

__all__ = [
    "ActorEvent",
    "ActorEventType",
    "ActorLink",
    "AddActor",
    "AddItemActor",
    "AddPainting",
    "AddPlayer",
    "Animate",
    "Animation",
    "EffectOperation",
    "LinkType",
    "MobArmorEquipment",
    "MobEffect",
    "MobEquipment",
    "MoveActorAbsolute",
    "MoveFlag",
    "MoveMode",
    "MovePlayer",
    "RemoveActor",
    "SetActorData",
    "SetActorLink",
    "SetActorMotion",
    "TakeItemActor",
    "Teleport",
    "TeleportCause",
    "UpdateAttributes",
]

_DEGREES_PER_STEP = 360 / 256
_byte_angle = Mapped(
    u8,
    lambda steps: steps * _DEGREES_PER_STEP,
    lambda degrees: round(degrees / _DEGREES_PER_STEP) % 256,
)


class LinkType(OpenEnum):
    REMOVE = 0
    DRIVER = 1
    PASSENGER = 2


@record()
class ActorLink:
    vehicle_unique_id: UniqueId
    rider_unique_id: UniqueId
    kind: Annotated[LinkType, u8]
    immediate: bool = False
    """Set when the vehicle has died."""
    rider_initiated: bool = False
    vehicle_angular_velocity: float = 0.0


@packet(41)
class SetActorLink(Packet):
    link: ActorLink


@packet(13)
class AddActor(Packet):
    unique_id: UniqueId
    runtime_id: RuntimeId
    identifier: str
    position: Vec3
    velocity: Vec3 = ZERO
    pitch: float = 0.0
    yaw: float = 0.0
    head_yaw: float = 0.0
    body_yaw: float = 0.0
    attributes: tuple[SpawnAttribute, ...] = ()
    metadata: Metadata = ()
    properties: ActorProperties = ActorProperties()
    links: tuple[ActorLink, ...] = ()
    passenger_of_block: Annotated[Unused, Since(2225)] = None


@packet(15)
class AddItemActor(Packet):
    unique_id: UniqueId
    runtime_id: RuntimeId
    item: Item
    position: Vec3
    velocity: Vec3 = ZERO
    metadata: Metadata = ()
    from_fishing: bool = False

    def validate(self) -> None:
        if self.item.id == 0 or self.item.count == 0:
            raise ProtocolError("a dropped item cannot be empty")


@packet(22)
class AddPainting(Packet):
    unique_id: UniqueId
    runtime_id: RuntimeId
    position: Vec3
    direction: SVarInt
    motif: str


@packet(12, kw_only=True)
class AddPlayer(Packet):
    """Must follow a PlayerList entry with the same UUID."""

    uuid: Uuid
    name: str
    runtime_id: RuntimeId
    platform_chat_id: str = ""
    position: Vec3
    velocity: Vec3 = ZERO
    pitch: float = 0.0
    yaw: float = 0.0
    head_yaw: float = 0.0
    held_item: Item = NO_ITEM
    game_mode: SVarInt = 0
    metadata: Metadata = ()
    properties: ActorProperties = ActorProperties()
    abilities: Abilities
    """This is also where the player's unique id goes."""
    links: tuple[ActorLink, ...] = ()
    passenger_of_block: Annotated[Unused, Since(2225)] = None
    device_id: str = ""
    platform: I32 = DEFAULT_PLATFORM


@packet(14)
class RemoveActor(Packet):
    unique_id: UniqueId


@packet(17)
class TakeItemActor(Packet):
    item_runtime_id: RuntimeId
    taker_runtime_id: RuntimeId


class MoveFlag(IntFlag):
    NONE = 0
    ON_GROUND = 1
    TELEPORT = 2


@packet(18, kw_only=True)
class MoveActorAbsolute(Packet):
    runtime_id: RuntimeId
    flags: Annotated[MoveFlag, Mapped(u8, MoveFlag, int)] = MoveFlag.NONE
    position: Vec3
    pitch: Annotated[float, _byte_angle] = 0.0
    yaw: Annotated[float, _byte_angle] = 0.0
    head_yaw: Annotated[float, _byte_angle] = 0.0


class MoveMode(OpenEnum):
    NORMAL = 0
    RESET = 1
    TELEPORT = 2
    ROTATION = 3


class TeleportCause(OpenEnum):
    UNKNOWN = 0
    PROJECTILE = 1
    CHORUS_FRUIT = 2
    COMMAND = 3
    BEHAVIOUR = 4


@record()
class Teleport:
    cause: Annotated[TeleportCause, i32] = TeleportCause.UNKNOWN
    source_actor_type: I32 = 0


@packet(19)
class MovePlayer(Packet):
    runtime_id: RuntimeId
    position: Vec3
    pitch: float = 0.0
    yaw: float = 0.0
    head_yaw: float = 0.0
    mode: Annotated[MoveMode, u8] = MoveMode.NORMAL
    on_ground: bool = False
    vehicle_runtime_id: RuntimeId = 0
    teleport: Teleport | None = None
    tick: Tick = 0

    def validate(self) -> None:
        if self.mode == MoveMode.TELEPORT and self.teleport is None:
            raise ProtocolError("MoveMode.TELEPORT needs a Teleport")


@packet(40)
class SetActorMotion(Packet):
    runtime_id: RuntimeId
    velocity: Vec3
    """In blocks per tick."""
    tick: Tick = 0


@packet(39)
class SetActorData(Packet):
    runtime_id: RuntimeId
    metadata: Metadata = ()
    properties: ActorProperties = ActorProperties()
    tick: Tick = 0


class ActorEventType(OpenEnum):
    JUMP = 1
    HURT = 2
    DEATH = 3
    ARM_SWING = 4
    STOP_ATTACKING = 5
    TAMING_FAILED = 6
    TAMING_SUCCEEDED = 7
    SHAKE_WETNESS = 8
    USE_ITEM = 9
    EAT_GRASS = 10
    RESPAWN = 18
    LOVE_HEARTS = 21
    ARROW_SHAKE = 39
    """The data is for how many ticks."""
    EAT = 57
    UPDATE_STACK_SIZE = 69
    """Of a dropped item. The data is the new count."""


@packet(27)
class ActorEvent(Packet):
    runtime_id: RuntimeId
    event: Annotated[ActorEventType, u8]
    data: SVarInt = 0
    fire_at: Vec3 | None = None


@packet(29)
class UpdateAttributes(Packet):
    runtime_id: RuntimeId
    attributes: tuple[Attribute, ...]
    tick: Tick = 0


class EffectOperation(OpenEnum):
    ADD = 1
    MODIFY = 2
    REMOVE = 3


@packet(28)
class MobEffect(Packet):
    runtime_id: RuntimeId
    operation: Annotated[EffectOperation, u8]
    effect_id: SVarInt
    amplifier: SVarInt = 0
    particles: bool = True
    duration: SVarInt = 0
    """In ticks, or -1 for ever."""
    tick: Tick = 0
    ambient: bool = False


@packet(31)
class MobEquipment(Packet):
    """What an actor holds. A client sends it when its player picks another hotbar slot."""

    runtime_id: RuntimeId
    item: Item
    slot: U8 = 0
    hotbar_slot: U8 = 0
    window: U8 = WindowId.INVENTORY


@packet(32)
class MobArmorEquipment(Packet):
    runtime_id: RuntimeId
    helmet: Item = NO_ITEM
    chestplate: Item = NO_ITEM
    leggings: Item = NO_ITEM
    boots: Item = NO_ITEM
    body: Item = NO_ITEM


class Animation(OpenEnum):
    SWING_ARM = 1
    WAKE_UP = 3
    CRITICAL_HIT = 4
    MAGIC_CRITICAL_HIT = 5


@packet(44)
class Animate(Packet):
    animation: Annotated[Animation, u8]
    runtime_id: RuntimeId
    data: float = 0.0
    swing_source: str | None = None
    """Such as "attack", "mine" or "build"."""
    hand: Annotated[Hand, u8, Since(2225)] = Hand.MAIN
