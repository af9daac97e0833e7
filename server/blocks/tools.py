"""Axes strip logs, and shovels make paths and put out campfires."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.server.blocks import feedback
from wildrock.server.blocks.placing import ask_to_place
from wildrock.server.blocks.wear import wear_held
from wildrock.world import BlockState, Face

if TYPE_CHECKING:
    from wildrock.server.hooks import Click

_TRODDEN = tuple(
    f"minecraft:{name}"
    for name in ("grass_block", "dirt", "coarse_dirt", "podzol", "mycelium", "dirt_with_roots")
)


def use_axe(click: Click) -> bool:
    blocks, log = click.player.game.tables.blocks, click.block
    stripped = log.name.replace(":", ":stripped_")
    if stripped not in blocks or blocks.is_foreign(log):
        return False
    return _work(click, blocks.state(stripped, log.properties))


def use_shovel(click: Click) -> bool:
    game, block = click.player.game, click.block
    if block.properties.get("extinguished") is not None and block.light_emission:
        return _work(click, game.tables.blocks.changed(block, extinguished=True))
    in_the_open = click.face is not Face.DOWN and game.get_block(click.pos.beside(Face.UP)).is_air
    return (
        block.name in _TRODDEN
        and in_the_open
        and _work(click, game.tables.blocks.state("grass_path"))
    )


def _work(click: Click, result: BlockState) -> bool:
    game, chosen = click.player.game, ask_to_place(click.player, click.pos, result)
    if chosen is None or not game.world.set_block(click.pos, chosen):
        return False
    feedback.play_sound(game, "item.use.on", click.pos, chosen)
    wear_held(click.player)
    return True
