"""Eating and drinking. A client clicks when it begins, and again each time it has finished one."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from wildrock.plugins import PlayerEat
from wildrock.protocol.packets import ActorEvent, ActorEventType
from wildrock.server.hooks import Click
from wildrock.server.players.client import send_to
from wildrock.server.survival.foods import Food
from wildrock.server.survival.footing import footing_in
from wildrock.server.survival.hunger import MAX_FOOD
from wildrock.server.wire.items import item_to_wire
from wildrock.world import ItemStack
from wildrock.world.rules import Difficulty
from wildrock.world.tables import VersionTables

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

LAG_TICKS = 6
"""How much closer together than they were made the two clicks may arrive."""

_GIVE_UP_TICKS = 40
_BITE_TICKS = 4
_SLICE_FOOD, _SLICE_SATURATION, _LAST_SLICE = 2, 0.4, 6
_CHORUS_RANGE, _CHORUS_TRIES = 8, 16


class Eating:
    def __init__(self, foods: Mapping[str, Food]) -> None:
        self._foods = foods

    def click(self, player: Player) -> bool:
        held = player.inventory.held
        if held is None:
            return False
        food, hand = self._foods[held.name], player.hand
        if not (food.when_full or _has_appetite(player)):
            player.gauges.resend()
            return False
        if not hand.raised:
            hand.raise_item(self._chew)
        elif hand.ticks_raised >= food.ticks - LAG_TICKS:
            _swallow(player, held, food)
            left = player.inventory.held
            if left and left.name == held.name:  # They go on for as long as they hold on.
                hand.raise_item(self._chew)
        else:
            player.screen.resend_held()
            player.gauges.resend()
        return True

    def release(self, player: Player) -> bool:
        """Some clients finish with this instead of a second click."""
        held = player.inventory.held
        if held is None:
            return False
        food = self._foods[held.name]
        if player.hand.ticks_raised >= food.ticks and (food.when_full or _has_appetite(player)):
            _swallow(player, held, food)
        return True

    def _chew(self, player: Player, held: ItemStack) -> None:
        food, ticks = self._foods[held.name], player.hand.ticks_raised
        if ticks > food.ticks + _GIVE_UP_TICKS or not (food.when_full or _has_appetite(player)):
            player.hand.lower_item()
        elif ticks and ticks % _BITE_TICKS == 0:

            def bite(version: VersionTables) -> ActorEvent:
                item = item_to_wire(held, version)
                return ActorEvent(player.runtime_id, ActorEventType.EAT, item.id << 16 | item.meta)

            send_to((*player.game.viewers.of(player), player.client), bite)


def eat_cake(click: Click) -> bool:
    player, game = click.player, click.player.game
    if not (player.can_attack and _has_appetite(player)):
        return False
    if not (_may_eat(player, ItemStack("cake")) and game.get_block(click.pos) == click.block):
        return False
    eaten, blocks = int(click.block.properties["bite_counter"]), game.tables.blocks
    rest = blocks.state("cake", bite_counter=eaten + 1) if eaten < _LAST_SLICE else "minecraft:air"
    if not game.set_block(click.pos, rest):
        return False
    player.hunger.feed(_SLICE_FOOD, _SLICE_SATURATION)
    player.play_sound("random.burp")
    return True


def _may_eat(player: Player, stack: ItemStack) -> bool:
    allowed = player.game.events.publish(PlayerEat(player=player, stack=stack.with_count(1)))
    if not allowed:
        player.gauges.resend()
    return allowed and player.alive


def _has_appetite(player: Player) -> bool:
    peaceful = player.game.difficulty is Difficulty.PEACEFUL
    return player.hunger.food < MAX_FOOD or player.is_creative or peaceful


def _swallow(player: Player, stack: ItemStack, food: Food) -> None:
    # Asking runs plugins, which may change what they hold.
    if not (_may_eat(player, stack) and player.inventory.held == stack):
        player.hand.lower_item()
        player.screen.resend_held()
        return
    player.hand.spend(food.leftover)
    player.hunger.feed(food.nutrition, food.saturation)
    for effect_type in food.cures:
        player.remove_effect(effect_type)
    for chance, effect in food.effects_of(stack):
        if player.game.random.random() < chance:
            player.add_effect(effect)
    if food.nutrition:
        player.play_sound("random.burp")
    if stack.name == "minecraft:chorus_fruit":
        _teleport_at_random(player)


def _teleport_at_random(player: Player) -> None:
    game, start = player.game, player.position.block
    for _ in range(_CHORUS_TRIES):
        x, y, z = (game.random.randint(-_CHORUS_RANGE, _CHORUS_RANGE) for _ in "xyz")
        column = (start.offset(x, up, z) for up in range(y, -_CHORUS_RANGE - 1, -1))
        if feet := next(filter(None, (footing_in(game.world, pos) for pos in column)), None):
            player.teleport(feet)
            player.play_sound("mob.endermen.portal")
            return
