"""The commands of add-ons' entities, which wait until every entity has had its turn."""

from __future__ import annotations

import logging
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING

from wildrock.entity import Entity
from wildrock.protocol.packets import OutputMessage
from wildrock.server.commands.context import Context
from wildrock.server.commands.turns import Turns

if TYPE_CHECKING:
    from wildrock.server.game import Game

log = logging.getLogger(__name__)

MOST_WAITING = 256
WORK_IN_A_TICK = 8000
"""In about microseconds. It is reckoned and not timed, so that a seed gives one outcome."""
_WORK_TO_READ = 60


class EntityCommands:
    def __init__(self, game: Game, turns: Turns, run: Callable[[str, Context], None]) -> None:
        self._game, self._turns, self._run = game, turns, run
        self._waiting: deque[tuple[Entity, str]] = deque()
        self._mentioned: set[tuple[str, str]] = set()
        self._owed = 0
        """Work that has been done, and that ticks have yet to pay for."""

    def ask(self, entity: Entity, line: str) -> None:
        if len(self._waiting) < MOST_WAITING:
            self._waiting.append((entity, line))
        else:
            self._mention(entity, line, f"{MOST_WAITING} commands of entities are waiting already.")

    def tick(self) -> None:
        """Those that these set off wait for the next tick. So do all while a long `fill` runs,
        and for a while after, since it holds up block updates and operators' commands."""
        if not self._turns.busy:
            self._owed = max(0, self._owed - WORK_IN_A_TICK)
        for _ in range(len(self._waiting)):
            if self._turns.busy or self._owed >= WORK_IN_A_TICK:
                break
            self._run_one(*self._waiting.popleft())

    def _run_one(self, entity: Entity, line: str) -> None:
        def hear(message: OutputMessage) -> None:
            if not message.success:
                self._mention(entity, line, message.text)

        self._spend(_WORK_TO_READ)
        self._run(line, Context(self._game, None, hear, _entity=entity, _spend=self._spend))

    def _spend(self, work: int) -> None:
        self._owed += work

    def _mention(self, entity: Entity, line: str, reason: str) -> None:
        """Once for each line of a pack, which may well fail on every tick."""
        if (entity.identifier, line) not in self._mentioned:
            self._mentioned.add((entity.identifier, line))
            log.info("%s could not run /%s: %s", entity.identifier, line, reason)
