"""The workers' side of a world: the save, plus the stage of what is waiting to go into it.

Whatever leaves the world is staged, and is read back from the stage if it returns. Only a whole
save commits it, together with everything still in the world, so a crash never finds an item both
in a departed player's hand and on the ground where they picked it up.

Freshly generated land is no part of that bargain: the last save already implies it, by its seed.
It is written as it comes, in small transactions of its own.
"""

import logging
import threading
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from nbtlib import Compound

from wildrock.protocol.nbt import Flavour, decode_nbt, encode_nbt
from wildrock.world.chunks.chunk import Chunk
from wildrock.world.chunks.payload import prepare_payload
from wildrock.world.geometry import ChunkPos
from wildrock.world.storage import keys
from wildrock.world.storage.actors import ActorLedger, Record, encode_actors
from wildrock.world.storage.chunk_records import ChunkCodec, UnfinishedChunk
from wildrock.world.storage.errors import StorageError
from wildrock.world.storage.players import player_records, read_player
from wildrock.world.storage.store import WorldStore
from wildrock.world.tables import GameTables
from wildrock.world.terrain import Generator
from wildrock.world.terrain.stand_in import stand_in
from wildrock.world.workers import RightOfWay

log = logging.getLogger(__name__)

GENERATED_PER_WRITE = 64
"""Encoding them competes with the tick for the GIL, so it comes in short bursts."""

_LONGEST_SUFFIX = 2
"""A tag and a y. Longer keys with the same position belong to other dimensions."""


Mend = Callable[[ChunkPos, Chunk], None]
"""Brings a chunk that has just been read from the save up to date. Any worker may call it."""


class Fetched(NamedTuple):
    pos: ChunkPos
    chunk: Chunk
    actors: dict[bytes, Compound]
    unreadable: bool = False
    """Whether the chunk only stands in for records that must not be overwritten."""
    worth_keeping: bool = False
    """Whether it was generated just now, and should be given to `keep` if it is used."""


