"""Keeping clients told whose a pet is, for a player has a new id on the wire at each visit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.entity import Mob
from wildrock.entity.appearance.reports import LookChanged

if TYPE_CHECKING:
    from wildrock.server.game import Game
    from wildrock.server.players.player import Player


def install(game: Game) -> None:
    def show_pets(player: Player) -> None:
        entities = game.entities
        rows = (entities._bodies.used["keeper_id"] == player.unique_id).nonzero()[0]
        for pet in entities._actors_in(rows):
            if isinstance(pet, Mob):
                game._report(LookChanged(pet))

    game.hooks.player_started.append(show_pets)
