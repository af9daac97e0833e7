"""Doors, trapdoors and fence gates."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.server.blocks import feedback, pairs
from wildrock.server.blocks.directions import (
    CARDINAL,
    direction_of,
    heading,
    left_of,
    opposite,
    right_of,
    word_for,
)
from wildrock.server.blocks.view import BlockView
from wildrock.world import BlockPos, BlockState, Face, Trait

if TYPE_CHECKING:
    from wildrock.server.game import Game
    from wildrock.server.hooks import Click

_KINDS = ("trapdoor", "door", "fence_gate")
"""How their names end, which is also how the names of their sounds begin."""
_HINGE, _OPEN = "door_hinge_bit", "open_bit"


def opens_by_hand(name: str) -> bool:
    return name.endswith(_KINDS) and not name.startswith("minecraft:iron_")


def is_open(world: BlockView, pos: BlockPos) -> bool:
    return bool(whole(world, pos)[pos].properties.get(_OPEN))


def set_open(game: Game, pos: BlockPos, wanted: bool, *, pushed: Face | None = None) -> bool:
    """Open or shut what is there, even if it is iron. False if nothing moved.

    A gate that is `pushed` in some direction swings that way.
    """
    world, blocks, block = game.world, game.tables.blocks, game.world.get_block(pos)
    kind = next((kind for kind in _KINDS if block.name.endswith(kind)), None)
    if kind is None or blocks.is_foreign(block) or is_open(world, pos) == wanted:
        return False
    swings_back = kind == "fence_gate" and wanted and pushed is opposite(direction_of(block))
    turn = {CARDINAL: word_for(pushed)} if swings_back and pushed is not None else {}
    for place, part in whole(world, pos).items():
        if not world.set_block(place, blocks.changed(part, {_OPEN: wanted, **turn})):
            return False
    feedback.play_sound(game, f"{kind}.{'open' if wanted else 'close'}", pos, block)
    return True


def use(click: Click) -> bool:
    game = click.player.game
    set_open(game, click.pos, not is_open(game.world, click.pos), pushed=heading(click.player.yaw))
    return True


def hinges_on_the_right(world: BlockView, pos: BlockPos, ahead: Face) -> bool:
    """A new door mirrors one beside it, or else hangs from the more solid side."""
    left, right = pos.beside(left_of(ahead)), pos.beside(right_of(ahead))
    if _hinge_at(world, left) is False:
        return True
    if _hinge_at(world, right):
        return False
    return _solidity(world, right) > _solidity(world, left)


def whole(world: BlockView, pos: BlockPos) -> dict[BlockPos, BlockState]:
    """Each part with all of its properties, so that each has the right shape by itself.

    The game reads a door's hinge from the upper half and the rest from the lower, and its own
    worlds may have defaults in the half that it does not read.
    """
    blocks, block = world.tables.blocks, world.get_block(pos)
    other = pairs.other_half(world, pos, block)
    if other is None or _HINGE not in block.properties:
        return {pos: block}
    lower, upper = sorted((pos, other))
    hinge = world.get_block(upper).properties[_HINGE]
    return pairs.parts_of(blocks, lower, blocks.changed(world.get_block(lower), {_HINGE: hinge}))


def _hinge_at(world: BlockView, pos: BlockPos) -> bool | None:
    hinge = whole(world, pos)[pos].properties.get(_HINGE)
    return None if hinge is None else bool(hinge)


def _solidity(world: BlockView, pos: BlockPos) -> int:
    return sum(Trait.FULL_CUBE in world.get_block(p).traits for p in (pos, pos.beside(Face.UP)))
