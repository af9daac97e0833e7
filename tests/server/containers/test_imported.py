"""Block entities that the game wrote."""

import pytest
from nbtlib import Compound, Int, parse_nbt

from tests.server.containers.support import EAST, HERE, saved_bytes
from tests.server.inventory.support import BAG, CHEST, CURSOR
from tests.server.support import items_on_the_ground
from wildrock.protocol import packets as p
from wildrock.server.blocks.breaking import destroy
from wildrock.world import Face, ItemStack
from wildrock.world.item_nbt import with_tags

SWORD = """{Count: 1b, Damage: 0s, Name: "minecraft:iron_sword", Slot: 0b, WasPickedUp: 1b,
    CanDestroy: ["minecraft:web"], tag: {Damage: 3, ench: [{id: 9s, lvl: 2s}]}}"""
WAND = '{Count: 2b, Damage: 7s, Name: "magic:wand", Slot: 1b, Mana: 4.0f}'
MISPLACED = '{Count: 3b, Name: "minecraft:bone", Slot: 90b}'
UNREADABLE = '{Count: {}, Name: "minecraft:bone", Slot: 5b}'
HOARD = f"""{{CustomName: "Hoard", Findable: 0b, LootTable: "loot_tables/chests/igloo_chest.json",
    Items: [{WAND}, {SWORD}, {MISPLACED}, {UNREADABLE}], id: "Chest", isMovable: 1b}}"""


def bring(sim, pos, block, snbt):
    """As if its chunk had loaded so."""
    world = sim.game.world
    watchers, world.watchers = world.watchers, []
    sim.set_block(pos, block)
    world.watchers = watchers
    record = Compound(parse_nbt(snbt), x=Int(pos.x), y=Int(pos.y), z=Int(pos.z))
    world.set_block_entity(pos, record)
    for hook in sim.game.hooks.chunk_loaded:
        hook(pos.chunk)
    return record


@pytest.mark.parametrize(
    ("block", "snbt"),
    [
        ("chest", HOARD),
        ("barrel", HOARD.replace("Chest", "Barrel")),
        ("furnace", f'{{id: "Furnace", Items: [{SWORD}], CookTime: 30s, StoredXPInt: 4}}'),
        ("furnace", '{id: "Furnace", Items: 3, BurnTime: "long", CookTime: -4s}'),
    ],
    ids=["chest", "barrel", "furnace", "damaged"],
)
def test_looking_inside_changes_no_byte(sim, alex, block, snbt):
    bring(sim, HERE, block, snbt)
    before = saved_bytes(sim, HERE)

    assert alex.open(HERE) is not None
    assert alex.move(1, BAG[0], BAG[1])
    assert not alex.move(9, CHEST[0], CURSOR)
    alex.close()
    sim.command("save")

    assert saved_bytes(sim, HERE) == before


def test_what_we_do_not_understand_survives_a_trip_through_the_inventory(sim, alex):
    original = bring(sim, HERE, "chest", HOARD)
    alex.open(HERE)

    assert alex.move(1, CHEST[0], BAG[1])
    assert alex.move(1, BAG[1], CHEST[9])

    record = sim.game.world.get_block_entity(HERE)
    wand, sword, *others = original["Items"]
    assert record["Items"] == [wand, {**sword, "Slot": 9, "WasPickedUp": 0}, *others]
    assert {**record, "Items": None} == {**original, "Items": None}


@pytest.mark.parametrize(
    "pair", [", pairx: 0, pairz: 3, pairlead: 0b", ""], ids=["in both halves", "in one"]
)
def test_the_leading_half_of_a_pair_comes_first(sim, alex, pair):
    bring(sim, EAST, "chest", f'{{id: "Chest", Items: [{SWORD}]{pair}}}')
    bring(sim, HERE, "chest", f'{{id: "Chest", Items: [{WAND}], pairx: 1, pairz: 3, pairlead: 1b}}')

    alex.open(EAST)

    assert (alex.sees(CHEST[1]), alex.sees(CHEST[27])) == (("info_update", 2), ("iron_sword", 1))


@pytest.mark.parametrize(
    ("block", "fields"),
    [
        ("hopper", f"Items: [{SWORD}, {MISPLACED}]"),
        ("red_shulker_box", f"Items: [{SWORD}, {MISPLACED}]"),
        ("campfire", f"Item1: {SWORD}, Item4: {MISPLACED}"),
    ],
    ids=["hopper", "shulker box", "campfire"],
)
def test_breaking_what_we_cannot_open_spills_it(sim, block, fields):
    bring(sim, HERE, block, f"{{{fields}}}")

    destroy(sim.game, HERE, drop_chance=0)

    assert items_on_the_ground(sim) == {"iron_sword": 1, "bone": 3}


def test_a_packed_shulker_box_keeps_its_items_when_it_is_placed(sim, alex):
    tags = parse_nbt(f'{{Items: [{SWORD}], display: {{Name: "Kit"}}}}')
    alex.inventory.held = with_tags(ItemStack("red_shulker_box"), tags)

    alex.bot.click_block(HERE.beside(Face.DOWN))
    alex.wait(2)

    record = sim.game.world.get_block_entity(HERE)
    assert (record["id"], record["CustomName"]) == ("ShulkerBox", "Kit")
    assert record["Items"] == tags["Items"]
    assert b"iron_sword" not in alex.bot.received(p.BlockActorData)[-1].data
