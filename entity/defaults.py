"""The entity types that ship with the server."""

from wildrock.entity import goals
from wildrock.entity.behaviours.arrow import ArrowBehaviour
from wildrock.entity.behaviours.egg import EggBehaviour
from wildrock.entity.behaviours.item import ItemBehaviour
from wildrock.entity.behaviours.missiles import MISSILES
from wildrock.entity.behaviours.orb import OrbBehaviour
from wildrock.entity.behaviours.projectile import ProjectileBehaviour
from wildrock.entity.mobs import _FAMILIES
from wildrock.entity.registry import Registry
from wildrock.world.items import ItemStack

_COMMON_GOALS = (
    goals.Float, goals.Panic, goals.RandomStroll, goals.LookAtPlayer, goals.RandomLookAround,
)  # fmt: skip
_GOALS_FOR_PACKS = (
    goals.AquaticChargeAttack, goals.AvoidBlock, goals.ChargeAttack, goals.EquipItem,
    goals.FindMount, goals.FollowCaravan, goals.FollowMob, goals.GoHome, goals.GuardianAttack,
    goals.LayEgg, goals.MountPathing, goals.MoveToBlock, goals.MoveToLand, goals.MoveToLiquid,
    goals.PickupItems, goals.PlaceBlock, goals.PlayDead, goals.RaidGarden, goals.RandomFly,
    goals.RandomHover, goals.RandomLookAroundAndSit, goals.SlimeAttack, goals.SlimeFloat,
    goals.SlimeKeepOnJumping, goals.SlimeRandomDirection, goals.StompTurtleEgg, goals.SwimIdle,
    goals.SwimWander, goals.TakeBlock, goals.TimerFlag,
)  # fmt: skip
"""Add-ons and plugins have these, whether or not any built-in mob does."""


def register_defaults(registry: Registry) -> None:
    registry.register_goals(*_COMMON_GOALS, *_GOALS_FOR_PACKS)
    for family in _FAMILIES:
        family.register(registry)
    registry.register("minecraft:arrow", ArrowBehaviour)
    registry.register("minecraft:egg", EggBehaviour)
    registry.register("minecraft:snowball", _snowball)
    for missile in MISSILES:
        registry.register(missile.identifier, missile)
    registry.register(OrbBehaviour.identifier, OrbBehaviour)
    registry.register(ItemBehaviour.identifier, _item_to_load_into, summonable=False)


def _snowball() -> ProjectileBehaviour:
    return ProjectileBehaviour(identifier="minecraft:snowball")


def _item_to_load_into() -> ItemBehaviour:
    return ItemBehaviour(ItemStack("minecraft:stone"))
