"""Sand, gravel and concrete powder, which fall as entities when nothing holds them up."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from nbtlib import Compound

from wildrock.entity import Behaviour, Damage, Dimensions, Entity, Host, Physics
from wildrock.entity.appearance.looks import Looks
from wildrock.server.blocks.liquids import is_wet
from wildrock.server.nature.surroundings import NOT_BELOW
from wildrock.server.nature.updates import ENTITY_WORK
from wildrock.world import BlockPos, BlockState, Face, ItemStack, Trait

if TYPE_CHECKING:
    from wildrock.server.game import Game

FALL_DELAY = 2

_POWDER = "_powder"
_CONCRETE_POWDER = "_concrete_powder"
_LOOSE = ("sand", "red_sand", "gravel")
_SINKS_IN = 0.45
"""It rests in the place above a floor that is this little short of whole, such as soul sand."""
_FALL_WORK = 4 * ENTITY_WORK
"""A falling block costs a little in every tick of its fall, so few should start at once."""


class FallingBlock(Behaviour):
    """Becomes its block again where it lands, or an item if that place is taken."""

    identifier = "minecraft:falling_block"
    dimensions = Dimensions(width=0.98, height=0.98, step_height=0.0)
    physics = Physics(gravity=0.04, drag=0.02, floats=False)
    hittable = False
    invulnerable = True
    fire_immune = True
    _stakes = ("block",)

    def __init__(self, game: Game, block: BlockState | None = None) -> None:
        """One without a block is about to be loaded."""
        self._game = game
        self._become(block or game.tables.blocks.state("sand"))

    def tick(self, entity: Entity, host: Host) -> None:
        world = self._game.world
        pos = (entity.position + (0.0, _SINKS_IN, 0.0)).block
        sets = self.block.name.endswith(_CONCRETE_POWDER) and is_wet(world, pos)
        if not (entity.on_ground or sets):
            return
        there = world.get_block(pos)
        if there.traits & Trait.FULL_CUBE:
            return  # Another has just landed here. It will be lifted out on top.
        entity.remove()
        block = _hardened(self._game, self.block) if sets else self.block
        if not (there.replaceable and world.set_block(pos, block)):
            for stack in self._as_items():
                host.entities.drop_item(stack, entity.position)

    def on_death(self, entity: Entity, host: Host, damage: Damage) -> list[ItemStack]:
        return self._as_items()

    def game_fields(self) -> Mapping[str, Any]:
        return {"FallingBlock": self._game.tables.blocks.to_nbt(self.block.id)}

    def load_game_fields(self, record: Compound) -> None:
        self._become(self._game.tables.blocks.from_nbt(record["FallingBlock"]))

    def _become(self, block: BlockState) -> None:
        self.block = block
        self.looks = Looks(block=block)

    def _as_items(self) -> list[ItemStack]:
        item = self._game.tables.blocks.pick_item(self.block)
        return [ItemStack(item)] if item else []


def install(game: Game) -> None:
    def check_soon(pos: BlockPos, _: object = None) -> None:
        game.block_updates.schedule(pos, FALL_DELAY)

    powders = [name for name in game.tables.blocks.names if name.endswith(_CONCRETE_POWDER)]
    names = (*_LOOSE, *powders)
    game.hooks.block_added.add(names, lambda change: check_soon(change.pos))
    game.hooks.neighbour_changed.add(names, check_soon)
    game.hooks.scheduled_tick.add(names, partial(_check, game))
    game.entities.registry.register(
        FallingBlock.identifier, partial(FallingBlock, game), summonable=False
    )


def _check(game: Game, pos: BlockPos, block: BlockState) -> None:
    world = game.world
    is_powder = block.name.endswith(_CONCRETE_POWDER)
    if is_powder and any(is_wet(world, pos.beside(face)) for face in NOT_BELOW):
        world.set_block(pos, _hardened(game, block))
    elif world.get_block(pos.beside(Face.DOWN)).replaceable:
        game.block_updates.charge(_FALL_WORK)
        # If a plugin cancels the entity, the block stays.
        if not game.entities.spawn(FallingBlock(game, block), pos.bottom_centre).removed:
            game.set_block(pos, "minecraft:air")


def _hardened(game: Game, powder: BlockState) -> BlockState:
    return game.tables.blocks.state(powder.name.removesuffix(_POWDER))
