"""The game's own tables that packs name and omit: its other mobs' drops, and monsters' gear."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from wildrock.entity import Drop, Loot, LootContext, OneOf
from wildrock.entity.components.gear import RandomGear
from wildrock.world import ItemStack


def _up_to(most: int, item: str, least: int = 0, *, by_player: bool = False) -> Drop:
    return Drop(f"minecraft:{item}", (least, most), killed_by_player=by_player)


def _food(least: int, most: int, item: str) -> Drop:
    return Drop(f"minecraft:{item}", (least, most), when_burning=f"minecraft:cooked_{item}")


def _one(item: str) -> Drop:
    return Drop(f"minecraft:{item}")


@dataclass(frozen=True)
class _Gear(Loot):
    """What a built-in monster may turn up with."""

    gear: RandomGear

    def roll(self, context: LootContext) -> Iterator[ItemStack]:
        drawn = self.gear._draw(context.random, context.victim.host.difficulty)
        return (stack for _, stack in drawn)


_ZOMBIE_WEAPONS = {"iron_spear": 1, "iron_sword": 2, "iron_shovel": 3}

ENCHANTED_GEAR: Mapping[str, Sequence[Loot]] = {
    "pillager_gear": (_one("crossbow"),),
    "skeleton_gear": (_one("bow"), _Gear(RandomGear())),
    "vindicator_gear": (_one("iron_axe"),),
    "zombie_equipment": (_Gear(RandomGear(weapons=_ZOMBIE_WEAPONS)),),
    "zombie_pigman_gear": (OneOf([_one("golden_sword"), _one("golden_spear")], weights=[19, 1]),),
}
"""The game sometimes enchants these, and we do not."""

STOCK: Mapping[str, Sequence[Loot]] = {
    "blaze": (_up_to(1, "blaze_rod", by_player=True),),
    "cave_spider": (_up_to(2, "string"), _up_to(1, "spider_eye", by_player=True)),
    "dolphin": (_food(0, 1, "cod"),),
    "enderman": (_up_to(1, "ender_pearl"),),
    "endermite": (),
    "goat": (),
    "hoglin": (_food(2, 4, "porkchop"), _up_to(1, "leather")),
    "llama": (_up_to(2, "leather"),),
    "magma_cube": (_up_to(1, "magma_cream"),),
    "mooshroom": (_food(1, 3, "beef"), _up_to(2, "leather")),
    "panda": (_up_to(2, "bamboo"),),
    "phantom": (_up_to(1, "phantom_membrane", by_player=True),),
    "polar_bear": (_food(0, 2, "cod"), _food(0, 2, "salmon")),
    "sea_turtle": (_up_to(2, "seagrass"),),
    "sheep_sheared": (_food(1, 2, "mutton"),),
    "shulker": (_up_to(1, "shulker_shell"),),
    "silverfish": (),
    "slime": (_up_to(2, "slime_ball"),),
    "snowman": (_up_to(15, "snowball"),),
    "squid": (_up_to(3, "ink_sac", least=1),),
    "strider": (_up_to(5, "string", least=2),),
    "zoglin": (_up_to(3, "rotten_flesh", least=1),),
    "piglin_brute_gear": (_one("golden_axe"),),
    "vex_gear": (_one("iron_sword"),),
    "wither_skeleton_gear": (_one("stone_sword"),),
    **ENCHANTED_GEAR,
}
"""By the names of their files in loot_tables/entities/."""
