"""Snow that settles and ice that forms in the cold, and how lamps and fires melt them."""

from __future__ import annotations

from enum import IntEnum
from typing import TYPE_CHECKING

import numpy as np

from wildrock.server.blocks.liquids import is_wet
from wildrock.server.nature.fluids import SOURCE, WATER
from wildrock.server.nature.random_ticks import RandomTicks, When
from wildrock.server.nature.surroundings import SIDES, seals
from wildrock.server.nature.survey import Chunks, StateMap
from wildrock.server.nature.updates import contained, is_live
from wildrock.world import BlockPos, BlockState, Face, Trait

if TYPE_CHECKING:
    from wildrock.server.game import Game

VISIT_INTERVAL = 16
"""The top of one column in each chunk is looked at this often."""
MELTING_LIGHT = 12
TOO_BRIGHT_TO_FREEZE = 10

_ICE, _SNOW = "minecraft:ice", "minecraft:snow_layer"
_TOO_SLICK = frozenset({_ICE, "minecraft:packed_ice", "minecraft:barrier"})


class _Surface(IntEnum):
    OTHER = 0
    STILL_WATER = 1
    HOLDS_SNOW = 2


def _surface_of(block: BlockState) -> _Surface:
    if block.traits & Trait.WATER and block.properties.get("liquid_depth") == SOURCE:
        return _Surface.STILL_WATER
    holds_snow = seals(block, Face.UP) and block.name not in _TOO_SLICK
    return _Surface.HOLDS_SNOW if holds_snow else _Surface.OTHER


class Frost:
    def __init__(self, game: Game, random_ticks: RandomTicks, dice: np.random.Generator) -> None:
        self._game, self._world = game, game.world
        self._dice = dice
        self._surfaces = StateMap(game.tables.blocks, _surface_of)
        game.hooks.random_tick.add([_ICE, _SNOW], self._melt)
        random_ticks.limit([_ICE, _SNOW], When.LAMPLIT)

    def tick(self, chunks: Chunks, ticks: int) -> None:
        game = self._game
        every = np.arange(len(chunks.keys))
        clock = game.level.age - every
        index = every.repeat(clock // VISIT_INTERVAL - (clock - ticks) // VISIT_INTERVAL)
        if not (len(index) and game.rules.random_tick_speed):
            return
        column = self._dice.integers(256, size=len(index))
        height = chunks.highest(index, column)
        surfaces = self._surfaces[chunks.states_at(index, column, height)]
        wanted = surfaces == _Surface.STILL_WATER
        if game.weather.raining:
            wanted |= surfaces == _Surface.HOLDS_SNOW
        if not wanted.any():
            return
        tops = chunks.positions(index[wanted], column[wanted], height[wanted])
        for pos in map(BlockPos._make, tops):
            if game.weather.climate.is_cold(pos) and is_live(self._world, pos.chunk):
                contained(pos, self._chill, pos)

    def _chill(self, pos: BlockPos) -> None:
        world, above = self._world, pos.beside(Face.UP)
        if world.block_light(above) >= TOO_BRIGHT_TO_FREEZE:
            return
        if _surface_of(world.get_block(pos)) is _Surface.HOLDS_SNOW:
            if not self._game.weather.climate.is_dry(above):
                self._game.set_block(above, _SNOW)
        elif not all(is_wet(world, pos.beside(side)) for side in SIDES):
            self._game.set_block(pos, _ICE)  # From the shore inwards.

    def _melt(self, pos: BlockPos, block: BlockState) -> None:
        if self._world.block_light(pos) >= MELTING_LIGHT - block.light_opacity:
            self._game.set_block(pos, WATER.still if block.name == _ICE else "minecraft:air")
