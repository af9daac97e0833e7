"""Villagers and golems. Sizes, speeds, priorities and loot are the game's."""

from collections.abc import Sequence

from wildrock.entity.ai.goal import GoalEntry
from wildrock.entity.appearance.looks import Looks
from wildrock.entity.appearance.metadata import Flag
from wildrock.entity.components.ageable import Ageable, baby
from wildrock.entity.components.coats import ByBiome
from wildrock.entity.components.dwelling import Career, Dweller, Fertile
from wildrock.entity.components.golems import (
    HeavyHanded,
    Melts,
    PumpkinHead,
    Repairable,
)
from wildrock.entity.components.imported import ImportedGroups
from wildrock.entity.components.trading import Trader
from wildrock.entity.components.variants import MarkVariant, SkinId
from wildrock.entity.goals.avoiding import AvoidMobType
from wildrock.entity.goals.combat import MeleeAttack, RangedAttack
from wildrock.entity.goals.doors import BreakDoor, OpenDoor, RestrictOpenDoor
from wildrock.entity.goals.looking import LookAtPlayer, RandomLookAround
from wildrock.entity.goals.movement import (
    Float,
    MoveTowardsRestriction,
    MoveTowardsTarget,
    Panic,
    RandomStroll,
)
from wildrock.entity.goals.targeting import HurtByTarget, NearestAttackableTarget, TargetGoal
from wildrock.entity.goals.trail import Trail
from wildrock.entity.goals.village import DefendVillageTarget, MoveIndoors, MoveThroughVillage
from wildrock.entity.goals.villagers import (
    Interact,
    LookAtTradingPlayer,
    MakeLove,
    OfferFlower,
    Play,
    TakeFlower,
    TradeWithPlayer,
)
from wildrock.entity.loot import Drop
from wildrock.entity.mob_type import MobType
from wildrock.entity.registry import Registry
from wildrock.entity.state import State
from wildrock.entity.traits import Dimensions, Navigation
from wildrock.entity.village import trade_tables as tables

# The state's name, the game's variant, the end of its key for the title, and the table.
_PROFESSIONS = (
    ("farmer", 1, "farmer", tables.FARMER),
    ("fisherman", 2, "fisherman", tables.FISHERMAN),
    ("shepherd", 3, "shepherd", tables.SHEPHERD),
    ("fletcher", 4, "fletcher", tables.FLETCHER),
    ("librarian", 5, "librarian", tables.LIBRARIAN),
    ("cartographer", 6, "cartographer", tables.CARTOGRAPHER),
    ("cleric", 7, "cleric", tables.CLERIC),
    ("armorer", 8, "armor", tables.ARMORER),
    ("weaponsmith", 9, "weapon", tables.WEAPONSMITH),
    ("toolsmith", 10, "tool", tables.TOOLSMITH),
    ("butcher", 11, "butcher", tables.BUTCHER),
    ("leatherworker", 12, "leather", tables.LEATHERWORKER),
    ("mason", 13, "mason", tables.MASON),
    ("nitwit", 14, "", ()),
)
_CAREERS = tuple(name for name, *_ in _PROFESSIONS)
_CLOTHES = {
    "frozen": 4, "ocean": 0, "cold": 4, "desert": 1, "jungle": 2, "savanna": 3, "swamp": 5,
    "mangrove_swamp": 5, "taiga": 6, (): 0,
}  # fmt: skip
"""The mark variant for a biome's tags. The first that fits counts."""
_FEARED = ("zombie", "zombie_villager", "illager", "vex", "zoglin")

