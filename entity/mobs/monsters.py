"""Monsters. Sizes, speeds and loot are the game's."""

from wildrock.entity.goals import (
    Float,
    HurtByTarget,
    LookAtPlayer,
    MeleeAttack,
    NearestAttackableTarget,
    RandomLookAround,
    RandomStroll,
    RangedAttack,
)
from wildrock.entity.loot import Drop, OneOf
from wildrock.entity.mob_type import MobType
from wildrock.entity.registry import Registry
from wildrock.entity.traits import NATURAL_DESPAWN, Category, Dimensions, Navigation

ZOMBIE = MobType(
    id="minecraft:zombie",
    looks_like="minecraft:zombie",
    size=Dimensions(width=0.6, height=1.9, eye_height=1.74),
    health=20,
    speed=0.23,
    category=Category.MONSTER,
    families=("zombie", "undead", "monster"),
    attack_damage=3,
    experience=(5, 5),
    burns_in_daylight=True,
    breathes_water=True,
    despawn_policy=NATURAL_DESPAWN,
    goals=(
        (0, Float()),
        (3, MeleeAttack()),
        (7, RandomStroll()),
        (8, LookAtPlayer(look_distance=6)),
        (9, RandomLookAround()),
    ),
    target_goals=((1, HurtByTarget()), (2, NearestAttackableTarget())),
    loot=(
        Drop("minecraft:rotten_flesh", (0, 2)),
        OneOf(
            (Drop("minecraft:iron_ingot"), Drop("minecraft:carrot"), Drop("minecraft:potato")),
            chance=0.025,
            killed_by_player=True,
        ),
    ),
)

SKELETON = MobType(
    id="minecraft:skeleton",
    looks_like="minecraft:skeleton",
    size=Dimensions(width=0.6, height=1.9, eye_height=1.74),
    health=20,
    speed=0.25,
    category=Category.MONSTER,
    families=("skeleton", "undead", "monster"),
    held_item="minecraft:bow",
    experience=(5, 5),
    burns_in_daylight=True,
    breathes_water=True,
    navigation=Navigation(avoid_water=True),
    despawn_policy=NATURAL_DESPAWN,
    goals=(
        (0, Float()),
        (3, RangedAttack(attack_interval=60)),
        (6, RandomStroll()),
        (7, LookAtPlayer()),
        (8, RandomLookAround()),
    ),
    target_goals=((1, HurtByTarget()), (2, NearestAttackableTarget())),
    loot=(Drop("minecraft:arrow", (0, 2)), Drop("minecraft:bone", (0, 2))),
)


def register(registry: Registry) -> None:
    registry.register_goals(MeleeAttack, RangedAttack, HurtByTarget, NearestAttackableTarget)
    for mob_type in (ZOMBIE, SKELETON):
        registry.register_mob(mob_type)
