"""The workers' side of a world: the save, plus the stage of what is waiting to go into it.

Whatever leaves the world is staged, and is read back from the stage if it returns. Only a whole
save commits it, together with everything still in the world, so a crash never finds an item both
in a departed player's hand and on the ground where they picked it up.
"""

import logging
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from nbtlib import Compound

from wildrock.protocol.nbt import Flavour, decode_nbt, encode_nbt
from wildrock.world.chunks.chunk import Chunk
from wildrock.world.geometry import ChunkPos
from wildrock.world.storage import keys
from wildrock.world.storage.actors import ActorLedger, Record, encode_actors
from wildrock.world.storage.chunk_records import ChunkCodec
from wildrock.world.storage.errors import StorageError
from wildrock.world.storage.store import WorldStore
from wildrock.world.tables import BlockTable
from wildrock.world.terrain import Generator

log = logging.getLogger(__name__)

_LONGEST_SUFFIX = 2
"""A tag and a y. Longer keys with the same position belong to other dimensions."""


class Fetched(NamedTuple):
    pos: ChunkPos
    chunk: Chunk
    actors: dict[bytes, Compound]
    unreadable: bool
    """Whether the chunk only stands in for records that must not be overwritten."""


class Archive:
    """Its methods must run one at a time, in the order in which the world thread asked."""

    def __init__(self, store: WorldStore, blocks: BlockTable, generator: Generator) -> None:
        self._store = store
        self._generator = generator
        self._codec = ChunkCodec(blocks)
        self._chunks: dict[ChunkPos, Chunk] = {}
        self._players: dict[str, Record] = {}
        self._actors = ActorLedger(store)

    def fetch(self, positions: Sequence[ChunkPos]) -> list[Fetched]:
        """Changes nothing, so the world may ignore the answer. If not, it calls `claim`."""
        try:
            records = self._read_chunks(positions)
            actors = self._actors.peek(positions)
        except StorageError as error:
            return [self._stand_in(pos, {}, error) for pos in positions]
        return [self._fetch_one(pos, records[pos], actors[pos]) for pos in positions]

    def claim(self, pos: ChunkPos, actor_ids: Sequence[bytes]) -> None:
        self._actors.claim(pos, actor_ids)

    def stage_chunk(self, pos: ChunkPos, changed: Chunk | None, actors: Sequence[Record]) -> None:
        if changed is not None:
            self._chunks[pos] = changed
        self._actors.park(pos, actors)

    def stage_player(self, key: str, record: Record) -> None:
        self._players[key] = record

    def load_player(self, key: str) -> Compound | None:
        if key in self._players:
            # By way of bytes, so that the caller shares nothing with the stage.
            nbt: bytes | None = encode_nbt(self._players[key].to_nbt(), Flavour.LITTLE_ENDIAN)
        else:
            nbt = self._store.read([keys.player_key(key)]).get(keys.player_key(key))
        try:
            return None if nbt is None else decode_nbt(nbt, Flavour.LITTLE_ENDIAN)
        except ValueError as error:
            raise StorageError(f"the saved data of player {key} is damaged: {error}") from error

    def save(
        self,
        level: bytes,
        chunks: Mapping[ChunkPos, Chunk],
        actors: Mapping[ChunkPos, Sequence[Record]],
        players: Mapping[str, Record],
    ) -> None:
        # Staged first, so that they are still here for the next save if this one fails.
        self._chunks |= chunks
        self._players |= players

        live = encode_actors(actors)
        records = self._actors.changes(live)
        for pos, chunk in self._chunks.items():
            prefix = keys.chunk_prefix(pos)
            records |= {prefix + end: value for end, value in self._codec.encode(chunk).items()}
        for key, player in self._players.items():
            records[keys.player_key(key)] = encode_nbt(player.to_nbt(), Flavour.LITTLE_ENDIAN)
        self._store.write(records, level)

        self._actors.committed(live)
        self._chunks.clear()
        self._players.clear()

    def _read_chunks(self, positions: Sequence[ChunkPos]) -> dict[ChunkPos, dict[bytes, bytes]]:
        by_prefix: dict[bytes, dict[bytes, bytes]] = {keys.chunk_prefix(p): {} for p in positions}
        for key, value in self._store.read_prefixed(by_prefix, up_to=_LONGEST_SUFFIX).items():
            by_prefix[key[: keys.POSITION_SIZE]][key[keys.POSITION_SIZE :]] = value
        return dict(zip(positions, by_prefix.values(), strict=True))

    def _fetch_one(
        self, pos: ChunkPos, records: Mapping[bytes, bytes], actors: dict[bytes, Compound]
    ) -> Fetched:
        chunk = self._chunks.get(pos)
        if chunk is None:
            try:
                chunk = self._codec.decode(records)
            except ValueError as error:
                return self._stand_in(pos, actors, error)
        return Fetched(pos, chunk or self._generator.generate(pos), actors, unreadable=False)

    def _stand_in(self, pos: ChunkPos, actors: dict[bytes, Compound], error: Exception) -> Fetched:
        # A hole would leave clients loading for ever, and empty air would swallow them.
        log.error(
            "Chunk %d, %d cannot be read: %s. Its records are kept as they are, and players see "
            "fresh terrain there that cannot be changed.",
            *pos,
            error,
        )
        return Fetched(pos, self._generator.generate(pos), actors, unreadable=True)
