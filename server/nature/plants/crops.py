"""What grows on farmland, and the fruit that stems bear."""

from __future__ import annotations

from itertools import product
from typing import TYPE_CHECKING

from wildrock.server.nature.plants.farmland import FARMLAND, MOISTURE
from wildrock.server.nature.plants.grass import DIRT, TURFS
from wildrock.server.nature.random_ticks import RandomTicks, When
from wildrock.server.nature.surroundings import SIDES, light_at
from wildrock.world import BlockPos, BlockState, Face

if TYPE_CHECKING:
    from wildrock.server.game import Game

CROPS = ("minecraft:wheat", "minecraft:carrots", "minecraft:potatoes", "minecraft:beetroot")
FRUIT_OF = {
    "minecraft:pumpkin_stem": "minecraft:pumpkin",
    "minecraft:melon_stem": "minecraft:melon_block",
}
RIPE = 7
LIGHT_TO_GROW = 9

_FRUIT_BEDS = frozenset(
    {FARMLAND, DIRT, *TURFS}
    | {f"minecraft:{name}" for name in ("coarse_dirt", "podzol", "moss_block", "mud")}
)
_FERTILISED_STAGES = (2, 5)
_POINTS_TO_BE_SURE = 25
_DRY_POINTS, _WET_POINTS = 1, 3
_NEIGHBOURS_SHARE = 1 / 4


class Crops:
    def __init__(self, game: Game, random_ticks: RandomTicks) -> None:
        self._game, self._world, self._blocks = game, game.world, game.tables.blocks
        game.hooks.random_tick.add((*CROPS, *FRUIT_OF), self._grow)
        random_ticks.limit(CROPS, lambda crop: When.NEVER if _is_ripe(crop) else When.ALWAYS)
        game.hooks.neighbour_changed.add(FRUIT_OF, self._straighten)

    def fertilise(self, pos: BlockPos, block: BlockState) -> bool:
        stages = self._game.random.randint(*_FERTILISED_STAGES)
        return not _is_ripe(block) and self._advance(pos, block, stages)

    def _grow(self, pos: BlockPos, block: BlockState) -> None:
        # Night does not count against them, as in the game.
        if light_at(self._world, pos) < LIGHT_TO_GROW:
            return
        if self._game.random.randint(0, int(_POINTS_TO_BE_SURE / self._points(pos, block))):
            return
        if not _is_ripe(block):
            self._advance(pos, block, 1)
        elif block.name in FRUIT_OF:
            self._bear_fruit(pos, block)

    def _points(self, pos: BlockPos, block: BlockState) -> float:
        """More for farmland under and around it, if wet above all; half unless it is in a row."""
        world, points, kin = self._world, 1.0, []
        for x, z in product((-1, 0, 1), repeat=2):
            soil = world.get_block(pos.offset(x, -1, z))
            if soil.name == FARMLAND:
                worth = _WET_POINTS if soil.properties[MOISTURE] else _DRY_POINTS
                points += worth * (_NEIGHBOURS_SHARE if x or z else 1)
            if world.get_block(pos.offset(x, 0, z)).name == block.name:
                kin.append((x, z))
        crowded = any(x for x, _ in kin) and any(z for _, z in kin)
        return points / 2 if crowded else points

    def _advance(self, pos: BlockPos, block: BlockState, stages: int) -> bool:
        growth = min(RIPE, int(block.properties["growth"]) + stages)
        return self._world.set_block(pos, self._blocks.changed(block, growth=growth))

    def _bear_fruit(self, pos: BlockPos, stem: BlockState) -> None:
        world, fruit = self._world, FRUIT_OF[stem.name]
        if any(world.get_block(pos.beside(side)).name == fruit for side in SIDES):
            return
        side = self._game.random.choice(SIDES)
        place = pos.beside(side)
        if (
            world.get_block(place).is_air
            and world.get_block(place.beside(Face.DOWN)).name in _FRUIT_BEDS
        ):
            self._game.set_block(place, fruit)
            world.set_block(pos, self._blocks.changed(stem, facing_direction=int(side)))

    def _straighten(self, pos: BlockPos, stem: BlockState) -> None:
        side = Face(int(stem.properties["facing_direction"]))
        if side in SIDES and self._world.get_block(pos.beside(side)).name != FRUIT_OF[stem.name]:
            self._world.set_block(pos, self._blocks.changed(stem, facing_direction=int(Face.DOWN)))


def _is_ripe(block: BlockState) -> bool:
    return block.properties["growth"] == RIPE
