import pytest

from tests.server.containers.support import HERE, Visitor, saved_items, stock
from tests.server.inventory.support import BAG, FUEL, INGREDIENT, RESULT, tables
from tests.server.support import items_on_the_ground, screen
from wildrock.protocol import packets as p
from wildrock.server.blocks.breaking import destroy
from wildrock.server.crafting.fuel import burn_ticks
from wildrock.server.testing import Simulation
from wildrock.world import BlockPos, ItemStack

COAL = ItemStack("coal")


def block_name(sim, pos=HERE):
    return sim.game.get_block(pos).name.removeprefix("minecraft:")


def orbs(sim):
    return [e for e in sim.entities.snapshot() if e.identifier == "minecraft:xp_orb"]


def test_a_player_smelts_gold_watches_the_bars_and_earns_experience(sim):
    alex = Visitor(sim, "Alex", ItemStack("raw_gold", 2), COAL, ItemStack("stone"))
    facing = {"minecraft:cardinal_direction": "east"}
    sim.set_block(HERE, sim.game.tables.blocks.state("furnace", facing))

    assert alex.open(HERE) is p.WindowType.FURNACE
    assert not alex.move(1, BAG[2], FUEL)
    assert not alex.move(1, BAG[0], RESULT)
    assert alex.move(2, BAG[0], INGREDIENT)
    assert alex.move(1, BAG[1], FUEL)
    alex.wait(49)

    assert alex.client.gauges == {0: 50, 1: 1550, 2: 1600}
    assert (block_name(sim), sim.game.get_block(HERE).properties) == ("lit_furnace", facing)
    assert not screen(alex.bot).shows(HERE, "furnace")
    alex.wait(350)
    assert [alex.sees(at) for at in (INGREDIENT, FUEL, RESULT)] == [None, None, ("gold_ingot", 2)]
    assert not orbs(sim)

    assert alex.move(2, RESULT, BAG[0])
    sim.run_until(lambda: not orbs(sim))
    assert alex.player.experience.total == 2
    alex.assert_in_step()


@pytest.mark.parametrize(
    ("block", "ingredient", "fuel", "ticks", "after"),
    [
        ("furnace", ("oak_log", 9), ("stick", 5), 500, ("oak_log", 7, None, "charcoal", 2)),
        ("smoker", ("beef", 9), ("oak_planks", 2), 300, ("beef", 6, None, "cooked_beef", 3)),
        (
            "blast_furnace",
            ("iron_ore", 9),
            ("charcoal", 1),
            800,
            ("iron_ore", 1, None, "iron_ingot", 8),
        ),
    ],
)
def test_it_burns_as_long_as_its_fuel_lasts(sim, block, ingredient, fuel, ticks, after):
    stock(sim, HERE, block, ItemStack(*ingredient), ItemStack(*fuel))

    sim.run()
    assert sim.run_until(lambda: block_name(sim) == block, 2000) == ticks

    assert saved_items(sim, HERE) == {0: ItemStack(*after[:2]), 2: ItemStack(*after[3:])}
    assert sim.game.world.get_block_entity(HERE)["CookTime"] == 0


@pytest.mark.parametrize(
    ("block", "ingredient", "result"),
    [
        ("smoker", "iron_ore", None),
        ("blast_furnace", "beef", None),
        ("furnace", "diamond", None),
        ("furnace", "beef", ItemStack("glass")),
        ("furnace", "beef", ItemStack("cooked_beef", 64)),
    ],
)
def test_no_fuel_is_lit_for_nothing(sim, block, ingredient, result):
    stock(sim, HERE, block, ItemStack(ingredient), COAL, result)
    sim.run(3)

    assert (block_name(sim), saved_items(sim, HERE)[1]) == (block, COAL)


def test_lava_leaves_its_bucket_which_a_sponge_then_fills(sim):
    stock(sim, HERE, "furnace", ItemStack("wet_sponge"), ItemStack("lava_bucket"))

    sim.run()
    assert saved_items(sim, HERE)[1] == ItemStack("bucket")
    sim.run(199)
    assert saved_items(sim, HERE) == {1: ItemStack("water_bucket"), 2: ItemStack("sponge")}


def test_another_ingredient_starts_from_nothing_but_more_of_the_same_does_not(sim):
    alex = Visitor(sim, "Alex", ItemStack("sand"), ItemStack("beef"))
    stock(sim, HERE, "furnace", ItemStack("sand"), COAL)
    alex.open(HERE)

    alex.move(1, BAG[0], INGREDIENT)
    assert alex.client.gauges[p.FurnaceGauge.COOKED_TICKS] == 3
    alex.ask(p.SwapAction(alex.at(BAG[1]), alex.at(INGREDIENT)))
    assert alex.client.gauges[p.FurnaceGauge.COOKED_TICKS] == 1


def test_a_broken_furnace_spills_its_items_and_experience_and_stops(sim):
    stock(sim, HERE, "blast_furnace", ItemStack("raw_gold", 3), ItemStack("coal", 2))
    sim.run(150)

    destroy(sim.game, HERE, drop_chance=0)
    sim.run(60)

    assert items_on_the_ground(sim) == {"raw_gold": 2, "coal": 1, "gold_ingot": 1}
    assert (len(orbs(sim)), block_name(sim)) == (1, "air")
    assert sim.game.world.get_block_entity(HERE) is None


def test_it_carries_on_after_a_restart_where_it_stopped(tmp_path):
    sim = Simulation(folder=tmp_path)
    stock(sim, HERE, "furnace", ItemStack("sand", 2), COAL)
    sim.run(130)
    sim.close()

    sim = Simulation(folder=tmp_path)

    assert sim.run_until(lambda: 2 in saved_items(sim, HERE)) == 70
    assert sim.game.world.get_block_entity(HERE)["BurnTime"] == 1400
    sim.close()


def test_it_waits_while_nobody_is_near(sim):
    far = BlockPos(1000, -60, 3)
    alex = Visitor(sim, at=(1000.5, -60, 0.5))
    stock(sim, far, "furnace", ItemStack("sand"), COAL)
    sim.run(50)

    alex.player.teleport((0.5, -60, 0.5))
    sim.run_until(lambda: not sim.game.world.is_loaded(far.chunk))
    sim.run(200)
    alex.player.teleport((1000.5, -60, 0.5))
    sim.run_until(lambda: sim.game.world.is_loaded(far.chunk))

    assert 145 <= sim.run_until(lambda: 2 in saved_items(sim, far)) <= 150


def test_every_fuel_is_an_item_and_nether_wood_is_none():
    fuels = burn_ticks(tables().items)

    assert [name for name in fuels if name not in tables().items] == []
    assert fuels["minecraft:cherry_boat"] == 1200
    assert [name for name in fuels if "crimson" in name or "warped" in name] == []
