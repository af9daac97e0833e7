"""Spawn eggs, for whichever mobs are registered when one is used."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from wildrock.entity import Actor, Category, Mob
from wildrock.entity.components.breeding import Offspring, spawn_young
from wildrock.entity.state import BABY
from wildrock.server.hooks import Click, Hooks
from wildrock.server.survival.footing import top_of
from wildrock.world import Face, Vec3
from wildrock.world.rules import Difficulty

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

SUFFIX = "_spawn_egg"

_NAMED_OTHERWISE = {
    "minecraft:evoker": "minecraft:evocation_illager",
    "minecraft:tropical_fish": "minecraft:tropicalfish",
    "minecraft:villager": "minecraft:villager_v2",
    "minecraft:zombie_villager": "minecraft:zombie_villager_v2",
}


def install(hooks: Hooks, eggs: Collection[str]) -> None:
    hooks.item_used_on_block.add(eggs, hatch)
    hooks.item_used_on_actor.add(eggs, bear_young)


def egg_of(identifier: str) -> str:
    names = {mob: name for name, mob in _NAMED_OTHERWISE.items()}
    return names.get(identifier, identifier) + SUFFIX


def hatch(click: Click) -> bool:
    player, game, egg = click.player, click.player.game, click.player.inventory.held
    if egg is None:
        return False
    if not player.allowances.spawns.spend():
        return True
    identifier = _mob_in(egg.name)
    summonable = game.entities.registry.names(summonable_only=True)
    if not (identifier in summonable or game.entity_types.has_egg(identifier)):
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


def could_bear_young(player: Player, mob: Mob) -> bool:
    """Whether they hold the egg of this very kind, and the kind has babies."""
    egg = player.inventory.held
    is_its_egg = egg and egg.name.endswith(SUFFIX) and _mob_in(egg.name) == mob.identifier
    return bool(is_its_egg) and (BABY in mob.type.states or mob.get(Offspring) is not None)


def bear_young(player: Player, actor: Actor) -> bool:
    if not (isinstance(actor, Mob) and could_bear_young(player, actor)):
        return False
    if not player.allowances.spawns.spend():
        return True
    egg = player.inventory.held
    if spawn_young(actor) is not None and player.inventory.held == egg:  # Spawning ran plugins.
        player.hand.spend()
    return True


def _mob_in(egg: str) -> str:
    kind = egg.removesuffix(SUFFIX)
    return _NAMED_OTHERWISE.get(kind, kind)


def _nest(click: Click, height: float) -> Vec3:
    world = click.player.game.world
    pos = click.pos if click.face is Face.UP or not click.block.boxes else click.beside
    if click.face is Face.DOWN and height > 1 and not top_of(world, pos.beside(Face.DOWN)):
        pos = pos.beside(Face.DOWN)  # Or its head would be in the ceiling.
    return pos.bottom_centre + (0.0, top_of(world, pos), 0.0)
