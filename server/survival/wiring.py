"""Plugs the survival rules into a game's hooks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.server.survival import throwing

if TYPE_CHECKING:
    from wildrock.server.game import Game


def install(game: Game) -> None:
    hooks = game.hooks
    hooks.item_used.add(throwing.THROWN_AS, throwing.throw)
