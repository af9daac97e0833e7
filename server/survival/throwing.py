"""Items that are thrown by using them."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

THROW_SPEED = 1.5
THROWN_AS = {"minecraft:snowball": "minecraft:snowball"}
"""Each item, and the entity that it becomes."""


def throw(player: Player) -> bool:
    held = player.inventory.held
    if held is None:
        return False
    player.hand.spend()
    velocity = player.look_direction * THROW_SPEED
    player.game.entities.launch(THROWN_AS[held.name], player.eye_position, velocity, owner=player)
    return True
