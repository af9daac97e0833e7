"""Which chunks are loaded and simulated, and the entities that come and go with them."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import accumulate, chain, product
from typing import TYPE_CHECKING, NamedTuple

from nbtlib import Compound

from wildrock.server.level import SURFACE
from wildrock.server.players.chunk_view import chunks_around, discs
from wildrock.server.players.spawn import lift_from_stand_in, surface_near
from wildrock.world.area import Area
from wildrock.world.geometry import ChunkPos
from wildrock.world.storage import Record

if TYPE_CHECKING:
    from wildrock.server.game import Game

_UNLOAD_INTERVAL = 20
_MARGIN = 1
UNLOADED_PER_TICK = 128
"""Chunks and entities together, but a chunk goes with all that is in it."""


class _Untouched(NamedTuple):
    """The record of an entity that we cannot bring to life, such as an absent plugin's."""

    nbt: Compound

    @property
    def identifier(self) -> str:
        return str(self.nbt.get("identifier"))

    def to_nbt(self) -> Compound:
        return self.nbt


class Residency:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.pinned: frozenset[ChunkPos] = frozenset()
        """Chunks that are simulated with no player near, besides the level's ticking areas."""
        self._untouched: dict[ChunkPos, list[_Untouched]] = {}
        self._wanted_for: object = None
        self._more_to_unload = False
        game.world.audience = self._protocols_viewing

    @property
    def spawn_is_loaded(self) -> bool:
        """And the ticking areas that are to be preloaded."""
        preloaded = (area.chunks for area in self._game.level.ticking_areas if area.preload)
        return all(map(self._game.world.is_loaded, chain(self._spawn_area(), *preloaded)))

    def tick(self) -> None:
        self._want()
        for chunk in self._game.world.poll():
            self.take_in(chunk.pos, chunk.actors)
            for hook in self._game.hooks.chunk_loaded:
                hook(chunk.pos)
        if self._game.world.has_stand_ins:
            for player in self._game.players:
                lift_from_stand_in(player)
        level = self._game.level
        if level.spawn.y == SURFACE and self.spawn_is_loaded:
            level.ground_spawn(surface_near(self._game.world, level.spawn))
        if self._game.ticks % _UNLOAD_INTERVAL == 0 or self._more_to_unload:
            self._unload_unwanted()

    def untouched_records(self) -> Mapping[ChunkPos, Sequence[Record]]:
        """What a save must hold besides the live entities."""
        return self._untouched

    def take_in(self, pos: ChunkPos, records: Iterable[Compound]) -> None:
        """Bring saved entities to life, or else keep them as they are."""
        for record in records:
            if not self._game.visitors.receive(pos, record):
                self._untouched.setdefault(pos, []).append(_Untouched(record))

    def revive(self, identifiers: Collection[str]) -> None:
        """Try the kept records of these types again, now that a plugin defines them."""
        for pos, kept in list(self._untouched.items()):
            due = [each.nbt for each in kept if each.identifier in identifiers]
            kept[:] = [each for each in kept if each.identifier not in identifiers]
            self._game.visitors.take_down(pos, identifiers)
            self.take_in(pos, due)

    def _want(self) -> None:
        players, level = self._game.roster.players, self._game.level
        for player in players:
            player.view.follow(player.position)
        fixed = (self.pinned, level.ticking_areas, level.spawn.chunk)
        circles = {(player.view.centre, player.view.radius): None for player in players}
        if (fixed, circles) == self._wanted_for:
            return
        self._wanted_for = (fixed, circles)
        reach = self._game.settings.tick_distance
        always = Area.of(chain(self.pinned, *(area.chunks for area in level.ticking_areas)))
        viewed = discs(circle for circle in circles if circle[1])
        self._game.world.want(
            viewed | discs([(level.spawn.chunk, reach + 1)]),
            always | discs((centre, reach) for centre, _ in circles),
        )

    def _spawn_area(self) -> list[ChunkPos]:
        """Commands and returning players need this land even when it is empty."""
        return chunks_around(self._game.level.spawn.chunk, self._game.settings.tick_distance + 1)

    def _protocols_viewing(self, pos: ChunkPos) -> set[int]:
        return {p.client.protocol for p in self._game.roster.players if p.view.covers(pos)}

    def _out_of_reach(self, unwanted: list[ChunkPos]) -> list[ChunkPos]:
        """Land just beyond a view stays, or walking to and fro would load it over and over."""
        if not unwanted:
            return []
        views = (player.view for player in self._game.roster.players)
        return list(Area.of(unwanted) - discs({(v.centre, v.radius + _MARGIN) for v in views}))

    def _share_of(self, unwanted: list[ChunkPos]) -> list[ChunkPos]:
        """As many as one tick can unload."""
        crowds = self._game.entities._in_chunks(unwanted) if unwanted else {}
        costs = accumulate(1 + len(crowds.get(pos, ())) for pos in unwanted)
        share = self._game.world.leeway.share(UNLOADED_PER_TICK)
        count = 1 + sum(cost < share for cost in costs)
        self._more_to_unload = count < len(unwanted)
        return unwanted[:count]

    def _unload_unwanted(self) -> None:
        world, entities = self._game.world, self._game.entities
        unwanted = self._share_of(self._out_of_reach(world.unwanted()))
        for pos, hook in product(unwanted, self._game.hooks.chunk_unloading):
            hook(pos)
        saved = entities._unload(unwanted) if unwanted else {}
        for pos in unwanted:
            world.unload(pos, [*saved.get(pos, ()), *self._untouched.pop(pos, ())])
