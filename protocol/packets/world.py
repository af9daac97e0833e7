"""Chunks, blocks, sounds, particles and the world's settings."""

from typing import Annotated

from wildrock.protocol.codec.declare import OpenEnum, Packet, one_of, packet, record
from wildrock.protocol.codec.marks import BULK, Counted, Since
from wildrock.protocol.codec.types import (
    I32,
    I64,
    U8,
    U64,
    BlockPos,
    SignedBlockId,
    SVarInt,
    UniqueId,
    UnsignedBlockId,
    Unused,
    UVarInt,
    Vec3,
)
from wildrock.protocol.codec.wires import Mapped, Row, svarint, u32, uvarint
from wildrock.protocol.errors import ProtocolError

__all__ = [
    "MAX_CHUNK_RADIUS",
    "ChunkRadiusUpdated",
    "GameRule",
    "GameRulesChanged",
    "LevelChunk",
    "LevelEvent",
    "LevelEventType",
    "LevelSoundEvent",
    "NetworkChunkPublisherUpdate",
    "PlaySound",
    "RequestChunkRadius",
    "SetDifficulty",
    "SetSpawnPosition",
    "SetTime",
    "SpawnKind",
    "SpawnParticleEffect",
    "UpdateBlock",
]

MAX_CHUNK_RADIUS = 96
"""More crashes the game on phones."""
_MAX_SUB_CHUNKS = 64
_FROM_NETWORK = 2


@packet(69)
class RequestChunkRadius(Packet):
    radius: SVarInt
    max_radius: U8 = 0


@packet(70)
class ChunkRadiusUpdated(Packet):
    radius: SVarInt

    def validate(self) -> None:
        if self.radius > MAX_CHUNK_RADIUS:
            raise ProtocolError(f"a chunk radius of {self.radius} is over {MAX_CHUNK_RADIUS}")


@packet(121)
class NetworkChunkPublisherUpdate(Packet):
    """The client shows only the chunks inside this circle."""

    position: BlockPos
    radius: UVarInt
    """In blocks."""
    saved_chunks: Annotated[tuple[tuple[SVarInt, SVarInt], ...], Counted(u32)] = ()


@packet(58, kw_only=True)
class LevelChunk(Packet):
    x: SVarInt
    z: SVarInt
    dimension: SVarInt = 0
    sub_chunk_count: UVarInt
    sub_chunk_request_limit: Unused = None
    cache_enabled: bool = False
    blob_hashes: Unused = None
    payload: Annotated[bytes, BULK]
    biome_update: Annotated[bool, Since(2225)] = False

    def validate(self) -> None:
        if self.sub_chunk_count > _MAX_SUB_CHUNKS:
            raise ProtocolError(f"a chunk cannot have {self.sub_chunk_count} sub-chunks")


@packet(21)
class UpdateBlock(Packet):
    position: BlockPos
    block_id: UnsignedBlockId
    flags: UVarInt = _FROM_NETWORK
    layer: UVarInt = 0
    """Layer 1 holds the water in a waterlogged block."""


class LevelEventType(OpenEnum):
    SOUND_FIZZ = 1004
    SOUND_FUSE = 1005
    DESTROY_BLOCK = 2001
    """Particles and sound. The data is the block's id."""
    CROP_GROWTH = 2005
    DEATH_SMOKE = 2007
    CRITICAL_HIT = 2012
    TELEPORT = 2013
    PUNCH_BLOCK = 2014
    EXPLOSION = 2025
    START_RAIN = 3001
    """The data is its strength, out of 65535, as for thunder."""
    START_THUNDER = 3002
    STOP_RAIN = 3003
    STOP_THUNDER = 3004
    START_BLOCK_CRACKING = 3600
    """The data is the progress per tick, out of 65535."""
    STOP_BLOCK_CRACKING = 3601
    UPDATE_BLOCK_CRACKING = 3602
    PUNCH_BLOCK_DOWN = 3603
    """Chips fly from one face. The data is the block's id."""
    PUNCH_BLOCK_UP = 3604
    PUNCH_BLOCK_NORTH = 3605
    PUNCH_BLOCK_SOUTH = 3606
    PUNCH_BLOCK_WEST = 3607
    PUNCH_BLOCK_EAST = 3608
    # A single particle is 0x4000 plus its own number.
    PARTICLE_BUBBLE = 0x4001
    PARTICLE_CRITICAL = 0x4003
    PARTICLE_SMOKE = 0x4005
    PARTICLE_EXPLODE = 0x4006
    PARTICLE_FLAME = 0x4008
    PARTICLE_ITEM_BREAK = 0x400E
    PARTICLE_SNOWBALL_POOF = 0x400F


@packet(25)
class LevelEvent(Packet):
    event: Annotated[LevelEventType, svarint]
    position: Vec3
    data: SignedBlockId = 0
    """A block's id, or another signed number, as the event requires."""


@packet(123)
class LevelSoundEvent(Packet):
    """A sound by its meaning, such as "place" or "hurt": the client picks what to play."""

    sound: str
    position: Vec3
    data: SignedBlockId = -1
    """The block's id, for the sounds of blocks."""
    actor_type: str = ":"
    baby: bool = False
    everywhere: bool = False
    unique_id: I64 = -1
    fire_at: Vec3 | None = None


@packet(118, kw_only=True)
class SpawnParticleEffect(Packet):
    """A particle effect by its name in the resource pack, such as "minecraft:heart_particle"."""

    dimension: U8 = 0
    unique_id: UniqueId = -1
    """The actor that the position is relative to, or -1."""
    position: Vec3
    name: str
    variables: str | None = None


_eighths = Mapped(svarint, lambda eighths: eighths / 8, lambda blocks: round(blocks * 8))


@packet(86)
class PlaySound(Packet):
    """A sound by its name in the resource pack, such as "random.pop"."""

    sound: str
    position: Annotated[tuple[float, float, float], Row((_eighths,) * 3)]
    volume: float = 1.0
    pitch: float = 1.0
    loop_count: SVarInt = 0
    bypass_range_check: Annotated[bool, Since(2193)] = False
    handle: U64 | None = None
    start_seconds: Annotated[float | None, Since(2193)] = None


@packet(10)
class SetTime(Packet):
    time: SVarInt


class SpawnKind(OpenEnum):
    PLAYER = 0
    WORLD = 1
    """Where compasses point."""


@packet(43, kw_only=True)
class SetSpawnPosition(Packet):
    kind: Annotated[SpawnKind, svarint]
    position: BlockPos
    dimension: SVarInt = 0
    block_position: BlockPos
    """Of the bed, or else `position` again."""


@packet(60)
class SetDifficulty(Packet):
    difficulty: UVarInt


_rule_value = one_of(uvarint, {1: bool, 2: I32, 3: float})


@record(kw_only=True)
class GameRule:
    name: str
    editable: bool = False
    value: Annotated[bool | int | float, _rule_value]


@packet(72)
class GameRulesChanged(Packet):
    rules: tuple[GameRule, ...]
