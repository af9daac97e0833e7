"""Wolves, cats and ocelots. Sizes, speeds, foods and loot are the game's."""

from dataclasses import replace

from wildrock.entity.appearance.looks import Looks
from wildrock.entity.appearance.metadata import Flag
from wildrock.entity.component import Component
from wildrock.entity.components.ageable import Ageable, baby
from wildrock.entity.components.anger import ANGRY, Angry
from wildrock.entity.components.breeding import Breedable
from wildrock.entity.components.coats import COLOURS, BlendedColor, ByBiome, Dyeable, SoundVariant
from wildrock.entity.components.taming import (
    TAMED,
    TRUSTING,
    Healable,
    Sittable,
    Tameable,
    Trusting,
)
from wildrock.entity.components.variants import Variant
from wildrock.entity.goals.avoiding import AvoidMobType
from wildrock.entity.goals.combat import MeleeAttack
from wildrock.entity.goals.herding import Breed, Tempt
from wildrock.entity.goals.looking import LookAtPlayer, RandomLookAround
from wildrock.entity.goals.loyalty import (
    Beg,
    FollowOwner,
    NonTameRandomTarget,
    OwnerHurtByTarget,
    OwnerHurtTarget,
    TeleportToOwner,
)
from wildrock.entity.goals.movement import Float, Panic, RandomStroll
from wildrock.entity.goals.pouncing import LeapAtTarget, OcelotAttack
from wildrock.entity.goals.sitting import OcelotSitOnBlock, StayWhileSitting
from wildrock.entity.goals.targeting import HurtByTarget, NearestAttackableTarget
from wildrock.entity.loot import Drop
from wildrock.entity.mob_type import MobType
from wildrock.entity.mobs.farm import ON_PASTURE
from wildrock.entity.registry import Registry
from wildrock.entity.state import State
from wildrock.entity.traits import Dimensions, Navigation

_WILD = "wild"
_FISH = ("cod", "salmon")
_MEAT = {
    "porkchop": 6, "cooked_porkchop": 16, "beef": 6, "cooked_beef": 16, "chicken": 4,
    "cooked_chicken": 12, "mutton": 4, "cooked_mutton": 12, "rabbit": 6, "cooked_rabbit": 10,
    "rotten_flesh": 8,
}  # fmt: skip
"""And how much of a wolf's health each restores."""
_SCRAPS = {
    "cod": 4, "cooked_cod": 10, "salmon": 4, "cooked_salmon": 12, "tropical_fish": 2,
    "pufferfish": 2, "rabbit_stew": 20,
}  # fmt: skip

_COLLAR = (BlendedColor((COLOURS.index("red"),)), Dyeable())
_TAME = State(replaces=(_WILD,), saved_as="IsTamed", looks=Looks(flags={Flag.TAMED}))

_PALE, _ASHEN, _BLACK, _CHESTNUT, _RUSTY, _SNOWY, _SPOTTED, _STRIPED, _WOODS = (
    Variant((number,)) for number in range(9)
)
_WOLF_COATS = ByBiome(
    (
        ("grove", _SNOWY),
        ("mesa", _STRIPED),
        ("savanna", _SPOTTED),
        ("jungle", _RUSTY),
        (("taiga", "mega", "mutated"), _CHESTNUT),
        (("taiga", "mega"), _BLACK),
        (("taiga", "cold"), _ASHEN),
        *((tag, _PALE) for tag in ("taiga", "birch", "roofed", "mutated", "mountain")),
        ("forest", _WOODS),
        ((), _PALE),
    )
)
_PACK = replace(
    ON_PASTURE,
    weight=8,
    herd=(4, 4),
    on_blocks=("grass_block", "podzol", "coarse_dirt", "snow", "snow_layer"),
)

WOLF = MobType(
    id="minecraft:wolf",
    looks_like="minecraft:wolf",
    size=Dimensions(width=0.6, height=0.8),
    health=8,
    speed=0.3,
    attack_damage=3,
    families=("wolf",),
    experience=(1, 3),
    goals=(
        (0, Float()),
        (4, LeapAtTarget(yd=0.4)),
        (5, MeleeAttack()),
        (8, RandomStroll()),
        (10, LookAtPlayer(look_distance=6)),
        (10, RandomLookAround()),
    ),
    components=(
        Breedable(breed_items=_MEAT, require_tame=True, require_full_health=True),
        _WOLF_COATS,
        SoundVariant(("default", "big", "cute", "grumpy", "mad", "puglin", "sad")),
        Sittable(),
    ),
    states={
        "baby": baby(
            chance=0.1,
            components=(Ageable(feed_items=tuple(_MEAT)),),
            goals=((1, Panic(speed_multiplier=1.25)),),
            without=(Breed, Breedable),
        ),
        _WILD: State(
            initial=True,
            components=(Tameable(tame_items=("bone",)), Angry()),
            goals=((9, Beg(items=("bone",))),),
            target_goals=(
                (3, HurtByTarget(alert_same_type=True)),
                (4, NonTameRandomTarget(families=("sheep", "rabbit", "fox", "skeleton"))),
            ),
        ),
        ANGRY: State(saved=False, looks=Looks(flags={Flag.ANGRY}), without=(Tameable, Beg)),
        TAMED: replace(
            _TAME,
            health=40,
            attack_damage=4,
            follow_range=32,
            components=(Healable(items=_MEAT | _SCRAPS), *_COLLAR),
            goals=(
                (2, Breed()),
                (3, StayWhileSitting()),
                (6, FollowOwner()),
                (9, Beg(items=("bone", *_MEAT))),
            ),
            target_goals=(
                (0, TeleportToOwner()),
                (1, OwnerHurtByTarget()),
                (2, OwnerHurtTarget()),
                (3, HurtByTarget()),
                (5, NearestAttackableTarget(families=("skeleton",), within_radius=16)),
            ),
        ),
    },
    spawn_rules=(
        replace(_PACK, biomes=("taiga !mega !mutated", "taiga cold", "taiga mega mutated")),
        replace(_PACK, herd=(2, 4), biomes=("taiga mega !mutated", "jungle edge")),
        replace(_PACK, herd=(4, 8), biomes=("savanna plateau",)),
        replace(_PACK, weight=2, herd=(4, 8), biomes=("mesa plateau stone",)),
        replace(_PACK, weight=1, herd=(1, 1), biomes=("grove",)),
        replace(_PACK, weight=5, biomes=("forest !birch !taiga !roofed !mutated !mountain",)),
    ),
)

