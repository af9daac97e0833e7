"""What a player can do to other actors: hit them, and throw things."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.entity import Animation
from wildrock.plugins import ItemUse

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

SURVIVAL_REACH, CREATIVE_REACH = 6.0, 9.0
"""From the eyes to the victim's box, with room for lag."""
FIST_DAMAGE = 1
CRITICAL_FACTOR = 1.5
THROW_SPEED = 1.5

_MATERIAL_BONUS = {
    "wooden": 0, "golden": 0, "stone": 1, "copper": 1, "iron": 2, "diamond": 3, "netherite": 4,
}  # fmt: skip
_TOOL_DAMAGE = {"sword": 5, "axe": 4, "pickaxe": 3, "hoe": 3, "shovel": 2}
WEAPON_DAMAGE = {
    f"minecraft:{material}_{tool}": damage + bonus
    for material, bonus in _MATERIAL_BONUS.items()
    for tool, damage in _TOOL_DAMAGE.items()
} | {"minecraft:trident": 9, "minecraft:mace": 6}

THROWN_AS = {"minecraft:snowball": "minecraft:snowball"}
"""Items that are thrown by using them, and the entity that each becomes."""


def attack(player: Player, runtime_id: int) -> None:
    victim = player.game.entities.actor_by_runtime_id(runtime_id)
    if victim is None or victim is player or not player.can_attack:
        return
    reach = CREATIVE_REACH if player.is_creative else SURVIVAL_REACH
    in_reach = victim.box.distance_to(player.eye_position) <= reach
    if not (in_reach and victim._hittable):
        return
    held = player.inventory.held
    amount: float = WEAPON_DAMAGE.get(held.name, FIST_DAMAGE) if held else FIST_DAMAGE
    critical = player.fall_distance > 0 and not (player.on_ground or player.movement.flying)
    if player.strike(victim, amount * (CRITICAL_FACTOR if critical else 1)) and critical:
        victim.animate(Animation.CRITICAL_HIT)


def use_held_item(player: Player) -> None:
    held, game = player.inventory.held, player.game
    if held is None or held.name not in THROWN_AS:
        return
    allowed = player.can_attack and game.events.publish(ItemUse(player, held))
    if not allowed or player.inventory.held != held:
        player.screen.resend_held()
        return
    if not player.is_creative:
        player.inventory.consume_held()
    velocity = player.look_direction * THROW_SPEED
    game.entities.launch(THROWN_AS[held.name], player.eye_position, velocity, owner=player)
