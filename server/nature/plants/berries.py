"""Sweet berry bushes, which ripen, are picked, and ripen again."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.server.hooks import Click
from wildrock.server.nature.plants.crops import LIGHT_TO_GROW
from wildrock.server.nature.random_ticks import RandomTicks, When
from wildrock.server.nature.surroundings import light_at
from wildrock.world import BlockPos, BlockState, ItemStack

if TYPE_CHECKING:
    from wildrock.server.game import Game

BUSH = "minecraft:sweet_berry_bush"
PICKED, RIPE = 1, 3

_GROWTH_CHANCE = 0.2


class Berries:
    def __init__(self, game: Game, random_ticks: RandomTicks) -> None:
        self._game = game
        game.hooks.random_tick.add([BUSH], self._grow)
        random_ticks.limit([BUSH], lambda bush: When.ALWAYS if _stage(bush) < RIPE else When.NEVER)
        game.hooks.block_used.add([BUSH], self._pick)

    def fertilise(self, pos: BlockPos, bush: BlockState) -> bool:
        return _stage(bush) < RIPE and self._set_stage(pos, bush, _stage(bush) + 1)

    def _grow(self, pos: BlockPos, bush: BlockState) -> None:
        game = self._game
        if game.random.random() < _GROWTH_CHANCE and light_at(game.world, pos) >= LIGHT_TO_GROW:
            self.fertilise(pos, bush)

    def _pick(self, click: Click) -> bool:
        game = self._game
        bush = game.world.get_block(click.pos)
        stage = min(_stage(bush), RIPE)
        if stage <= PICKED or (stage < RIPE and click.player.holds("bone_meal")):
            return False
        berries = ItemStack("minecraft:sweet_berries", stage - game.random.randint(0, 1))
        game.entities.drop_item(berries, click.pos.centre)
        game.play_sound("block.sweet_berry_bush.pick", click.pos.centre)
        return self._set_stage(click.pos, bush, PICKED)

    def _set_stage(self, pos: BlockPos, bush: BlockState, stage: int) -> bool:
        return self._game.world.set_block(pos, self._game.tables.blocks.changed(bush, growth=stage))


def _stage(bush: BlockState) -> int:
    return int(bush.properties["growth"])
