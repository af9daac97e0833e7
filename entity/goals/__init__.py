"""The built-in goals. Names and parameters follow the game's own; times are in ticks."""

from wildrock.entity.goals.avoiding import AvoidMobType
from wildrock.entity.goals.combat import MeleeAttack, RangedAttack
from wildrock.entity.goals.doors import BreakDoor, DoorInteract, OpenDoor, RestrictOpenDoor
from wildrock.entity.goals.grazing import EatBlock
from wildrock.entity.goals.herding import Breed, FollowParent, Tempt
from wildrock.entity.goals.looking import LookAtPlayer, RandomLookAround
from wildrock.entity.goals.loyalty import (
    Beg,
    FollowOwner,
    NonTameRandomTarget,
    OwnerHurtByTarget,
    OwnerHurtTarget,
    TeleportToOwner,
)
from wildrock.entity.goals.movement import (
    Float,
    GoSomewhere,
    MoveTowardsRestriction,
    MoveTowardsTarget,
    Panic,
    RandomStroll,
)
from wildrock.entity.goals.pouncing import LeapAtTarget, OcelotAttack
from wildrock.entity.goals.ridden import ControlledByPlayer, PlayerRideTamed, RunAroundLikeCrazy
from wildrock.entity.goals.roaming import FloatWander, RandomSwim, Roost
from wildrock.entity.goals.sitting import OcelotSitOnBlock, StayWhileSitting
from wildrock.entity.goals.sunlight import FleeSun, RestrictSun
from wildrock.entity.goals.swelling import Swell
from wildrock.entity.goals.targeting import HurtByTarget, NearestAttackableTarget, TargetGoal
from wildrock.entity.goals.trail import Trail
from wildrock.entity.goals.village import DefendVillageTarget, MoveIndoors, MoveThroughVillage
from wildrock.entity.goals.villagers import (
    Interact,
    LookAtTradingPlayer,
    MakeLove,
    OfferFlower,
    Play,
    TakeFlower,
    TradeWithPlayer,
)
from wildrock.entity.goals.witchcraft import DrinkPotion, PotionChoice, ThrowPotion

__all__ = [
    "AvoidMobType",
    "Beg",
    "BreakDoor",
    "Breed",
    "ControlledByPlayer",
    "DefendVillageTarget",
    "DoorInteract",
    "DrinkPotion",
    "EatBlock",
    "FleeSun",
    "Float",
    "FloatWander",
    "FollowOwner",
    "FollowParent",
    "GoSomewhere",
    "HurtByTarget",
    "Interact",
    "LeapAtTarget",
    "LookAtPlayer",
    "LookAtTradingPlayer",
    "MakeLove",
    "MeleeAttack",
    "MoveIndoors",
    "MoveThroughVillage",
    "MoveTowardsRestriction",
    "MoveTowardsTarget",
    "NearestAttackableTarget",
    "NonTameRandomTarget",
    "OcelotAttack",
    "OcelotSitOnBlock",
    "OfferFlower",
    "OpenDoor",
    "OwnerHurtByTarget",
    "OwnerHurtTarget",
    "Panic",
    "Play",
    "PlayerRideTamed",
    "PotionChoice",
    "RandomLookAround",
    "RandomStroll",
    "RandomSwim",
    "RangedAttack",
    "RestrictOpenDoor",
    "RestrictSun",
    "Roost",
    "RunAroundLikeCrazy",
    "StayWhileSitting",
    "Swell",
    "TakeFlower",
    "TargetGoal",
    "TeleportToOwner",
    "Tempt",
    "ThrowPotion",
    "TradeWithPlayer",
    "Trail",
]