class Archive:
    """`fetch` and `load_player` may run at any time. The rest run one at a time, in order."""

    def __init__(
        self,
        store: WorldStore,
        tables: GameTables,
        generator: Generator,
        mend: Mend | None,
        right_of_way: RightOfWay,
    ) -> None:
        self._give_way, self._giving_way = right_of_way.give_way, right_of_way.giving_way
        self._store = store
        self._tables = tables
        self._generator = generator
        self._mend = mend
        self._codec = ChunkCodec(tables.blocks)
        self._chunks: dict[ChunkPos, Chunk] = {}
        self._generated: dict[ChunkPos, Chunk] = {}
        self._players: dict[str, Record] = {}
        self._actors = ActorLedger(store, right_of_way)
        self._lock = threading.Lock()
        """Held to change what `fetch` reads, but never while encoding or generating."""
        self._has_met_the_rim = False
        self.is_new = not store.level
        self._writes_early = not self.is_new
        """Not before the seed is saved, nor again after a failure until a save succeeds."""

    def fetch(self, wanted: Mapping[ChunkPos, Collection[int]]) -> list[Fetched]:
        """Load these chunks, and encode each for clients of its protocols.

        Changes nothing, so the world may ignore the answer. If not, it calls `claim` and `keep`.
        """
        self._give_way()  # It is asked for as a tick begins, and a few chunks fit before the next.
        positions = list(wanted)
        try:
            with self._lock:
                held = {pos: self._chunks.get(pos, self._generated.get(pos)) for pos in positions}
                records = self._read_chunks(positions)
                actors = self._actors.peek(positions)
        except StorageError as error:
            return [self._stand_in(pos, error) for pos in positions]
        fetched = [self._fetch_one(pos, held[pos], records[pos], actors[pos]) for pos in positions]
        for new in fetched:
            for protocol in wanted[new.pos]:
                prepare_payload(new.chunk, self._tables.for_protocol(protocol))
            if held[new.pos] is None and (new.worth_keeping or new.chunk.stored):
                new.chunk.shrink()
        return fetched

    def claim(self, pos: ChunkPos, actor_ids: Sequence[bytes]) -> None:
        with self._lock:
            self._actors.claim(pos, actor_ids)

    def keep(self, generated: Mapping[ChunkPos, Chunk]) -> None:
        """Store new land, so that it stays as players saw it when the generator changes."""
        with self._lock:
            self._generated |= generated
        if self._writes_early and len(self._generated) >= GENERATED_PER_WRITE:
            try:
                self._store.write(self._encode(self._generated), pace=self._giving_way)
            except StorageError as error:
                self._writes_early = False
                log.error("New land cannot be stored, and waits for the next save: %s", error)
            else:
                with self._lock:
                    self._generated.clear()

    def stage_chunk(self, pos: ChunkPos, changed: Chunk | None, actors: Sequence[Record]) -> None:
        encoded = encode_actors((pos, actor) for actor in self._giving_way(actors))
        with self._lock:
            if changed is not None:
                self._chunks[pos] = changed
            self._actors.park(encoded)

    def stage_player(self, key: str, record: Record) -> None:
        self._players[key] = record

    def load_player(self, key: str) -> Compound | None:
        if (staged := self._players.get(key)) is not None:
            # By way of bytes, so that the caller shares nothing with the stage.
            nbt: bytes | None = encode_nbt(staged.to_nbt(), Flavour.LITTLE_ENDIAN)
        else:
            nbt = read_player(self._store, key)
        try:
            return None if nbt is None else decode_nbt(nbt, Flavour.LITTLE_ENDIAN)
        except ValueError as error:
            raise StorageError(f"the saved data of player {key} is damaged: {error}") from error

    def save(
        self,
        level: bytes,
        chunks: Mapping[ChunkPos, Chunk],
        actors: Iterable[tuple[ChunkPos, Record]],
        players: Mapping[str, Record],
    ) -> None:
        # Staged first, so that they are still here for the next save if this one fails.
        with self._lock:
            self._chunks |= chunks
        self._players |= players

        live = encode_actors(self._giving_way(actors))
        records = self._actors.changes(live) | self._encode(self._generated | self._chunks)
        for key, player in self._giving_way(self._players.items()):
            records |= player_records(self._store, key, player.to_nbt())
        with self._lock:
            self._store.write(records, level)
            self._actors.committed(live)
            self._chunks.clear()
            self._generated.clear()
        self._players.clear()
        self._writes_early = True

    def _encode(self, chunks: Mapping[ChunkPos, Chunk]) -> dict[bytes, bytes | None]:
        return {
            keys.chunk_prefix(pos) + suffix: record
            for pos, chunk in self._giving_way(chunks.items())
            for suffix, record in self._codec.encode(chunk).items()
        }

    def _read_chunks(self, positions: Sequence[ChunkPos]) -> dict[ChunkPos, dict[bytes, bytes]]:
        by_prefix: dict[bytes, dict[bytes, bytes]] = {keys.chunk_prefix(p): {} for p in positions}
        for key, value in self._store.read_prefixed(by_prefix, up_to=_LONGEST_SUFFIX).items():
            by_prefix[key[: keys.POSITION_SIZE]][key[keys.POSITION_SIZE :]] = value
        return dict(zip(positions, by_prefix.values(), strict=True))

    def _fetch_one(
        self,
        pos: ChunkPos,
        held: Chunk | None,
        records: Mapping[bytes, bytes],
        actors: dict[bytes, Compound],
    ) -> Fetched:
        if held is not None:
            return Fetched(pos, held, actors)
        try:
            chunk = self._codec.decode(records)
        except UnfinishedChunk as error:
            return self._unfinished(pos, error, actors)
        except ValueError as error:
            return self._stand_in(pos, error)
        if chunk is not None:
            if self._mend is not None:
                self._mend(pos, chunk)
            return Fetched(pos, chunk, actors)
        generator = self._generator
        return Fetched(pos, generator.generate(pos), actors, worth_keeping=not generator.is_uniform)

    def _unfinished(
        self, pos: ChunkPos, error: UnfinishedChunk, actors: dict[bytes, Compound]
    ) -> Fetched:
        """Every world of the game's has a whole rim of them, so one warning must do."""
        log.log(
            logging.DEBUG if self._has_met_the_rim else logging.WARNING,
            "Chunk %d, %d is shown as it is, and cannot be changed: %s. That is usual at the rim "
            "of an imported world, and the others like it are named only at the debug level.",
            *pos,
            error,
        )
        self._has_met_the_rim = True
        return Fetched(pos, error.chunk, actors, unreadable=True)

    def _stand_in(self, pos: ChunkPos, error: Exception) -> Fetched:
        """Its actors stay in the save, since the ground that they stood on is not there."""
        log.error(
            "Chunk %d, %d cannot be read: %s. Its records are kept as they are. From x %d, z %d, "
            'players see "update!" blocks that cannot be changed.',
            *pos,
            error,
            16 * pos.x,
            16 * pos.z,
        )
        chunk = stand_in(self._generator.generate(pos), self._tables.blocks)
        return Fetched(pos, chunk, {}, unreadable=True)
