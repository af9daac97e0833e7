"""The events in an actor's life."""

from __future__ import annotations

import math
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

from wildrock.entity.damage import Cause, Damage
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


@dataclass
class EntitySpawn(Cancellable):
    """A new entity is about to enter the world. One that loads from a save is not new.

    Items and orbs come without it, so that cancelling spawns never destroys anyone's belongings.
    """

    entity: Entity


@dataclass
class EntityTarget(Cancellable):
    """A mob is about to take a target."""

    mob: Mob
    target: Actor


@dataclass
class GoalStart(Event):
    """One of a mob's goals or target goals has started."""

    mob: Mob
    goal: Goal


@dataclass
class GoalStop(Event):
    """A goal has stopped, for whatever reason."""

    mob: Mob
    goal: Goal


@dataclass
class EntityInteract(Cancellable):
    """A player is about to use an entity, with whatever they hold or with an empty hand."""

    entity: Entity
    player: PlayerActor


@dataclass
class EntityTame(Cancellable):
    """A mob is about to become a player's."""

    mob: Mob
    player: PlayerActor


@dataclass
class EntityBreed(Cancellable):
    """Two mobs are about to have a baby. If it is cancelled, animals fall out of love."""

    mother: Mob
    father: Mob


@dataclass
class EntityHurt(Cancellable):
    """An entity or player is about to be hurt. Handlers may change `amount`."""

    victim: Actor
    amount: float
    cause: Cause
    attacker: Actor | None

    def _check(self) -> None:
        if math.isnan(self.amount):
            raise ValueError("amount must be a number")


@dataclass
class EntityDeath(Event):
    """An entity or player has died. Handlers may edit `drops` before they fall."""

    victim: Actor
    damage: Damage
    drops: list[ItemStack]

    def _check(self) -> None:
        self.drops = checked_drops(self.drops)


@dataclass
class EntityRemoved(Event):
    entity: Entity
    reason: RemovalReason


@dataclass
class ItemPickup(Cancellable):
    """A player is about to pick up as much of a dropped item as fits."""

    player: Actor
    entity: Entity
    stack: ItemStack


@dataclass
class ProjectileHit(Cancellable):
    """A projectile has met an actor, or a block if `victim` is None. If it is cancelled, the
    projectile ends its flight as usual, but deals no blow and `on_impact` is not called."""

    projectile: Entity
    victim: Actor | None
