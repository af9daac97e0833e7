"""Taking a block out of the world, whoever or whatever does it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from wildrock.protocol.packets import LevelEventType
from wildrock.server.blocks import feedback, keepsakes, liquids, pairs
from wildrock.world import BlockPos, ItemStack
from wildrock.world.tables import Drop

if TYPE_CHECKING:
    from wildrock.server.game import Game


def destroy(
    game: Game,
    pos: BlockPos,
    *,
    drop_chance: float = 1.0,
    particles: bool = True,
    any_tool: bool = False,
) -> bool:
    """Break a block as a bare hand would, or with `any_tool` as the right tool would."""
    blocks, block = game.tables.blocks, game.world.get_block(pos)
    drops = roll_drops(game, pos, blocks.harvest(block) if any_tool else blocks.drops(block))
    if block.is_air or not remove(game, pos, particles=particles):
        return False
    scatter(game, pos, [stack for stack in drops if game.random.random() < drop_chance])
    return True


def roll_drops(game: Game, pos: BlockPos, drops: Iterable[Drop]) -> list[ItemStack]:
    """Call it while the block still stands, since its block entity may colour what it drops."""
    if not game.rules.do_tile_drops:
        return []
    record = game.world.get_block_entity(pos)
    rolled = (drop.roll(game.random) for drop in drops)
    return [keepsakes.as_dropped(stack, record) for stack in rolled if stack]


def remove(game: Game, pos: BlockPos, *, particles: bool = True) -> bool:
    """Clear a block, and its other half if it has one. Any water that it stood in stays."""
    other = pairs.other_half(game.world, pos, game.world.get_block(pos))
    for place in (pos,) if other is None else (pos, other):
        block = game.world.get_block(place)
        left = "flowing_water" if liquids.has_source_water(game.world, place) else "air"
        if not game.set_block(place, "air" if liquids.is_liquid(block) else left):
            return place != pos
        if particles:
            feedback.show_particles(game, LevelEventType.DESTROY_BLOCK, place, block)
    return True


def scatter(game: Game, pos: BlockPos, stacks: Iterable[ItemStack]) -> None:
    for stack in stacks:
        game.entities.drop_item(stack, pos.centre)


class Heaps:
    """Gathers the drops of many blocks, since an entity for each would cost more than the rest."""

    def __init__(self, game: Game, size: int) -> None:
        self._game = game
        self._size = size
        self._heaps: list[tuple[ItemStack, BlockPos]] = []
        self._newest: dict[str, int] = {}

    def add(self, stacks: Iterable[ItemStack], pos: BlockPos) -> None:
        for stack in stacks:
            if (index := self._newest.get(stack.name)) is not None:
                heap, at = self._heaps[index]
                if heap.stacks_with(stack) and heap.count < self._size:
                    self._heaps[index] = (heap.with_count(heap.count + stack.count), at)
                    continue
            self._newest[stack.name] = len(self._heaps)
            self._heaps.append((stack, pos))

    def let_fall(self) -> None:
        for stack, pos in self._heaps:
            self._game.entities.drop_item(stack, pos.centre)
