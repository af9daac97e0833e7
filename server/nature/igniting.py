"""Flint and steel, and fire charges."""

from wildrock.plugins import BlockPlace
from wildrock.server.blocks.wear import wear_held
from wildrock.server.hooks import Click
from wildrock.server.nature import cues
from wildrock.server.nature.tnt import TNT, light_tnt


def use_flint_and_steel(click: Click) -> bool:
    if lit := _light(click):
        wear_held(click.player)
    return lit


def use_fire_charge(click: Click) -> bool:
    if lit := _light(click):
        click.player.hand.spend()
    return lit


def _light(click: Click) -> bool:
    game, block = click.player.game, click.block
    if block.name == TNT and game.rules.tnt_explodes:
        return light_tnt(game, click.pos)
    blocks, world, pos = game.tables.blocks, game.world, click.pos
    if world.is_waterlogged(pos):
        return False
    if block.properties.get("extinguished"):
        flame = blocks.changed(block, extinguished=False)
    elif "candle" in block.name and block.properties.get("lit") is False:
        flame = blocks.changed(block, lit=True)
    elif world.get_block(pos := click.beside).is_air and (fire := game.nature.fire.flame_for(pos)):
        flame = fire
    else:
        return False
    event = BlockPlace(player=click.player, position=pos, block=flame)
    if lit := game.events.publish(event) and world.set_block(pos, event.block):
        cues.sound(game, "ignite", pos.centre)
    return lit
