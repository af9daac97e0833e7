"""Farm animals. Sizes, speeds and loot are the game's."""

from wildrock.entity.behaviours.sheep import SheepBehaviour, Wool
from wildrock.entity.goals import (
    Float,
    LookAtPlayer,
    Panic,
    RandomLookAround,
    RandomStroll,
)
from wildrock.entity.loot import Drop
from wildrock.entity.mob_type import MobType
from wildrock.entity.registry import Registry
from wildrock.entity.traits import Dimensions, Navigation, Physics

PIG = MobType(
    id="minecraft:pig",
    looks_like="minecraft:pig",
    size=Dimensions(width=0.9, height=0.9),
    health=10,
    speed=0.25,
    families=("pig",),
    experience=(1, 3),
    navigation=Navigation(avoid_water=True),
    goals=(
        (2, Float()),
        (3, Panic(speed_multiplier=1.25)),
        (7, RandomStroll()),
        (8, LookAtPlayer(look_distance=6)),
        (9, RandomLookAround()),
    ),
    loot=(Drop("minecraft:porkchop", (1, 3), when_burning="minecraft:cooked_porkchop"),),
)

COW = MobType(
    id="minecraft:cow",
    looks_like="minecraft:cow",
    size=Dimensions(width=0.9, height=1.3),
    health=10,
    speed=0.25,
    families=("cow",),
    experience=(1, 3),
    navigation=Navigation(avoid_water=True),
    goals=(
        (0, Float()),
        (1, Panic(speed_multiplier=1.25)),
        (6, RandomStroll(speed_multiplier=0.8)),
        (7, LookAtPlayer(look_distance=6)),
        (9, RandomLookAround()),
    ),
    loot=(
        Drop("minecraft:leather", (0, 2)),
        Drop("minecraft:beef", (1, 3), when_burning="minecraft:cooked_beef"),
    ),
)

SHEEP = MobType(
    id="minecraft:sheep",
    looks_like="minecraft:sheep",
    size=Dimensions(width=0.9, height=1.3),
    health=8,
    speed=0.25,
    families=("sheep",),
    experience=(1, 3),
    navigation=Navigation(avoid_water=True),
    goals=(
        (0, Float()),
        (1, Panic(speed_multiplier=1.25)),
        (7, RandomStroll(speed_multiplier=0.8)),
        (8, LookAtPlayer(look_distance=6)),
        (9, RandomLookAround()),
    ),
    loot=(Wool(), Drop("minecraft:mutton", (1, 2), when_burning="minecraft:cooked_mutton")),
)

CHICKEN = MobType(
    id="minecraft:chicken",
    looks_like="minecraft:chicken",
    size=Dimensions(width=0.6, height=0.8),
    health=4,
    speed=0.25,
    families=("chicken",),
    experience=(1, 3),
    physics=Physics(max_fall_speed=0.12),
    takes_fall_damage=False,
    goals=(
        (0, Float()),
        (1, Panic(speed_multiplier=1.5)),
        (6, RandomStroll()),
        (7, LookAtPlayer(look_distance=6)),
        (8, RandomLookAround()),
    ),
    loot=(
        Drop("minecraft:feather", (0, 2)),
        Drop("minecraft:chicken", when_burning="minecraft:cooked_chicken"),
    ),
)


def register(registry: Registry) -> None:
    for mob_type in (PIG, COW, CHICKEN):
        registry.register_mob(mob_type)
    registry.register_mob(SHEEP, behaviour=SheepBehaviour)
