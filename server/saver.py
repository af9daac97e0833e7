"""When the world is saved, and who hears how it went."""

from __future__ import annotations

import logging
from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING

from wildrock.plugins import WorldSave
from wildrock.server.clock import TICKS_PER_SECOND
from wildrock.server.players.records import PlayerRecord

if TYPE_CHECKING:
    from wildrock.server.game import Game

log = logging.getLogger(__name__)

Outcome = Callable[[BaseException | None], object]


class Saver:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._interval = game.settings.autosave_interval * TICKS_PER_SECOND
        self._next_at = self._interval
        self._under_way = 0

    def tick(self) -> None:
        due = self._game.ticks >= self._next_at or self._game.world.wants_save
        if due and not self._under_way:
            self.save()

    def save(self, then: Outcome | None = None) -> Future[None]:
        """Save everything as it is now. `then` is given None once it is on disk, or the error."""
        game = self._game
        self._next_at = game.ticks + self._interval
        self._under_way += 1
        for hook in game.hooks.before_save:
            hook()
        future = game.world.save(
            level=game.level.to_nbt(),
            actors=game.residency.actor_records(),
            players={player.save_key: PlayerRecord.of(player) for player in game.roster.players},
        )
        game.when_done(future, lambda done: self._finish(done.exception(), then))
        return future

    def _finish(self, error: BaseException | None, then: Outcome | None) -> None:
        self._under_way -= 1
        if error is not None:
            log.error("Saving failed: %s. The last good save stands; we will try again.", error)
        else:
            self._game.events.publish(WorldSave())
        if then is not None:
            then(error)
