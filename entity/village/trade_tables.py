"""What each profession buys and sells. The numbers are the game's.

Enchanted goods, maps and tipped arrows are left out, and so is a last tier that has nothing else.
"""

from collections.abc import Iterable, Sequence

from wildrock.entity.components.coats import COLOURS
from wildrock.entity.village.offers import Offer, TradeTier
from wildrock.world.items import ItemStack

_THRESHOLDS = (0, 10, 70, 150, 250)
_STEWS = 6

_Group = list[Offer]


def _emeralds(count: int) -> ItemStack:
    return ItemStack("emerald", count)


def _buys(counts: dict[str, int], exp: int, uses: int = 12) -> _Group:
    """So many of any one of these, for an emerald."""
    return [
        Offer(wants=[ItemStack(name, count)], gives=_emeralds(1), max_uses=uses, trader_exp=exp)
        for name, count in counts.items()
    ]


def _sells(
    prices: dict[str, int], exp: int, uses: int = 12, *, count: int = 1, metas: Iterable[int] = (0,)
) -> _Group:
    """`count` of any one of these, for so many emeralds."""
    goods = [(ItemStack(name, count, meta), n) for name, n in prices.items() for meta in metas]
    return [
        Offer(wants=[_emeralds(price)], gives=stack, max_uses=uses, trader_exp=exp)
        for stack, price in goods
    ]


def _turns(raw: str, product: str, count: int, exp: int, uses: int) -> _Group:
    """The customer's own goods, worked for an emerald."""
    wants = [_emeralds(1), ItemStack(raw, count)]
    return [Offer(wants=wants, gives=ItemStack(product, count), max_uses=uses, trader_exp=exp)]


def _each(pattern: str, words: Iterable[str], number: int) -> dict[str, int]:
    return {pattern.format(word): number for word in words}


def _table(*tiers: Sequence[_Group]) -> tuple[TradeTier, ...]:
    return tuple(map(TradeTier, _THRESHOLDS, tiers))


_COAL = _buys({"coal": 15}, 2, 16)
_IRON = _buys({"iron_ingot": 4}, 10)
_BELL = _sells({"bell": 36}, 5)

