"""Tools and armour wearing out."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.protocol.packets import LevelSoundEvent
from wildrock.world import ItemStack
from wildrock.world.enchantments import Enchantment, enchantment_level
from wildrock.world.item_nbt import damage_of, with_damage
from wildrock.world.tables import GameTables

if TYPE_CHECKING:
    from wildrock.server.players.player import Player


def worn(stack: ItemStack, amount: int, tables: GameTables) -> ItemStack | None:
    """The stack after this much more damage, or None if that breaks it."""
    durability = tables.items[stack.name].durability if stack.name in tables.items else 0
    if amount <= 0 or durability == 0:
        return stack
    damage = damage_of(stack) + amount
    return with_damage(stack, damage) if damage <= durability else None


def wear_held(player: Player, amount: int = 1) -> None:
    game, held = player.game, player.inventory.held
    if held is None or player.is_creative:
        return
    if unbreaking := enchantment_level(held, Enchantment.UNBREAKING):
        amount = sum(game.random.randint(0, unbreaking) == 0 for _ in range(amount))
    left = worn(held, amount, game.tables)
    player.inventory.apply({player.inventory.selected_slot: left})
    if left is None:
        at = player.eye_position
        game.level_sync.send_to_chunk(at.chunk, LevelSoundEvent("break", at))
