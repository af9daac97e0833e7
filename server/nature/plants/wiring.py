"""Sets plants growing, by themselves and by bone meal."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.protocol.packets import LevelEventType
from wildrock.server.hooks import ByName, Click
from wildrock.server.nature import cues
from wildrock.server.nature.plants.berries import BUSH, Berries
from wildrock.server.nature.plants.crops import CROPS, FRUIT_OF, Crops
from wildrock.server.nature.plants.farmland import Farmland
from wildrock.server.nature.plants.grass import GRASS, TALLER, Grass
from wildrock.server.nature.plants.stalks import SUGAR_CANE, Stalks
from wildrock.server.nature.plants.trees import SAPLINGS, Leaves, Saplings
from wildrock.server.nature.random_ticks import RandomTicks
from wildrock.world import BlockPos, BlockState

if TYPE_CHECKING:
    from wildrock.server.game import Game


class Plants:
    def __init__(self, game: Game, random_ticks: RandomTicks) -> None:
        self._game = game
        Farmland(game)
        Leaves(game, random_ticks)
        grass = Grass(game, random_ticks)
        self._fertilisers: ByName[[BlockPos, BlockState]] = ByName()
        self._fertilisers.add([GRASS], grass.sprout)
        self._fertilisers.add(TALLER, grass.grow_tall)
        self._fertilisers.add((*CROPS, *FRUIT_OF), Crops(game, random_ticks).fertilise)
        self._fertilisers.add([BUSH], Berries(game, random_ticks).fertilise)
        self._fertilisers.add([SUGAR_CANE], Stalks(game).shoot_up)
        self._fertilisers.add(SAPLINGS, Saplings(game).fertilise)
        game.hooks.item_used_on_block.add(["bone_meal"], self._use_bone_meal)

    def fertilise(self, pos: BlockPos) -> bool:
        """Do as bone meal does. Returns whether the block had a use for it."""
        block = self._game.world.get_block(pos)
        if used := self._fertilisers.run(block.name, pos, block):
            cues.show(self._game, LevelEventType.CROP_GROWTH, pos.centre)
        return used

    def _use_bone_meal(self, click: Click) -> bool:
        if used := self.fertilise(click.pos):
            click.player.hand.spend()
        return used
