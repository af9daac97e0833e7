"""Blocks and items."""

import pytest

from tests.entity.goals.animals import shows
from tests.entity.support import at, build, dropped, reloaded
from tests.plugins.addons.goals.stage import heard, scenario
from wildrock.entity import Flag, Slot
from wildrock.entity.components import Pocket
from wildrock.world import ItemStack

SEARCH = {"search_range": 8, "search_height": 2}
TASTES = ["diamond_helmet", "iron_helmet", "leather_helmet", "iron_sword"]
SHAREABLES = {"shareables": {"items": [{"item": i, "priority": n} for n, i in enumerate(TASTES)]}}


def block(stage, x, z, up=0):
    return stage.sim.game.get_block(at(x, z, up))


def drop(stage, item, x, z, count=1):
    stage.sim.entities.drop_item(ItemStack(item, count), at(x, z), velocity=(0, 0.01, 0))


@scenario("eat_block")
def test_it_eats_by_the_blocks_old_name_when_molang_gives_it_an_appetite(stage):
    goal = {"eat_and_replace_block_pairs": {"eat_block": "grass", "replace_block": "sand"}}
    hungry = stage.mob(
        hears=["fed"], eat_block=goal | {"success_chance": "q.is_baby ? 0 : 0.5", "on_eat": "fed"}
    )
    stage.mob(x=3, eat_block=goal | {"success_chance": "q.is_baby ? 0.5 : 0"})
    stage.run_until(lambda: heard(hungry, "fed"), 1000)
    assert [block(stage, x, 0, -1).name for x in (0, 3)] == [
        "minecraft:sand",
        "minecraft:grass_block",
    ]


@scenario("move_to_block")
def test_it_goes_to_a_flower_and_stays_its_time(stage):
    stage.sim.set_block(at(6, 2), "poppy")
    goal = {
        "target_blocks": "poppy",
        "stay_duration": 2,
        "on_reach": "in",
        "on_stay_completed": "out",
    }
    mob = stage.mob(hears=["in", "out"], move_to_block=SEARCH | goal)
    stage.run_until(lambda: heard(mob, "in"), 200)
    assert mob.distance_to(at(6, 2)) < 1
    assert stage.run_until(lambda: heard(mob, "out"), 60) == 40


@scenario("lay_egg", "stomp_turtle_egg")
def test_a_pregnant_one_lays_eggs_on_sand_and_a_zombie_tramples_them(stage):
    stage.sim.set_block(at(5, 0, -1), "sand")
    mother = stage.mob(hears=["laid"], lay_egg=SEARCH | {"lay_seconds": 1, "on_lay": "laid"})
    assert set(stage.trail(mother, 60)) == {at(0, 0)}
    mother.set_flag(Flag.PREGNANT)
    stage.run_until(lambda: heard(mother, "laid"), 200)
    assert block(stage, 5, 0).name == "minecraft:turtle_egg"
    assert not shows(mother, "PREGNANT")
    mother.remove()

    stage.sim.game.rules.mob_griefing = False
    zombie = stage.mob(stomp_turtle_egg=SEARCH | {"interval": 5, "search_count": 0})
    assert set(stage.trail(zombie, 60)) == {at(0, 0)}
    stage.sim.game.rules.mob_griefing = True
    stage.run_until(lambda: block(stage, 5, 0).is_air, 300)


@scenario("raid_garden")
def test_it_nibbles_a_crop_until_it_is_full(stage):
    stage.sim.set_block(at(4, 0, -1), "farmland")
    stage.sim.set_block(at(4, 0), stage.sim.game.block_state("carrots", growth=7))
    stage.sim.command("gamerule randomtickspeed 0")
    stage.mob(raid_garden=SEARCH | {"blocks": ["carrots"], "max_to_eat": 2, "eat_delay": 0})
    stage.run_until(lambda: block(stage, 4, 0).properties["growth"] == 5, 600)
    stage.run(200)
    assert block(stage, 4, 0).properties["growth"] == 5


@scenario("take_block", "place_block")
def test_it_carries_one_kind_of_block_and_sets_it_down(stage):
    build(stage.sim, (1, 0, -1), (1, 0, 1), "stone")
    stage.sim.set_block(at(-1, 0), "melon_block")
    near = {"xz_range": [-1, 1], "y_range": 0}
    mob = stage.mob(
        hears=["took", "put"],
        take_block=near | {"blocks": ["melon_block"], "on_take": "took"},
        place_block=near | {"chance": 0.2, "on_place": "put"},
    )
    stage.run_until(lambda: heard(mob, "took"), 300)
    assert mob.equipment[Slot.HAND] == ItemStack("melon_block")
    assert block(stage, -1, 0).is_air
    stage.run_until(lambda: heard(mob, "put"), 600)
    assert len(stage.sim.entities.blocks_near(at(0, 0), "minecraft:melon_block", 1, 0)) == 1
    assert len(stage.sim.entities.blocks_near(at(0, 0), "minecraft:stone", 1, 0)) == 3


@scenario("pickup_items", "equip_item")
def test_it_trades_up_takes_one_of_a_stack_and_gives_all_back_at_death(stage):
    mob = stage.mob(SHAREABLES, equip_item={}, pickup_items={"max_dist": 6})
    drop(stage, "iron_helmet", 3, 0), drop(stage, "dirt", 1, 0)
    stage.run_until(lambda: mob.equipment[Slot.HEAD], 150)
    drop(stage, "leather_helmet", 3, 1), drop(stage, "diamond_helmet", 3, 4)
    stage.run_until(lambda: mob.equipment[Slot.HEAD].name == "minecraft:diamond_helmet", 150)
    stage.run(60)
    assert dropped(stage.sim) == [("dirt", 1), ("iron_helmet", 1), ("leather_helmet", 1)]
    mob.kill()
    assert ("diamond_helmet", 1) in dropped(stage.sim)


@pytest.mark.parametrize(("item", "left"), [("apple", 4), ("iron_spear", 5)])
def test_it_takes_one_of_anything_that_is_not_excluded(stage, item, left):
    spears = {"tags": "q.all_tags('minecraft:is_spear')"}
    stage.mob(pickup_items={"max_dist": 6, "can_pickup_any_item": True, "excluded_items": [spears]})
    drop(stage, item, 2, 0, count=5)
    stage.run(150)
    assert sum(count for _, count in dropped(stage.sim)) == left


def test_what_is_in_its_pocket_is_saved(stage):
    mob = stage.mob(equip_item={})
    mob.get(Pocket).swap(mob, ItemStack("iron_boots"))
    mob = reloaded(stage.sim, mob)
    stage.run_until(lambda: mob.equipment[Slot.FEET] == ItemStack("iron_boots"), 10)
