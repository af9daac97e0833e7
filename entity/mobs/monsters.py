"""Monsters. Sizes, speeds, loot and spawn rules are the game's."""

from dataclasses import replace

from wildrock.entity.actor import Actor
from wildrock.entity.appearance.looks import Looks
from wildrock.entity.appearance.metadata import Flag
from wildrock.entity.behaviours.splash_potion import SplashPotionBehaviour
from wildrock.entity.combat.damage import Cause
from wildrock.entity.combat.effects import EffectType
from wildrock.entity.combat.potions import Potion
from wildrock.entity.components.ageable import baby
from wildrock.entity.components.exploding import IGNITED, Explode, Ignitable
from wildrock.entity.components.gear import RandomGear
from wildrock.entity.components.imported import ImportedGroups
from wildrock.entity.components.resisting import DamageSensor
from wildrock.entity.goals.avoiding import AvoidMobType
from wildrock.entity.goals.combat import MeleeAttack, RangedAttack
from wildrock.entity.goals.doors import BreakDoor
from wildrock.entity.goals.looking import LookAtPlayer, RandomLookAround
from wildrock.entity.goals.movement import Float, MoveTowardsRestriction, RandomStroll
from wildrock.entity.goals.pouncing import LeapAtTarget
from wildrock.entity.goals.sunlight import FleeSun, RestrictSun
from wildrock.entity.goals.swelling import Swell
from wildrock.entity.goals.targeting import HurtByTarget, NearestAttackableTarget
from wildrock.entity.goals.village import MoveThroughVillage
from wildrock.entity.goals.witchcraft import DrinkPotion, PotionChoice, ThrowPotion
from wildrock.entity.kernels.water import MAX_AIR
from wildrock.entity.loot import Drop, OneOf
from wildrock.entity.mob import Mob
from wildrock.entity.mob_type import MobType
from wildrock.entity.registry import Registry
from wildrock.entity.spawning.rule import SpawnRule
from wildrock.entity.state import BABY, State
from wildrock.entity.traits import NATURAL_DESPAWN, Category, Dimensions, Gait, Navigation

_IN_THE_DARK = SpawnRule(weight=100, biomes=("monster",), underground=True, light=(0, 7))
_PLAYERS_AND_GOLEMS = ("player", "irongolem", "snowgolem")
_HUMANOID = Dimensions(width=0.6, height=1.9, eye_height=1.74)
_ZOMBIE_MEMORY_TICKS = 340
"""Long enough to break down the door that its prey has shut."""

_ZOMBIE_LOOT = (
    Drop("minecraft:rotten_flesh", (0, 2)),
    OneOf(
        (Drop("minecraft:iron_ingot"), Drop("minecraft:carrot"), Drop("minecraft:potato")),
        chance=0.025,
        killed_by_player=True,
    ),
)

ZOMBIE = MobType(
    id="minecraft:zombie",
    looks_like="minecraft:zombie",
    size=_HUMANOID,
    health=20,
    speed=0.23,
    category=Category.MONSTER,
    families=("zombie", "undead", "monster"),
    attack_damage=3,
    experience=(5, 5),
    burns_in_daylight=True,
    breathes_water=True,
    navigation=Navigation(can_break_doors=True),
    despawn_policy=NATURAL_DESPAWN,
    spawn_rules=(replace(_IN_THE_DARK, herd=(2, 4)),),
    components=(RandomGear(weapons={"iron_sword": 2, "iron_shovel": 3}),),
    states={
        BABY: baby(
            chance=0.05,
            size=Dimensions(width=0.98, height=1.96),
            speed=0.35,
            families=("baby_undead", "zombie", "undead", "monster"),
            loot=_ZOMBIE_LOOT,
            experience=(12, 12),
        ),
    },
    goals=(
        (0, Float()),
        (1, BreakDoor()),
        (3, MeleeAttack(can_spread_on_fire=True)),
        (5, MoveTowardsRestriction()),
        (6, MoveThroughVillage()),
        (7, RandomStroll()),
        (8, LookAtPlayer(look_distance=6)),
        (9, RandomLookAround()),
    ),
    # A crowd with a player near but out of sight is asked both hunts, so the intervals are long.
    target_goals=(
        (1, HurtByTarget(must_see_forget_duration=_ZOMBIE_MEMORY_TICKS)),
        (
            2,
            NearestAttackableTarget(
                families=_PLAYERS_AND_GOLEMS,
                must_see_forget_duration=_ZOMBIE_MEMORY_TICKS,
                interval=15,
            ),
        ),
        (3, NearestAttackableTarget(families=("villager",), must_see=False, interval=40)),
    ),
    loot=_ZOMBIE_LOOT,
)

