"""What describes an actor: metadata, flags, properties and attributes."""

from collections.abc import Iterable
from typing import Annotated, Any

from wildrock.protocol.binary import Reader, Writer
from wildrock.protocol.codec import wires
from wildrock.protocol.codec.declare import MAX_LIST_LENGTH, OpenEnum, record
from wildrock.protocol.codec.types import SVarInt, Unused, UVarInt, block_pos, network_nbt, vec3
from wildrock.protocol.errors import ProtocolError

__all__ = [
    "ActorFlag",
    "ActorProperties",
    "Attribute",
    "Metadata",
    "MetadataEntry",
    "MetadataKey",
    "SpawnAttribute",
    "flag_entries",
]

_FLOAT_MAX = 3.4028234663852886e38
_FLAGS_PER_WORD = 64


class ActorFlag(OpenEnum):
    ON_FIRE = 0
    SNEAKING = 1
    RIDING = 2
    SPRINTING = 3
    USING_ITEM = 4
    INVISIBLE = 5
    TEMPTED = 6
    IN_LOVE = 7
    SADDLED = 8
    POWERED = 9
    IGNITED = 10
    BABY = 11
    CRITICAL = 13
    SHOW_NAME = 14
    ALWAYS_SHOW_NAME = 15
    IMMOBILE = 16
    SILENT = 17
    WALL_CLIMBING = 18
    CAN_CLIMB = 19
    CAN_SWIM = 20
    CAN_FLY = 21
    CAN_WALK = 22
    SITTING = 24
    ANGRY = 25
    INTERESTED = 26
    TAMED = 28
    SHEARED = 31
    GLIDING = 32
    MOVING = 34
    BREATHING = 35
    CHARGING = 43
    HAS_COLLISION = 48
    HAS_GRAVITY = 49
    FIRE_IMMUNE = 50
    ENCHANTED = 52
    SWIMMING = 57
    EATING = 63
    BLOCKING = 72
    SLEEPING = 76
    FACING_TARGET_TO_RANGE_ATTACK = 88
    CRAWLING = 114


class MetadataKey(OpenEnum):
    FLAGS = 0
    VARIANT = 2
    COLOUR = 3
    NAME = 4
    OWNER = 5
    """A unique id, or -1."""
    TARGET = 6
    """A unique id, or 0."""
    AIR = 7
    EFFECT_COLOUR = 8
    EFFECT_AMBIENT = 9
    HURT_TIME = 11
    VALUE = 15
    """An orb's experience."""
    HORSE_FLAGS = 16
    CHARGE_AMOUNT = 22
    PLAYER_FLAGS = 26
    BED_POSITION = 28
    AUX_VALUE = 36
    LEASH_HOLDER = 37
    SCALE = 38
    MAX_AIR = 42
    MARK_VARIANT = 43
    CONTAINER_TYPE = 44
    CONTAINER_SIZE = 45
    INVULNERABLE_TICKS = 48
    TARGET_A = 49
    TARGET_B = 50
    TARGET_C = 51
    AERIAL_ATTACK = 52
    WIDTH = 53
    HEIGHT = 54
    FUSE_TIME = 55
    SEAT_OFFSET = 56
    SEAT_LOCKS_ROTATION = 57
    SEAT_ROTATION_LIMIT = 58
    TRADE_TARGET = 68
    CONTROLLING_SEAT = 74
    STRENGTH = 75
    MAX_STRENGTH = 76
    ALWAYS_SHOW_NAME = 81
    SECOND_COLOUR = 82
    SCORE = 84
    SITTING_AMOUNT = 89
    FLAGS_2 = 92
    LAYING_AMOUNT = 93
    INTERACT_TEXT = 100
    TRADE_TIER = 101
    MAX_TRADE_TIER = 102
    TRADE_EXPERIENCE = 103
    SKIN_ID = 104
    COLLISION_BOX = 130
    VISIBLE_EFFECTS = 131


