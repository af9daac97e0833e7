"""Taking backups, on request and on a schedule. The tick only saves; a worker does the rest."""

from __future__ import annotations

import logging
from collections.abc import Callable
from concurrent.futures import Executor, Future, wait
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from wildrock.server.backups.shelf import Backup, Shelf
from wildrock.server.clock import TICKS_PER_SECOND
from wildrock.server.config import ConfigError
from wildrock.world.storage import WorldStore

if TYPE_CHECKING:
    from wildrock.server.game import Game

log = logging.getLogger(__name__)

_TICKS_PER_MINUTE = 60 * TICKS_PER_SECOND

Outcome = Callable[[Backup | BaseException], object]


class BackupKeeper:
    def __init__(self, game: Game, store: WorldStore, workers: Executor) -> None:
        self._game, self._store, self._workers = game, store, workers
        self._interval = game.settings.backup_interval * _TICKS_PER_MINUTE
        self._next_at = self._interval
        self._now = partial(datetime.now, UTC)
        self._packing: Future[Backup] | None = None
        self.shelf: Shelf | None = None
        """None until `open`, and no backup can be taken without it."""
        self.busy = False

    def open(self, data: Path) -> None:
        """The schedule goes on from the last backup, or frequent restarts would put it off."""
        settings = self._game.settings
        self.shelf = Shelf(data, data / settings.backup_folder, settings.level_name)
        try:
            backups = self.shelf.backups() if self._interval else []
        except OSError as error:
            raise ConfigError(f"Cannot read {self.shelf.folder}: {error.strerror}") from error
        if backups:
            age = max(0.0, (self._now() - backups[-1].taken).total_seconds())
            self._next_at = self._interval - round(age * TICKS_PER_SECOND)
        else:
            self._next_at = 0

    def tick(self) -> None:
        due = self._interval and self._game.real_ticks >= self._next_at
        if due and self.shelf and not self.busy:
            self.take(_log_outcome)

    def take(self, then: Outcome) -> None:
        """Save, and pack that save. Only when there is a shelf, and we are not `busy`."""
        self.busy = True
        self._next_at = self._game.real_ticks + self._interval

        def finish(outcome: Backup | BaseException) -> None:
            self.busy, self._packing = False, None
            then(outcome)

        def pack(error: BaseException | None) -> None:
            if error is not None:
                return finish(error)
            self._packing = self._workers.submit(self._pack)
            self._game.when_done(self._packing, lambda job: finish(job.exception() or job.result()))
            return None

        self._game.saver.request(pack)

    def finish(self) -> None:
        """Wait for the backup under way. The last save has been made, so a kill loses no play."""
        if self._packing is not None:
            log.info("Waiting for the backup to finish.")
            wait([self._packing])
            self._game.finish_awaited()

    def _pack(self) -> Backup:
        assert self.shelf is not None
        assert self._store.path is not None
        backup = self.shelf.add(self._store.path, self._now())
        try:
            self.shelf.prune(self._game.settings.backup_keep, backup)
        except OSError as error:
            log.warning("An old backup cannot be deleted: %s", error)
        return backup


def describe(outcome: Backup | BaseException) -> str:
    if isinstance(outcome, Backup):
        return f"Backed up to {outcome}."
    return f"The backup failed: {outcome}"


def _log_outcome(outcome: Backup | BaseException) -> None:
    log.log(logging.INFO if isinstance(outcome, Backup) else logging.ERROR, "%s", describe(outcome))