SKELETON = MobType(
    id="minecraft:skeleton",
    looks_like="minecraft:skeleton",
    size=_HUMANOID,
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
    spawn_rules=(
        replace(_IN_THE_DARK, weight=80, herd=(1, 2), biomes=("monster !frozen !mangrove_swamp",)),
    ),
    components=(RandomGear(),),
    goals=(
        (0, Float()),
        (1, RestrictSun()),
        (2, AvoidMobType(families=("wolf",), max_dist=6, walk_speed_multiplier=1.2)),
        (3, RangedAttack(weapon="bow", attack_radius=15, hard_attack_interval=40)),
        (4, FleeSun()),
        (5, MeleeAttack(speed_multiplier=1.25)),
        (6, RandomStroll()),
        (7, LookAtPlayer()),
        (8, RandomLookAround()),
    ),
    target_goals=(
        (1, HurtByTarget()),
        (2, NearestAttackableTarget(families=("player", "irongolem"))),
    ),
    loot=(Drop("minecraft:arrow", (0, 2)), Drop("minecraft:bone", (0, 2))),
)

_DISCS = (
    "13", "cat", "blocks", "chirp", "far", "mall", "mellohi", "stal", "strad", "ward", "11", "wait",
)  # fmt: skip

CREEPER = MobType(
    id="minecraft:creeper",
    looks_like="minecraft:creeper",
    size=Dimensions(width=0.6, height=1.8),
    health=20,
    speed=0.2,
    category=Category.MONSTER,
    families=("creeper", "monster"),
    experience=(5, 5),
    despawn_policy=NATURAL_DESPAWN,
    spawn_rules=(replace(_IN_THE_DARK, density_limit=5),),
    components=(
        Explode(power=3),
        Ignitable(),
        DamageSensor(cause=Cause.LIGHTNING, damage_multiplier=0, enters="charged"),
        ImportedGroups(states={"minecraft:charged_creeper": "charged"}),
    ),
    states={
        "charged": State(looks=Looks(flags={Flag.POWERED}), components=(Explode(power=6),)),
        IGNITED: State(without=(Swell, AvoidMobType, MeleeAttack, RandomStroll)),
    },
    goals=(
        (0, Float()),
        (2, Swell(start_distance=2.5, stop_distance=6)),
        (3, AvoidMobType(families=("cat", "ocelot"), max_dist=6)),
        (4, MeleeAttack(speed_multiplier=1.25, strikes=False)),
        (5, RandomStroll()),
        (6, LookAtPlayer()),
        (7, RandomLookAround()),
    ),
    target_goals=((1, NearestAttackableTarget()), (2, HurtByTarget())),
    loot=(
        Drop("minecraft:gunpowder", (0, 2)),
        OneOf([Drop(f"minecraft:music_disc_{name}") for name in _DISCS], killed_by="skeleton"),
    ),
)

