"""Small life in caves and seas. Sizes, speeds, loot and spawn rules are the game's."""

from dataclasses import replace

from wildrock.entity.appearance.looks import Flag, Looks
from wildrock.entity.goals.avoiding import AvoidMobType
from wildrock.entity.goals.movement import Float
from wildrock.entity.goals.roaming import FloatWander, Roost
from wildrock.entity.goals.swimming import RandomSwim
from wildrock.entity.loot import Drop
from wildrock.entity.mob_type import MobType
from wildrock.entity.registry import Registry
from wildrock.entity.spawning.rule import Population, SpawnRule
from wildrock.entity.traits import NATURAL_DESPAWN, Dimensions, Gait, Navigation

_FLITTING = 2.5

BAT = MobType(
    id="minecraft:bat",
    looks_like="minecraft:bat",
    size=Dimensions(width=0.5, height=0.9),
    looks=Looks(flags={Flag.CAN_FLY}),
    health=6,
    speed=0.1,
    families=("bat",),
    navigation=Navigation(gait=Gait.FLY),
    takes_fall_damage=False,
    despawn_policy=NATURAL_DESPAWN,
    goals=(
        (0, Float()),
        (1, Roost(speed_multiplier=_FLITTING)),
        (2, FloatWander(speed_multiplier=_FLITTING)),
    ),
    spawn_rules=(
        SpawnRule(
            population=Population.AMBIENT,
            weight=10,
            herd=(8, 8),
            biomes=("caves", "animal"),
            surface=False,
            underground=True,
            on_blocks=("stone", "granite", "diorite", "andesite", "tuff", "deepslate"),
            light=(0, 4),
        ),
    ),
)

COD = MobType(
    id="minecraft:cod",
    looks_like="minecraft:cod",
    size=Dimensions(width=0.6, height=0.3),
    looks=Looks(flags={Flag.CAN_SWIM}),
    health=3,
    speed=0.1,
    families=("cod", "fish", "aquatic"),
    experience=(1, 3),
    navigation=Navigation(gait=Gait.SWIM),
    breathes_air=False,
    breathes_water=True,
    despawn_policy=replace(NATURAL_DESPAWN, max_distance=40),
    goals=(
        (
            1,
            AvoidMobType(
                families=("player", "axolotl"),
                max_dist=6,
                walk_speed_multiplier=1.5,
                sprint_speed_multiplier=2,
            ),
        ),
        (3, RandomSwim()),
    ),
    loot=(
        Drop("minecraft:cod", when_burning="minecraft:cooked_cod"),
        Drop("minecraft:bone", chance=0.25),
    ),
    spawn_rules=(
        SpawnRule(
            population=Population.WATER_ANIMAL,
            weight=75,
            herd=(4, 7),
            biomes=("ocean !warm",),
            underwater=True,
            height=(0, 64),
            max_distance=32,
            density_limit=20,
        ),
    ),
)


def register(registry: Registry) -> None:
    registry.register_goals(FloatWander, RandomSwim, Roost)
    for mob_type in (BAT, COD):
        registry.register_mob(mob_type)
