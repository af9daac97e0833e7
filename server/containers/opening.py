"""What a click on a block with a screen does."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.protocol.packets import Text, TextType
from wildrock.server.containers.furnace import Furnace
from wildrock.server.containers.kinds import BARREL, CRAFTING_TABLE, KIND_OF_BLOCK, lacks_its_screen
from wildrock.server.containers.pairing import halves_of
from wildrock.server.containers.windows import BarrelWindow, ChestWindow, FurnaceWindow, TableWindow
from wildrock.server.hooks import Click
from wildrock.server.inventory.window import Window
from wildrock.world import BlockState, Face, Trait

if TYPE_CHECKING:
    from wildrock.server.game import Game

_OPAQUE = 15


def install(game: Game) -> None:
    game.hooks.block_used.add((CRAFTING_TABLE, *KIND_OF_BLOCK), _open)
    game.hooks.block_used.add(filter(lacks_its_screen, game.tables.blocks.names), _apologise)


def _open(click: Click) -> bool:
    window = _window_for(click)
    if window is not None and window.is_usable:
        click.player.screen.show(window)
    return True


def _apologise(click: Click) -> bool:
    """The client shows nothing until we open a window, and expects no block to be placed."""
    click.player.send(Text(kind=TextType.TIP, message="This server cannot open that block."))
    return True


def _window_for(click: Click) -> Window | None:
    player, pos, game = click.player, click.pos, click.player.game
    container = game.containers.at(pos)
    if container is None:
        return TableWindow(player, pos)
    if isinstance(container, Furnace):
        return FurnaceWindow(player, container)
    if container.kind is BARREL:
        return BarrelWindow(player, pos, (container,))
    halves = halves_of(game.world, pos)
    parts = [part for part in map(game.containers.at, halves) if part is not None]
    held_shut = any(_holds_a_lid(game.world.get_block(half.beside(Face.UP))) for half in halves)
    return None if held_shut or len(parts) != len(halves) else ChestWindow(player, pos, parts)


def _holds_a_lid(block: BlockState) -> bool:
    return bool(block.traits & Trait.FULL_CUBE) and block.light_opacity == _OPAQUE
