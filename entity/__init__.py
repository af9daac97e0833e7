"""Entities and their minds. What is built in is in `.goals`, `.components` and `.mobs`."""

from wildrock.entity.actor import Actor
from wildrock.entity.ai.controls import JumpControl, LookControl, MoveControl
from wildrock.entity.ai.goal import UNINTERRUPTIBLE, Control, Goal
from wildrock.entity.ai.navigator import Navigator, find_path
from wildrock.entity.ai.selector import GoalHandle, GoalSelector
from wildrock.entity.ai.senses import Senses
from wildrock.entity.appearance.boss_bar import BossBar, BossBarColour
from wildrock.entity.appearance.looks import Looks
from wildrock.entity.appearance.metadata import Data, Flag
from wildrock.entity.appearance.reports import Animation
from wildrock.entity.behaviour import (
    Behaviour,
    BehaviourFactory,
    DeathBehaviour,
    HurtBehaviour,
    InteractBehaviour,
    Mergeable,
)
from wildrock.entity.behaviours.item import ItemBehaviour
from wildrock.entity.behaviours.mob import HostileBehaviour, MobBehaviour, PassiveBehaviour
from wildrock.entity.behaviours.projectile import ProjectileBehaviour
from wildrock.entity.combat.damage import Cause, Damage
from wildrock.entity.combat.effects import Effect, EffectType
from wildrock.entity.combat.potions import Potion
from wildrock.entity.component import Component
from wildrock.entity.defaults import register_defaults
from wildrock.entity.entity import Entity
from wildrock.entity.equipment import Equipment, Slot
from wildrock.entity.events import (
    EntityBreed,
    EntityDeath,
    EntityHurt,
    EntityInteract,
    EntityRemoved,
    EntitySpawn,
    EntityTame,
    EntityTarget,
    GoalStart,
    GoalStop,
    ItemPickup,
    ProjectileHit,
    RemovalReason,
)
from wildrock.entity.host import (
    ActorHost,
    BlockHost,
    DisplayHost,
    EnvironmentHost,
    Host,
    NotificationHost,
    WorkHost,
)
from wildrock.entity.loot import Drop, Loot, LootContext, OneOf
from wildrock.entity.loot_tables.reading import load_loot_table
from wildrock.entity.manager import Manager
from wildrock.entity.mob import Mob
from wildrock.entity.mob_type import MobType
from wildrock.entity.player_actor import PlayerActor, Reins
from wildrock.entity.registry import CustomEntityDefinition, CustomRegistry, Registry
from wildrock.entity.riding import EntityMount
from wildrock.entity.saves.saving import SaveData
from wildrock.entity.signals import Signal, Sleep, Watch
from wildrock.entity.spawning.rule import Population, SpawnRule
from wildrock.entity.state import State
from wildrock.entity.traits import (
    NATURAL_DESPAWN,
    Category,
    DespawnPolicy,
    Dimensions,
    Gait,
    Navigation,
    Physics,
)
from wildrock.entity.village.village import Door, Village
from wildrock.entity.village.villages import Villages

__all__ = [
    "NATURAL_DESPAWN",
    "UNINTERRUPTIBLE",
    "Actor",
    "ActorHost",
    "Animation",
    "Behaviour",
    "BehaviourFactory",
    "BlockHost",
    "BossBar",
    "BossBarColour",
    "Category",
    "Cause",
    "Component",
    "Control",
    "CustomEntityDefinition",
    "CustomRegistry",
    "Damage",
    "Data",
    "DeathBehaviour",
    "DespawnPolicy",
    "Dimensions",
    "DisplayHost",
    "Door",
    "Drop",
    "Effect",
    "EffectType",
    "Entity",
    "EntityBreed",
    "EntityDeath",
    "EntityHurt",
    "EntityInteract",
    "EntityMount",
    "EntityRemoved",
    "EntitySpawn",
    "EntityTame",
    "EntityTarget",
    "EnvironmentHost",
    "Equipment",
    "Flag",
    "Gait",
    "Goal",
    "GoalHandle",
    "GoalSelector",
    "GoalStart",
    "GoalStop",
    "Host",
    "HostileBehaviour",
    "HurtBehaviour",
    "InteractBehaviour",
    "ItemBehaviour",
    "ItemPickup",
    "JumpControl",
    "LookControl",
    "Looks",
    "Loot",
    "LootContext",
    "Manager",
    "Mergeable",
    "Mob",
    "MobBehaviour",
    "MobType",
    "MoveControl",
    "Navigation",
    "Navigator",
    "NotificationHost",
    "OneOf",
    "PassiveBehaviour",
    "Physics",
    "PlayerActor",
    "Population",
    "Potion",
    "ProjectileBehaviour",
    "ProjectileHit",
    "Registry",
    "Reins",
    "RemovalReason",
    "SaveData",
    "Senses",
    "Signal",
    "Sleep",
    "Slot",
    "SpawnRule",
    "State",
    "Village",
    "Villages",
    "Watch",
    "WorkHost",
    "find_path",
    "load_loot_table",
    "register_defaults",
]
