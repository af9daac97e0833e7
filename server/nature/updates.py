"""Tells blocks that a neighbour has changed, or that the time they asked for has come.

A tick does a bounded amount of this, and chunks take turns, so a flood slows only itself. The
bound is counted and not timed, which keeps a seeded world repeatable.
"""

from __future__ import annotations

import logging
from collections import deque
from collections.abc import Callable, Iterable
from itertools import chain, product
from typing import TYPE_CHECKING, ParamSpec, cast

from wildrock.server.nature import agenda
from wildrock.server.nature.agenda import Agenda, Update
from wildrock.server.nature.surroundings import neighbours
from wildrock.world import BlockPos, BlockState, ChunkPos
from wildrock.world.storage import StorageError
from wildrock.world.world import BlockChange, World

if TYPE_CHECKING:
    from wildrock.server.game import Game

log = logging.getLogger(__name__)

_P = ParamSpec("_P")

Handler = Callable[[BlockPos, BlockState], object]

WORK_PER_TICK = 1000
"""An update is one unit of work, which is about as much as reading ten blocks."""
CHANGE_WORK = 2
ENTITY_WORK = 10
"""What an update is charged for each block that it sets, and each entity that it makes."""
CHANGES_PER_TICK = 512
"""How many changed blocks have their neighbours looked at."""
RECORD_KEY = "wildrock:block_updates"

_CHANGED, _NEIGHBOUR, _SCHEDULED = "changed", "neighbour", "scheduled"
_WATER = "minecraft:water"


def is_live(world: World, chunk: ChunkPos) -> bool:
    """Whether the chunk's blocks may act. If so, whatever they read within 16 blocks is real."""
    around = product(range(chunk.x - 1, chunk.x + 2), range(chunk.z - 1, chunk.z + 2))
    # Plain pairs equal ChunkPos, and are several times faster to make.
    return world.is_simulated(chunk) and all(
        map(world.is_writable, cast("Iterable[ChunkPos]", around))
    )


def contained(pos: BlockPos, run: Callable[_P, object], *args: _P.args, **more: _P.kwargs) -> None:
    """Run a block's handlers, so that a fault in one costs only this update."""
    try:
        run(*args, **more)
    except Exception:
        log.exception("An update of the block at %d %d %d failed", *pos)


class BlockUpdates:
    """The water in a waterlogged block gets the `block_added` and `neighbour_changed` of water."""

    def __init__(self, game: Game) -> None:
        """Raises StorageError if the saved updates make no sense."""
        self._game = game
        self._world, self._hooks = game.world, game.hooks
        self._agenda = Agenda()
        self._changed: dict[BlockPos, None] = {}
        self._handlers: dict[str, Handler] = {
            _NEIGHBOUR: self._run_neighbour_changed,
            _SCHEDULED: self._run_scheduled_tick,
        }
        self._work_left = 0
        self._load()
        game.world.watchers.append(self._on_change)
        game.hooks.before_save.append(self._save)

    @property
    def pending(self) -> int:
        return len(self._agenda) + len(self._changed)

    def add_kind(self, kind: str, handler: Handler) -> None:
        """Add an update that goes to one handler, whatever the block. Saves hold its name."""
        self._handlers[kind] = handler

    def schedule(self, pos: BlockPos, delay: int, kind: str = _SCHEDULED) -> None:
        """Give whatever block is there in `delay` ticks, 1 or more, its `scheduled_tick`.

        Of two that are pending for one place, only the earlier runs.
        """
        if delay < 1:
            raise ValueError(f"a delay is 1 tick or more, not {delay}")
        self._agenda.add(Update(kind, pos), delay)

    def charge(self, work: int) -> None:
        """Count what the running update has done, beyond the usual, against this tick's bound."""
        self._work_left -= work

    def tick(self) -> None:
        self._agenda.advance()
        # The newest first, so that a player's change does not queue behind a whole `fill`.
        for _ in range(min(len(self._changed), CHANGES_PER_TICK)):
            self._disturb_neighbours(self._changed.popitem()[0])
        self._run_due()

    def _run_due(self) -> None:
        world = self._world
        turns = deque(self._agenda.chunks_due(world.is_simulated))
        live: set[ChunkPos] = set()
        self._work_left = WORK_PER_TICK
        while turns and self._work_left > 0:
            chunk = turns.popleft()
            if (chunk in live or is_live(world, chunk)) and (update := self._agenda.take(chunk)):
                live.add(chunk)
                turns.append(chunk)
                self._work_left -= 1
                contained(update.pos, self._run, update)

    def _run(self, update: Update) -> None:
        block = self._world.get_block(update.pos)
        # It may have a name that we know, but not the properties that its handlers expect.
        if not self._world.tables.blocks.is_foreign(block):
            self._handlers[update.kind](update.pos, block)

    def _run_scheduled_tick(self, pos: BlockPos, block: BlockState) -> None:
        self._hooks.scheduled_tick.run(block.name, pos, block)

    def _run_neighbour_changed(self, pos: BlockPos, block: BlockState) -> None:
        if self._world.is_waterlogged(pos):
            self._hooks.neighbour_changed.run(_WATER, pos, block)
        self._hooks.neighbour_changed.run(block.name, pos, block)

    def _disturb_neighbours(self, changed: BlockPos) -> None:
        world, handled = self._world, self._hooks.neighbour_changed
        for pos in neighbours(changed):
            block = world.get_block(pos)
            if (
                block.name in handled
                or (block.waterloggable and world.is_waterlogged(pos))
                or (
                    block.is_air and not world.is_loaded(cast(ChunkPos, (pos[0] >> 4, pos[2] >> 4)))
                )
            ):
                self._agenda.add(Update(_NEIGHBOUR, BlockPos(*pos)), 0)

    def _on_change(self, change: BlockChange) -> None:
        hooks, pos, old, new = self._hooks, change.pos, change.old, change.new
        self._changed[pos] = None
        self._work_left -= CHANGE_WORK
        if old.name != new.name and old.name in hooks.block_removed:
            contained(pos, hooks.block_removed.run, old.name, change)
        if new.name in hooks.block_added:
            contained(pos, hooks.block_added.run, new.name, change)
        if new.waterloggable and self._world.is_waterlogged(pos):
            contained(pos, hooks.block_added.run, _WATER, change)

    def _load(self) -> None:
        record = self._game.level.record.get(RECORD_KEY)
        try:
            saved = [] if record is None else agenda.from_nbt(record)
        except ValueError as error:
            raise StorageError(f"the saved block updates are unreadable: {error}") from error
        for update, delay in saved:
            if update.kind == _CHANGED:
                self._changed[update.pos] = None
            else:
                self._agenda.add(update, delay)

    def _save(self) -> None:
        record = self._game.level.record
        if self.pending:
            changed = ((Update(_CHANGED, pos), 0) for pos in self._changed)
            record[RECORD_KEY] = agenda.to_nbt(chain(self._agenda, changed))
        else:
            record.pop(RECORD_KEY, None)
