"""Puts the parts of nature together."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from wildrock.server.nature import falling, igniting
from wildrock.server.nature.explosions import Explosions
from wildrock.server.nature.fire import Fire
from wildrock.server.nature.fluids import Fluids
from wildrock.server.nature.frost import Frost
from wildrock.server.nature.lightning import Lightning
from wildrock.server.nature.plants.wiring import Plants
from wildrock.server.nature.random_ticks import RandomTicks
from wildrock.server.nature.survey import Chunks
from wildrock.server.nature.tnt import TNT, LitTnt

if TYPE_CHECKING:
    from wildrock.server.game import Game

_WORTHWHILE_DRAWS = 2048
"""A survey of the land costs about this many draws however small it is, so ticks are saved up."""
_MOST_TICKS_OWED = 16


class Nature:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._ticks_owed = 0
        # For draws by the thousand, which the game's own generator is too slow for.
        dice = np.random.default_rng([abs(game.level.seed), abs(game.level.age)])
        self._random_ticks = RandomTicks(game, dice)
        self._frost = Frost(game, self._random_ticks, dice)
        self._lightning = Lightning(game, dice)
        self.explosions = Explosions(game, dice)
        self.fire = Fire(game, self._random_ticks)
        self.plants = Plants(game, self._random_ticks)
        Fluids(game, self._random_ticks)
        falling.install(game)
        game.entities.registry.register(TNT, partial(LitTnt, game))
        game.hooks.item_used_on_block.add(["flint_and_steel"], igniting.use_flint_and_steel)
        game.hooks.item_used_on_block.add(["fire_charge"], igniting.use_fire_charge)

    def tick(self) -> None:
        self._game.weather.tick()
        self.explosions.tick()
        self._ticks_owed = ticks = self._ticks_owed + 1
        worthwhile = ticks * self._random_ticks.draws_per_tick >= _WORTHWHILE_DRAWS
        if not (worthwhile or ticks == _MOST_TICKS_OWED or self._game.weather.thundering):
            return
        self._ticks_owed = 0
        chunks = Chunks.simulated(self._game.world.grid)
        self._lightning.tick(chunks)
        self._frost.tick(chunks, ticks)
        self._random_ticks.tick(chunks, ticks)
