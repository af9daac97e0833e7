"""The fox, with its plain goals."""

import pytest

from tests.entity.goals.animals import babies, hit, offer, set_biome, settled, shows
from tests.entity.support import WALKER, at, build, dropped, record, reloaded
from wildrock.entity import Slot
from wildrock.entity.goals import RaidGarden
from wildrock.entity.mobs import CHICKEN, FOX
from wildrock.world import BlockPos, ItemStack


def fox_at(sim, x, z):
    fox = sim.spawn(FOX, at(x, z))
    fox.equipment[Slot.HAND] = None
    return fox


@pytest.mark.parametrize(("biome", "coat"), [("taiga", 0), ("cold_taiga", 1), ("grove", 1)])
def test_it_is_white_where_snow_lies(sim, biome, coat):
    set_biome(sim, biome)
    assert fox_at(sim, 0, 0).looks.variant == coat


def test_it_stalks_crouches_and_comes_down_on_a_chicken(sim):
    fox, hen = fox_at(sim, 0, 0), sim.spawn(settled(CHICKEN), at(10, 0))
    blows = record(sim)
    sim.run_until(lambda: shows(fox, "STALKING"), 60)
    sim.run_until(lambda: shows(fox, "INTERESTED"), 60)
    assert 3 < fox.distance_to(hen) <= 5
    sim.run_until(lambda: fox.position.y > hen.position.y + 2, 60)
    sim.run_until(lambda: blows, 15)
    sim.run_until(lambda: hen.dead)
    assert not shows(fox, "STALKING")


def test_it_naps_in_the_shade_until_a_stranger_comes(sim):
    build(sim, (-8, 3, -8), (8, 3, 8), "stone")
    sim.command("time set noon")
    alex, fox = sim.join("Alex", at=at(30, 0)), fox_at(sim, 0, 0)
    sim.run_until(lambda: shows(fox, "SLEEPING"), 1500)
    alex.player.teleport(fox.position + (4, 0, 0))
    sim.run_until(lambda: not shows(fox, "SLEEPING"), 25)
    sim.run_until(lambda: fox.distance_to(alex.player) > 9)


def test_a_cub_trusts_and_defends_whoever_bred_it_even_after_a_restart(sim):
    alex = sim.join("Alex", at=at(0, 0))
    assert offer(sim, alex, "sweet_berries", fox_at(sim, 1, 1), fox_at(sim, 2, 1)) == 2
    sim.run_until(lambda: babies(sim))
    cub = reloaded(sim, babies(sim)[0])
    cub.teleport(at(2, 0))
    sim.run(40)
    assert "AvoidStrangers" not in [type(goal).__name__ for goal in cub.goals.running]

    bully = sim.spawn(WALKER, at(-2, 0))
    hit(alex.player, bully)
    sim.run_until(lambda: bully.attacker is cub, 300)


def test_it_carries_off_what_it_finds_swaps_that_for_food_and_eats(sim):
    fox = fox_at(sim, 0, 0)
    for item in ("diamond", "apple"):
        stack = ItemStack(f"minecraft:{item}")
        sim.entities.drop_item(stack, fox.position, velocity=(0, 0.1, 0))
        sim.run_until(lambda stack=stack: fox.equipment[Slot.HAND] == stack, 200)
    assert dropped(sim) == [("diamond", 1)]
    sim.run_until(lambda: fox.equipment[Slot.HAND] != stack, 3000)


def test_berries_ripen_for_foxes_and_players_to_pick(sim):
    bush, alex = BlockPos(3, -60, 0), sim.join("Alex", at=at(3, 2))
    sim.set_block(bush, sim.game.block_state("sweet_berry_bush", growth=0))

    def ripen():
        sim.command("gamerule randomtickspeed 1000")
        sim.run_until(lambda: sim.game.get_block(bush).properties["growth"] == 3)
        sim.command("gamerule randomtickspeed 0")

    ripen()
    alex.click_block(bush)
    sim.run()
    assert dropped(sim) in ([("sweet_berries", 2)], [("sweet_berries", 3)])
    assert sim.game.get_block(bush).properties["growth"] == 1

    ripen()
    sim.command("kill @e[type=item]")
    alex.player.teleport(at(30, 0))
    fox = fox_at(sim, 0, 0)
    fox.goals.add(2, fox.goals.find(RaidGarden).goal.tuned(interval=10))
    sim.run_until(lambda: fox.equipment[Slot.HAND] == ItemStack("minecraft:sweet_berries"))
    assert (sim.game.get_block(bush).properties["growth"], fox.health) == (2, 10)