FARMER = _table(
    [_buys({"wheat": 20, "potato": 26, "beetroot": 15, "carrot": 22}, 2, 16),
     _sells({"bread": 1}, 1, 16, count=6)],
    [_buys({"pumpkin": 6}, 10),
     _sells({"pumpkin_pie": 1}, 5, count=4) + _sells({"apple": 1}, 5, 16, count=4)],
    [_buys({"melon_block": 4}, 20), _sells({"cookie": 3}, 10, count=18)],
    [_sells({"suspicious_stew": 1}, 15, metas=range(_STEWS)), _sells({"cake": 1}, 15)],
    [_sells({"golden_carrot": 3, "glistering_melon_slice": 4}, 30, count=3)],
)  # fmt: skip
FISHERMAN = _table(
    [_buys({"string": 20, "coal": 10}, 2, 16),
     _sells({"cod_bucket": 3}, 1, 16) + _turns("cod", "cooked_cod", 6, 1, 16)],
    [_buys({"cod": 15}, 10, 16),
     _sells({"campfire": 2}, 5) + _turns("salmon", "cooked_salmon", 6, 5, 16)],
    [_buys({"salmon": 13}, 20, 16)],
    [_buys({"tropical_fish": 6}, 30)],
    [_buys({"pufferfish": 4}, 30), _buys({"oak_boat": 1}, 30)],
)  # fmt: skip
SHEPHERD = _table(
    [_buys(_each("{}_wool", ("white", "gray", "brown", "black"), 18), 2, 16),
     _sells({"shears": 2}, 1)],
    [_buys(_each("{}_dye", ("black", "gray", "lime", "light_blue", "white"), 12), 10, 16),
     _sells(_each("{}_wool", COLOURS, 1), 5, 16)
     + _sells(_each("{}_carpet", COLOURS, 1), 5, 16, count=4)],
    [_buys(_each("{}_dye", ("red", "light_gray", "pink", "yellow", "orange"), 12), 20, 16),
     _sells({"bed": 3}, 10, metas=range(len(COLOURS)))],
    [_buys(_each("{}_dye", ("green", "brown", "blue", "purple", "cyan", "magenta"), 12), 30, 16),
     _sells({"banner": 3}, 15, metas=range(len(COLOURS)))],
    [_sells({"painting": 2}, 30, count=3)],
)  # fmt: skip
FLETCHER = _table(
    [_buys({"stick": 32}, 2, 16),
     _sells({"arrow": 1}, 1, count=16) + _turns("gravel", "flint", 10, 1, 12)],
    [_buys({"flint": 26}, 10), _sells({"bow": 2}, 5)],
    [_buys({"string": 14}, 20, 16), _sells({"crossbow": 3}, 10)],
    [_buys({"feather": 24}, 30, 16)],
    [_buys({"tripwire_hook": 8}, 30)],
)  # fmt: skip
LIBRARIAN = _table(
    [_buys({"paper": 24}, 2, 16), _sells({"bookshelf": 9}, 1)],
    [_buys({"book": 4}, 10), _sells({"lantern": 1}, 5)],
    [_buys({"ink_sac": 5}, 20), _sells({"glass": 1}, 10, count=4)],
    [[Offer(wants=[ItemStack("writable_book")] * 2, gives=_emeralds(1), trader_exp=30)],
     _sells({"compass": 4, "clock": 5}, 15)],
    [_sells({"red_candle": 3, "yellow_candle": 3}, 30)],
)  # fmt: skip
CARTOGRAPHER = _table(
    [_buys({"paper": 24}, 2)],
    [_buys({"glass_pane": 11}, 10)],
    [_buys({"compass": 1}, 20)],
    [_sells({"frame": 7}, 15), _sells({"banner": 2}, 15, metas=range(len(COLOURS)))],
    [_sells({"globe_banner_pattern": 8}, 30)],
)
CLERIC = _table(
    [_buys({"rotten_flesh": 32}, 2, 16), _sells({"redstone": 1}, 1, count=2)],
    [_buys({"gold_ingot": 3}, 10), _sells({"lapis_lazuli": 1}, 5)],
    [_buys({"rabbit_foot": 2}, 20), _sells({"glowstone": 4}, 10)],
    [_buys({"turtle_scute": 4, "glass_bottle": 9}, 30), _sells({"ender_pearl": 5}, 15)],
    [_buys({"nether_wart": 22}, 30), _sells({"experience_bottle": 3}, 30)],
)
ARMORER = _table(
    [_COAL,
     _sells({"iron_leggings": 7, "iron_boots": 4, "iron_helmet": 5, "iron_chestplate": 9}, 1)],
    [_IRON, _BELL + _sells({"chainmail_boots": 1, "chainmail_leggings": 3}, 5)],
    [_buys({"lava_bucket": 1}, 20), _buys({"diamond": 1}, 20),
     _sells({"chainmail_helmet": 1, "chainmail_chestplate": 4, "shield": 5}, 10)],
)  # fmt: skip
WEAPONSMITH = _table(
    [_COAL, _sells({"iron_axe": 3}, 1)],
    [_IRON, _BELL],
    [_buys({"flint": 24}, 20)],
    [_buys({"diamond": 1}, 30)],
)
TOOLSMITH = _table(
    [_COAL, _sells(_each("stone_{}", ("axe", "shovel", "pickaxe", "hoe"), 1), 1)],
    [_IRON, _BELL],
    [_buys({"flint": 30}, 20), _sells({"diamond_hoe": 4}, 10, 3)],
    [_buys({"diamond": 1}, 30)],
)
BUTCHER = _table(
    [_buys({"chicken": 14, "rabbit": 4, "porkchop": 7}, 2, 16), _sells({"rabbit_stew": 1}, 1)],
    [_buys({"coal": 15}, 10, 16),
     _sells({"cooked_chicken": 1}, 5, 16, count=8)
     + _sells({"cooked_porkchop": 1}, 5, 16, count=5)],
    [_buys({"beef": 10, "mutton": 7}, 20, 16)],
    [_buys({"dried_kelp_block": 10}, 30)],
    [_buys({"sweet_berries": 10}, 30)],
)  # fmt: skip
LEATHERWORKER = _table(
    [_buys({"leather": 6}, 2, 16), _sells({"leather_leggings": 3, "leather_chestplate": 7}, 1)],
    [_buys({"flint": 26}, 10), _sells({"leather_helmet": 5, "leather_boots": 4}, 5)],
    [_buys({"rabbit_hide": 9}, 20), _sells({"leather_chestplate": 7}, 10)],
    [_buys({"turtle_scute": 4}, 30), _sells({"leather_horse_armor": 6}, 15)],
    [_sells({"leather_helmet": 5, "saddle": 6}, 30)],
)
_ROCKS = ("granite", "diorite", "andesite")
_GLAZES = tuple(colour.replace("light_gray", "silver") for colour in COLOURS)
MASON = _table(
    [_buys({"clay_ball": 10}, 2, 16), _sells({"brick": 1}, 1, 16, count=10)],
    [_buys({"stone": 20}, 10, 16), _sells({"chiseled_stone_bricks": 1}, 5, 16, count=4)],
    [_buys(_each("{}", _ROCKS, 16), 20, 16),
     _sells(_each("polished_{}", _ROCKS, 1) | {"dripstone_block": 1}, 10, 16, count=4)],
    [_buys({"quartz": 12}, 30),
     _sells(_each("{}_terracotta", COLOURS, 1) | _each("{}_glazed_terracotta", _GLAZES, 1), 15)],
    [_sells({"quartz_block": 1, "quartz_pillar": 1}, 30)],
)  # fmt: skip
