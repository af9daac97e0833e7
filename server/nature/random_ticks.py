"""Picks blocks at random for what happens slowly, such as growth.

NumPy draws them, and sieves out those with nothing to do, so a settled world costs no Python.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import TYPE_CHECKING

import numpy as np

from wildrock.server.nature.survey import CELLS, Chunks, StateMap
from wildrock.server.nature.updates import contained, is_live
from wildrock.world import BlockPos, BlockState, Trait
from wildrock.world.grid import SECTIONS
from wildrock.world.items import full_name

if TYPE_CHECKING:
    from wildrock.server.game import Game

MAX_DRAWS = 1 << 18
MAX_TICKED = 256
"""Bounds on one tick, which only a raised `randomtickspeed` reaches."""

_LIQUID = Trait.WATER | Trait.LAVA
_OPAQUE = 15


class When(IntEnum):
    """When a block state has any use for a random tick."""

    NEVER = 0
    UNCOVERED = 1
    COVERED = 2
    LAMPLIT = 4
    """Some block light reaches it."""
    ALWAYS = UNCOVERED | COVERED


def covers(block: BlockState) -> bool:
    """Whether it shuts the block below off from the air."""
    opaque_cube = block.light_opacity >= _OPAQUE and block.traits & Trait.FULL_CUBE
    return bool(opaque_cube or block.traits & _LIQUID)


class RandomTicks:
    """Each tick, every 16 x 16 x 16 section has `randomtickspeed` of its blocks picked."""

    def __init__(self, game: Game, dice: np.random.Generator) -> None:
        self._game = game
        self._dice = dice
        self._sections = 1
        self._conditions: dict[str, Callable[[BlockState], When]] = {}
        self._when = StateMap(game.tables.blocks, self._when_wanted)
        self._covering = StateMap(
            game.tables.blocks, lambda above: When.COVERED if covers(above) else When.UNCOVERED
        )

    @property
    def draws_per_tick(self) -> int:
        """Going by the land that was simulated at the last draw."""
        return self._game.rules.random_tick_speed * self._sections

    def limit(self, names: Iterable[str], when: When | Callable[[BlockState], When]) -> None:
        """Spare these blocks' handlers needless calls. Do it, and add them, before any tick."""
        for name in names:
            self._conditions[full_name(name)] = when if callable(when) else lambda _: when

    def tick(self, chunks: Chunks, ticks: int) -> None:
        """Do the picking of this many ticks."""
        world, handlers = self._game.world, self._game.hooks.random_tick
        for pos in map(BlockPos._make, self._draw(chunks, ticks)):
            if is_live(world, pos.chunk):
                block = world.get_block(pos)
                contained(pos, handlers.run, block.name, pos, block)

    def _draw(self, chunks: Chunks, ticks: int) -> list[list[int]]:
        sections = chunks.sections_with_blocks()
        self._sections = max(1, len(sections))
        speed = min(self._game.rules.random_tick_speed * ticks, MAX_DRAWS // self._sections)
        if speed <= 0:
            return []
        cells = self._dice.integers(CELLS, size=(speed, len(sections)), dtype=np.uint16)
        first_cells = chunks.slots.take(sections).astype(np.int64) * CELLS
        when = self._when[chunks.grid.cells.take(first_cells + cells).ravel()]
        hits = np.flatnonzero(when != 0)
        if not len(hits):
            return []
        index, section = np.divmod(sections[hits % len(sections)], SECTIONS)
        cell = cells.take(hits).astype(np.int64)
        column, height = cell >> 4, section << 4 | cell & 15
        above = self._covering[chunks.states_at(index, column, height + 1)]
        lamplit = chunks.block_light_at(self._game.world.light, index, column, height) > 0
        wanted = np.flatnonzero(when[hits] & (above | lamplit * int(When.LAMPLIT)))
        if len(wanted) > MAX_TICKED:
            wanted = self._dice.choice(wanted, MAX_TICKED, replace=False)
        return chunks.positions(index[wanted], column[wanted], height[wanted])

    def _when_wanted(self, block: BlockState) -> When:
        game = self._game
        if block.name not in game.hooks.random_tick or game.tables.blocks.is_foreign(block):
            return When.NEVER
        condition = self._conditions.get(block.name)
        return condition(block) if condition else When.ALWAYS
