"""Items that are thrown by using them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.entity.behaviours.splash_potion import SplashPotionBehaviour
from wildrock.entity.components.coats import CLIMATE
from wildrock.entity.components.produce import EGGS
from wildrock.world import Vec3

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

THROW_SPEED = 1.5
LOB_SPEED, LOB_DEGREES = 0.5, 20
THROWN_AS = {
    "minecraft:snowball": "minecraft:snowball",
    **dict.fromkeys(EGGS.values(), "minecraft:egg"),
}
"""Each item, and the entity that it becomes."""
_CLIMATES = {egg: climate for climate, egg in EGGS.items()}


def throw(player: Player) -> bool:
    held = player.inventory.held
    if held is None:
        return False
    velocity = player.look_direction * THROW_SPEED
    launch = player.game.entities.launch
    thrown = launch(THROWN_AS[held.name], player.eye_position, velocity, owner=player)
    if thrown.removed:
        return False
    if held.name in _CLIMATES:
        thrown.set_property(CLIMATE, _CLIMATES[held.name])
    if player.inventory.held == held:  # Spawning ran plugins.
        player.hand.spend()
    return True


def lob_potion(player: Player) -> bool:
    held = player.inventory.held
    if held is None:
        return False
    velocity = Vec3.from_angles(player.yaw, max(-90, player.pitch - LOB_DEGREES)) * LOB_SPEED
    flask = SplashPotionBehaviour(potion=held.meta)
    if player.game.entities.launch(flask, player.eye_position, velocity, owner=player).removed:
        return False
    if player.inventory.held == held:
        player.hand.spend()
    return True
