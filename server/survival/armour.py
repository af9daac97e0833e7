"""Putting armour on, and wearing it out."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.entity.combat.armour import PIECES, pieces_among
from wildrock.server.blocks.wear import worn
from wildrock.server.inventory.slots import armour_slot

if TYPE_CHECKING:
    from wildrock.server.players.player import Player


PUT_ON_BY_USE = (*PIECES, "minecraft:elytra")

_DAMAGE_PER_WEAR = 4
_MOST_WEAR = 2**15


def knockback_resistance(player: Player) -> float:
    return sum(piece.knockback_resistance for piece in pieces_among(player.inventory.armour))


def wear_out(player: Player, damage: float) -> None:
    wear = max(1, int(min(damage / _DAMAGE_PER_WEAR, _MOST_WEAR)))
    suit = player.inventory.armour
    for slot, stack in enumerate(suit):
        if stack and stack.name in PIECES:
            suit[slot] = worn(stack, wear, player.game.tables)
            if suit[slot] is None:
                player.play_sound("random.break")


def put_on(player: Player) -> bool:
    """Swap the held piece with what is worn in its place."""
    inventory, held = player.inventory, player.inventory.held
    slot = armour_slot(held.name) if held else None
    if slot is None:
        return False
    inventory.apply({slot: held, inventory.selected_slot: inventory.stack_at(slot)})
    player.play_sound("armor.equip_generic")
    return True
