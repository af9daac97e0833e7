"""Items that are thrown by using them."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

THROW_SPEED = 1.5
THROWN_AS = {
    "minecraft:snowball": "minecraft:snowball",
    **dict.fromkeys(
        ("minecraft:egg", "minecraft:blue_egg", "minecraft:brown_egg"), "minecraft:egg"
    ),
}
"""Each item, and the entity that it becomes."""


def throw(player: Player) -> bool:
    held = player.inventory.held
    if held is None:
        return False
    velocity = player.look_direction * THROW_SPEED
    launch = player.game.entities.launch
    if launch(THROWN_AS[held.name], player.eye_position, velocity, owner=player).removed:
        return False
    if player.inventory.held == held:  # Spawning ran plugins.
        player.hand.spend()
    return True
