"""What worn armour stops, on players and mobs alike."""

from collections.abc import Iterable
from typing import NamedTuple

from wildrock.entity.combat.damage import EXPLOSION_CAUSES, Cause, Damage
from wildrock.world.items import ItemStack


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


def pieces_among(worn: Iterable[ItemStack | None]) -> list[Piece]:
    return [PIECES[stack.name] for stack in worn if stack and stack.name in PIECES]


def soften(worn: Iterable[ItemStack | None], damage: Damage) -> float:
    """What gets through. A hard blow pierces some of the points, and toughness resists that."""
    if damage.cause not in STOPPED_CAUSES:
        return damage.amount
    pieces = pieces_among(worn)
    points = sum(piece.points for piece in pieces)
    pierced = damage.amount / (2 + sum(piece.toughness for piece in pieces) / 4)
    return damage.amount * (1 - _SHARE_PER_POINT * max(points / 5, points - pierced))
