"""The keys under which Bedrock keeps the overworld's records."""

import struct
from enum import IntEnum

from wildrock.world.geometry import ChunkPos

POSITION_SIZE = 8
ACTOR_ID_SIZE = 8
ACTOR_LIST_PREFIX = b"digp"

_POSITION = struct.Struct("<ii")


class Tag(IntEnum):
    """Follows the position in the key of a chunk's record."""

    DATA_3D = 0x2B
    VERSION = 0x2C
    DATA_2D = 0x2D
    SUB_CHUNK = 0x2F
    LEGACY_TERRAIN = 0x30
    BLOCK_ENTITIES = 0x31
    ACTORS = 0x32
    """Until 1.18.30, which gave each actor a record of its own."""
    FINALIZED_STATE = 0x36
    OLD_VERSION = 0x76

    @property
    def suffix(self) -> bytes:
        return bytes([self])


def chunk_prefix(pos: ChunkPos) -> bytes:
    return _POSITION.pack(*pos)


def sub_chunk_suffix(y: int) -> bytes:
    return struct.pack("<Bb", Tag.SUB_CHUNK, y)


def actor_list_key(pos: ChunkPos) -> bytes:
    """Its record is the ids of the chunk's actors, one after another."""
    return ACTOR_LIST_PREFIX + chunk_prefix(pos)


def old_actors_key(pos: ChunkPos) -> bytes:
    return chunk_prefix(pos) + Tag.ACTORS.suffix


def actor_id(unique_id: int) -> bytes:
    """The game's storage key for an actor: its UniqueID, big-endian, with the high half negated."""
    return struct.pack(">II", -(unique_id >> 32) & 0xFFFFFFFF, unique_id & 0xFFFFFFFF)


def actor_key(actor_id: bytes) -> bytes:
    return b"actorprefix" + actor_id


def player_key(key: str) -> bytes:
    return b"player_server_" + key.encode()


def player_index_key(uuid: str) -> bytes:
    return b"player_" + uuid.encode()


def set_aside_key(key: bytes) -> bytes:
    """Ours: where a damaged record is kept when its own key has to be written again."""
    return b"wildrock:damaged:" + key
