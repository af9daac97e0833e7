"""Farmland: tilling it, and how it gets wet, dries out and turns back into dirt."""

from __future__ import annotations

from itertools import product
from typing import TYPE_CHECKING

from wildrock.plugins import BlockPlace
from wildrock.server.blocks.feedback import play_sound
from wildrock.server.blocks.liquids import is_wet
from wildrock.server.blocks.wear import wear_held
from wildrock.server.hooks import Click
from wildrock.server.nature.plants.grass import DIRT, GRASS
from wildrock.world import BlockPos, BlockState, Face, Trait

if TYPE_CHECKING:
    from wildrock.server.game import Game

FARMLAND = "minecraft:farmland"
MOISTURE, SOAKED = "moisturized_amount", 7
WATER_REACH = 4

_TILLED = {
    GRASS: FARMLAND,
    DIRT: FARMLAND,
    "minecraft:grass_path": FARMLAND,
    "minecraft:coarse_dirt": DIRT,
    "minecraft:dirt_with_roots": DIRT,
}
_SPAN = range(-WATER_REACH, WATER_REACH + 1)
_WATERED_FROM = sorted(product(_SPAN, (0, 1), _SPAN), key=lambda step: (step[1], *map(abs, step)))
_OTHER_CROPS = ("minecraft:torchflower", "minecraft:pitcher_plant")


class Farmland:
    def __init__(self, game: Game) -> None:
        self._game, self._world = game, game.world
        hoes = [name for name in game.tables.items.names if name.endswith("_hoe")]
        game.hooks.item_used_on_block.add(hoes, self._till)
        game.hooks.random_tick.add([FARMLAND], self._wet_or_dry)
        game.hooks.neighbour_changed.add([FARMLAND], self._crush)

    def _till(self, click: Click) -> bool:
        game, pos, tilled = self._game, click.pos, _TILLED.get(click.block.name)
        has_room = click.face is not Face.DOWN and game.get_block(pos.beside(Face.UP)).is_air
        if tilled is None or not has_room:
            return False
        event = BlockPlace(
            player=click.player, position=pos, block=game.tables.blocks.state(tilled)
        )
        if not (game.events.publish(event) and game.set_block(pos, event.block)):
            return False
        play_sound(game, "item.use.on", pos, event.block)
        wear_held(click.player)
        return True

    def _wet_or_dry(self, pos: BlockPos, block: BlockState) -> None:
        world, blocks, above = self._world, self._game.tables.blocks, pos.beside(Face.UP)
        moisture, crop = int(block.properties[MOISTURE]), world.get_block(above)
        near_water = any(is_wet(world, pos.offset(*step)) for step in _WATERED_FROM)
        if near_water or self._game.weather.rains_at(above):
            world.set_block(pos, blocks.changed(block, **{MOISTURE: SOAKED}))
        elif moisture:
            world.set_block(pos, blocks.changed(block, **{MOISTURE: moisture - 1}))
        elif not ("growth" in crop.properties or crop.name in _OTHER_CROPS):
            self._game.set_block(pos, DIRT)

    def _crush(self, pos: BlockPos, _: BlockState) -> None:
        if self._world.get_block(pos.beside(Face.UP)).traits & Trait.FULL_CUBE:
            self._game.set_block(pos, DIRT)
