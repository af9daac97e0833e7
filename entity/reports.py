"""What entities tell their Host, so that it can show players. None of these is a packet."""

from __future__ import annotations

from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from wildrock.world.geometry import Vec3

if TYPE_CHECKING:
    from wildrock.entity.actor import Actor
    from wildrock.entity.effects import Effect, EffectType


class Animation(Enum):
    HURT = auto()
    DEATH = auto()
    SWING_ARM = auto()
    CRITICAL_HIT = auto()
    QUIVER = auto()
    """An arrow that has just stuck."""
    BURST = auto()
    """A snowball that has just hit."""


class Animated(NamedTuple):
    actor: Actor
    animation: Animation


class Sounded(NamedTuple):
    actor: Actor
    sound: str


class LookChanged(NamedTuple):
    """Its name, flames, pose or target changed."""

    actor: Actor


class HealthChanged(NamedTuple):
    actor: Actor


class StackChanged(NamedTuple):
    """A dropped item's count changed."""

    actor: Actor


class Pushed(NamedTuple):
    actor: Actor
    velocity: Vec3


class Teleported(NamedTuple):
    actor: Actor


class EffectStarted(NamedTuple):
    actor: Actor
    effect: Effect


class EffectEnded(NamedTuple):
    actor: Actor
    effect_type: EffectType


class Collected(NamedTuple):
    """A dropped item was picked up."""

    actor: Actor
    collector: Actor


Report = (
    Animated
    | Sounded
    | LookChanged
    | HealthChanged
    | StackChanged
    | Pushed
    | Teleported
    | EffectStarted
    | EffectEnded
    | Collected
)
