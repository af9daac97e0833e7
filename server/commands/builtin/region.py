"""Editing a box of blocks, wholly or not at all."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from enum import Enum, auto
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from wildrock.server.commands.errors import CommandError
from wildrock.server.commands.parameters.coordinates import format_position
from wildrock.world import BlockPos, BlockState, ItemStack
from wildrock.world.geometry import MAX_Y, MIN_Y
from wildrock.world.tables.states import AIR_ID, PropertyValue

if TYPE_CHECKING:
    from wildrock.server.game import Game

MAX_BLOCKS = 32_768

_PICKAXE, _SHOVEL = "minecraft:diamond_pickaxe", "minecraft:diamond_shovel"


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
        self._game = game
        self._spans = [
            range(min(a, b), max(a, b) + 1) for a, b in zip(corner, opposite, strict=True)
        ]
        size = math.prod(map(len, self._spans))
        if size > MAX_BLOCKS:
            raise CommandError(f"That is {size} blocks, and the limit is {MAX_BLOCKS}.")

    def require_loaded(self) -> None:
        xs, ys, zs = self._spans
        if ys[0] < MIN_Y or ys[-1] > MAX_Y:
            raise CommandError(f"There are blocks only from y = {MIN_Y} to {MAX_Y}.")
        world = self._game.world
        for x, z in product((*xs[::16], xs[-1]), (*zs[::16], zs[-1])):
            pos = BlockPos(x, ys[0], z)
            # Setting a block to itself changes nothing, and fails wherever a real change would.
            if not world.set_block(pos, world.get_block(pos)):
                raise CommandError(f"The land at {format_position(pos)} is not loaded.")

    def fill(self, block: BlockState, mode: FillMode, only: Pattern | None = None) -> int:
        """Returns how many blocks were changed or destroyed."""
        self.require_loaded()
        world, air = self._game.world, self._game.tables.blocks[AIR_ID]
        inner_x, inner_y, inner_z = (span[1:-1] for span in self._spans)
        shell_only, destroying = (
            mode in (FillMode.HOLLOW, FillMode.OUTLINE),
            mode is FillMode.DESTROY,
        )
        changed: list[tuple[BlockPos, BlockState]] = []
        with nullcontext() if destroying else self._game.containers.discarding():
            for pos in map(BlockPos._make, product(*self._spans)):
                old, new = world.get_block(pos), block
                if shell_only and pos.x in inner_x and pos.y in inner_y and pos.z in inner_z:
                    new = air if mode is FillMode.HOLLOW else old
                if (mode is FillMode.KEEP and not old.is_air) or (only and not only.matches(old)):
                    continue
                if new.id != old.id or (destroying and not old.is_air):
                    world.set_block(pos, new)
                    changed.append((pos, old))
        if destroying and self._game.rules.do_tile_drops:
            self._drop(changed)
        return len(changed)

    def _drop(self, destroyed: Iterable[tuple[BlockPos, BlockState]]) -> None:
        """In whole stacks, since an entity for each block could be 32,768 of them."""
        game, blocks = self._game, self._game.tables.blocks
        gathered: Counter[str] = Counter()
        last_at: dict[str, BlockPos] = {}

        def let_fall(item: str) -> None:
            game.entities.drop_item(ItemStack(item, gathered.pop(item)), last_at[item].centre)

        for pos, block in destroyed:
            tool = _PICKAXE if blocks.can_harvest(block, _PICKAXE) else _SHOVEL
            for stack in filter(
                None, (drop.roll(game.random) for drop in blocks.drops(block, tool))
            ):
                gathered[stack.name] += stack.count
                last_at[stack.name] = pos
                if gathered[stack.name] >= game.max_stack_size(stack.name):
                    let_fall(stack.name)
        for item in list(gathered):
            let_fall(item)
