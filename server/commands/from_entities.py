"""The commands of add-ons' entities, which wait until every entity has had its turn."""

import logging
from collections.abc import Callable

from wildrock.entity import Entity
from wildrock.plugins.addons.storms import has_room
from wildrock.protocol.packets import OutputMessage
from wildrock.server.commands.turns import Turns

log = logging.getLogger(__name__)

MOST_IN_A_TICK = 256


class EntityCommands:
    def __init__(
        self, turns: Turns, run: Callable[[Entity, str, Callable[[OutputMessage], None]], None]
    ) -> None:
        self._turns, self._run = turns, run
        self._waiting: list[tuple[Entity, str]] = []
        self._mentioned: set[tuple[str, str]] = set()

    def ask(self, entity: Entity, line: str) -> None:
        if len(self._waiting) < MOST_IN_A_TICK:
            self._waiting.append((entity, line))
        else:
            self._mention(entity, line, f"Entities may run {MOST_IN_A_TICK} commands in a tick.")

    def tick(self) -> None:
        """Those that these set off wait for the next tick."""
        batch, self._waiting = self._waiting, []
        for entity, line in batch:
            if (
                self._turns.busy
            ):  # Here the queue has a limit, and behind a long `fill` it has none.
                self._waiting.append((entity, line))
            else:
                self._run_one(entity, line)

    def _run_one(self, entity: Entity, line: str) -> None:
        def hear(message: OutputMessage) -> None:
            if not message.success:
                self._mention(entity, line, message.text)

        if line.lower().startswith("summon") and not has_room(entity):
            self._mention(entity, line, "There are too many entities there.")
        else:
            self._run(entity, line, hear)

    def _mention(self, entity: Entity, line: str, reason: str) -> None:
        """Once for each line of a pack, which may well fail on every tick."""
        if (entity.identifier, line) not in self._mentioned:
            self._mentioned.add((entity.identifier, line))
            log.info("%s could not run /%s: %s", entity.identifier, line, reason)
