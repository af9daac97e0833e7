"""Tells blocks that a neighbour has changed, or that the time they asked for has come."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING

from wildrock.world import BlockPos, Face
from wildrock.world.world import BlockChange

if TYPE_CHECKING:
    from wildrock.server.game import Game


class BlockUpdates:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._disturbed: dict[BlockPos, None] = {}
        self._due: defaultdict[int, dict[BlockPos, None]] = defaultdict(dict)
        game.world.watchers.append(self._on_change)

    def schedule(self, pos: BlockPos, delay: int) -> None:
        """Give whatever block is there in `delay` ticks, 1 or more, its `scheduled_tick`."""
        self._due[self._game.level.age + delay][pos] = None

    def tick(self) -> None:
        world, hooks = self._game.world, self._game.hooks
        for pos in self._due.pop(self._game.level.age, ()):
            block = world.get_block(pos)
            hooks.scheduled_tick.run(block.name, pos, block)
        disturbed, self._disturbed = self._disturbed, {}
        for pos in disturbed:
            block = world.get_block(pos)
            hooks.neighbour_changed.run(block.name, pos, block)

    def _on_change(self, change: BlockChange) -> None:
        hooks = self._game.hooks
        if change.old.name != change.new.name:
            hooks.block_removed.run(change.old.name, change)
        hooks.block_added.run(change.new.name, change)
        self._disturbed.update(dict.fromkeys(map(change.pos.beside, Face)))
