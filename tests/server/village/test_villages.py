"""Villages, as their doors come and go."""

from random import Random

import pytest

from tests.entity.support import GROUND, at, build, still
from tests.server.village.support import (
    ACROSS_X,
    put_door,
    put_house,
    put_roof,
    put_terrace,
)
from wildrock.entity import Cause, Damage, EntitySpawn
from wildrock.entity.mobs import IRON_GOLEM, SNOW_GOLEM, VILLAGER, ZOMBIE
from wildrock.entity.village.village import Door
from wildrock.entity.village.villages import Villages
from wildrock.server.testing import Simulation
from wildrock.server.village import newcomers
from wildrock.world import BlockPos, ChunkPos, Face, ItemStack


def doors_of(sim):
    sim.run(3)
    return sorted(sorted(village.doors) for village in sim.game.villages)


def named(sim, kind):
    return [entity for entity in sim.entities.snapshot() if entity.identifier == kind]


@pytest.mark.parametrize("roof", ["oak_planks", "glass"])
def test_a_door_makes_a_village_for_as_long_as_it_has_a_roof_behind_it(roof):
    sim = Simulation()
    door = put_house(sim, 0, 0, roof=None)
    build(sim, (-2, 2, 4), (2, 2, 4), "air")  # Or the back wall would count as cover.
    assert doors_of(sim) == []

    put_roof(sim, 0, 0, roof)
    assert doors_of(sim) == [[Door(position=door, inwards=Face.SOUTH)]]
    sim.game.set_door_open(door, True)
    assert doors_of(sim) == [[Door(position=door, inwards=Face.SOUTH)]]

    put_roof(sim, 0, 0, "air")
    assert doors_of(sim) == []
    put_roof(sim, 0, 0, roof)
    sim.game.destroy_block(door)
    assert doors_of(sim) == []


def test_the_inside_is_the_side_with_more_cover_and_an_iron_door_has_none():
    sim = Simulation()
    door = put_door(sim, 0, 0, ACROSS_X)
    build(sim, (-3, 2, 0), (1, 2, 0), "stone")
    put_house(sim, 10, 10, door="iron_door")
    assert doors_of(sim) == [[Door(position=door, inwards=Face.WEST)]]


def test_a_house_between_two_villages_joins_them_until_it_goes():
    sim = Simulation()
    west, east = put_house(sim, -28, 0), put_house(sim, 36, 0)
    assert len(doors_of(sim)) == 2
    zombie = sim.spawn(still(ZOMBIE), at(0, -9))
    sim.game.villages.near(east).add_aggressor(zombie)

    middle = put_house(sim, 4, 0)
    sim.run(3)
    (village,) = sim.game.villages
    assert (village.centre, village.radius) == (middle.bottom_centre, 40)
    assert village.aggressors == [zombie]

    sim.game.destroy_block(middle)
    assert doors_of(sim) == [
        [Door(position=west, inwards=Face.SOUTH)],
        [Door(position=east, inwards=Face.SOUTH)],
    ]


@pytest.mark.parametrize("seed", range(5))
def test_villages_depend_only_on_the_doors_and_not_on_their_history(seed):
    dice, host = Random(seed), Simulation(pinned_radius=None).game
    places = [BlockPos(dice.randrange(-150, 150), 0, dice.randrange(-99, 99)) for _ in range(40)]
    lived, present = Villages(host), set()
    for _ in range(30):
        for pos in dice.sample(places, 9):
            present ^= {pos}
            lived._add(Door(position=pos, inwards=Face.EAST)) if pos in present else lived._discard(
                pos
            )
        fresh = Villages(host)
        for pos in present:
            fresh._add(Door(position=pos, inwards=Face.EAST))
        assert {frozenset(v.doors) for v in lived} == {frozenset(v.doors) for v in fresh}
        assert sum(len(village.doors) for village in lived) == len(present)


