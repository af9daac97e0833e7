"""Golems that are built from blocks, and come alive when the pumpkin goes on."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from wildrock.entity import Mob
from wildrock.server.blocks.directions import axis_of, opposite
from wildrock.world import BlockPos, BlockState, Face
from wildrock.world.world import BlockChange

if TYPE_CHECKING:
    from wildrock.server.game import Game

_HEADS = ("carved_pumpkin", "lit_pumpkin", "pumpkin")
_BUILT = "player_created"


class _Recipe(NamedTuple):
    mob: str
    material: str
    has_arms: bool


_RECIPES = (
    _Recipe("minecraft:iron_golem", "minecraft:iron_block", has_arms=True),
    _Recipe("minecraft:snow_golem", "minecraft:snow", has_arms=False),
)


def install(game: Game) -> None:
    game.hooks.block_added.add(_HEADS, partial(_notice, game))
    game.hooks.scheduled_tick.add(_HEADS, partial(_awaken, game))


def _notice(game: Game, change: BlockChange) -> None:
    """This runs inside `set_block`, whose caller expects to find the pumpkin afterwards."""
    if any(_figures(game, change.pos)):
        game.block_updates.schedule(change.pos, 1)


def _awaken(game: Game, head: BlockPos, _: BlockState) -> None:
    recipe, body = next(_figures(game, head), (None, []))
    if recipe is None:
        return
    chest = body[0]
    feet = chest._replace(y=min(pos.y for pos in (head, *body)))
    golem = game.entities.spawn(recipe.mob, feet.bottom_centre)
    if golem.removed:
        return
    if isinstance(golem, Mob) and _BUILT in golem.type.states:
        golem.enter(_BUILT)
    for pos in (head, *body):
        game.destroy_block(pos, drop_chance=0)


def _figures(game: Game, head: BlockPos) -> Iterator[tuple[_Recipe, list[BlockPos]]]:
    """Each whole body that this head is on, chest first. It may stand, lie or hang."""
    block_at = game.world.get_block
    for down in Face:
        chest = head.beside(down)
        legs = chest.beside(down)
        for recipe in _RECIPES:
            if not block_at(chest).name == block_at(legs).name == recipe.material:
                continue
            if not recipe.has_arms:
                yield recipe, [chest, legs]
                continue
            for side in (Face.EAST, Face.SOUTH, Face.UP):
                sides = (side, opposite(side))
                arms = [chest.beside(each) for each in sides]
                gaps = [pos.beside(each) for pos in (head, legs) for each in sides]
                has_arms = all(block_at(arm).name == recipe.material for arm in arms)
                is_free = all(block_at(gap).replaceable for gap in gaps)
                if axis_of(side) != axis_of(down) and has_arms and is_free:
                    yield recipe, [chest, legs, *arms]
