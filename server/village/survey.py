"""Keeps the villages told of which doors lead into houses.

A door is judged when it appears, and again when a block changes in a column that could roof it.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import product
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from wildrock.entity.village.village import Door
from wildrock.server.blocks import doors
from wildrock.world import BlockPos, BlockState, ChunkPos, Face
from wildrock.world.geometry import MIN_Y
from wildrock.world.world import BlockChange

if TYPE_CHECKING:
    from wildrock.server.game import Game

_Key = TypeVar("_Key")

DOORS_PER_TICK = 16
_REACH = 5
"""How many columns on each side of a door are looked at for a roof."""
_UPPER = "upper_block_bit"
_STEPS = [step for step in range(-_REACH, _REACH + 1) if step]


class DoorSurvey:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._names = game.entities._wooden_doors
        blocks = game.tables.blocks
        states = (blocks[number] for name in self._names for number in blocks.ids_of(name))
        self._lower_halves = frozenset(s.id for s in states if not s.properties[_UPPER])
        self._doors_in: dict[ChunkPos, set[BlockPos]] = {}
        """Every wooden door, whether or not it is a house's."""
        self._doors_by_column: dict[tuple[int, int], set[BlockPos]] = {}
        self._to_judge: dict[BlockPos, None] = {}
        game.world.watchers.append(self._on_change)
        game.hooks.chunk_loaded.append(self._on_load)
        game.hooks.chunk_unloading.append(self._on_unload)

    def tick(self) -> None:
        for _ in range(min(len(self._to_judge), DOORS_PER_TICK)):
            self._judge(self._to_judge.popitem()[0])

    def _on_change(self, change: BlockChange) -> None:
        pos, was, now = change.pos, change.old.id, change.new.id
        if now in self._lower_halves:
            self._note(pos)
        elif was in self._lower_halves:
            self._forget(pos)
        if change.old.is_air != change.new.is_air:
            self._doubt(self._doors_by_column.get((pos.x, pos.z), ()))

    def _on_load(self, chunk: ChunkPos) -> None:
        for pos in self._find_doors(chunk):
            self._note(pos)
        if self._doors_in:
            for x, z in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                self._doubt(self._doors_in.get(ChunkPos(chunk.x + x, chunk.z + z), ()))

    def _on_unload(self, chunk: ChunkPos) -> None:
        for pos in list(self._doors_in.get(chunk, ())):
            self._forget(pos)

    def _find_doors(self, pos: ChunkPos) -> Iterator[BlockPos]:
        """Only a section whose palette lists a door is unpacked."""
        chunk = self._game.world.chunk(pos)
        for index, section in enumerate(chunk.sections if chunk else ()):
            palette = section.layers[0]
            if present := self._lower_halves.intersection(palette.values):
                cube = np.isin(palette.cells(), list(present)).reshape(16, 16, 16)
                for x, z, y in np.argwhere(cube).tolist():
                    yield BlockPos(pos.x * 16 + x, MIN_Y + index * 16 + y, pos.z * 16 + z)

    def _note(self, pos: BlockPos) -> None:
        self._doors_in.setdefault(pos.chunk, set()).add(pos)
        for column in _columns_around(pos):
            self._doors_by_column.setdefault(column, set()).add(pos)
        self._to_judge[pos] = None

    def _forget(self, pos: BlockPos) -> None:
        _unlist(self._doors_in, pos.chunk, pos)
        for column in _columns_around(pos):
            _unlist(self._doors_by_column, column, pos)
        self._to_judge.pop(pos, None)
        self._game.villages._discard(pos)

    def _doubt(self, places: Iterable[BlockPos]) -> None:
        self._to_judge.update(dict.fromkeys(sorted(places)))

    def _judge(self, pos: BlockPos) -> None:
        game = self._game
        ahead, behind = _ways_through(doors.whole(game.world, pos)[pos])
        columns = {step: Door(position=pos, inwards=ahead).step(step) for step in _STEPS}
        if not all(map(game.is_loaded, columns.values())):
            return  # It is judged when the rest arrives.
        lean = sum(1 if step > 0 else -1 for step, at in columns.items() if game.is_under_roof(at))
        if lean:
            game.villages._add(Door(position=pos, inwards=ahead if lean > 0 else behind))
        else:
            game.villages._discard(pos)


def _ways_through(door: BlockState) -> tuple[Face, Face]:
    """A shut door lies across the way through it, and an open one along it."""
    box = door.boxes[0]
    thin_in_x = box.max_x - box.min_x < box.max_z - box.min_z
    along_x = thin_in_x != bool(door.properties["open_bit"])
    return (Face.EAST, Face.WEST) if along_x else (Face.SOUTH, Face.NORTH)


def _columns_around(pos: BlockPos) -> list[tuple[int, int]]:
    return [(pos.x + x * n, pos.z + z * n) for n, (x, z) in product(_STEPS, ((1, 0), (0, 1)))]


def _unlist(index: dict[_Key, set[BlockPos]], key: _Key, pos: BlockPos) -> None:
    listed = index.get(key, set())
    listed.discard(pos)
    if not listed:
        index.pop(key, None)