VILLAGER = MobType(
    id="minecraft:villager_v2",
    looks_like="minecraft:villager_v2",
    size=Dimensions(width=0.6, height=1.9, eye_height=1.62),
    looks=Looks(variant=0),
    health=20,
    speed=0.5,
    families=("villager",),
    navigation=Navigation(avoid_water=True, can_open_doors=True),
    components=(
        Career(professions=_CAREERS),
        SkinId(range(6), mutation_chance=1),
        ByBiome([(tags, MarkVariant([n], mutation_chance=1)) for tags, n in _CLOTHES.items()]),
        Dweller(),
        Fertile(),
    ),
    goals=(
        (0, Float()),
        (1, Panic(speed_multiplier=0.6)),
        (2, TradeWithPlayer()),
        (3, RestrictOpenDoor()),
        (3, OpenDoor()),
        (
            4,
            AvoidMobType(
                families=_FEARED,
                max_dist=8,
                walk_speed_multiplier=0.6,
                sprint_speed_multiplier=0.6,
            ),
        ),
        (5, MakeLove()),
        (6, MoveIndoors()),
        (7, LookAtTradingPlayer()),
        (9, Interact(interval=20)),
        (9, Interact(families=("villager",), look_distance=5)),
        (10, LookAtPlayer()),
        (11, MoveTowardsRestriction(speed_multiplier=0.6)),
        (11, RandomStroll(speed_multiplier=0.6)),
    ),
    states={
        "baby": baby(
            chance=0.05,
            components=(Ageable(),),
            goals=((7, TakeFlower()), (8, Play())),
            without=(Career, Fertile, Trader, MakeLove),
        ),
        **{
            name: State(
                replaces=_CAREERS,
                families=("villager", name),
                looks=Looks(variant=variant),
                components=[Trader(table=table, display_name=f"entity.villager.{title}")]
                if table
                else [],
            )
            for name, variant, title, table in _PROFESSIONS
        },
    },
)


def _defences(*spared: str) -> Sequence[GoalEntry]:
    excluded = ("creeper", *spared)
    return (
        (1, DefendVillageTarget(excluded_families=excluded)),
        (2, HurtByTarget(excluded_families=excluded)),
        (
            3,
            NearestAttackableTarget(
                families=("monster",), excluded_families=excluded, within_radius=16, must_reach=True
            ),
        ),
    )


IRON_GOLEM = MobType(
    id="minecraft:iron_golem",
    looks_like="minecraft:iron_golem",
    size=Dimensions(width=1.4, height=2.9, step_height=1.0),
    health=100,
    speed=0.25,
    families=("irongolem",),
    attack_damage=14,
    follow_range=64,
    knockback_resistance=1,
    takes_fall_damage=False,
    breathes_water=True,
    navigation=Navigation(avoid_water=True),
    components=(
        HeavyHanded(),
        Repairable(),
        Dweller(is_inhabitant=False),
        ImportedGroups(states={"minecraft:player_created": "player_created"}),
    ),
    goals=(
        (1, MeleeAttack(require_complete_path=True)),
        (2, MoveTowardsTarget(speed_multiplier=0.9, within_radius=64)),
        (3, MoveThroughVillage(speed_multiplier=0.6, only_at_night=True)),
        (4, MoveTowardsRestriction()),
        (5, OfferFlower()),
        (6, RandomStroll(speed_multiplier=0.6, xz_dist=16)),
        (7, LookAtPlayer(look_distance=6)),
        (8, RandomLookAround()),
    ),
    target_goals=_defences(),
    states={"player_created": State(without=(TargetGoal,), target_goals=_defences("player"))},
    loot=(Drop("minecraft:poppy", (0, 2)), Drop("minecraft:iron_ingot", (3, 5))),
)

SNOW_GOLEM = MobType(
    id="minecraft:snow_golem",
    looks_like="minecraft:snow_golem",
    size=Dimensions(width=0.4, height=1.8, eye_height=1.7),
    health=4,
    speed=0.2,
    families=("snowgolem",),
    takes_fall_damage=False,
    navigation=Navigation(avoid_water=True),
    components=(Melts(), PumpkinHead()),
    goals=(
        (0, Trail()),
        (
            1,
            RangedAttack(
                projectile="minecraft:snowball", attack_interval=20, speed_multiplier=1.25
            ),
        ),
        (2, RandomStroll()),
        (3, LookAtPlayer(look_distance=6)),
        (4, RandomLookAround()),
    ),
    target_goals=((1, NearestAttackableTarget(families=("monster",), within_radius=6)),),
    states={"sheared": State(looks=Looks(flags={Flag.SHEARED}), saved_as="Sheared")},
    loot=(Drop("minecraft:snowball", (0, 15)),),
)


def register(registry: Registry) -> None:
    registry.register_goals(BreakDoor, OpenDoor, RestrictOpenDoor)
    registry.register_goals(DefendVillageTarget, MoveIndoors, MoveThroughVillage)
    registry.register_goals(MoveTowardsRestriction, MoveTowardsTarget, Trail)
    registry.register_goals(TradeWithPlayer, LookAtTradingPlayer, Interact, MakeLove)
    registry.register_goals(Play, OfferFlower, TakeFlower)
    registry.register_goal(OpenDoor, "door_interact")  # The game's other name for it.
    for mob_type in (VILLAGER, IRON_GOLEM, SNOW_GOLEM):
        registry.register_mob(mob_type)
