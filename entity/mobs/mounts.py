"""The horse. Its sizes, speeds, foods and spawn rules are the game's."""

from dataclasses import replace

from wildrock.entity.appearance.looks import Data, Flag, Looks
from wildrock.entity.components.ageable import Ageable, baby
from wildrock.entity.components.breeding import Breedable
from wildrock.entity.components.pedigree import JumpStrength, Physique
from wildrock.entity.components.riding import Rideable, Saddleable
from wildrock.entity.components.tame_mount import TameMount
from wildrock.entity.components.taming import Healable
from wildrock.entity.components.variants import MarkVariant, Variant
from wildrock.entity.goals.herding import Breed, FollowParent, Tempt
from wildrock.entity.goals.looking import LookAtPlayer, RandomLookAround
from wildrock.entity.goals.movement import Float, Panic, RandomStroll
from wildrock.entity.goals.ridden import ControlledByPlayer, PlayerRideTamed, RunAroundLikeCrazy
from wildrock.entity.loot import Drop
from wildrock.entity.mob_type import MobType
from wildrock.entity.mobs.farm import ON_PASTURE
from wildrock.entity.registry import Registry
from wildrock.entity.state import State
from wildrock.entity.traits import Dimensions, Navigation

_TREATS = ("golden_carrot", "golden_apple", "enchanted_golden_apple")
_TEMPER = {
    "wheat": 3, "sugar": 3, "apple": 3, "carrot": 3,
    "golden_carrot": 5, "golden_apple": 10, "enchanted_golden_apple": 10,
}  # fmt: skip
_HEALING = {
    "wheat": 2, "sugar": 1, "hay_block": 20, "apple": 3, "carrot": 3,
    "golden_carrot": 4, "golden_apple": 10, "enchanted_golden_apple": 10,
}  # fmt: skip

HORSE = MobType(
    id="minecraft:horse",
    looks_like="minecraft:horse",
    size=Dimensions(width=1.4, height=1.6, step_height=1.0),
    health=22,
    speed=0.225,
    families=("horse",),
    experience=(1, 3),
    navigation=Navigation(avoid_water=True),
    goals=(
        (0, Float()),
        (2, Breed()),
        (3, Panic(speed_multiplier=1.2)),
        (5, Tempt(items=_TREATS, speed_multiplier=1.2)),
        (6, RandomStroll(speed_multiplier=0.7)),
        (7, LookAtPlayer(look_distance=6)),
        (8, RandomLookAround()),
    ),
    components=(
        Variant(range(7), mutation_chance=0.111),
        MarkVariant(range(5), mutation_chance=0.2),
        Physique(),
        JumpStrength(),
        Breedable(breed_items=_TREATS, require_tame=True, inherit_tamed=False),
        Healable(items=_HEALING),
        Rideable(seats=((0.0, 1.1, -0.2),), ride_text="action.interact.mount"),
    ),
    states={
        "baby": baby(
            chance=0.2,
            size=Dimensions(width=1.96, height=2.24),
            components=(Ageable(feed_items=tuple(_HEALING), growth=0.05),),
            goals=((4, FollowParent()),),
            without=(Rideable, TameMount, Breed, Breedable),
        ),
        "wild": State(
            initial=True,
            components=(TameMount(feed_items=_TEMPER),),
            goals=((1, RunAroundLikeCrazy()),),
        ),
        "tamed": State(
            replaces=("wild",),
            saved_as="IsTamed",
            looks=Looks(flags={Flag.TAMED}),
            components=(Saddleable(),),
        ),
        "saddled": State(
            saved_as="Saddled",
            looks=Looks(
                flags={Flag.SADDLED, Flag.KEYBOARD_CONTROLLED, Flag.CAN_POWER_JUMP},
                data={Data.CONTROLLING_SEAT: 0},
            ),
            goals=((1, PlayerRideTamed()),),
        ),
    },
    loot=(Drop("minecraft:leather", (0, 2)),),
    spawn_rules=(
        replace(ON_PASTURE, weight=4, herd=(2, 6), biomes=("plains",)),
        replace(ON_PASTURE, weight=1, herd=(2, 6), biomes=("savanna",)),
    ),
)


def register(registry: Registry) -> None:
    registry.register_goals(ControlledByPlayer, PlayerRideTamed, RunAroundLikeCrazy)
    registry.register_mob(HORSE)
