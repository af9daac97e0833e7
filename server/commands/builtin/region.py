"""Editing a box of blocks."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from enum import Enum, auto
from itertools import islice, product
from typing import TYPE_CHECKING, NamedTuple

from wildrock.server.blocks import pairs
from wildrock.server.blocks.breaking import Heaps, roll_drops
from wildrock.server.commands.errors import CommandError
from wildrock.server.commands.parameters.coordinates import format_position
from wildrock.server.commands.turns import Steps
from wildrock.world import BlockPos, BlockState, ItemStack
from wildrock.world.geometry import MAX_Y, MIN_Y
from wildrock.world.tables.states import AIR_ID, PropertyValue

if TYPE_CHECKING:
    from wildrock.server.game import Game

MAX_BLOCKS = 32_768

BLOCKS_PER_TICK = 2048
_HEAP_SIZE = 64


class FillMode(Enum):
    REPLACE = auto()
    KEEP = auto()
    """Change only air."""
    DESTROY = auto()
    """Drop what was there, as if it were mined."""
    HOLLOW = auto()
    """The shell, with air inside."""
    OUTLINE = auto()
    """The shell, with the inside left as it is."""


class Pattern(NamedTuple):
    """A block, with any value for the states that are not given."""

    name: str
    states: Mapping[str, PropertyValue]

    def matches(self, block: BlockState) -> bool:
        return block.name == self.name and self.states.items() <= block.properties.items()


class Region:
    def __init__(self, game: Game, corner: BlockPos, opposite: BlockPos) -> None:
        self.changed = 0
        """How many blocks `fill` has changed or destroyed."""
        self._game = game
        self._spans = [
            range(min(a, b), max(a, b) + 1) for a, b in zip(corner, opposite, strict=True)
        ]
        self.size = size = math.prod(map(len, self._spans))
        if size > MAX_BLOCKS:
            raise CommandError(f"That is {size} blocks, and the limit is {MAX_BLOCKS}.")

    def require_loaded(self) -> None:
        xs, ys, zs = self._spans
        if ys[0] < MIN_Y or ys[-1] > MAX_Y:
            raise CommandError(f"There are blocks only from y = {MIN_Y} to {MAX_Y}.")
        world = self._game.world
        for x, z in product((*xs[::16], xs[-1]), (*zs[::16], zs[-1])):
            pos = BlockPos(x, ys[0], z)
            if not world.is_writable(pos.chunk):
                raise CommandError(f"The land at {format_position(pos)} is not loaded.")

    def fill(self, block: BlockState, mode: FillMode, only: Pattern | None = None) -> Steps:
        places = map(BlockPos._make, product(*self._spans))
        for done in range(0, self.size, BLOCKS_PER_TICK):
            if done:
                yield
            self.require_loaded()
            self._fill(islice(places, BLOCKS_PER_TICK), block, mode, only)

    def _fill(
        self, places: Iterable[BlockPos], block: BlockState, mode: FillMode, only: Pattern | None
    ) -> None:
        game, world, air = self._game, self._game.world, self._game.tables.blocks[AIR_ID]
        inner_x, inner_y, inner_z = (span[1:-1] for span in self._spans)
        shell_only = mode in (FillMode.HOLLOW, FillMode.OUTLINE)
        destroying, heaps = mode is FillMode.DESTROY, Heaps(game, _HEAP_SIZE)
        with nullcontext() if destroying else game.containers.discarding():
            for pos in places:
                old, new = world.get_block(pos), block
                if shell_only and pos.x in inner_x and pos.y in inner_y and pos.z in inner_z:
                    new = air if mode is FillMode.HOLLOW else old
                if (mode is FillMode.KEEP and not old.is_air) or (only and not only.matches(old)):
                    continue
                if destroying and not old.is_air:
                    heaps.add(self._drops(pos, old), pos)
                elif new.id == old.id:
                    continue
                self.changed += world.set_block(pos, new)
        heaps.let_fall()

    def _drops(self, pos: BlockPos, block: BlockState) -> list[ItemStack]:
        """Of a door or a bed, only the half that goes first has any."""
        game, blocks = self._game, self._game.tables.blocks
        is_half = pairs.place_of_other_half(blocks, pos, block) is not None
        if is_half and pairs.other_half(game.world, pos, block) is None:
            return []
        return roll_drops(game, pos, blocks.harvest(block))
