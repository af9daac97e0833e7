"""Using a bed: who may lie down in it, and where they stand when they get up."""

from __future__ import annotations

from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from wildrock.entity import Category
from wildrock.plugins import PlayerSleep
from wildrock.server.blocks.pairs import other_half
from wildrock.server.hooks import Click
from wildrock.server.level import DAY_TICKS
from wildrock.server.survival.footing import footing_in
from wildrock.world import BlockPos, Trait, Vec3
from wildrock.world.world import World

if TYPE_CHECKING:
    from wildrock.server.game import Game
    from wildrock.server.players.player import Player

BED = "minecraft:bed"

_RAINY_NIGHT = range(12_010, 23_992)
_REACH_ACROSS, _REACH_UP = 3.0, 2.0
_MONSTERS_ACROSS, _MONSTERS_UP = 8.0, 5.0
_AROUND = sorted(product((-1, 0, 1), repeat=2), key=lambda step: abs(step[0]) + abs(step[1]))[1:]


class Bed(NamedTuple):
    head: BlockPos
    foot: BlockPos

    @classmethod
    def at(cls, world: World, pos: BlockPos) -> Bed | None:
        """The whole bed of which this block is a half."""
        block = world.get_block(pos)
        other = other_half(world, pos, block) if block.name == BED else None
        if other is None:
            return None
        return cls(pos, other) if block.properties["head_piece_bit"] else cls(other, pos)

    def way_out(self, world: World) -> Vec3 | None:
        """Beside it if there is room, or else on it."""
        beside = (h.offset(x, y, z) for y in (0, -1) for h in self for x, z in _AROUND)
        places = (*(pos for pos in beside if pos not in self), *self)
        return next(filter(None, (footing_in(world, pos) for pos in places)), None)

    def mark(self, world: World, *, occupied: bool) -> None:
        for pos in self:
            if (block := world.get_block(pos)).name == BED:
                world.set_block(pos, world.tables.blocks.changed(block, occupied_bit=occupied))


def is_bedtime(game: Game) -> bool:
    gloomy = game.weather.raining and game.level.time % DAY_TICKS in _RAINY_NIGHT
    return not game.level.is_daytime or gloomy or game.weather.thundering


def use(click: Click) -> bool:
    player, bed = click.player, Bed.at(click.player.game.world, click.pos)
    if bed is None or player.sleep.bed is not None:
        return False
    refusal = _why_not_home(player, bed)
    if refusal is None:
        feet = player.position.block
        if player.home.set(bed.foot if feet == bed.head else feet, bed=bed.head):
            player.send_message("Respawn point set.")
        refusal = _why_not_sleep(player, bed)
    if refusal is not None:
        player.send_message(refusal)
    elif player.game.events.publish(PlayerSleep(player=player, bed=bed.head)):
        # Asking ran plugins, which may have killed them, sent them away or broken the bed.
        stands = Bed.at(player.game.world, bed.head) == bed
        if stands and player.alive and _why_not_home(player, bed) is None:
            player.sleep.lie_down(bed)
    return True


def _why_not_home(player: Player, bed: Bed) -> str | None:
    world = player.game.world
    if not any(_is_near(player.position, half, _REACH_ACROSS, _REACH_UP) for half in bed):
        return "The bed is too far away."
    covered = any(world.get_block(h.offset(0, 1, 0)).traits & Trait.FULL_CUBE for h in bed)
    return "The bed is obstructed." if covered or bed.way_out(world) is None else None


def _why_not_sleep(player: Player, bed: Bed) -> str | None:
    game = player.game
    if not is_bedtime(game):
        return "You can only sleep at night and during thunderstorms."
    if any(other.sleep.bed == bed for other in game.players):
        return "This bed is occupied."
    threatened = not player.is_creative and any(
        actor.category is Category.MONSTER
        and _is_near(actor.position, bed.head, _MONSTERS_ACROSS, _MONSTERS_UP)
        for actor in game.entities.actors_near(bed.head.centre, 2 * _MONSTERS_ACROSS)
    )
    return "You may not rest now: there are monsters nearby." if threatened else None


def _is_near(point: Vec3, pos: BlockPos, across: float, up: float) -> bool:
    x, y, z = map(abs, point - pos.bottom_centre)
    return max(x, z) <= across and y <= up
