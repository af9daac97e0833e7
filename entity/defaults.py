"""The entity types that ship with the server."""

from wildrock.entity.behaviours.item import ItemBehaviour
from wildrock.entity.behaviours.orb import OrbBehaviour
from wildrock.entity.behaviours.projectile import ProjectileBehaviour
from wildrock.entity.mobs import CHICKEN, COW, PIG, SKELETON, ZOMBIE
from wildrock.entity.registry import Registry
from wildrock.entity.traits import Physics
from wildrock.world.items import ItemStack


def register_defaults(registry: Registry) -> None:
    for mob_type in (PIG, COW, CHICKEN, ZOMBIE, SKELETON):
        registry.register_mob(mob_type)
    registry.register("minecraft:arrow", _arrow)
    registry.register("minecraft:snowball", _snowball)
    registry.register(OrbBehaviour.identifier, OrbBehaviour)
    registry.register(ItemBehaviour.identifier, _item_to_load_into, summonable=False)


def _arrow() -> ProjectileBehaviour:
    return ProjectileBehaviour(
        identifier="minecraft:arrow",
        damage=2,
        sticks=True,
        physics=Physics(gravity=0.05, drag=0.01),
        hit_sound="random.bowhit",
    )


def _snowball() -> ProjectileBehaviour:
    return ProjectileBehaviour(identifier="minecraft:snowball")


def _item_to_load_into() -> ItemBehaviour:
    return ItemBehaviour(ItemStack("minecraft:stone"))
