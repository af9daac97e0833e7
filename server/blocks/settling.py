"""What blocks do when a neighbour changes: fall off, or join up afresh."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.server.blocks import breaking, connections, pairs, support
from wildrock.world import BlockPos, BlockState
from wildrock.world.world import BlockChange

if TYPE_CHECKING:
    from wildrock.server.game import Game


class Settling:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._world = game.world
        blocks, hooks = game.tables.blocks, game.hooks
        joiners = list(filter(connections.joiner_of, blocks.names))
        hooks.neighbour_changed.add(pairs.paired_names(blocks), self._follow_other_half)
        hooks.neighbour_changed.add(filter(support.rule_for, blocks.names), self._fall_off)
        hooks.neighbour_changed.add(joiners, self._join)
        hooks.scheduled_tick.add(joiners, self._join)
        hooks.block_added.add(joiners, self._join_soon)

    def _follow_other_half(self, pos: BlockPos, block: BlockState) -> bool:
        """It leaves nothing, because whatever took the other half has had the drops."""
        if self._game.tables.blocks.is_foreign(block) or pairs.other_half(self._world, pos, block):
            return False
        return breaking.remove(self._game, pos, particles=False)

    def _fall_off(self, pos: BlockPos, block: BlockState) -> bool:
        return not support.can_stay(self._world, pos, block) and breaking.destroy(self._game, pos)

    def _join(self, pos: BlockPos, block: BlockState) -> None:
        self._world.set_block(pos, connections.joined(self._world, pos, block))

    def _join_soon(self, change: BlockChange) -> None:
        """A command or a plugin sets a fence without looking at what is beside it."""
        is_stairs = connections.joiner_of(change.new.name) is connections.Joiner.STAIRS
        if change.old.name != change.new.name and not is_stairs:
            self._game.block_updates.schedule(change.pos, 1)
