"""The fox. Its size, speeds, foods and spawn rules are the game's."""

from dataclasses import replace

from wildrock.entity.combat.damage import Cause
from wildrock.entity.components.ageable import Ageable, baby
from wildrock.entity.components.belongings import Shareables
from wildrock.entity.components.breeding import Breedable
from wildrock.entity.components.coats import ByBiome
from wildrock.entity.components.foxes import RandomHeldItem, Trust
from wildrock.entity.components.resisting import DamageSensor
from wildrock.entity.components.taming import TRUSTING
from wildrock.entity.components.variants import Variant
from wildrock.entity.equipment import Slot
from wildrock.entity.goals.block_seeking import RaidGarden
from wildrock.entity.goals.combat import MeleeAttack
from wildrock.entity.goals.foxes import (
    AvoidStrangers,
    DefendTrustedTarget,
    EatCarriedItem,
    Nap,
    StalkAndPounceOnTarget,
)
from wildrock.entity.goals.herding import Breed, FollowParent, Tempt
from wildrock.entity.goals.looking import LookAtPlayer, RandomLookAround
from wildrock.entity.goals.movement import Float, Panic, RandomStroll
from wildrock.entity.goals.resting import RandomLookAroundAndSit
from wildrock.entity.goals.scavenging import PickupItems
from wildrock.entity.goals.targeting import NearestAttackableTarget
from wildrock.entity.mob import Mob
from wildrock.entity.mob_type import MobType
from wildrock.entity.mobs.farm import ON_PASTURE
from wildrock.entity.registry import Registry
from wildrock.entity.state import State
from wildrock.entity.traits import Dimensions, Navigation
from wildrock.world.geometry import BlockPos
from wildrock.world.items import ItemStack

_BERRIES = ("sweet_berries", "glow_berries")
_FOODS = (
    *_BERRIES, "apple", "baked_potato", "beef", "beetroot", "bread", "carrot", "chicken", "cod",
    "cooked_beef", "cooked_chicken", "cooked_cod", "cooked_mutton", "cooked_porkchop",
    "cooked_rabbit", "cooked_salmon", "cookie", "dried_kelp", "melon_slice", "mutton", "porkchop",
    "potato", "pumpkin_pie", "rabbit", "rotten_flesh", "salmon", "tropical_fish",
)  # fmt: skip
_FINDS = {
    "emerald": 1, "egg": 4, "rabbit_foot": 2, "rabbit_hide": 2, "wheat": 4, "leather": 4,
    "feather": 3,
}  # fmt: skip
_RED, _ARCTIC = Variant((0,)), Variant((1,))
_FIRST_BERRIES = 2
"""The stage of growth at which a bush bears any."""
_DEN = replace(
    ON_PASTURE,
    herd=(2, 4),
    on_blocks=("grass_block", "podzol", "coarse_dirt", "snow", "snow_layer"),
)


def _has_berries_to_take(mob: Mob, bush: BlockPos) -> bool:
    growth = int(mob.host.get_block(bush).properties["growth"])
    return growth >= _FIRST_BERRIES and mob.equipment[Slot.HAND] is None


def _take_berries(mob: Mob, bush: BlockPos) -> None:
    mob.equipment.put(Slot.HAND, ItemStack("minecraft:sweet_berries"), drop_chance=1)


FOX = MobType(
    id="minecraft:fox",
    looks_like="minecraft:fox",
    size=Dimensions(width=0.6, height=0.7),
    health=10,
    speed=0.3,
    attack_damage=2,
    families=("fox", "lightweight"),
    experience=(1, 3),
    navigation=Navigation(avoid_water=True),
    goals=(
        (0, Float()),
        (1, Panic(speed_multiplier=1.25)),
        (3, Breed()),
        (3, Tempt(items=_BERRIES, speed_multiplier=0.5, within_radius=16, can_get_scared=True)),
        (5, AvoidStrangers(families=("player", "wolf"), max_dist=10, sprint_speed_multiplier=1.5)),
        (7, StalkAndPounceOnTarget()),
        (8, Nap()),
        (10, MeleeAttack(require_complete_path=True)),
        (11, PickupItems(speed_multiplier=0.5)),
        (12, EatCarriedItem(items=_FOODS)),
        (12, RandomLookAroundAndSit(interval=3000, look_count=(2, 5), look_time=(80, 100))),
        (
            12,
            RaidGarden(
                blocks=("sweet_berry_bush",),
                where=_has_berries_to_take,
                on_stay_completed=_take_berries,
                speed_multiplier=1.2,
                search_range=12,
                search_height=2,
                goal_radius=1.2,
                stay_duration=40,
                max_to_eat=0,
                interval=1200,
            ),
        ),
        (13, RandomStroll(speed_multiplier=0.8)),
        (14, LookAtPlayer(look_distance=6)),
        (15, RandomLookAround()),
    ),
    target_goals=(
        (6, NearestAttackableTarget(families=("rabbit", "chicken", "cod"), within_radius=12)),
    ),
    components=(
        Trust(),
        Breedable(breed_items=_BERRIES),
        ByBiome(
            (("frozen", _ARCTIC), ("grove", _ARCTIC), (("taiga", "cold"), _ARCTIC), ((), _RED))
        ),
        RandomHeldItem(items=_FINDS),
        Shareables(items=dict.fromkeys(_FOODS, 0), all_items=True),
        DamageSensor(cause=Cause.CONTACT, damage_multiplier=0),
    ),
    states={
        "baby": baby(
            chance=0.05,
            components=(Ageable(feed_items=_BERRIES),),
            goals=((9, FollowParent(speed_multiplier=1.1)),),
            without=(Breed, Breedable),
        ),
        TRUSTING: State(target_goals=((0, DefendTrustedTarget()),)),
    },
    spawn_rules=(
        replace(_DEN, weight=8, biomes=("taiga",)),
        replace(_DEN, weight=4, biomes=("grove",)),
    ),
)


def register(registry: Registry) -> None:
    registry.register_goals(
        AvoidStrangers,
        DefendTrustedTarget,
        EatCarriedItem,
        Nap,
        PickupItems,
        RaidGarden,
        RandomLookAroundAndSit,
        StalkAndPounceOnTarget,
    )
    registry.register_mob(FOX)
