"""What players see of an actor that we do not implement. Nothing done to it reaches its record."""

from __future__ import annotations

from typing import TYPE_CHECKING

from nbtlib import Compound, String

from wildrock.entity import Actor, Behaviour, Damage, Effect, Entity, Physics, RemovalReason, Sleep
from wildrock.entity.appearance.looks import Flag, Looks
from wildrock.world.geometry import Point

if TYPE_CHECKING:
    from wildrock.entity import Host

STAND_IN = "minecraft:armor_stand"

_PAINTING = "minecraft:painting"
_UNSAFE = frozenset(
    f"minecraft:{name}"
    for name in (
        *("item", "player", "falling_block"),  # Each needs data or a packet of its own.
        *("fishing_hook", "agent", "tripod_camera"),  # Each needs its owner.
        *("lightning_bolt", "fireworks_rocket", "evocation_fang"),  # Clients play these out.
        *("ender_dragon", "wither"),  # Clients expect a boss fight.
    )
)
_FLAGS = {
    "IsBaby": Flag.BABY,
    "IsTamed": Flag.TAMED,
    "Saddled": Flag.SADDLED,
    "Sheared": Flag.SHEARED,
    "Sitting": Flag.SITTING,
}
_BABY_SCALE = 0.5
_DIRECTIONS = range(4)
_DYES = range(16)
_VARIANTS = range(256)
"""Beyond what any vanilla mob has, and within what a packet holds."""


class Statue(Behaviour):
    physics = Physics(fixed=True)
    hittable = False
    invulnerable = True
    saved = False

    def __init__(self, record: Compound, *, drawable: bool) -> None:
        """`drawable` is whether every client knows its type."""
        self.identifier = str(record["identifier"])
        painting = _painting(record) if self.identifier == _PAINTING else None
        if (
            not drawable
            or self.identifier in _UNSAFE
            or (self.identifier == _PAINTING and not painting)
        ):
            self.looks_like, self.looks = STAND_IN, Looks(flags=frozenset({Flag.IMMOBILE}))
            return
        flags = {flag for field, flag in _FLAGS.items() if record.get(field) == 1}
        self.looks = Looks(
            flags=frozenset({Flag.IMMOBILE, *flags}),
            variant=_number(record, "Variant", _VARIANTS),
            mark_variant=_number(record, "MarkVariant", _VARIANTS),
            skin_id=_number(record, "SkinID", _VARIANTS),
            colour=_number(record, "Color", _DYES),
            painting=painting,
            scale=_BABY_SCALE if Flag.BABY in flags else 1.0,
        )

    def tick(self, entity: Entity, host: Host) -> Sleep:
        return Sleep()

    def _embody(self, host: Host, position: Point, unique_id: int) -> Entity:
        return _Untouchable(host, self, position, unique_id)


class _Untouchable(Entity):
    """Commands and plugins must not seem to do what the next load would undo."""

    def hurt(self, damage: Damage) -> bool:
        return False

    def add_effect(self, effect: Effect, *, source: Actor | None = None) -> bool:
        return False

    def teleport(self, position: Point) -> None:
        pass

    def remove(self, reason: RemovalReason = RemovalReason.DISCARDED) -> None:
        if reason is RemovalReason.UNLOADED:
            super().remove(reason)


def _painting(record: Compound) -> tuple[str, int] | None:
    motif = record.get("Motif", record.get("Motive"))
    direction = _number(record, "Direction", _DIRECTIONS)
    if isinstance(motif, String) and motif.isascii() and direction is not None:
        return str(motif), direction
    return None


def _number(record: Compound, field: str, allowed: range) -> int | None:
    tag = record.get(field)
    return int(tag) if isinstance(tag, int) and int(tag) in allowed else None
