"""Grass and mycelium, which spread over dirt in the light and die under cover."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.server.blocks.liquids import is_wet
from wildrock.server.blocks.support import can_stay
from wildrock.server.nature.random_ticks import RandomTicks, When, covers
from wildrock.server.nature.surroundings import light_at
from wildrock.world import BlockPos, BlockState, Face

if TYPE_CHECKING:
    from wildrock.server.game import Game

GRASS, DIRT = "minecraft:grass_block", "minecraft:dirt"
TURFS = (GRASS, "minecraft:mycelium")
LIGHT_TO_SPREAD, LIGHT_TO_TAKE_ROOT = 9, 4
TALLER = {"minecraft:short_grass": "tall_grass", "minecraft:fern": "large_fern"}

_TRIES = 4
_SPROUTS, _SPROUT_RADIUS = 48, 3
_FLOWERS = ("dandelion", "poppy")
_FLOWER_CHANCE = 1 / 8


class Grass:
    def __init__(self, game: Game, random_ticks: RandomTicks) -> None:
        self._game, self._world = game, game.world
        game.hooks.random_tick.add(TURFS, self._smother)
        random_ticks.limit(TURFS, When.COVERED)
        # Bare dirt looks for grass, since there is far less of it than of grass to look for dirt.
        game.hooks.random_tick.add([DIRT], self._take_root)
        random_ticks.limit([DIRT], When.UNCOVERED)

    def sprout(self, pos: BlockPos, _: BlockState) -> bool:
        """Cover the lawn around a block with grass and a few flowers."""
        world, random = self._world, self._game.random
        if not world.get_block(pos.beside(Face.UP)).is_air:
            return False
        for _try in range(_SPROUTS):
            x, z = (round(random.triangular(-1, 1) * (_SPROUT_RADIUS + 0.5)) for _axis in "xz")
            ground = pos.offset(x, random.choice((-1, 0, 0, 0, 1)), z)
            above = ground.beside(Face.UP)
            if world.get_block(ground).name == GRASS and world.get_block(above).is_air:
                flowers = random.random() < _FLOWER_CHANCE
                self._game.set_block(above, random.choice(_FLOWERS) if flowers else "short_grass")
        return True

    def grow_tall(self, pos: BlockPos, block: BlockState) -> bool:
        world, blocks, above = self._world, self._game.tables.blocks, pos.beside(Face.UP)
        lower = blocks.state(TALLER[block.name])
        upper = blocks.changed(lower, upper_block_bit=True)
        has_room = world.get_block(above).is_air and can_stay(world, pos, block)
        return has_room and world.set_block(above, upper) and world.set_block(pos, lower)

    def _smother(self, pos: BlockPos, _: BlockState) -> None:
        if covers(self._world.get_block(pos.beside(Face.UP))):
            self._game.set_block(pos, DIRT)

    def _take_root(self, pos: BlockPos, _: BlockState) -> None:
        world, draw, above = self._world, self._game.random.randrange, pos.beside(Face.UP)
        for _try in range(_TRIES):
            source = pos.offset(draw(-1, 2), draw(-1, 4), draw(-1, 2))
            if (turf := world.get_block(source)).name not in TURFS:
                continue
            darkness = self._game.weather.sky_darkness
            if (
                light_at(world, source.beside(Face.UP), darkness) >= LIGHT_TO_SPREAD
                and light_at(world, above, darkness) >= LIGHT_TO_TAKE_ROOT
                and not is_wet(world, above)
            ):
                world.set_block(pos, turf)
                return
