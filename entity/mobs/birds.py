"""The parrot. Its size, speed, foods, loot and spawn rule are the game's."""

from dataclasses import replace

from wildrock.entity.appearance.looks import Flag, Looks
from wildrock.entity.components.poisoning import Poisonable
from wildrock.entity.components.taming import TAMED, Sittable, Tameable
from wildrock.entity.components.variants import Variant
from wildrock.entity.goals.flying import RandomFly
from wildrock.entity.goals.looking import LookAtPlayer
from wildrock.entity.goals.loyalty import FollowOwner, TeleportToOwner
from wildrock.entity.goals.movement import Float, Panic
from wildrock.entity.goals.sitting import StayWhileSitting
from wildrock.entity.loot import Drop
from wildrock.entity.mob_type import MobType
from wildrock.entity.mobs.farm import ON_PASTURE
from wildrock.entity.registry import Registry
from wildrock.entity.state import State
from wildrock.entity.traits import Dimensions, Gait, Navigation

_SEEDS = (
    "wheat_seeds", "pumpkin_seeds", "melon_seeds", "beetroot_seeds", "pitcher_pod",
    "torchflower_seeds",
)  # fmt: skip

PARROT = MobType(
    id="minecraft:parrot",
    looks_like="minecraft:parrot",
    size=Dimensions(width=0.5, height=1.0),
    looks=Looks(flags={Flag.CAN_FLY}),
    health=6,
    speed=0.4,
    families=("parrot",),
    experience=(1, 3),
    navigation=Navigation(gait=Gait.FLY, perches=True),
    takes_fall_damage=False,
    goals=((0, Float()), (1, Panic(speed_multiplier=1.25)), (6, LookAtPlayer())),
    components=(Poisonable(items=("cookie",), duration=1000), Variant(range(5)), Sittable()),
    states={
        "wild": State(
            initial=True,
            components=(Tameable(tame_items=_SEEDS),),
            goals=((4, RandomFly(xz_dist=15)),),
        ),
        TAMED: State(
            replaces=("wild",),
            saved_as="IsTamed",
            looks=Looks(flags={Flag.TAMED}),
            goals=((2, StayWhileSitting()), (3, FollowOwner(start_distance=5, stop_distance=1))),
            target_goals=((0, TeleportToOwner(owner_distance=12)),),
        ),
    },
    loot=(Drop("minecraft:feather", (1, 2)),),
    spawn_rules=(replace(ON_PASTURE, weight=40, herd=(1, 2), biomes=("jungle",)),),
)


def register(registry: Registry) -> None:
    registry.register_goals(RandomFly)
    registry.register_mob(PARROT)
