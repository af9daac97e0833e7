"""Hitting other actors."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.entity import Actor, Animation
from wildrock.entity.combat.weapons import FIST_DAMAGE, WEAPON_DAMAGE
from wildrock.server.blocks.wear import wear_held
from wildrock.server.survival.hunger import ATTACKING

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

SURVIVAL_REACH, CREATIVE_REACH = 6.0, 9.0
"""From the eyes to the victim's box, with room for lag."""
CRITICAL_FACTOR = 1.5

_MADE_FOR_FIGHTING = ("_sword", ":trident", ":mace")
"""A blow wears these by a point, and tools by two."""


def within_reach(player: Player, runtime_id: int) -> Actor | None:
    """The actor that a client says that it has touched, if it could have."""
    actor = player.game.entities.actor_by_runtime_id(runtime_id)
    if actor is None or actor is player or not (player.can_attack and actor._hittable):
        return None
    reach = CREATIVE_REACH if player.is_creative else SURVIVAL_REACH
    return actor if actor.box.distance_to(player.eye_position) <= reach else None


def attack(player: Player, runtime_id: int) -> None:
    victim = within_reach(player, runtime_id)
    if victim is None:
        return
    held = player.inventory.held
    amount: float = WEAPON_DAMAGE.get(held.name, FIST_DAMAGE) if held else FIST_DAMAGE
    critical = player.fall_distance > 0 and not (player.on_ground or player.movement.flying)
    if not player.strike(victim, amount * (CRITICAL_FACTOR if critical else 1)):
        return
    if critical:
        victim.animate(Animation.CRITICAL_HIT)
    player.hunger.exhaust(ATTACKING)
    if held and held.name in WEAPON_DAMAGE and player.inventory.held == held:
        wear_held(player, 1 if held.name.endswith(_MADE_FOR_FIGHTING) else 2)
