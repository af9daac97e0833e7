"""Spawn eggs, for whichever of the game's mobs are registered when one is used."""

from wildrock.entity import Category
from wildrock.server.hooks import Click
from wildrock.server.survival.footing import top_of
from wildrock.world import Face, Vec3
from wildrock.world.rules import Difficulty

SUFFIX = "_spawn_egg"

_NAMED_OTHERWISE = {
    "minecraft:evoker": "minecraft:evocation_illager",
    "minecraft:tropical_fish": "minecraft:tropicalfish",
    "minecraft:villager": "minecraft:villager_v2",
    "minecraft:zombie_villager": "minecraft:zombie_villager_v2",
}


def hatch(click: Click) -> bool:
    player, game, egg = click.player, click.player.game, click.player.inventory.held
    if egg is None:
        return False
    kind = egg.name.removesuffix(SUFFIX)
    identifier = _NAMED_OTHERWISE.get(kind, kind)
    if identifier not in game.entities.registry.names(summonable_only=True):
        player.send_message(f"This server does not have the mob {identifier}.")
        return True
    behaviour = game.entities.registry.require(identifier)
    if behaviour.category is Category.MONSTER and game.difficulty is Difficulty.PEACEFUL:
        player.send_message("Monsters cannot spawn while the difficulty is peaceful.")
        return True
    feet = _nest(click, behaviour.dimensions.height)
    if not game.entities.spawn(behaviour, feet, yaw=game.random.uniform(-180, 180)).removed:
        player.hand.spend()
    return True


def _nest(click: Click, height: float) -> Vec3:
    world = click.player.game.world
    pos = click.pos if click.face is Face.UP or not click.block.boxes else click.beside
    if click.face is Face.DOWN and height > 1 and not top_of(world, pos.beside(Face.DOWN)):
        pos = pos.beside(Face.DOWN)  # Or its head would be in the ceiling.
    return pos.bottom_centre + (0.0, top_of(world, pos), 0.0)
