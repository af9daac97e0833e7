"""Farm animals. Sizes, speeds, foods and loot are the game's."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from wildrock.entity.ai.goal import GoalEntry
from wildrock.entity.appearance.looks import Looks
from wildrock.entity.appearance.metadata import Flag
from wildrock.entity.components.ageable import Ageable, baby
from wildrock.entity.components.breeding import Breedable
from wildrock.entity.components.coats import (
    COLD_BIOME,
    COLOURS,
    WARM_BIOME,
    BlendedColor,
    ByBiome,
    ClimateVariant,
    Dyeable,
    SoundVariant,
)
from wildrock.entity.components.produce import SHEARED, EggLayer, Milkable, Shearable, Wool
from wildrock.entity.components.riding import SADDLED, Boostable, Rideable, Saddleable
from wildrock.entity.components.variants import Variant
from wildrock.entity.goals.avoiding import AvoidMobType
from wildrock.entity.goals.grazing import EatBlock
from wildrock.entity.goals.herding import Breed, FollowParent, Tempt
from wildrock.entity.goals.looking import LookAtPlayer, RandomLookAround
from wildrock.entity.goals.movement import Float, Panic, RandomStroll
from wildrock.entity.goals.ridden import ControlledByPlayer
from wildrock.entity.loot import Drop
from wildrock.entity.mob_type import MobType
from wildrock.entity.registry import Registry
from wildrock.entity.spawning.rule import SpawnRule
from wildrock.entity.state import State
from wildrock.entity.traits import Dimensions, Gait, Navigation, Physics

ON_PASTURE = SpawnRule(
    biomes=("animal",), on_blocks=("grass_block",), light=(7, 15), adjust_for_weather=False
)

_WHEAT = ("wheat",)
_ROOTS = ("carrot", "beetroot", "potato")
_SEEDS = (
    "wheat_seeds", "beetroot_seeds", "melon_seeds", "pumpkin_seeds", "pitcher_pod",
    "torchflower_seeds",
)  # fmt: skip
_GREENS = ("golden_carrot", "carrot", "dandelion")
_KEEPS_DRY = Navigation(avoid_water=True)


def _young(food: Collection[str], *goals: GoalEntry, chance: float = 0.05, **more: Any) -> State:
    return baby(
        chance=chance,
        components=(Ageable(feed_items=food),),
        goals=((5.5, FollowParent(speed_multiplier=1.1)), *goals),
        without=(Breed, Breedable, Milkable, Shearable, EggLayer, EatBlock),
        **more,
    )


def _fleece(usual: str, rare: str, *uncommon: str) -> BlendedColor:
    names = (usual, *uncommon, rare, "pink")
    return BlendedColor(
        tuple(map(COLOURS.index, names)), weights=(81_836, 5000, 5000, 5000, 3000, 164)
    )


PIG = MobType(
    id="minecraft:pig",
    looks_like="minecraft:pig",
    size=Dimensions(width=0.9, height=0.9),
    health=10,
    speed=0.25,
    families=("pig",),
    experience=(1, 3),
    navigation=_KEEPS_DRY,
    goals=(
        (2, Float()),
        (3, Panic(speed_multiplier=1.25)),
        (4, Breed()),
        (5, Tempt(items=(*_ROOTS, "carrot_on_a_stick"), speed_multiplier=1.2)),
        (7, RandomStroll()),
        (8, LookAtPlayer(look_distance=6)),
        (9, RandomLookAround()),
    ),
    components=(
        Breedable(breed_items=_ROOTS),
        ClimateVariant(),
        SoundVariant(("default", "big", "mini")),
        Saddleable(),
        Rideable(seats=((0.0, 0.63, 0.0),), require_saddle=True),
    ),
    states={
        "baby": _young(_ROOTS),
        SADDLED: State(
            saved_as="Saddled",
            looks=Looks(flags={Flag.SADDLED}),
            components=(Boostable(),),
            goals=((0, ControlledByPlayer()),),
        ),
    },
    loot=(Drop("minecraft:porkchop", (1, 3), when_burning="minecraft:cooked_porkchop"),),
    spawn_rules=(replace(ON_PASTURE, weight=10, herd=(1, 3), biomes=("animal", "cherry_grove")),),
)

COW = MobType(
    id="minecraft:cow",
    looks_like="minecraft:cow",
    size=Dimensions(width=0.9, height=1.3),
    health=10,
    speed=0.25,
    families=("cow",),
    experience=(1, 3),
    navigation=_KEEPS_DRY,
    goals=(
        (0, Float()),
        (1, Panic(speed_multiplier=1.25)),
        (3, Breed()),
        (4, Tempt(items=_WHEAT, speed_multiplier=1.25)),
        (6, RandomStroll(speed_multiplier=0.8)),
        (7, LookAtPlayer(look_distance=6)),
        (9, RandomLookAround()),
    ),
    components=(
        Breedable(breed_items=_WHEAT),
        Milkable(),
        ClimateVariant(),
        SoundVariant(("default", "moody")),
    ),
    states={"baby": _young(_WHEAT)},
    loot=(
        Drop("minecraft:leather", (0, 2)),
        Drop("minecraft:beef", (1, 3), when_burning="minecraft:cooked_beef"),
    ),
    spawn_rules=(replace(ON_PASTURE, weight=8, herd=(2, 3)),),
)

SHEEP = MobType(
    id="minecraft:sheep",
    looks_like="minecraft:sheep",
    size=Dimensions(width=0.9, height=1.3),
    health=8,
    speed=0.25,
    families=("sheep",),
    experience=(1, 3),
    navigation=_KEEPS_DRY,
    goals=(
        (0, Float()),
        (1, Panic(speed_multiplier=1.25)),
        (3, Breed()),
        (4, Tempt(items=_WHEAT, speed_multiplier=1.25)),
        (6, EatBlock(ends_state=SHEARED)),
        (7, RandomStroll(speed_multiplier=0.8)),
        (8, LookAtPlayer(look_distance=6)),
        (9, RandomLookAround()),
    ),
    components=(
        Breedable(breed_items=_WHEAT),
        Shearable(),
        Dyeable(),
        ByBiome(
            (
                (COLD_BIOME, _fleece("black", "brown", "white", "gray", "light_gray")),
                (WARM_BIOME, _fleece("brown", "black", "white", "gray", "light_gray")),
                ((), _fleece("white", "brown", "black", "gray", "light_gray")),
            )
        ),
    ),
    states={
        "baby": _young(_WHEAT, (6, EatBlock(ends_state=SHEARED, interval=150))),
        SHEARED: State(saved_as="Sheared", looks=Looks(flags={Flag.SHEARED}), without=(Dyeable,)),
    },
    loot=(Wool(), Drop("minecraft:mutton", (1, 2), when_burning="minecraft:cooked_mutton")),
    spawn_rules=(
        replace(ON_PASTURE, weight=12, herd=(2, 3)),
        replace(ON_PASTURE, weight=2, herd=(2, 4), biomes=("meadow", "cherry_grove")),
    ),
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
        (3, Breed()),
        (4, Tempt(items=_SEEDS)),
        (6, RandomStroll()),
        (7, LookAtPlayer(look_distance=6)),
        (8, RandomLookAround()),
    ),
    components=(
        Breedable(breed_items=_SEEDS),
        EggLayer(),
        ClimateVariant(),
        SoundVariant(("default", "picky")),
    ),
    states={"baby": _young(_SEEDS)},
    loot=(
        Drop("minecraft:feather", (0, 2)),
        Drop("minecraft:chicken", when_burning="minecraft:cooked_chicken"),
    ),
    spawn_rules=(replace(ON_PASTURE, weight=10, herd=(2, 4)),),
)

_BROWN, _WHITE, _BLACK, _SPLOTCHED, _GOLD, _SALT = range(6)
_WARREN = replace(ON_PASTURE, herd=(2, 3), on_blocks=("grass_block", "snow", "sand", "snow_layer"))
_BOLT = AvoidMobType(walk_speed_multiplier=1.5, sprint_speed_multiplier=1.8)


def _pelt(shares: dict[int, int]) -> Variant:
    return Variant(tuple(shares), weights=tuple(shares.values()), mutation_chance=0.2)


RABBIT = MobType(
    id="minecraft:rabbit",
    looks_like="minecraft:rabbit",
    size=Dimensions(width=0.817, height=1.0),
    scale=0.6,
    health=3,
    speed=0.3,
    families=("rabbit", "lightweight"),
    experience=(1, 3),
    navigation=Navigation(gait=Gait.HOP, avoid_water=True),
    goals=(
        (0, Float()),
        (1, Panic(speed_multiplier=2.2)),
        (2, Breed(speed_multiplier=0.75)),
        (3, Tempt(items=_GREENS)),
        (4, replace(_BOLT, families=("player",), max_dist=8)),
        (4, replace(_BOLT, families=("wolf",), max_dist=4)),
        (4, replace(_BOLT, families=("monster",), max_dist=4, sprint_speed_multiplier=1.5)),
        (6, RandomStroll(speed_multiplier=0.6, xz_dist=2, y_dist=1)),
        (11, LookAtPlayer()),
    ),
    components=(
        Breedable(breed_items=_GREENS),
        ByBiome(
            (
                ("spawns_gold_rabbits", _pelt({_GOLD: 1})),
                ("spawns_white_rabbits", _pelt({_WHITE: 80, _SPLOTCHED: 20})),
                (("cold", "taiga"), _pelt({_WHITE: 80, _SPLOTCHED: 20})),
                ((), _pelt({_BROWN: 50, _BLACK: 40, _SALT: 10})),
            )
        ),
    ),
    states={"baby": _young(_GREENS, chance=0.25, scale=0.4, size=Dimensions(width=0.6, height=1))},
    loot=(
        Drop("minecraft:rabbit_hide", (0, 1)),
        Drop("minecraft:rabbit", (0, 1), when_burning="minecraft:cooked_rabbit"),
        Drop("minecraft:rabbit_foot", chance=0.1, killed_by_player=True),
    ),
    spawn_rules=(
        replace(_WARREN, weight=4, biomes=("taiga !mega", "frozen", "flower_forest")),
        replace(_WARREN, weight=8, biomes=("grove",)),
        replace(_WARREN, weight=2, herd=(2, 6), biomes=("meadow", "cherry_grove")),
        replace(
            _WARREN, weight=12, biomes=("desert",), on_blocks=("sand", "red_sand", "sandstone")
        ),
    ),
)


def register(registry: Registry) -> None:
    registry.register_goals(AvoidMobType, Breed, EatBlock, FollowParent, Tempt)
    for mob_type in (PIG, COW, SHEEP, CHICKEN, RABBIT):
        registry.register_mob(mob_type)
