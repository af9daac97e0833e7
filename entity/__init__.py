"""Entities and their minds. Built-in goals are in `.goals`, and built-in mobs in `.mobs`."""

from wildrock.entity.actor import Actor
from wildrock.entity.ai.controls import JumpControl, LookControl, MoveControl
from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.ai.navigator import Navigator, find_path
from wildrock.entity.ai.selector import GoalHandle, GoalSelector
from wildrock.entity.ai.senses import Senses
from wildrock.entity.behaviour import (
    Behaviour,
    BehaviourFactory,
    DeathBehaviour,
    HurtBehaviour,
    Mergeable,
)
from wildrock.entity.behaviours.item import ItemBehaviour
from wildrock.entity.behaviours.mob import HostileBehaviour, MobBehaviour, PassiveBehaviour
from wildrock.entity.behaviours.projectile import ProjectileBehaviour
from wildrock.entity.damage import Cause, Damage
from wildrock.entity.defaults import register_defaults
from wildrock.entity.effects import Effect, EffectType
from wildrock.entity.entity import Entity
from wildrock.entity.events import (
    EntityDeath,
    EntityHurt,
    EntityRemoved,
    EntitySpawn,
    EntityTarget,
    ItemPickup,
    ProjectileHit,
    RemovalReason,
)
from wildrock.entity.host import ActorHost, BlockHost, EnvironmentHost, Host, NotificationHost
from wildrock.entity.loot import Drop, Loot, LootContext, OneOf
from wildrock.entity.manager import Manager
from wildrock.entity.mob import Mob
from wildrock.entity.mob_type import MobType
from wildrock.entity.registry import CustomEntityDefinition, CustomRegistry, Registry
from wildrock.entity.reports import Animation
from wildrock.entity.saving import SaveData
from wildrock.entity.signals import Signal, Sleep
from wildrock.entity.traits import NATURAL_DESPAWN, Category, DespawnPolicy, Dimensions, Physics

__all__ = [
    "NATURAL_DESPAWN",
    "Actor",
    "ActorHost",
    "Animation",
    "Behaviour",
    "BehaviourFactory",
    "BlockHost",
    "Category",
    "Cause",
    "Control",
    "CustomEntityDefinition",
    "CustomRegistry",
    "Damage",
    "DeathBehaviour",
    "DespawnPolicy",
    "Dimensions",
    "Drop",
    "Effect",
    "EffectType",
    "Entity",
    "EntityDeath",
    "EntityHurt",
    "EntityRemoved",
    "EntitySpawn",
    "EntityTarget",
    "EnvironmentHost",
    "Goal",
    "GoalHandle",
    "GoalSelector",
    "Host",
    "HostileBehaviour",
    "HurtBehaviour",
    "ItemBehaviour",
    "ItemPickup",
    "JumpControl",
    "LookControl",
    "Loot",
    "LootContext",
    "Manager",
    "Mergeable",
    "Mob",
    "MobBehaviour",
    "MobType",
    "MoveControl",
    "Navigator",
    "NotificationHost",
    "OneOf",
    "PassiveBehaviour",
    "Physics",
    "ProjectileBehaviour",
    "ProjectileHit",
    "Registry",
    "RemovalReason",
    "SaveData",
    "Senses",
    "Signal",
    "Sleep",
    "find_path",
    "register_defaults",
]
