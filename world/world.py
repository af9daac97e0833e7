"""The loaded chunks: reading and changing their blocks, and their coming and going."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from concurrent.futures import Executor, Future
from itertools import chain
from typing import NamedTuple

from nbtlib import Compound

from wildrock.world.archive_queue import ArchiveQueue
from wildrock.world.area import Area
from wildrock.world.chunks.chunk import PLAINS, Chunk, ChunkKey
from wildrock.world.chunks.payload import chunk_payload, public_part
from wildrock.world.geometry import MAX_Y, MIN_Y, BlockPos, ChunkPos
from wildrock.world.grid import BlockGrid
from wildrock.world.leeway import Leeway
from wildrock.world.light import BLOCK, SKY, LightGrid
from wildrock.world.loader import ChunkLoader
from wildrock.world.mirror import Mirror
from wildrock.world.storage import Record, WorldStore
from wildrock.world.storage.archive import Archive, Fetched, Mend
from wildrock.world.tables import BlockState, GameTables, Trait
from wildrock.world.tables.states import AIR_ID
from wildrock.world.terrain import Generator
from wildrock.world.workers import RightOfWay

ENCODED_PER_TICK = 12
"""Of chunks that have changed, or that no client of the same release saw as they loaded."""


class LoadedChunk(NamedTuple):
    pos: ChunkPos
    actors: list[Compound]
    """Now the caller's: one that it does not hand back to `save` or `unload` is deleted."""


class BlockChange(NamedTuple):
    pos: BlockPos
    old: BlockState
    new: BlockState
    block_entity: Compound | None
    """The old block's, if that has gone with it."""


