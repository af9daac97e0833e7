"""What harms an actor."""

from __future__ import annotations

import math
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum, auto
from typing import TYPE_CHECKING

from wildrock.world.geometry import Point

if TYPE_CHECKING:
    from wildrock.entity.actor import Actor


class Cause(StrEnum):
    """Why something was hurt. The values are the game's own names, as `damage` takes them."""

    ENTITY_ATTACK = auto()
    PROJECTILE = auto()
    FALL = auto()
    FIRE = auto()
    FIRE_TICK = auto()
    """Burning."""
    LAVA = auto()
    CONTACT = auto()
    """A cactus, magma or the like."""
    BLOCK_EXPLOSION = auto()
    """TNT."""
    ENTITY_EXPLOSION = auto()
    LIGHTNING = auto()
    FALLING_BLOCK = auto()
    DROWNING = auto()
    SUFFOCATION = auto()
    STARVE = auto()
    TEMPERATURE = auto()
    """A snow golem in a hot biome."""
    MAGIC = auto()
    WITHER = auto()
    VOID = auto()
    SELF_DESTRUCT = auto()
    """The `kill` command."""
    OVERRIDE = auto()
    NONE = auto()


FIRE_CAUSES = frozenset({Cause.FIRE, Cause.FIRE_TICK, Cause.LAVA})
EXPLOSION_CAUSES = frozenset({Cause.BLOCK_EXPLOSION, Cause.ENTITY_EXPLOSION})
UNAVOIDABLE_CAUSES = frozenset({Cause.SELF_DESTRUCT, Cause.OVERRIDE})
"""These get past hurt immunity, status effects and creative mode."""


@dataclass(frozen=True, slots=True)
class Damage:
    amount: float
    """In health points, of which a heart is two."""
    cause: Cause = Cause.NONE
    _: KW_ONLY
    attacker: Actor | None = None
    """Who is to blame: the archer, not the arrow."""
    projectile: Actor | None = None
    """The arrow."""
    knockback_from: Point | None = None
    fatal: bool = True
    """False leaves at least one point of health, as poison does."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "cause", Cause(self.cause))
        if self.amount < 0 or math.isnan(self.amount):
            raise ValueError(f"damage must be 0 or more, not {self.amount}")
