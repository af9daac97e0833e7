"""What worn armour stops, and what that does to it."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from wildrock.entity import Cause, Damage
from wildrock.entity.damage import EXPLOSION_CAUSES
from wildrock.server.blocks.wear import worn
from wildrock.server.inventory.slots import armour_slot

if TYPE_CHECKING:
    from wildrock.server.players.player import Player


class Piece(NamedTuple):
    points: int
    toughness: int = 0
    knockback_resistance: float = 0.0


_PARTS = ("helmet", "chestplate", "leggings", "boots")
_POINTS = {
    "leather": (1, 3, 2, 1),
    "copper": (2, 4, 3, 1),
    "golden": (2, 5, 3, 1),
    "chainmail": (2, 5, 4, 1),
    "iron": (2, 6, 5, 2),
    "diamond": (3, 8, 6, 3),
    "netherite": (3, 8, 6, 3),
}
_STURDINESS = {"diamond": (2, 0.0), "netherite": (3, 0.1)}
PIECES = {
    f"minecraft:{material}_{part}": Piece(points, *_STURDINESS.get(material, (0, 0.0)))
    for material, suit in _POINTS.items()
    for part, points in zip(_PARTS, suit, strict=True)
} | {"minecraft:turtle_helmet": Piece(2)}
PUT_ON_BY_USE = (*PIECES, "minecraft:elytra")

STOPPED_CAUSES = EXPLOSION_CAUSES | {
    Cause.ENTITY_ATTACK,
    Cause.PROJECTILE,
    Cause.FIRE,
    Cause.LAVA,
    Cause.CONTACT,
    Cause.LIGHTNING,
    Cause.FALLING_BLOCK,
}

_SHARE_PER_POINT = 0.04
_DAMAGE_PER_WEAR = 4
_MOST_WEAR = 2**15


def soften(player: Player, damage: Damage) -> float:
    """What gets through. A hard blow pierces some of the points, and toughness resists that."""
    if damage.cause not in STOPPED_CAUSES:
        return damage.amount
    pieces = _pieces(player)
    points = sum(piece.points for piece in pieces)
    pierced = damage.amount / (2 + sum(piece.toughness for piece in pieces) / 4)
    return damage.amount * (1 - _SHARE_PER_POINT * max(points / 5, points - pierced))


def knockback_resistance(player: Player) -> float:
    return sum(piece.knockback_resistance for piece in _pieces(player))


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


def _pieces(player: Player) -> list[Piece]:
    return [PIECES[s.name] for s in player.inventory.armour if s and s.name in PIECES]
