"""`save hold`: keeping the world's files still while somebody else copies them."""

from __future__ import annotations

import logging
from collections.abc import Callable
from concurrent.futures import Future
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING

from wildrock.server.clock import TICKS_PER_SECOND
from wildrock.world.interchange.folders import other_files
from wildrock.world.storage import WorldStore

if TYPE_CHECKING:
    from wildrock.server.game import Game

log = logging.getLogger(__name__)

_RETRY_TICKS = TICKS_PER_SECOND // 2
_LONG_MINUTES = 10
_LONG_TICKS = _LONG_MINUTES * 60 * TICKS_PER_SECOND


class Stage(Enum):
    IDLE = auto()
    SAVING = auto()
    READY = auto()
    FAILED = auto()


class SaveHold:
    def __init__(self, game: Game, store: WorldStore) -> None:
        self._game, self._store = game, store
        self._then: Callable[[], object] = lambda: None
        self._retry_at: int | None = None
        self._overdue_at = 0
        self._called_off = False
        self.stage = Stage.IDLE
        self.files: dict[str, int] = {}
        """When READY: the length of each file, by its path from the folder of worlds."""

    @property
    def possible(self) -> bool:
        return self._store.path is not None

    def begin(self, then: Callable[[], object]) -> None:
        """From IDLE or FAILED. `then` is called once it is READY, or has FAILED."""
        self.stage, self._then, self._called_off = Stage.SAVING, then, False
        self._overdue_at = self._game.ticks + _LONG_TICKS
        self._game.saver.request(lambda error: self._fail(error) if error else self._try())

    def call_off(self) -> None:
        """While SAVING. It will FAIL, since nobody is left to end it."""
        self._called_off = True

    def end(self) -> None:
        self.stage = Stage.IDLE
        self._game.file_jobs.submit(self._store.resume)

    def tick(self) -> None:
        now = self._game.ticks
        if self._retry_at is not None and now >= self._retry_at:
            self._retry_at = None
            self._try()
        elif self.stage is Stage.READY and now >= self._overdue_at:
            self._overdue_at = now + _LONG_TICKS
            log.warning("The world's write-ahead log grows until somebody runs: save resume")

    def _try(self) -> None:
        self._game.when_done(self._game.file_jobs.submit(self._hold_and_list), self._settle)

    def _hold_and_list(self) -> dict[str, int] | None:
        if not self._store.hold():
            return None
        assert self._store.path is not None
        world = self._store.path.parent
        names = sorted([Path(self._store.path.name), *other_files(world, links=[])])
        return {f"{world.name}/{name.as_posix()}": (world / name).stat().st_size for name in names}

    def _settle(self, attempt: Future[dict[str, int] | None]) -> None:
        if error := attempt.exception():
            self._fail(error)
        elif self._called_off:
            self._fail("save resume came before the files were ready")
        elif files := attempt.result():
            self.stage, self.files = Stage.READY, files
            self._then()
        elif self._game.ticks < self._overdue_at:  # An export or a backup is reading.
            self._retry_at = self._game.ticks + _RETRY_TICKS
        else:
            self._fail(f"another program has been reading it for {_LONG_MINUTES} minutes")

    def _fail(self, cause: object) -> None:
        log.error("The world cannot be held for copying: %s", cause)
        self.end()
        self.stage = Stage.FAILED
        self._then()
