"""Bows. A client clicks when it begins to draw, and tells us when it lets go."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.entity.behaviours.arrow import ArrowBehaviour
from wildrock.server.blocks.wear import wear_held
from wildrock.server.inventory.slots import MAIN, OFFHAND
from wildrock.world import ItemStack

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

FULL_DRAW_TICKS = 20
FULL_SPEED = 3.0

_ARROW = "minecraft:arrow"
_LEAST_FORCE = 0.1
_SPREAD = 0.0075


def draw(player: Player) -> bool:
    if not player.is_creative and _quiver(player) is None:
        return False
    player.hand.raise_item()
    return True


def loose(player: Player) -> bool:
    game, inventory = player.game, player.inventory
    drawn = min(1.0, player.hand.ticks_raised / FULL_DRAW_TICKS)
    force = drawn * (drawn + 2) / 3
    slot, arrows = _quiver(player) or (OFFHAND, None)
    if force < _LEAST_FORCE or not (arrows or player.is_creative):
        _undo_prediction(player)
        return True
    spent = None if player.is_creative else arrows
    if spent:
        inventory.apply({slot: spent.minus(1)})
    bow = inventory.held
    arrow = ArrowBehaviour(by_speed=True, critical=force == 1, item=spent and spent.with_count(1))
    x, y, z = (game.random.gauss(0.0, _SPREAD) for _ in "xyz")
    velocity = (player.look_direction + (x, y, z)).normalized() * (force * FULL_SPEED)
    if game.entities.launch(arrow, player.eye_position, velocity, owner=player).removed:
        # A plugin has stopped it.
        if arrow.item and not inventory.add(arrow.item):
            player.throw(arrow.item)
        _undo_prediction(player)
    elif inventory.held == bow:
        wear_held(player)
    return True


def _undo_prediction(player: Player) -> None:
    """The client may have taken an arrow, from whichever slot, and worn the bow."""
    player.screen.send_all()


def _quiver(player: Player) -> tuple[int, ItemStack] | None:
    for slot in (OFFHAND, *MAIN):
        stack = player.inventory.stack_at(slot)
        if stack and stack.name == _ARROW:
            return slot, stack
    return None
