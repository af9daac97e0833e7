"""Shears on a pumpkin."""

from wildrock.server.blocks.directions import CARDINAL, CLOCKWISE, heading, opposite, word_for
from wildrock.server.blocks.placing import ask_to_place
from wildrock.server.blocks.wear import wear_held
from wildrock.server.hooks import Click
from wildrock.world import ItemStack

_SEEDS = ItemStack("minecraft:pumpkin_seeds")


def carve(click: Click) -> bool:
    """The face goes on the side that was clicked, or else towards the carver."""
    if click.block.name != "minecraft:pumpkin":
        return False
    player, game = click.player, click.player.game
    front = click.face if click.face in CLOCKWISE else opposite(heading(player.yaw))
    carved = game.tables.blocks.state("carved_pumpkin", {CARDINAL: word_for(front)})
    chosen = ask_to_place(player, click.pos, carved)
    if chosen is None or not game.world.set_block(click.pos, chosen):
        return False
    game.entities.drop_item(_SEEDS, click.beside.centre)
    player.play_sound("pumpkin.carve")
    wear_held(player)
    return True
