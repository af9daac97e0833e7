"""Plugs the survival rules into a game's hooks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.protocol.versions import PROTOCOLS
from wildrock.server.survival import (
    archery,
    armour,
    beds,
    carving,
    eating,
    name_tags,
    spawn_eggs,
    throwing,
)
from wildrock.server.survival.foods import read_foods

if TYPE_CHECKING:
    from wildrock.server.game import Game


def install(game: Game) -> None:
    hooks = game.hooks
    foods = read_foods(game.tables.for_protocol(PROTOCOLS[0]))
    meals = eating.Eating(foods)
    hooks.item_used.add(foods, meals.click)
    hooks.item_released.add(foods, meals.release)
    hooks.block_used.add(["cake"], eating.eat_cake)

    hooks.item_used.add(armour.PUT_ON_BY_USE, armour.put_on)
    hooks.item_used.add(throwing.THROWN_AS, throwing.throw)
    hooks.item_used.add(["splash_potion"], throwing.lob_potion)
    hooks.item_used.add(["bow"], archery.draw)
    hooks.item_released.add(["bow"], archery.loose)

    hooks.item_used_on_actor.add(["name_tag"], name_tags.name)
    hooks.item_used_on_block.add(["shears"], carving.carve)
    eggs = [name for name in game.tables.items.names if name.endswith(spawn_eggs.SUFFIX)]
    spawn_eggs.install(hooks, eggs)

    hooks.block_used.add([beds.BED], beds.use)
    hooks.player_started.append(lambda player: player.home.announce())
    hooks.player_leaving.append(lambda player: player.sleep.wake())

    def bring_home(_: object) -> None:
        for player in game.roster.players:
            player.life.arrive_home()

    hooks.chunk_loaded.append(bring_home)  # It runs while the world is frozen, too.
