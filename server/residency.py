"""Which chunks are loaded and simulated, and the entities that come and go with them."""

from __future__ import annotations

import logging
from collections.abc import Iterable
from itertools import chain, product, zip_longest
from typing import TYPE_CHECKING, NamedTuple

from nbtlib import Compound

from wildrock.entity import SaveData
from wildrock.server.players.chunk_view import chunks_around
from wildrock.world.geometry import ChunkPos
from wildrock.world.storage import Record

if TYPE_CHECKING:
    from wildrock.server.game import Game

log = logging.getLogger(__name__)

_UNLOAD_INTERVAL = 20


class _Untouched(NamedTuple):
    """The record of an entity that we cannot bring to life, such as an absent plugin's."""

    nbt: Compound

    def to_nbt(self) -> Compound:
        return self.nbt


class Residency:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.pinned: frozenset[ChunkPos] = frozenset()
        """Chunks that are simulated with no player near."""
        self._untouched: dict[ChunkPos, list[Record]] = {}
        self._unknown_types: set[str] = set()
        self._wanted_for: object = None
        # Commands and returning players need the land around the spawn even when it is empty.
        self._spawn_area = chunks_around(game.level.spawn.chunk, game.settings.tick_distance + 1)

    @property
    def spawn_is_loaded(self) -> bool:
        return all(map(self._game.world.is_loaded, self._spawn_area))

    def tick(self) -> None:
        self._want()
        for chunk in self._game.world.poll():
            self._bring_to_life(chunk.pos, chunk.actors)
            for hook in self._game.hooks.chunk_loaded:
                hook(chunk.pos)
        if self._game.ticks % _UNLOAD_INTERVAL == 0:
            self._unload_unwanted()

    def actor_records(self) -> dict[ChunkPos, list[Record]]:
        """A snapshot of every entity that a save must hold."""
        records = {pos: list(untouched) for pos, untouched in self._untouched.items()}
        for data in self._game.entities.save_snapshot():
            records.setdefault(data.position.chunk, []).append(data)
        return records

    def _want(self) -> None:
        players = self._game.roster.players
        for player in players:
            player.view.follow(player.position)
        views = [player.view for player in players]
        wanted_for = (self.pinned, [(view.centre, view.radius) for view in views])
        if wanted_for == self._wanted_for:
            return
        self._wanted_for = wanted_for
        reach = self._game.settings.tick_distance
        simulated = self.pinned.union(*(chunks_around(view.centre, reach) for view in views))
        # Everyone's nearest chunks come before anyone's far ones.
        in_turn = chain.from_iterable(zip_longest(*(view.chunks for view in views)))
        self._game.world.want([*filter(None, in_turn), *self._spawn_area], simulated)

    def _bring_to_life(self, pos: ChunkPos, records: Iterable[Compound]) -> None:
        for record in records:
            try:
                data = SaveData.from_nbt(record)
            except ValueError as error:
                log.warning("An entity in chunk %d, %d is kept but not loaded: %s", *pos, error)
            else:
                if not self._game.entities.restore_from_save([data]):
                    continue
                self._note_unknown(data.identifier)
            self._untouched.setdefault(pos, []).append(_Untouched(record))

    def _note_unknown(self, identifier: str) -> None:
        if identifier not in self._unknown_types and identifier not in self._game.entities.registry:
            self._unknown_types.add(identifier)
            log.warning("Nothing defines %s; those in the save are kept, unseen.", identifier)

    def _unload_unwanted(self) -> None:
        world, entities = self._game.world, self._game.entities
        unwanted = world.unwanted()
        for pos, hook in product(unwanted, self._game.hooks.chunk_unloading):
            hook(pos)
        saved = entities._unload(unwanted) if unwanted else {}
        for pos in unwanted:
            world.unload(pos, [*saved.get(pos, ()), *self._untouched.pop(pos, ())])
