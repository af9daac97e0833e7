"""The events in an actor's life."""

from __future__ import annotations

import math
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

from wildrock.entity.combat.damage import Cause, Damage
from wildrock.world.events import Cancellable, Event
from wildrock.world.items import ItemStack, checked_drops

if TYPE_CHECKING:
    from wildrock.entity.actor import Actor
    from wildrock.entity.ai.goal import Goal
    from wildrock.entity.entity import Entity
    from wildrock.entity.mob import Mob
    from wildrock.entity.player_actor import PlayerActor


class RemovalReason(Enum):
    DIED = auto()
    DESPAWNED = auto()
    """By its despawn policy, or peaceful difficulty."""
    EXPIRED = auto()
    COLLECTED = auto()
    MERGED = auto()
    SPENT = auto()
    """A projectile that hit."""
    UNLOADED = auto()
    """It is saved, and comes back with its chunk."""
    DISCARDED = auto()


@dataclass(kw_only=True)
class EntitySpawn(Cancellable):
    """A new entity is about to enter the world. One that loads from a save is not new.

    Items and orbs come without it, so that cancelling spawns never destroys anyone's belongings.
    """

    entity: Entity


@dataclass(kw_only=True)
class EntityTarget(Cancellable):
    """A mob is about to take a target."""

    mob: Mob
    target: Actor


@dataclass(kw_only=True)
class GoalStart(Event):
    """One of a mob's goals or target goals has started."""

    mob: Mob
    goal: Goal


@dataclass(kw_only=True)
class GoalStop(Event):
    """A goal has stopped, for whatever reason."""

    mob: Mob
    goal: Goal


@dataclass(kw_only=True)
class EntityInteract(Cancellable):
    """A player is about to use an entity, with whatever they hold or with an empty hand."""

    entity: Entity
    player: PlayerActor


@dataclass(kw_only=True)
class EntityTame(Cancellable):
    """A mob is about to become a player's."""

    mob: Mob
    player: PlayerActor


@dataclass(kw_only=True)
class EntityBreed(Cancellable):
    """Two mobs are about to have a baby. If it is cancelled, animals fall out of love."""

    mother: Mob
    father: Mob


@dataclass(kw_only=True)
class EntityHurt(Cancellable):
    """An entity or player is about to be hurt. Handlers may change `amount`."""

    victim: Actor
    amount: float
    cause: Cause
    attacker: Actor | None

    def _check(self) -> None:
        if math.isnan(self.amount):
            raise ValueError("amount must be a number")


@dataclass(kw_only=True)
class EntityDeath(Event):
    """An entity or player has died. Handlers may edit `drops` before they fall."""

    victim: Actor
    damage: Damage
    drops: list[ItemStack]

    def _check(self) -> None:
        self.drops = checked_drops(self.drops)


@dataclass(kw_only=True)
class EntityRemoved(Event):
    entity: Entity
    reason: RemovalReason


@dataclass(kw_only=True)
class ItemPickup(Cancellable):
    """A player is about to pick up as much of a dropped item as fits."""

    player: PlayerActor
    entity: Entity
    stack: ItemStack


@dataclass(kw_only=True)
class ProjectileHit(Cancellable):
    """A projectile has met an actor, or a block if `victim` is None. If it is cancelled, the
    projectile ends its flight as usual, but deals no blow and `on_impact` is not called."""

    projectile: Entity
    victim: Actor | None
