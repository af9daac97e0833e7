"""Filling and emptying buckets of water and lava."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.plugins import BlockBreak
from wildrock.server.blocks import breaking, feedback, liquids
from wildrock.server.blocks.placing import ask_to_place
from wildrock.server.blocks.reach import may_change
from wildrock.world import BlockPos, BlockState, ItemStack, Trait

if TYPE_CHECKING:
    from wildrock.server.hooks import Click
    from wildrock.server.players.player import Player


def fill(click: Click) -> bool:
    """Clients aim at the liquid itself, or at what is behind it."""
    world = click.player.game.world
    for pos in (click.pos, click.beside):
        block = world.get_block(pos)
        # Kelp and seagrass do not let go of their water.
        drains = world.is_waterlogged(pos) and Trait.WATER not in block.traits
        if drains or liquids.is_source(block):
            return _scoop(click.player, pos, block)
    return False


def empty(liquid: str, click: Click) -> bool:
    player, game = click.player, click.player.game
    source = game.tables.blocks.state(f"flowing_{liquid}")
    soaks_in = _soaks(click.block, source) and not game.world.is_waterlogged(click.pos)
    pos = click.pos if click.block.replaceable or soaks_in else click.beside
    there = game.world.get_block(pos)
    if not (_soaks(there, source) or there.replaceable or liquids.washes_away(there)):
        return False
    chosen = ask_to_place(player, pos, source)
    if chosen is None:
        return False
    if _soaks(there, chosen):
        game.world.set_block(pos, there, waterlogged=True)
    else:
        if not liquids.is_liquid(there):
            breaking.destroy(game, pos, drop_chance=float(liquid == "water"), particles=False)
        game.world.set_block(pos, chosen)
    feedback.play_sound(game, f"bucket.empty.{liquid}", pos, source)
    player.hand.spend(ItemStack("bucket"))
    return True


def _soaks(block: BlockState, liquid: BlockState) -> bool:
    return block.waterloggable and Trait.WATER in liquid.traits


def _scoop(player: Player, pos: BlockPos, block: BlockState) -> bool:
    game, held = player.game, player.inventory.held
    alone = liquids.is_liquid(block)
    taken = block if alone else game.tables.blocks.state("water")
    event = BlockBreak(player=player, position=pos, block=taken, drops=[])
    if not (may_change(player, pos) and game.events.publish(event)):
        return False
    if (player.inventory.held, game.world.get_block(pos)) != (held, block):
        return False
    game.world.set_block(
        pos, game.tables.blocks.state("air") if alone else block, waterlogged=False
    )
    liquid = "lava" if Trait.LAVA in taken.traits else "water"
    feedback.play_sound(game, f"bucket.fill.{liquid}", pos, taken)
    breaking.scatter(game, pos, event.drops)
    player.hand.spend(ItemStack(f"{liquid}_bucket"))
    return True