_BYTE, _SHORT, _INT, _FLOAT, _STRING, _NBT, _BLOCK_POS, _LONG, _VEC3 = range(9)
VALUE_WIRES = {
    _BYTE: wires.u8,
    _SHORT: wires.i16,
    _INT: wires.svarint,
    _FLOAT: wires.f32,
    _STRING: wires.string,
    _NBT: network_nbt,
    _BLOCK_POS: block_pos,
    _LONG: wires.svarint64,
    _VEC3: vec3,
}
VALUE_TYPES = {
    MetadataKey.FLAGS: _LONG,
    MetadataKey.VARIANT: _INT,
    MetadataKey.COLOUR: _BYTE,
    MetadataKey.NAME: _STRING,
    MetadataKey.OWNER: _LONG,
    MetadataKey.TARGET: _LONG,
    MetadataKey.AIR: _SHORT,
    MetadataKey.EFFECT_COLOUR: _INT,
    MetadataKey.EFFECT_AMBIENT: _BYTE,
    MetadataKey.HURT_TIME: _INT,
    MetadataKey.VALUE: _INT,
    MetadataKey.HORSE_FLAGS: _INT,
    MetadataKey.CHARGE_AMOUNT: _BYTE,
    MetadataKey.PLAYER_FLAGS: _BYTE,
    MetadataKey.BED_POSITION: _BLOCK_POS,
    MetadataKey.AUX_VALUE: _SHORT,
    MetadataKey.LEASH_HOLDER: _LONG,
    MetadataKey.SCALE: _FLOAT,
    MetadataKey.MAX_AIR: _SHORT,
    MetadataKey.MARK_VARIANT: _INT,
    MetadataKey.CONTAINER_TYPE: _BYTE,
    MetadataKey.CONTAINER_SIZE: _INT,
    MetadataKey.INVULNERABLE_TICKS: _INT,
    MetadataKey.TARGET_A: _LONG,
    MetadataKey.TARGET_B: _LONG,
    MetadataKey.TARGET_C: _LONG,
    MetadataKey.AERIAL_ATTACK: _SHORT,
    MetadataKey.WIDTH: _FLOAT,
    MetadataKey.HEIGHT: _FLOAT,
    MetadataKey.FUSE_TIME: _INT,
    MetadataKey.SEAT_OFFSET: _VEC3,
    MetadataKey.SEAT_LOCKS_ROTATION: _BYTE,
    MetadataKey.SEAT_ROTATION_LIMIT: _FLOAT,
    MetadataKey.TRADE_TARGET: _LONG,
    MetadataKey.CONTROLLING_SEAT: _BYTE,
    MetadataKey.STRENGTH: _INT,
    MetadataKey.MAX_STRENGTH: _INT,
    MetadataKey.ALWAYS_SHOW_NAME: _BYTE,
    MetadataKey.SECOND_COLOUR: _BYTE,
    MetadataKey.SCORE: _STRING,
    MetadataKey.SITTING_AMOUNT: _FLOAT,
    MetadataKey.FLAGS_2: _LONG,
    MetadataKey.LAYING_AMOUNT: _FLOAT,
    MetadataKey.INTERACT_TEXT: _STRING,
    MetadataKey.TRADE_TIER: _INT,
    MetadataKey.MAX_TRADE_TIER: _INT,
    MetadataKey.TRADE_EXPERIENCE: _INT,
    MetadataKey.SKIN_ID: _INT,
    MetadataKey.COLLISION_BOX: _VEC3,
    MetadataKey.VISIBLE_EFFECTS: _LONG,
}

MetadataEntry = tuple[MetadataKey, int | float | str | bytes | tuple[float, float, float]]


class _MetadataWire(wires.Wire):
    """Entries in any order. Each is written with the type that its key demands, sorted by key."""

    def compile(self, protocol: int) -> wires.Codec:
        codecs = {kind: wire.compile(protocol) for kind, wire in VALUE_WIRES.items()}
        writers = {
            key: (_heading(key, kind), codecs[kind].write) for key, kind in VALUE_TYPES.items()
        }

        def read_entry(reader: Reader) -> MetadataEntry:
            key, kind, _ = MetadataKey(reader.uvarint()), reader.uvarint(), reader.u8()
            if kind not in codecs or kind != VALUE_TYPES.get(key, kind):
                raise ProtocolError(f"{key.name} cannot have the type {kind}")
            return key, codecs[kind].read(reader)

        def read(reader: Reader) -> tuple[MetadataEntry, ...]:
            count = reader.checked_length(reader.uvarint(), MAX_LIST_LENGTH)
            return tuple(read_entry(reader) for _ in range(count))

        def write(writer: Writer, entries: Any) -> None:
            values = dict(entries)
            writer.uvarint(len(values))
            for key in sorted(values):
                if key not in writers:
                    raise ProtocolError(f"the type of metadata key {key} is not declared")
                heading, write_value = writers[key]
                writer.data += heading
                write_value(writer, values[key])

        return wires.Codec(read, write)


def _heading(key: MetadataKey, kind: int) -> bytes:
    writer = Writer()
    writer.uvarint(key)
    writer.uvarint(kind)
    writer.u8(kind)
    return bytes(writer)


Metadata = Annotated[tuple[MetadataEntry, ...], _MetadataWire()]


def flag_entries(flags: Iterable[ActorFlag]) -> tuple[MetadataEntry, MetadataEntry]:
    """The two metadata entries that set these flags and clear all others."""
    high, low = divmod(sum(1 << flag for flag in set(flags)), 2**_FLAGS_PER_WORD)
    return (MetadataKey.FLAGS, _signed(low)), (MetadataKey.FLAGS_2, _signed(high))


def _signed(word: int) -> int:
    return word - (word >> (_FLAGS_PER_WORD - 1) << _FLAGS_PER_WORD)


@record()
class ActorProperties:
    """Pairs of a property's position in SyncActorProperty and its value."""

    ints: tuple[tuple[UVarInt, SVarInt], ...] = ()
    """Also booleans, and enums by the index of their value."""
    floats: tuple[tuple[UVarInt, float], ...] = ()


@record(kw_only=True)
class SpawnAttribute:
    """An attribute as AddActor carries it."""

    name: str
    min: float = 0.0
    value: float
    max: float = _FLOAT_MAX


@record(kw_only=True)
class Attribute:
    """An attribute as UpdateAttributes carries it."""

    min: float = 0.0
    max: float = _FLOAT_MAX
    value: float
    default_min: float = 0.0
    default_max: float = _FLOAT_MAX
    default: float
    name: str
    modifiers: Unused = None
