"""When the world is saved, and who hears how it went."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from typing import TYPE_CHECKING

from wildrock.entity.saves.drafts import Drafts
from wildrock.plugins import WorldSave
from wildrock.server.clock import TICKS_PER_SECOND
from wildrock.server.players.records import PlayerRecord

if TYPE_CHECKING:
    from wildrock.server.game import Game

log = logging.getLogger(__name__)

Outcome = Callable[[BaseException | None], object]

RETRY_TICKS = 30 * TICKS_PER_SECOND


class Saver:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._interval = game.settings.autosave_interval * TICKS_PER_SECOND
        self._next_at = self._interval
        self._under_way = 0
        self._preparing: Iterator[None] | None = None
        self._served: list[Outcome] = []
        """Those who asked before the save that is being prepared began."""
        self._waiting: list[Outcome] = []

    def tick(self) -> None:
        due = self._game.ticks >= self._next_at or self._game.world.wants_save
        if self._preparing is None and (self._waiting or (due and not self._under_way)):
            self._begin()
        else:
            self._step()

    def request(self, then: Outcome) -> None:
        """Save as soon as can be done without a stall, with all that has happened so far.

        It never begins at once, since a handler may ask while an item is between two places.
        `then` is given None once it is on disk, or the error.
        """
        self._waiting.append(then)

    def begin_if_asked(self) -> None:
        """Call it only where nothing is half done."""
        if self._waiting and self._preparing is None:
            self._begin()

    def save(self) -> Future[None]:
        """Save everything exactly as it is now, however long that holds up the tick."""
        served = [*self._served, *self._waiting]
        self._preparing, self._served, self._waiting = None, [], []
        return self._commit(Drafts(self._game.entities), served)

    def _begin(self) -> None:
        self._served, self._waiting = self._waiting, []
        self._preparing = self._prepare()
        self._step()

    def _step(self) -> None:
        if self._preparing is not None:
            next(self._preparing, None)

    def _prepare(self) -> Iterator[None]:
        drafts, turns = Drafts(self._game.entities), self._game.commands.turns
        yield from drafts.prepare(self._game.world.leeway)
        while turns.busy:  # Or half of a fill would be saved.
            turns.pause_after_this()
            yield
        self._preparing = None
        self._commit(drafts, self._served)
        self._served = []

    def _commit(self, drafts: Drafts, served: Sequence[Outcome]) -> Future[None]:
        game = self._game
        for hook in game.hooks.before_save:
            hook()
        future = game.world.save(
            level=game.level.to_nbt(),
            actors=game.residency.untouched_records(),
            roaming=((data.position.chunk, data) for data in drafts.finish()),
            players={player.save_key: PlayerRecord.of(player) for player in game.roster.players},
        )
        self._next_at = game.ticks + self._interval
        self._under_way += 1
        game.when_done(future, lambda done: self._finish(done.exception(), served))
        return future

    def _finish(self, error: BaseException | None, served: Sequence[Outcome]) -> None:
        self._under_way -= 1
        if error is not None:
            log.error("Saving failed: %s. The last good save stands; we will try again.", error)
            self._next_at = min(self._next_at, self._game.ticks + RETRY_TICKS)
        else:
            self._game.events.publish(WorldSave())
        for then in served:
            then(error)