class World:
    """Belongs to the world thread, and never waits for the disk."""

    def __init__(
        self,
        tables: GameTables,
        generator: Generator,
        store: WorldStore,
        workers: Executor,
        *,
        mend: Mend | None = None,
    ) -> None:
        self.tables = tables
        self.watchers: list[Callable[[BlockChange], object]] = []
        """Told of each change as soon as it is made."""
        self.audience: Callable[[ChunkPos], Collection[int]] = lambda _: ()
        """The protocols for which a chunk is worth encoding as it loads."""
        self.right_of_way = RightOfWay()
        """Whoever ticks in real time takes it, so that saving is done between ticks."""
        self.leeway = Leeway()
        archive = Archive(store, tables, generator, mend, self.right_of_way)
        self._archive = ArchiveQueue(archive, workers)
        self._loader = ChunkLoader(
            lambda batch: self._archive.fetch({pos: self.audience(pos) for pos in batch}),
            self.leeway,
        )
        self._water = tables.blocks.state("water")

        self._chunks: dict[ChunkKey, Chunk] = {}
        self._dirty: set[ChunkPos] = set()
        self._unreadable: set[ChunkKey] = set()
        self._changes: dict[BlockPos, BlockState] = {}
        self._liquid_changes: dict[BlockPos, BlockState] = {}
        self._block_entity_changes: dict[BlockPos, Compound] = {}

        self._mirror = Mirror(self._chunks, tables.blocks, self.leeway)
        self._encoded = 0
        self._wanted = Area.of(())
        self._missing: set[ChunkPos] = set()
        self._unwanted: set[ChunkPos] = set()

    # Blocks

    @property
    def grid(self) -> BlockGrid:
        """For kernels. Read it afresh after `poll`, `want` or `set_block`, which may replace it."""
        return self._mirror.pool.grid

    def get_block(self, pos: tuple[int, int, int]) -> BlockState:
        """Air where no chunk is loaded, and above and below the world."""
        x, y, z = pos
        chunk = self._chunks.get((x >> 4, z >> 4))
        if chunk is None or not MIN_Y <= y <= MAX_Y:
            return self.tables.blocks[AIR_ID]
        return self.tables.blocks[chunk.state_id(x, y, z)]

    def is_waterlogged(self, pos: tuple[int, int, int]) -> bool:
        x, y, z = pos
        chunk = self._chunks.get((x >> 4, z >> 4))
        if chunk is None or not MIN_Y <= y <= MAX_Y:
            return False
        return self._is_water(chunk.liquid_id(x, y, z))

    def set_block(
        self, pos: tuple[int, int, int], state: BlockState, *, waterlogged: bool | None = None
    ) -> bool:
        """False outside the world, and where the chunk is not loaded or could not be read.

        Unless `waterlogged` says otherwise, water stays only if the kind of block does.
        """
        x, y, z = pos
        chunk_pos = (x >> 4, z >> 4)
        chunk = self._chunks.get(chunk_pos)
        if chunk is None or not MIN_Y <= y <= MAX_Y or chunk_pos in self._unreadable:
            return False
        old, old_liquid = self.tables.blocks[chunk.state_id(x, y, z)], chunk.liquid_id(x, y, z)
        if waterlogged is None:
            liquid = old_liquid if old.name == state.name else AIR_ID
        else:
            liquid = self._water.id if waterlogged and not state.is_air else AIR_ID
        if old.id == state.id and old_liquid == liquid:
            return True
        chunk = self._changeable(chunk_pos)
        pos = pos if isinstance(pos, BlockPos) else BlockPos(x, y, z)
        chunk.set_state_id(x, y, z, state.id, liquid)
        removed = chunk.put_block_entity(pos, None) if old.name != state.name else None
        if removed is not None:
            self._block_entity_changes.pop(pos, None)
        self._mirror.note_change(x, y, z, old, state)
        self._changes[pos] = state
        if liquid != old_liquid:
            self._liquid_changes[pos] = self.tables.blocks[liquid]
        change = BlockChange(pos, old, state, removed)
        for watcher in self.watchers:
            watcher(change)
        return True

    def get_block_entity(self, pos: BlockPos) -> Compound | None:
        """Never to be changed in place: a worker may be saving it."""
        chunk = self._chunks.get(pos.chunk)
        return None if chunk is None else chunk.block_entity(pos)

    def set_block_entity(self, pos: BlockPos, record: Compound, *, show: bool = True) -> bool:
        """False where `set_block` would be. With `show`, clients that have the chunk are told."""
        if not self.is_writable(pos.chunk):
            return False
        self._changeable(pos.chunk).put_block_entity(pos, record)
        if show:
            self._block_entity_changes[pos] = record
        return True

    def take_block_entity_changes(self) -> list[tuple[BlockPos, Compound]]:
        """As clients may see them: without a container's items."""
        changes, self._block_entity_changes = self._block_entity_changes, {}
        return [(pos, public_part(record)) for pos, record in changes.items()]

    def biome_at(self, pos: tuple[int, int, int]) -> int:
        """The game's id. Plains where no chunk is loaded."""
        x, y, z = pos
        chunk = self._chunks.get((x >> 4, z >> 4))
        return PLAINS if chunk is None else chunk.biome(x, min(max(y, MIN_Y), MAX_Y), z)

    def highest_block_y(self, x: int, z: int) -> int:
        """The y of the highest block that is not air. One below the world if none is loaded."""
        chunk = self._chunks.get((x >> 4, z >> 4))
        return MIN_Y - 1 if chunk is None else chunk.highest_block_y(x, z)

    def take_changes(self) -> list[tuple[BlockPos, BlockState]]:
        """The blocks changed since the last call, each once, with its latest state."""
        changes, self._changes = self._changes, {}
        return list(changes.items())

    def take_liquid_changes(self) -> list[tuple[BlockPos, BlockState]]:
        """Likewise for the second layer, which holds water where a block is waterlogged."""
        changes, self._liquid_changes = self._liquid_changes, {}
        return list(changes.items())

    # Light, which is known in simulated chunks and reads 0 far from them

    @property
    def light(self) -> LightGrid:
        """For kernels, as of the last `poll` or reading. Either may replace it."""
        return self._mirror.lighting.grid

    @property
    def light_is_settled(self) -> bool:
        """False while a change or an arrival waits to be lit, when levels may be out of date."""
        return self._mirror.lighting.is_settled and not self._mirror.waiting

    def sky_light(self, pos: tuple[int, int, int]) -> int:
        """From 0 to 15, as at noon."""
        return self._mirror.lighting.level(pos, SKY)

    def block_light(self, pos: tuple[int, int, int]) -> int:
        return self._mirror.lighting.level(pos, BLOCK)

    # Chunks

    @property
    def simulated_chunks(self) -> list[ChunkPos]:
        """Those of them that have loaded."""
        return [pos for pos in self._mirror.simulated if pos in self._mirror.pool]

    @property
    def chunk_count(self) -> int:
        return len(self._chunks)

    def chunk(self, pos: ChunkPos) -> Chunk | None:
        """For reading now: a change may put another object in its place."""
        return self._chunks.get(pos)

    def frozen_chunks(self) -> dict[ChunkKey, Chunk]:
        """Every loaded chunk as it is now, for another thread to read."""
        for pos in self._dirty:
            if not self._chunks[pos].frozen:
                self._chunks[pos].freeze()
        return self._chunks.copy()

    def is_loaded(self, pos: ChunkPos) -> bool:
        return pos in self._chunks

    def is_writable(self, pos: ChunkPos) -> bool:
        """False also for a chunk that only stands in for one that cannot be read."""
        return pos in self._chunks and pos not in self._unreadable

    def is_simulated(self, pos: ChunkPos) -> bool:
        return pos in self._mirror.simulated and pos in self._mirror.pool

    def payload(self, pos: ChunkPos, protocol: int) -> bytes:
        """A loaded chunk as LevelChunk carries it, with all of its sub-chunks."""
        chunk, version = self._chunks[pos], self.tables.for_protocol(protocol)
        self._encoded += version.release not in chunk.payloads
        return chunk_payload(chunk, version)

    def can_send(self, pos: ChunkPos, protocol: int) -> bool:
        """Whether it is loaded, and its payload is at hand or this tick has time to encode it."""
        chunk, release = self._chunks.get(pos), self.tables.for_protocol(protocol).release
        return chunk is not None and (
            release in chunk.payloads or self._encoded < self.leeway.share(ENCODED_PER_TICK)
        )

    def want(self, viewed: Iterable[ChunkPos], simulated: Iterable[ChunkPos]) -> None:
        """Say which chunks to load, most urgent first, and in which of them entities tick.

        Simulated chunks and the ring around them are loaded too, and ahead of the rest.
        """
        in_view = Area.of(viewed)
        self._mirror.simulate(Area.of(simulated), in_view)
        previous, self._wanted = self._wanted, in_view | self._mirror.area
        changed = previous ^ self._wanted
        for pos in changed & previous:
            self._missing.discard(pos)
            if pos in self._chunks:
                self._unwanted.add(pos)
        for pos in changed - previous:
            self._unwanted.discard(pos)
            if pos not in self._chunks:
                self._missing.add(pos)
        missing = self._wanted & Area.of(self._missing)
        self._loader.request((missing & self._mirror.area) | missing)

    def poll(self) -> list[LoadedChunk]:
        """Call once a tick. Takes in a bounded number of the chunks that the workers have ready."""
        arrivals = [new for new in self._loader.collect() if new.pos in self._missing]
        self._archive.admit(arrivals)
        loaded = list(map(self._admit, arrivals))
        self._mirror.tick()
        self._encoded = 0
        return loaded

    @property
    def has_stand_ins(self) -> bool:
        """Whether any loaded chunk stands in for one that could not be read."""
        return bool(self._unreadable)

    def unwanted(self) -> list[ChunkPos]:
        """The loaded chunks that `want` no longer asks for."""
        return sorted(self._unwanted)

    def unload(self, pos: ChunkPos, actors: Sequence[Record]) -> None:
        """Stage a chunk and the actors in it for the next save.

        If it is not loaded, the actors join those that it has, and return when it next loads.
        """
        if pos in self._chunks and pos not in self._unwanted:
            raise ValueError(f"chunk {pos.x}, {pos.z} is still wanted")
        self._mirror.note_departure(pos)
        chunk = self._chunks.pop(pos, None)
        changed = chunk.freeze() if chunk is not None and pos in self._dirty else None
        self._dirty.discard(pos)
        self._unwanted.discard(pos)
        self._unreadable.discard(pos)
        self._archive.stage_chunk(pos, changed, actors)

    # Saving

    def load_player(self, key: str) -> Future[Compound | None]:
        """None for a newcomer. The future fails with StorageError if the record is damaged."""
        return self._archive.load_player(key)

    def stage_player(self, key: str, record: Record) -> None:
        """Hold a departing player for the next save."""
        self._archive.stage_player(key, record)

    @property
    def wants_save(self) -> bool:
        return self._archive.wants_save

    def save(
        self,
        *,
        level: Compound,
        actors: Mapping[ChunkPos, Sequence[Record]],
        players: Mapping[str, Record],
        roaming: Iterable[tuple[ChunkPos, Record]] = (),
    ) -> Future[None]:
        """Write everything in one transaction. Every live actor is in `actors`, by its chunk, or
        else in `roaming`, which only the worker goes through.

        The future is done once the data is on disk. If it fails, the next save covers this one.
        """
        chunks = {pos: self._chunks[pos].freeze() for pos in self._dirty}
        placed = [(pos, record) for pos, records in actors.items() for record in records]
        saved = self._archive.save(level, chunks, chain(placed, roaming), players)
        self._dirty.clear()
        return saved

    def _is_water(self, state_id: int) -> bool:
        return state_id != AIR_ID and Trait.WATER in self.tables.blocks[state_id].traits

    def _changeable(self, pos: ChunkKey) -> Chunk:
        chunk = self._chunks[pos]
        if chunk.frozen:
            chunk = self._chunks[pos] = chunk.thawed()
            self._dirty.add(ChunkPos(*pos))
        return chunk

    def _admit(self, new: Fetched) -> LoadedChunk:
        self._missing.remove(new.pos)
        self._chunks[new.pos] = new.chunk
        if new.unreadable:
            self._unreadable.add(new.pos)
        self._mirror.note_arrival(new.pos)
        return LoadedChunk(new.pos, list(new.actors.values()))
