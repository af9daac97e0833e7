"""Keeps the spawner's memory of stocked land in the level's record."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.world.storage import StorageError

if TYPE_CHECKING:
    from wildrock.server.game import Game

RECORD_KEY = "wildrock:stocked_land"


def install(game: Game) -> None:
    """Raises StorageError if the saved record makes no sense."""
    stocked, record = game.spawner.stocked, game.level.record
    try:
        if RECORD_KEY in record:
            stocked.load(record[RECORD_KEY])
    except ValueError as error:
        raise StorageError(f"the record of stocked land is unreadable: {error}") from error

    def save() -> None:
        if stocked:
            record[RECORD_KEY] = stocked.to_nbt()

    game.hooks.before_save.append(save)
