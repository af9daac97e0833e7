"""Sugar cane and cactus, which grow by putting another of themselves on top."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.world import BlockPos, BlockState, Face

if TYPE_CHECKING:
    from wildrock.server.game import Game

SUGAR_CANE, CACTUS = "minecraft:reeds", "minecraft:cactus"
TALLEST = 3
_FULL_AGE = 15


class Stalks:
    def __init__(self, game: Game) -> None:
        self._game, self._world = game, game.world
        game.hooks.random_tick.add([SUGAR_CANE, CACTUS], self._age)

    def shoot_up(self, pos: BlockPos, block: BlockState) -> bool:
        """To its full height, at once."""
        while self._world.get_block(pos.beside(Face.UP)).name == block.name:
            pos = pos.beside(Face.UP)
        top = pos
        while self._has_room(top, block) and self._game.set_block(top.beside(Face.UP), block.name):
            top = top.beside(Face.UP)
        return top != pos

    def _age(self, pos: BlockPos, block: BlockState) -> None:
        if not self._has_room(pos, block):
            return
        age = int(block.properties["age"])
        if age == _FULL_AGE:
            self._game.set_block(pos.beside(Face.UP), block.name)
        older = self._game.tables.blocks.changed(block, age=(age + 1) % (_FULL_AGE + 1))
        self._world.set_block(pos, older)

    def _has_room(self, top: BlockPos, block: BlockState) -> bool:
        below = (self._world.get_block(top.offset(0, -down, 0)) for down in range(1, TALLEST))
        return self._world.get_block(top.beside(Face.UP)).is_air and any(
            part.name != block.name for part in below
        )
