"""What entities tell their Host, so that it can show players. None of these is a packet."""

from __future__ import annotations

from collections.abc import Collection
from enum import Enum
from typing import TYPE_CHECKING, NamedTuple

from wildrock.world.geometry import Vec3
from wildrock.world.items import ItemStack

if TYPE_CHECKING:
    from wildrock.entity.actor import Actor
    from wildrock.entity.appearance.metadata import Data
    from wildrock.entity.combat.effects import Effect, EffectType
    from wildrock.entity.equipment import Slot


class Animation(Enum):
    """Something brief that clients act out. A positive value is the game's actor event."""

    CRITICAL_HIT = -1
    BURST = -2
    """A snowball that has just hit."""
    JUMP = 1
    HURT = 2
    DEATH = 3
    SWING_ARM = 4
    STOP_ATTACKING = 5
    TAMING_FAILED = 6
    TAMING_SUCCEEDED = 7
    SHAKE_WETNESS = 8
    USE_ITEM = 9
    EAT_GRASS = 10
    SQUID_FLEEING = 15
    ZOMBIE_CONVERTING = 16
    PLAY_AMBIENT = 17
    START_OFFER_FLOWER = 19
    STOP_OFFER_FLOWER = 20
    LOVE_HEARTS = 21
    VILLAGER_ANGRY = 22
    VILLAGER_HAPPY = 23
    WITCH_HAT_MAGIC = 24
    FIREWORKS_EXPLODE = 25
    IN_LOVE_HEARTS = 26
    SILVERFISH_MERGE = 27
    GUARDIAN_ATTACK = 28
    DRINK_POTION = 29
    THROW_POTION = 30
    PRIME_CREEPER = 32
    DRAGON_DEATH = 37
    GROUND_DUST = 38
    QUIVER = 39
    """An arrow that has just stuck."""
    FEED = 57
    """Crumbs of the item that is given with it."""
    BABY_EAT = 60
    INSTANT_DEATH = 61
    NOTIFY_TRADE = 62
    LEASH_DESTROYED = 63
    PUKE = 68
    FINISHED_CHARGING_ITEM = 74
    GROW_UP = 76
    DRINK_MILK = 78
    STOP_SHAKING_WETNESS = 79


class Animated(NamedTuple):
    actor: Actor
    animation: Animation
    data: int | ItemStack = 0


class Sounded(NamedTuple):
    actor: Actor
    sound: str
    volume: float = 1.0
    pitch: float = 1.0


class Voiced(NamedTuple):
    """It made the sound that its kind makes for an occasion."""

    actor: Actor
    occasion: str


class EquipmentChanged(NamedTuple):
    actor: Actor
    slot: Slot


class LookChanged(NamedTuple):
    """Its name, pose or anything else that describes it changed."""

    actor: Actor
    cleared: Collection[Data] = ()


class FlagsChanged(NamedTuple):
    """Nothing but a flag of its looks changed, or whether it burns, climbs or falls."""

    actor: Actor


class TargetChanged(NamedTuple):
    actor: Actor
    target: Actor | None


class BossBarChanged(NamedTuple):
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


class Seated(NamedTuple):
    actor: Actor
    vehicle: Actor


class Unseated(NamedTuple):
    actor: Actor
    vehicle: Actor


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
    | Voiced
    | EquipmentChanged
    | LookChanged
    | FlagsChanged
    | TargetChanged
    | BossBarChanged
    | HealthChanged
    | StackChanged
    | Pushed
    | Teleported
    | Seated
    | Unseated
    | EffectStarted
    | EffectEnded
    | Collected
)
