"""Putting the held block into the world."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.entity.kernels.spatial import WIDEST_HALF
from wildrock.plugins import BlockPlace
from wildrock.server.blocks import feedback, keepsakes, liquids, orientation, pairs, stacking
from wildrock.server.blocks.connections import joined
from wildrock.server.blocks.reach import is_editable, may_change
from wildrock.server.blocks.support import can_stay
from wildrock.server.blocks.surfaces import bears_a_post
from wildrock.world import BlockPos, BlockState, Face, ItemStack, Trait
from wildrock.world.world import World

if TYPE_CHECKING:
    from wildrock.server.game import Game
    from wildrock.server.hooks import Click
    from wildrock.server.players.player import Player

_LEEWAY = 0.05
"""A block may be placed this far into an actor, whose position we know only roughly."""
_UNDERFOOT = 0.1
_FLOATING = ("minecraft:waterlily", "minecraft:frog_spawn")


def place(click: Click, held: ItemStack) -> bool:
    player, game = click.player, click.player.game
    block = game.tables.items[held.name].block if held.name in game.tables.items else None
    plan = None if block is None else _plan(click, block)
    if plan is None:
        return False
    pos, planned = plan
    chosen = ask_to_place(player, pos, planned)
    if chosen is None or chosen == game.world.get_block(pos):
        return False
    # A handler may have chosen a door or a bed, for which there need not be room.
    if chosen != planned and not _has_room_for_the_rest(player, pos, chosen):
        return False
    parts = pairs.parts_of(game.tables.blocks, pos, chosen)
    if not all(_may_extend(player, pos, place, parts[place]) for place in parts.keys() - {pos}):
        return False

    for place, part in parts.items():
        wet = part.waterloggable and liquids.has_source_water(game.world, place)
        game.world.set_block(place, part, waterlogged=wet)
        if record := keepsakes.block_entity_for(place, part, held, player.yaw):
            game.world.set_block_entity(place, record)
    game.containers.unpack(pos, held)
    player.hand.spend()
    feedback.play_sound(game, "place", pos, chosen)
    return True


def ask_to_place(player: Player, pos: BlockPos, block: BlockState) -> BlockState | None:
    """The block that plugins will have there. None if they object, or have changed the scene."""
    world, held = player.game.world, player.inventory.held
    there, event = world.get_block(pos), BlockPlace(player=player, position=pos, block=block)
    if not (may_change(player, pos) and player.game.events.publish(event)):
        return None
    return event.block if (player.inventory.held, world.get_block(pos)) == (held, there) else None


def _may_extend(player: Player, first: BlockPos, second: BlockPos, part: BlockState) -> bool:
    """Plugins may object to a second half, but the first has decided what it is."""

    def scene() -> object:
        return player.inventory.held, *map(player.game.world.get_block, (first, second))

    before = scene()
    event = BlockPlace(player=player, position=second, block=part)
    return player.game.events.publish(event) and scene() == before


def _plan(click: Click, block: BlockState) -> tuple[BlockPos, BlockState] | None:
    """Where the block goes and in what state, if it can go anywhere."""
    game, world = click.player.game, click.player.game.world
    pos = _target(click, block)
    there = world.get_block(pos)
    if stack := stacking.stacked(game.tables.blocks, there, block):
        return None if _is_occupied(game, pos, stack) else (pos, stack)
    if there.name == block.name or not _gives_way(world, pos, block):
        return None
    poses = (pose for pose in orientation.poses(click, pos, block) if can_stay(world, pos, pose))
    if (pose := next(poses, None)) is None:
        return None
    pose = joined(world, pos, pose)
    fits = _has_room_for_the_rest(click.player, pos, pose) and not _is_occupied(game, pos, pose)
    return (pos, pose) if fits else None


def _target(click: Click, block: BlockState) -> BlockPos:
    """The clicked block if that gives way or takes another of its kind, or else the next."""
    clicked = click.block
    if block.name in _FLOATING and liquids.is_liquid(clicked):
        return click.pos.beside(Face.UP)
    if clicked.name != block.name:
        return click.pos if clicked.replaceable else click.beside
    if half := clicked.properties.get(stacking.HALF):
        on_the_open_side = click.face is (Face.UP if half == "bottom" else Face.DOWN)
        return click.pos if on_the_open_side else click.beside
    has_room = stacking.stacked(click.player.game.tables.blocks, clicked, block)
    return click.pos if has_room else click.beside


def _gives_way(world: World, pos: BlockPos, block: BlockState) -> bool:
    there = world.get_block(pos)
    if Trait.WATER in block.traits and not liquids.is_liquid(block):
        return there.replaceable and liquids.has_source_water(world, pos)
    washed_away = not (block.boxes or block.waterloggable or liquids.is_liquid(block))
    return there.replaceable and not (washed_away and there.traits & (Trait.WATER | Trait.LAVA))


def _has_room_for_the_rest(player: Player, pos: BlockPos, block: BlockState) -> bool:
    game, world = player.game, player.game.world
    other = pairs.place_of_other_half(game.tables.blocks, pos, block)
    if other is None:
        return True
    floors = (world.get_block(place.beside(Face.DOWN)) for place in (pos, other))
    if other.y == pos.y and not all(bears_a_post(floor, Face.UP) for floor in floors):
        return False
    free = _gives_way(world, other, block) and not _is_occupied(game, other, block)
    return free and is_editable(world, other)


def _is_occupied(game: Game, pos: BlockPos, block: BlockState) -> bool:
    shapes = [box.moved(pos).grown(-_LEEWAY, -_LEEWAY, -_LEEWAY) for box in block.boxes]
    # A carpet or a little snow may go under someone's feet.
    shapes = [shape for shape in shapes if shape.max_y - pos.y > _UNDERFOOT]
    return any(
        actor._hittable and any(map(actor.box.intersects, shapes))
        for actor in game.entities.actors_near(pos.centre, 2 * WIDEST_HALF)
    )