_FELINE = MobType(
    id="minecraft:ocelot",
    size=Dimensions(width=0.6, height=0.7),
    health=10,
    speed=0.3,
    experience=(1, 3),
    navigation=Navigation(avoid_water=True),
    takes_fall_damage=False,
    goals=(
        (0, Float()),
        (1, Panic(speed_multiplier=1.25)),
        (3, LeapAtTarget(yd=0.3)),
        (4, OcelotAttack()),
        (8, RandomStroll(speed_multiplier=0.8)),
        (9, LookAtPlayer()),
    ),
)
_TAME_WITH_FISH, _COAX_WITH_FISH = Tameable(tame_items=_FISH), Trusting(trust_items=_FISH)
_SMELL_FISH = Tempt(items=_FISH, speed_multiplier=0.5, within_radius=16)
_SHY = (
    (5, replace(_SMELL_FISH, can_get_scared=True)),
    (6, AvoidMobType(max_dist=10, walk_speed_multiplier=0.8, sprint_speed_multiplier=1.33)),
)


def _kitten(winning_over: Component, scale: float) -> State:
    """While it is wild, a fish must go to winning it over before it goes to its growth."""
    return baby(
        chance=0.25,
        scale=scale,
        components=(winning_over, Ageable(feed_items=_FISH)),
        without=(Breed, Breedable),
    )


CAT = replace(
    _FELINE,
    id="minecraft:cat",
    looks_like="minecraft:cat",
    scale=0.8,
    attack_damage=4,
    families=("cat",),
    components=(
        Healable(items=dict.fromkeys(_FISH, 2)),
        Breedable(
            breed_items=_FISH, require_tame=True, require_full_health=True, allow_sitting=True
        ),
        Variant(range(11)),
        SoundVariant(("default", "royal")),
        Sittable(),
    ),
    states={
        "baby": _kitten(_TAME_WITH_FISH, scale=0.4),
        _WILD: State(
            initial=True,
            components=(_TAME_WITH_FISH,),
            goals=_SHY,
            target_goals=((1, NonTameRandomTarget(families=("rabbit",), within_radius=8)),),
        ),
        TAMED: replace(
            _TAME,
            health=20,
            components=_COLLAR,
            without=(Tameable,),
            goals=(
                (2, StayWhileSitting()),
                (3, Breed()),
                (4, FollowOwner()),
                (5, _SMELL_FISH),
                (7, OcelotSitOnBlock()),
            ),
            target_goals=((0, TeleportToOwner(owner_distance=12)),),
        ),
    },
    loot=(Drop("minecraft:string", (0, 2)),),
)

OCELOT = replace(
    _FELINE,
    looks_like="minecraft:ocelot",
    attack_damage=3,
    families=("ocelot",),
    target_goals=((1, NearestAttackableTarget(families=("chicken",), within_radius=8)),),
    states={
        "baby": _kitten(_COAX_WITH_FISH, scale=0.5),
        _WILD: State(initial=True, components=(_COAX_WITH_FISH,), goals=_SHY),
        TRUSTING: State(
            replaces=(_WILD,),
            saved_as="IsTrusting",
            looks=Looks(flags={Flag.TRUSTING}),
            components=(Breedable(breed_items=_FISH),),
            without=(Trusting,),
            goals=((3, Breed()), (4, _SMELL_FISH)),
        ),
    },
    spawn_rules=(replace(ON_PASTURE, weight=30, herd=(1, 2), biomes=("jungle",)),),
)


def register(registry: Registry) -> None:
    registry.register_goals(
        Beg,
        FollowOwner,
        LeapAtTarget,
        NonTameRandomTarget,
        OcelotSitOnBlock,
        OwnerHurtByTarget,
        OwnerHurtTarget,
        StayWhileSitting,
        TeleportToOwner,
    )
    registry.register_goal(OcelotAttack, "ocelotattack")
    for mob_type in (WOLF, CAT, OCELOT):
        registry.register_mob(mob_type)
