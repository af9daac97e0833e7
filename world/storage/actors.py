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

from wildrock.world.geometry import ChunkPos
from wildrock.world.storage import keys
from wildrock.world.storage.store import WorldStore
from wildrock.world.storage.verbatim import read_all, to_bytes
from wildrock.world.workers import RightOfWay

log = logging.getLogger(__name__)


class Record(Protocol):
    """A snapshot of an actor or player. It must not change: a worker reads it later."""

    def to_nbt(self) -> Compound:
        """An actor's compound has a `UniqueID` Long."""


class Placed(NamedTuple):
    pos: ChunkPos
    nbt: bytes


class ActorLedger:
    def __init__(self, store: WorldStore, right_of_way: RightOfWay) -> None:
        self._giving_way = right_of_way.giving_way
        self._store = store
        self._listed_in: dict[bytes, ChunkPos] = {}
        """Where the save may still list each claimed or parked actor."""
        self._parked: dict[bytes, Placed] = {}

    def peek(self, positions: Sequence[ChunkPos]) -> dict[ChunkPos, dict[bytes, Compound]]:
        """The actors in each of these chunks that are not live, by id. Nothing is claimed."""
        lists = self._read_lists(positions)
        listed = {i: pos for pos in positions for i in _ids(lists.get(keys.actor_list_key(pos)))}
        records = self._store.read(map(keys.actor_key, listed))
        saved = {
            actor_id: Placed(pos, nbt)
            for pos in positions
            for actor_id, nbt in _old_actors(pos, lists.get(keys.old_actors_key(pos)))
        } | {
            actor_id: Placed(pos, records[keys.actor_key(actor_id)])
            for actor_id, pos in listed.items()
            if keys.actor_key(actor_id) in records
        }
        at_rest = {i: placed for i, placed in saved.items() if i not in self._listed_in}

        found: dict[ChunkPos, dict[bytes, Compound]] = {pos: {} for pos in positions}
        for actor_id, (pos, nbt) in (at_rest | self._parked).items():
            if pos in found:
                try:
                    found[pos][actor_id] = _decode_actor(nbt)
                except ValueError as error:
                    log.error("An actor in chunk %d, %d is kept but not loaded: %s", *pos, error)
        return found

    def claim(self, pos: ChunkPos, actor_ids: Iterable[bytes]) -> None:
        for actor_id in actor_ids:
            self._parked.pop(actor_id, None)
            self._listed_in.setdefault(actor_id, pos)

    def park(self, actors: Mapping[bytes, Placed]) -> None:
        self._parked |= actors

    def changes(self, live: Mapping[bytes, Placed]) -> dict[bytes, bytes | None]:
        """The records that bring the save up to date. Call `committed` once they are written."""
        present = {**self._parked, **live}
        handled = self._listed_in.keys() | present.keys()
        touched = {*(placed.pos for placed in present.values()), *self._listed_in.values()}
        lists = self._read_lists(touched)
        records: dict[bytes, bytes | None] = dict.fromkeys(map(keys.actor_key, self._listed_in))

        for pos in self._giving_way(touched):
            key = keys.old_actors_key(pos)
            old_actors = _old_actors(pos, lists.get(key))
            # One that has changed moves to a record of its own, as it would in today's game.
            unchanged = {i for i, nbt in old_actors if present.get(i) == (pos, nbt)}
            kept = [nbt for i, nbt in old_actors if i in unchanged or i not in handled]
            if len(kept) < len(old_actors):
                records[key] = b"".join(kept) or None
            for actor_id in unchanged:
                del present[actor_id]

        arrivals: dict[ChunkPos, dict[bytes, None]] = defaultdict(dict)
        for actor_id, (pos, nbt) in self._giving_way(present.items()):
            records[keys.actor_key(actor_id)] = nbt
            arrivals[pos][actor_id] = None
        for pos in self._giving_way(touched):
            key = keys.actor_list_key(pos)
            old = lists.get(key, b"")
            if len(old) % keys.ACTOR_ID_SIZE:
                log.error("The list of actors in chunk %d, %d is damaged, and is set aside", *pos)
                records[keys.set_aside_key(key)] = old
            staying = [i for i in _ids(old) if i in arrivals[pos] or i not in handled]
            new = b"".join(dict.fromkeys(staying) | arrivals[pos])
            if new != old:
                records[key] = new or None
        return records

    def committed(self, live: Mapping[bytes, Placed]) -> None:
        self._listed_in = {actor_id: placed.pos for actor_id, placed in live.items()}
        self._parked.clear()

    def _read_lists(self, positions: Iterable[ChunkPos]) -> dict[bytes, bytes]:
        kinds = (keys.actor_list_key, keys.old_actors_key)
        return self._store.read(key_of(pos) for pos in positions for key_of in kinds)


def encode_actors(actors: Iterable[tuple[ChunkPos, Record]]) -> dict[bytes, Placed]:
    encoded = {}
    for pos, record in actors:
        try:
            actor = record.to_nbt()
            encoded[keys.actor_id(_unique_id(actor))] = Placed(pos, to_bytes(actor))
        except Exception:
            # It would fail again each time, and one mob must not stop the world being saved.
            log.exception("An actor in chunk %d, %d cannot be saved, and is left out", *pos)
    return encoded


def _unique_id(actor: Compound) -> int:
    unique_id = actor.get("UniqueID")
    if not isinstance(unique_id, Long):
        raise ValueError("it has no UniqueID")
    return int(unique_id)


def _decode_actor(record: bytes) -> Compound:
    actors = read_all(record)
    if len(actors) != 1:
        raise ValueError(f"its record holds {len(actors)} compounds")
    _unique_id(actors[0])
    return actors[0]


def _old_actors(pos: ChunkPos, record: bytes | None) -> list[tuple[bytes, bytes]]:
    """The id and bytes of each. A damaged record gives none, and so is never written."""
    try:
        return [(keys.actor_id(_unique_id(a)), a.source) for a in read_all(record or b"")]
    except ValueError as error:
        log.error("The actors that chunk %d, %d had before 1.18.30 are not loaded: %s", *pos, error)
        return []


def _ids(actor_list: bytes | None) -> list[bytes]:
    size, ids = keys.ACTOR_ID_SIZE, actor_list or b""
    return [ids[start : start + size] for start in range(0, len(ids) - size + 1, size)]
