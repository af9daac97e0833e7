import pytest

from tests.server.nature.support import FEET, GROUND, census, hurry, property_at, put, use
from tests.server.support import items_on_the_ground, name_at, screen
from wildrock.server.blocks.wear import damage_of
from wildrock.server.testing.simulation import MIDNIGHT
from wildrock.world import BlockPos, ItemStack
from wildrock.world.terrain.trees import TREE_KINDS

SOIL, PLANT = (0, GROUND, 0), BlockPos(0, FEET, 0)
GROVE = (-4, FEET, -4), (4, FEET + 13, 4)


def grow_a_tree(sim, kind, pos=PLANT):
    sim.set_block(pos, f"{kind}_sapling")
    while sim.game.nature.plants.fertilise(pos):
        pass


def test_grass_dies_under_cover_and_grows_back_by_day(sim):
    sim.set_block(PLANT, "stone")
    sim.set_block((2, FEET, 0), "glass")
    hurry(sim)
    sim.run(15)
    assert [name_at(sim, (x, GROUND, 0)) for x in (0, 2)] == ["dirt", "grass_block"]

    sim.game.level.time = MIDNIGHT
    sim.set_block(PLANT, "air")
    sim.run(30)
    assert name_at(sim, SOIL) == "dirt"
    sim.command("time set noon")
    sim.run_until(lambda: name_at(sim, SOIL) == "grass_block", 30)


def test_a_hoe_makes_farmland_which_water_keeps_and_drought_undoes(sim, alex):
    assert damage_of(use(sim, alex, "wooden_hoe", SOIL)) == 1
    assert screen(alex).shows(SOIL, "farmland")

    sim.set_block((4, GROUND, 4), "water")
    hurry(sim)
    sim.run(15)
    assert property_at(sim, SOIL, "moisturized_amount") == 7

    sim.set_block((4, GROUND, 4), "dirt")
    assert sim.run_until(lambda: name_at(sim, SOIL) != "farmland", 40) > 2


def test_crops_ripen_in_the_light_and_not_in_the_dark(sim):
    crops = ("wheat", "carrots", "potatoes", "beetroot")
    sim.fill((0, GROUND, 0), (3, GROUND, 0), "farmland")
    sim.set_block((0, GROUND, 1), "water")
    for x, crop in enumerate(crops):
        sim.set_block((x, FEET, 0), crop)
    cellar = (10, GROUND - 1, 0)
    sim.set_block((10, GROUND - 2, 0), "farmland")
    sim.set_block(cellar, "wheat")
    sim.run(3)
    hurry(sim)

    sim.run_until(lambda: all(property_at(sim, (x, FEET, 0), "growth") == 7 for x in range(4)))
    assert property_at(sim, cellar, "growth") == 0


@pytest.mark.parametrize(("stem", "fruit"), [("pumpkin", "pumpkin"), ("melon", "melon_block")])
def test_a_stem_bears_one_fruit_at_a_time_and_leans_towards_it(sim, stem, fruit):
    sim.set_block(SOIL, "farmland")
    sim.set_block((3, GROUND, 0), "water")
    put(sim, PLANT, f"{stem}_stem", growth=7)
    hurry(sim)
    sim.run(80)
    assert census(sim, (-1, FEET, -1), (1, FEET, 1))[fruit] == 1
    place = PLANT.beside(property_at(sim, PLANT, "facing_direction"))
    assert name_at(sim, place) == fruit

    hurry(sim, 0)
    sim.set_block(place, "air")
    sim.run()
    assert property_at(sim, PLANT, "facing_direction") == 0


def test_cane_and_cactus_grow_three_high(sim):
    sim.fill(SOIL, (4, GROUND, 0), "sand")
    sim.set_block((1, GROUND, 0), "water")
    sim.set_block(PLANT, "reeds")
    sim.set_block((4, FEET, 0), "cactus")
    hurry(sim)
    sim.run(90)

    grown = census(sim, PLANT, (4, FEET + 5, 0))
    assert (grown["reeds"], grown["cactus"]) == (3, 3)


def test_bone_meal_is_spent_only_on_what_it_makes_grow(sim, alex):
    sim.set_block(SOIL, "farmland")
    put(sim, PLANT, "wheat", growth=5)
    meal = ItemStack("bone_meal", 5)
    assert use(sim, alex, meal, PLANT).count == 4
    assert property_at(sim, PLANT, "growth") == 7
    assert use(sim, alex, meal, PLANT).count == 5

    use(sim, alex, meal, (2, GROUND, -2))
    assert census(sim, (-2, FEET, -6), (6, FEET, 2))["short_grass"] > 8

    sim.set_block((-3, FEET, -2), "fern")
    use(sim, alex, meal, (-3, FEET, -2))
    sim.run(3)
    assert census(sim, (-3, FEET, -2), (-3, FEET + 1, -2)) == {"large_fern": 2}


def test_a_sapling_grows_into_a_tree_unless_it_is_roofed_over(sim):
    sim.set_block(PLANT, "birch_sapling")
    sim.set_block((20, FEET, 0), "birch_sapling")
    sim.set_block((20, FEET + 3, 0), "glass")
    hurry(sim)
    sim.run(80)

    assert census(sim, *GROVE)["birch_log"] >= 5
    assert census(sim, *GROVE)["birch_leaves"] > 30
    assert name_at(sim, (20, FEET, 0)) == "birch_sapling"


def test_leaves_stay_while_a_log_feeds_them_and_decay_when_the_tree_is_felled(sim):
    for number, kind in enumerate(TREE_KINDS):
        grow_a_tree(sim, kind, BlockPos(number % 3 * 12 - 8, FEET, number // 3 * 12 - 8))
    forest = (-12, FEET, -12), (20, FEET + 13, 8)
    before = census(sim, *forest)
    hurry(sim)
    sim.command("fill -12 -60 -12 20 -60 8 air")
    sim.run(15)
    after = census(sim, *forest)
    assert all(after[f"{kind}_leaves"] == before[f"{kind}_leaves"] > 0 for kind in TREE_KINDS)

    for kind in TREE_KINDS:
        sim.command(f"fill -12 -60 -12 20 -47 8 air replace {kind}_log")
    sim.run(25)
    assert set(census(sim, *forest)) == {"air"}
    assert {"stick", "oak_sapling"} & set(items_on_the_ground(sim))


def test_placed_leaves_and_crowns_that_never_hung_on_a_log_do_not_decay(sim):
    put(sim, (1, FEET, 0), "oak_leaves", persistent_bit=True, update_bit=True)
    sim.fill((-12, FEET, 0), (-1, FEET, 0), "oak_leaves")
    sim.set_block(PLANT, "oak_log")
    sim.set_block(PLANT, "air")
    hurry(sim)
    sim.run(30)

    assert name_at(sim, (1, FEET, 0)) == "oak_leaves"
    assert census(sim, (-12, FEET, 0), (-1, FEET, 0)) == {"oak_leaves": 8, "air": 4}
