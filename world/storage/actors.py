"""Keeps each actor in exactly one chunk's list, however it moves between saves.

An actor is in one of three places. At rest, only the save has it. Once *claimed* it is live in the
world, and the next save decides its fate: it moves to wherever that save reports it, or is deleted
if it goes unreported. A *parked* actor has left the world with its chunk, and waits here for that
save, or to be claimed again.
"""

import logging
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

from nbtlib import Compound, Long

from wildrock.protocol.nbt import Flavour, decode_nbt, encode_nbt
from wildrock.world.geometry import ChunkPos
from wildrock.world.storage import keys
from wildrock.world.storage.store import WorldStore

log = logging.getLogger(__name__)


class Record(Protocol):
    """A snapshot of an actor or player. It must not change: a worker reads it later."""

    def to_nbt(self) -> Compound:
        """An actor's compound has a `UniqueID` Long."""


class Placed(NamedTuple):
    pos: ChunkPos
    nbt: bytes


class ActorLedger:
    def __init__(self, store: WorldStore) -> None:
        self._store = store
        self._listed_in: dict[bytes, ChunkPos] = {}
        """Where the save may still list each claimed or parked actor."""
        self._parked: dict[bytes, Placed] = {}

    def peek(self, positions: Sequence[ChunkPos]) -> dict[ChunkPos, dict[bytes, Compound]]:
        """The actors in each of these chunks that are not live, by id. Nothing is claimed."""
        lists = self._store.read(map(keys.actor_list_key, positions))
        at_rest = [
            (pos, actor_id)
            for pos in positions
            for actor_id in _ids(lists.get(keys.actor_list_key(pos), b""))
            if actor_id not in self._listed_in and actor_id not in self._parked
        ]
        records = self._store.read(keys.actor_key(actor_id) for _, actor_id in at_rest)
        candidates = {
            actor_id: Placed(pos, records[keys.actor_key(actor_id)])
            for pos, actor_id in at_rest
            if keys.actor_key(actor_id) in records
        }

        found: dict[ChunkPos, dict[bytes, Compound]] = {pos: {} for pos in positions}
        for actor_id, (pos, nbt) in (candidates | self._parked).items():
            if pos in found:
                try:
                    actor = decode_nbt(nbt, Flavour.LITTLE_ENDIAN)
                    _unique_id(actor)
                except ValueError as error:
                    log.error("An actor in chunk %d, %d is kept but not loaded: %s", *pos, error)
                else:
                    found[pos][actor_id] = actor
        return found

    def claim(self, pos: ChunkPos, actor_ids: Iterable[bytes]) -> None:
        for actor_id in actor_ids:
            self._parked.pop(actor_id, None)
            self._listed_in.setdefault(actor_id, pos)

    def park(self, pos: ChunkPos, actors: Sequence[Record]) -> None:
        self._parked |= encode_actors({pos: actors})

    def changes(self, live: Mapping[bytes, Placed]) -> dict[bytes, bytes | None]:
        """The records that bring the save up to date. Call `committed` once they are written."""
        present = {**self._parked, **live}
        records: dict[bytes, bytes | None] = dict.fromkeys(map(keys.actor_key, self._listed_in))
        arrivals = defaultdict(list)
        for actor_id, (pos, nbt) in present.items():
            records[keys.actor_key(actor_id)] = nbt
            arrivals[pos].append(actor_id)

        touched = {*arrivals, *self._listed_in.values()}
        lists = self._store.read(map(keys.actor_list_key, touched))
        for pos in touched:
            key = keys.actor_list_key(pos)
            old = lists.get(key, b"")
            if len(old) % keys.ACTOR_ID_SIZE:
                log.error("The list of actors in chunk %d, %d is damaged, and is set aside", *pos)
                records[keys.set_aside_key(key)] = old
            staying = [i for i in _ids(old) if i not in self._listed_in and i not in present]
            new = b"".join(staying + arrivals[pos])
            if new != old:
                records[key] = new or None
        return records

    def committed(self, live: Mapping[bytes, Placed]) -> None:
        self._listed_in = {actor_id: placed.pos for actor_id, placed in live.items()}
        self._parked.clear()


def encode_actors(actors: Mapping[ChunkPos, Sequence[Record]]) -> dict[bytes, Placed]:
    encoded = {}
    for pos, records in actors.items():
        for record in records:
            try:
                actor = record.to_nbt()
                nbt = encode_nbt(actor, Flavour.LITTLE_ENDIAN)
                encoded[keys.actor_id(_unique_id(actor))] = Placed(pos, nbt)
            except Exception:
                # It would fail again each time, and one mob must not stop the world being saved.
                log.exception("An actor in chunk %d, %d cannot be saved, and is left out", *pos)
    return encoded


def _unique_id(actor: Compound) -> int:
    unique_id = actor.get("UniqueID")
    if not isinstance(unique_id, Long):
        raise ValueError("it has no UniqueID")
    return int(unique_id)


def _ids(actor_list: bytes) -> list[bytes]:
    size = keys.ACTOR_ID_SIZE
    return [
        actor_list[start : start + size] for start in range(0, len(actor_list) - size + 1, size)
    ]
