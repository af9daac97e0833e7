"""Raising a wither from a T of soul sand with three skulls on top."""

from __future__ import annotations

import itertools
from functools import partial
from typing import TYPE_CHECKING

from wildrock.server.blocks import breaking
from wildrock.world import BlockPos, BlockState, Difficulty

if TYPE_CHECKING:
    from wildrock.server.game import Game

_SKULL = "minecraft:wither_skeleton_skull"
_SOUL_BLOCKS = ("minecraft:soul_sand", "minecraft:soul_soil")
_ROW = (-1, 0, 1)


def install(game: Game) -> None:
    # Blocks may not be taken away from inside the `set_block` that put one there.
    game.hooks.block_added.add([_SKULL], lambda change: game.block_updates.schedule(change.pos, 1))
    game.hooks.scheduled_tick.add([_SKULL], partial(_raise_wither, game))


def _raise_wither(game: Game, pos: BlockPos, _: BlockState) -> None:
    if game.difficulty is Difficulty.PEACEFUL:
        return
    for (x, z), along in itertools.product(((1, 0), (0, 1)), _ROW):
        middle = pos.offset(x * along, 0, z * along)
        skulls = [middle.offset(x * side, 0, z * side) for side in _ROW]
        foot = middle.offset(0, -2, 0)
        body = [*(skull.offset(0, -1, 0) for skull in skulls), foot]
        if _all_are(game, skulls, (_SKULL,)) and _all_are(game, body, _SOUL_BLOCKS):
            wither = game.entities.spawn("minecraft:wither", foot.bottom_centre, yaw=90.0 * z)
            for part in () if wither.removed else (*skulls, *body):
                breaking.remove(game, part, particles=True)
            return


def _all_are(game: Game, places: list[BlockPos], names: tuple[str, ...]) -> bool:
    return all(game.world.get_block(pos).name in names for pos in places)
