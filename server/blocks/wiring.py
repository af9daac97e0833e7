"""Adds the rules of building to a game."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from wildrock.server.blocks import buckets, doors, tools
from wildrock.server.blocks.settling import Settling

if TYPE_CHECKING:
    from wildrock.server.game import Game


def install(game: Game) -> None:
    Settling(game)
    game.hooks.block_used.add(filter(doors.opens_by_hand, game.tables.blocks.names), doors.use)
    on_block, tagged = game.hooks.item_used_on_block, game.tables.items.tagged
    on_block.add(tagged("is_axe"), tools.use_axe)
    on_block.add(tagged("is_shovel"), tools.use_shovel)
    on_block.add(["bucket"], buckets.fill)
    for liquid in ("water", "lava"):
        on_block.add([f"{liquid}_bucket"], partial(buckets.empty, liquid))
