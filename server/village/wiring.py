"""Puts the parts of village life together."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.server.trading import window as trading
from wildrock.server.village import golems, newcomers
from wildrock.server.village.survey import DoorSurvey

if TYPE_CHECKING:
    from wildrock.server.game import Game


class VillageLife:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._survey = DoorSurvey(game)
        golems.install(game)
        trading.install(game)

    def tick(self) -> None:
        game = self._game
        self._survey.tick()
        if game.level.age % newcomers.INTERVAL == 0 and game.rules.do_mob_spawning:
            for village in game.villages:
                newcomers.attract(game, village)
