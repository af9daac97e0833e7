"""The world thread's end of the archive: it hands jobs to the workers, in an order that is safe."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from concurrent.futures import Executor, Future
from typing import Any

from nbtlib import Compound

from wildrock.protocol.nbt import Flavour, encode_nbt
from wildrock.world.chunks.chunk import Chunk
from wildrock.world.geometry import ChunkPos
from wildrock.world.storage import Record
from wildrock.world.storage.archive import Archive, Fetched
from wildrock.world.workers import SerialExecutor

LARGE_STAGE = 1024
"""How many staged chunks, actors and players are worth a save ahead of time."""


class ArchiveQueue:
    """Changes run in order. Loads overtake them, unless one concerns the same chunk or player."""

    def __init__(self, archive: Archive, workers: Executor) -> None:
        self._archive = archive
        self._changes = SerialExecutor(workers)
        self._loads = SerialExecutor(workers)
        self._last_change: dict[ChunkPos, Future[Any]] = {}
        self._changed_players: dict[str, Future[None]] = {}
        """The last job that wrote each. Those that are done are forgotten at the next save."""
        self._staged_count = 0
        self._is_new = archive.is_new
        self._has_generated = False

    @property
    def wants_save(self) -> bool:
        """Whether much has been staged, or a new world's land waits for its seed to be saved."""
        return self._staged_count >= LARGE_STAGE or (self._is_new and self._has_generated)

    def fetch(self, wanted: Mapping[ChunkPos, Collection[int]]) -> Future[list[Fetched]]:
        self._last_change = {pos: job for pos, job in self._last_change.items() if not job.done()}
        lane = self._loads if self._last_change.keys().isdisjoint(wanted) else self._changes
        return lane.submit(self._archive.fetch, wanted)

    def admit(self, arrivals: Sequence[Fetched]) -> None:
        """These fetched chunks, and their actors, are now in the world."""
        for new in arrivals:
            if new.actors:
                job = self._changes.submit(self._archive.claim, new.pos, tuple(new.actors))
                self._last_change[new.pos] = job
        if generated := {new.pos: new.chunk for new in arrivals if new.worth_keeping}:
            self._has_generated = True
            self._changes.submit(self._archive.keep, generated)

    def stage_chunk(self, pos: ChunkPos, changed: Chunk | None, actors: Sequence[Record]) -> None:
        if changed is not None or actors:
            self._staged_count += (changed is not None) + len(actors)
            job = self._changes.submit(self._archive.stage_chunk, pos, changed, tuple(actors))
            self._last_change[pos] = job

    def load_player(self, key: str) -> Future[Compound | None]:
        lane = self._changes if key in self._changed_players else self._loads
        return lane.submit(self._archive.load_player, key)

    def stage_player(self, key: str, record: Record) -> None:
        self._staged_count += 1
        self._changed_players[key] = self._changes.submit(self._archive.stage_player, key, record)

    def save(
        self,
        level: Compound,
        chunks: Mapping[ChunkPos, Chunk],
        actors: Iterable[tuple[ChunkPos, Record]],
        players: Mapping[str, Record],
    ) -> Future[None]:
        job = self._changes.submit(
            self._archive.save,
            level=encode_nbt(level, Flavour.LITTLE_ENDIAN),
            chunks=chunks,
            actors=actors,
            players=dict(players),
        )
        self._staged_count, self._is_new = 0, False
        self._last_change |= dict.fromkeys(chunks, job)
        pending = {key: last for key, last in self._changed_players.items() if not last.done()}
        self._changed_players = pending | dict.fromkeys(players, job)
        return job