def test_a_village_comes_and_goes_with_its_chunks():
    sim = Simulation(pinned_radius=None)
    land = frozenset(ChunkPos(x, z) for x in (39, 40) for z in (-1, 0))

    def load():
        sim.game.residency.pinned = land
        sim.run_until(lambda: all(map(sim.game.world.is_loaded, land)))

    load()
    door = put_house(sim, 640, -1)  # Its roof is in another chunk.
    assert doors_of(sim) == [[Door(position=door, inwards=Face.SOUTH)]]
    sim.game.residency.pinned = frozenset()
    sim.run_until(lambda: not any(map(sim.game.world.is_loaded, land)))
    assert doors_of(sim) == []
    load()
    assert doors_of(sim) == [[Door(position=door, inwards=Face.SOUTH)]]


def test_a_village_counts_its_people_and_forgives_in_time():
    sim = Simulation()
    put_house(sim, 0, 0)
    victim, _, _ = (sim.spawn(still(VILLAGER), at(x, -3)) for x in (0, 20, 45))
    zombie = sim.spawn(still(ZOMBIE), at(0, -9))
    sim.run(90)
    (village,) = sim.game.villages
    assert (village.population, victim.home) == (2, village.centre)

    victim.hurt(Damage(99, Cause.ENTITY_ATTACK, attacker=zombie))
    sim.run(299)
    assert (village.population, village.aggressors) == (1, [zombie])
    sim.run()
    assert village.aggressors == []


def test_a_large_village_attracts_one_golem_and_five_cats():
    sim = Simulation()
    put_terrace(sim, 24)
    for x in range(10):
        sim.spawn(still(VILLAGER), at(x, 0))
    sim.run(20)
    sim.game.rules.do_mob_spawning = True
    for _ in range(8):
        sim.game.level.age += -sim.game.level.age % newcomers.INTERVAL - 1
        sim.run(2)
    assert (len(named(sim, IRON_GOLEM.id)), len(named(sim, "minecraft:cat"))) == (1, 5)


def put_iron_body(sim):
    sim.set_block((0, GROUND, 3), "iron_block")
    build(sim, (-1, 1, 3), (1, 1, 3), "iron_block")


def test_a_player_builds_both_golems():
    sim = Simulation()
    put_iron_body(sim)
    build(sim, (4, 0, 2), (4, 1, 2), "snow")
    bot = sim.join(at=at(2, 0))
    bot.player.inventory.held = ItemStack("carved_pumpkin", 2)
    for top in ((0, GROUND + 1, 3), (4, GROUND + 1, 2)):
        bot.click_block(top)
        sim.run(3)

    (iron,), (snow,) = named(sim, IRON_GOLEM.id), named(sim, SNOW_GOLEM.id)
    assert (iron.position.block, snow.position.block) == ((0, GROUND, 3), (4, GROUND, 2))
    assert iron.states == ("player_created",)
    assert all(sim.game.get_block(at(x, 3, up)).is_air for x in (-1, 0, 1) for up in range(3))
    assert bot.player.inventory.held is None
    assert not named(sim, "minecraft:item")


@pytest.mark.parametrize("hindrance", ["one arm", "no gap", "a plugin"])
def test_a_golem_that_does_not_wake_keeps_its_blocks(hindrance):
    sim = Simulation()
    put_iron_body(sim)
    if hindrance == "a plugin":
        sim.game.events.subscribe(EntitySpawn, EntitySpawn.cancel)
    else:
        sim.set_block(at(1, 3, up=int(hindrance == "one arm")), "stone")
    sim.set_block(at(0, 3, up=2), "carved_pumpkin")
    sim.run(5)
    assert not sim.entities.snapshot()
    column = [sim.game.get_block(at(0, 3, up)).name for up in range(3)]
    assert column == ["minecraft:iron_block"] * 2 + ["minecraft:carved_pumpkin"]


def test_a_villager_is_summoned_by_either_name_or_hatched():
    sim = Simulation()
    sim.command("summon villager 0 -60 5")
    sim.command("summon villager_v2 0 -60 6")
    bot = sim.join(at=at(0, 0))
    bot.player.inventory.held = ItemStack("villager_spawn_egg")
    bot.click_block((2, GROUND - 1, 0))
    sim.run()
    assert sim.command("testfor @e[type=villager]")[0].startswith("Found 3")
    assert [seen.identifier for seen in bot.actors.values()] == [VILLAGER.id] * 3