SPIDER = MobType(
    id="minecraft:spider",
    looks_like="minecraft:spider",
    size=Dimensions(width=1.4, height=0.9),
    health=16,
    speed=0.3,
    category=Category.MONSTER,
    families=("spider", "arthropod", "monster"),
    experience=(5, 5),
    immune_to=(EffectType.POISON, EffectType.FATAL_POISON),
    navigation=Navigation(gait=Gait.CLIMB),
    despawn_policy=NATURAL_DESPAWN,
    spawn_rules=(_IN_THE_DARK,),
    goals=(
        (1, Float()),
        (3, LeapAtTarget(yd=0.4)),
        (4, MeleeAttack()),
        (6, RandomStroll(speed_multiplier=0.8)),
        (7, LookAtPlayer(look_distance=6)),
        (8, RandomLookAround()),
    ),
    target_goals=(
        (1, HurtByTarget()),
        (2, NearestAttackableTarget(families=_PLAYERS_AND_GOLEMS, max_light=11)),
    ),
    loot=(
        Drop("minecraft:string", (0, 2)),
        Drop("minecraft:spider_eye", (0, 1), killed_by_player=True),
    ),
)


def _far_target(witch: Mob, _: Actor) -> bool:
    return witch.target is not None and witch.distance_to(witch.target) >= 11


_THROWN = (
    PotionChoice(Potion.SLOWNESS, when=lambda witch, target: witch.distance_to(target) >= 8),
    PotionChoice(Potion.POISON, when=lambda _, target: target.health >= 8),
    PotionChoice(
        Potion.WEAKNESS, when=lambda witch, target: witch.distance_to(target) <= 3, chance=0.25
    ),
    PotionChoice(Potion.HARMING),
)
_DRUNK = (
    PotionChoice(
        Potion.WATER_BREATHING, when=lambda witch, _: witch.in_water and witch.air < MAX_AIR
    ),
    PotionChoice(Potion.FIRE_RESISTANCE, when=lambda witch, _: witch.on_fire),
    PotionChoice(Potion.HEALING, when=lambda witch, _: witch.health < witch.max_health, chance=0.3),
    PotionChoice(Potion.SWIFTNESS, when=_far_target),
)
_INGREDIENTS = [
    Drop(f"minecraft:{name}", (0, 2))
    for name in ("glowstone_dust", "sugar", "spider_eye", "glass_bottle", "gunpowder", "stick")
]
_INGREDIENT = OneOf(_INGREDIENTS, weights=(1, 1, 1, 1, 1, 2))

WITCH = MobType(
    id="minecraft:witch",
    looks_like="minecraft:witch",
    size=Dimensions(width=0.6, height=1.9),
    health=26,
    speed=0.25,
    category=Category.MONSTER,
    families=("witch", "monster"),
    experience=(5, 5),
    despawn_policy=NATURAL_DESPAWN,
    spawn_rules=(replace(_IN_THE_DARK, weight=5),),
    components=(DamageSensor(cause=Cause.MAGIC, damage_multiplier=0.15),),
    goals=(
        (0, Float()),
        (1, DrinkPotion(potions=_DRUNK)),
        (2, ThrowPotion(potions=_THROWN)),
        (4, RandomStroll()),
        (5, LookAtPlayer()),
        (6, RandomLookAround()),
    ),
    target_goals=(
        (1, HurtByTarget(excluded_families=("witch",))),
        (
            2,
            NearestAttackableTarget(
                families=_PLAYERS_AND_GOLEMS, within_radius=10, must_reach=True
            ),
        ),
    ),
    loot=(
        _INGREDIENT,
        replace(_INGREDIENT, chance=2 / 3),
        replace(_INGREDIENT, chance=1 / 3),
        Drop("minecraft:redstone", (4, 8)),
    ),
)


def register(registry: Registry) -> None:
    registry.register_goals(MeleeAttack, RangedAttack, HurtByTarget, NearestAttackableTarget)
    registry.register_goals(FleeSun, RestrictSun, Swell, ThrowPotion, DrinkPotion)
    registry.register(SplashPotionBehaviour.identifier, SplashPotionBehaviour)
    for mob_type in (ZOMBIE, SKELETON, CREEPER, SPIDER, WITCH):
        registry.register_mob(mob_type)
