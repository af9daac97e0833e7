"""The entity types that ship with the server."""

from wildrock.entity.behaviours.arrow import ArrowBehaviour
from wildrock.entity.behaviours.egg import EggBehaviour
from wildrock.entity.behaviours.item import ItemBehaviour
from wildrock.entity.behaviours.orb import OrbBehaviour
from wildrock.entity.behaviours.projectile import ProjectileBehaviour
from wildrock.entity.goals import Float, LookAtPlayer, Panic, RandomLookAround, RandomStroll
from wildrock.entity.mobs import _FAMILIES
from wildrock.entity.registry import Registry
from wildrock.world.items import ItemStack


def register_defaults(registry: Registry) -> None:
    registry.register_goals(Float, Panic, RandomStroll, LookAtPlayer, RandomLookAround)
    for family in _FAMILIES:
        family.register(registry)
    registry.register("minecraft:arrow", ArrowBehaviour)
    registry.register("minecraft:egg", EggBehaviour)
    registry.register("minecraft:snowball", _snowball)
    registry.register(OrbBehaviour.identifier, OrbBehaviour)
    registry.register(ItemBehaviour.identifier, _item_to_load_into, summonable=False)


def _snowball() -> ProjectileBehaviour:
    return ProjectileBehaviour(identifier="minecraft:snowball")


def _item_to_load_into() -> ItemBehaviour:
    return ItemBehaviour(ItemStack("minecraft:stone"))
