"""The built-in goals. Names and parameters follow the game's own; times are in ticks."""

from wildrock.entity.goals.avoiding import AvoidMobType
from wildrock.entity.goals.beams import GuardianAttack
from wildrock.entity.goals.block_seeking import (
    LayEgg,
    MoveToBlock,
    MoveToLiquid,
    RaidGarden,
    StompTurtleEgg,
)
from wildrock.entity.goals.carrying import PlaceBlock, TakeBlock
from wildrock.entity.goals.charging import AquaticChargeAttack, ChargeAttack
from wildrock.entity.goals.combat import MeleeAttack, RangedAttack
from wildrock.entity.goals.doors import BreakDoor, DoorInteract, OpenDoor, RestrictOpenDoor
from wildrock.entity.goals.flying import RandomFly, RandomHover
from wildrock.entity.goals.following import FindMount, FollowCaravan, FollowMob, MountPathing
from wildrock.entity.goals.foxes import (
    AvoidStrangers,
    DefendTrustedTarget,
    EatCarriedItem,
    Nap,
    StalkAndPounceOnTarget,
)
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
from wildrock.entity.goals.places import AvoidBlock, GoHome
from wildrock.entity.goals.pouncing import LeapAtTarget, OcelotAttack
from wildrock.entity.goals.resting import PlayDead, RandomLookAroundAndSit, TimerFlag
from wildrock.entity.goals.ridden import ControlledByPlayer, PlayerRideTamed, RunAroundLikeCrazy
from wildrock.entity.goals.roaming import FloatWander, Roost
from wildrock.entity.goals.scavenging import EquipItem, PickupItems
from wildrock.entity.goals.sitting import OcelotSitOnBlock, StayWhileSitting
from wildrock.entity.goals.slimes import (
    SlimeAttack,
    SlimeFloat,
    SlimeKeepOnJumping,
    SlimeRandomDirection,
)
from wildrock.entity.goals.sunlight import FleeSun, RestrictSun
from wildrock.entity.goals.swelling import Swell
from wildrock.entity.goals.swimming import MoveToLand, RandomSwim, SwimIdle, SwimWander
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
    "AquaticChargeAttack",
    "AvoidBlock",
    "AvoidMobType",
    "AvoidStrangers",
    "Beg",
    "BreakDoor",
    "Breed",
    "ChargeAttack",
    "ControlledByPlayer",
    "DefendTrustedTarget",
    "DefendVillageTarget",
    "DoorInteract",
    "DrinkPotion",
    "EatBlock",
    "EatCarriedItem",
    "EquipItem",
    "FindMount",
    "FleeSun",
    "Float",
    "FloatWander",
    "FollowCaravan",
    "FollowMob",
    "FollowOwner",
    "FollowParent",
    "GoHome",
    "GoSomewhere",
    "GuardianAttack",
    "HurtByTarget",
    "Interact",
    "LayEgg",
    "LeapAtTarget",
    "LookAtPlayer",
    "LookAtTradingPlayer",
    "MakeLove",
    "MeleeAttack",
    "MountPathing",
    "MoveIndoors",
    "MoveThroughVillage",
    "MoveToBlock",
    "MoveToLand",
    "MoveToLiquid",
    "MoveTowardsRestriction",
    "MoveTowardsTarget",
    "Nap",
    "NearestAttackableTarget",
    "NonTameRandomTarget",
    "OcelotAttack",
    "OcelotSitOnBlock",
    "OfferFlower",
    "OpenDoor",
    "OwnerHurtByTarget",
    "OwnerHurtTarget",
    "Panic",
    "PickupItems",
    "PlaceBlock",
    "Play",
    "PlayDead",
    "PlayerRideTamed",
    "PotionChoice",
    "RaidGarden",
    "RandomFly",
    "RandomHover",
    "RandomLookAround",
    "RandomLookAroundAndSit",
    "RandomStroll",
    "RandomSwim",
    "RangedAttack",
    "RestrictOpenDoor",
    "RestrictSun",
    "Roost",
    "RunAroundLikeCrazy",
    "SlimeAttack",
    "SlimeFloat",
    "SlimeKeepOnJumping",
    "SlimeRandomDirection",
    "StalkAndPounceOnTarget",
    "StayWhileSitting",
    "StompTurtleEgg",
    "Swell",
    "SwimIdle",
    "SwimWander",
    "TakeBlock",
    "TakeFlower",
    "TargetGoal",
    "TeleportToOwner",
    "Tempt",
    "ThrowPotion",
    "TimerFlag",
    "TradeWithPlayer",
    "Trail",
]
