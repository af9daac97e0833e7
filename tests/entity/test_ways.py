"""Which way a mob takes: doors, sun, water, low steps and wild country."""

import random
from dataclasses import replace

import pytest

from tests.entity.support import GROUND, WALKER, at, build, enclose, journey, record
from wildrock.entity import Dimensions, Signal
from wildrock.entity.goals import Float
from wildrock.entity.traits import Gait, Navigation
from wildrock.server.testing import Simulation

DOORWAY = (2, GROUND, 0)
NOON = 6000
SEA_LEVEL = 62


def walker(**navigation):
    return replace(WALKER, navigation=Navigation(**navigation), burns_in_daylight=False)


def hut(sim, door="wooden_door", **properties):
    enclose(sim, (-2, -2), (2, 2), "stone", height=3)
    for up in (0, 1):
        half = sim.game.tables.blocks.state(door, properties, upper_block_bit=up == 1)
        sim.set_block((2, GROUND + up, 0), half)


class TestDoors:
    @pytest.mark.parametrize("facing", ["north", "south"])
    @pytest.mark.parametrize("ends", [(at(0, 1), at(6, 3)), (at(5, -4), at(-1, 0))])
    def test_one_who_opens_doors_waits_at_a_shut_one_until_it_opens(self, sim, facing, ends):
        hut(sim, **{"minecraft:cardinal_direction": facing})
        mob = sim.spawn(walker(can_open_doors=True), ends[0])
        mob.navigator.move_to(ends[1])
        sim.run_until(lambda: mob.navigator.door_ahead)
        for _ in range(250):
            assert sim.run() or mob.navigator.door_ahead == DOORWAY
        sim.game.set_door_open(DOORWAY, True)
        sim.run_until(lambda: mob.navigator.arrived, 100)
        assert mob.navigator.door_ahead is None

    def test_it_gives_up_if_the_door_never_opens(self, sim):
        hut(sim)
        mob = sim.spawn(walker(can_open_doors=True), at(0, 0))
        journey(sim, mob, at(6, 0))
        assert mob.navigator.gave_up

    def test_a_chaser_knows_of_the_door_that_its_quarry_leans_on(self, sim):
        hut(sim)
        quarry, mob = sim.spawn(WALKER, at(1, 0)), sim.spawn(walker(can_break_doors=True), at(7, 2))
        mob.navigator.follow(quarry, within=1.0)
        sim.run(100)
        for _ in range(400):
            assert sim.run() or mob.senses.holds(Signal.DOOR_AHEAD)

    @pytest.mark.parametrize(("door", "reaches"), [("birch_door", True), ("iron_door", False)])
    def test_only_wood_gives_way(self, sim, door, reaches):
        hut(sim, door)
        mob = sim.spawn(walker(can_break_doors=True), at(0, 0))
        assert mob.navigator.can_reach(at(6, 0)) is reaches

    def test_forbidding_doors_on_the_way_keeps_it_in(self, sim):
        hut(sim, open_bit=True)
        mob = sim.spawn(walker(can_open_doors=True), at(-1, 0))
        mob.navigator.move_to(at(6, 0))
        sim.run(5)
        mob.navigator.can_pass_doors = False
        sim.run_until(lambda: mob.navigator.gave_up)
        assert mob.position.x < 2


@pytest.mark.parametrize(("time", "stays"), [(NOON, True), (3 * NOON, False)])
def test_one_who_avoids_the_sun_keeps_to_the_shade_by_day(sim, time, stays):
    sim.game.level.time = time
    build(sim, (-2, 3, -2), (2, 3, 2), "stone")
    mob = sim.spawn(walker(avoid_sun=True), at(0, 0))
    journey(sim, mob, at(8, 0))
    assert (mob.position.x < 3) is stays


def test_it_wades_a_pond_once_it_stops_avoiding_water(sim):
    build(sim, (3, -1, -5), (4, -1, 5), "water")
    mob = sim.spawn(replace(walker(avoid_water=True), goals=((0, Float()),)), at(0, 0))
    assert min(place.y for place in journey(sim, mob, at(7, 0))) == GROUND
    mob.navigator.avoid_water = False
    assert min(place.y for place in journey(sim, mob, at(0, 0))) < GROUND


def test_it_changes_speed_on_the_way(sim):
    mob = sim.spawn(WALKER, at(0, 0))
    mob.navigator.move_to(at(30, 0))
    sim.run(20)
    stroll, mob.navigator.speed_multiplier = mob.velocity.x, 2
    sim.run(20)
    assert mob.velocity.x == pytest.approx(4 * stroll, rel=0.01)


def test_it_stops_short_when_near_is_enough(sim):
    mob = sim.spawn(WALKER, at(0, 0))
    journey(sim, mob, at(9, 0), within=3)
    assert mob.navigator.arrived
    assert 6 < mob.position.x < 7


def test_it_turns_aside_for_fire_that_was_lit_across_its_path(sim):
    mob, hurts = sim.spawn(WALKER, at(0, 0)), record(sim)
    mob.navigator.move_to(at(9, 0))
    sim.run(10)
    build(sim, (5, -1, -1), (5, -1, 1), "netherrack")
    build(sim, (5, 0, -1), (5, 0, 1), "fire")
    sim.run_until(lambda: mob.navigator.arrived)
    assert hurts == []


def test_a_thwarted_crowd_pours_in_soon_after_a_far_side_opens(sim):
    enclose(sim, (-3, -3), (3, 3), "stone")
    quarry = sim.spawn(WALKER, at(1, 0))
    crowd = [sim.spawn(WALKER, at(6 + n % 5, n // 5 - 4)) for n in range(40)]
    for mob in crowd:
        mob.navigator.follow(quarry)
    sim.run(300)
    build(sim, (-3, 0, -2), (-3, 1, 2), "air")
    sim.run(400)
    assert sum(max(abs(m.position.x), abs(m.position.z)) < 3.5 for m in crowd) > 25


@pytest.mark.parametrize("width", [0.4, 0.9, 1.4])
def test_it_crosses_snow_slabs_carpets_and_paths_without_hopping(sim, width):
    rng, state = random.Random(width), sim.game.tables.blocks.state
    covers = [state("snow_layer", height=n) for n in range(4)] + ["oak_slab", "red_carpet", None]
    for x in range(-8, 9):
        for z in range(-8, 9):
            cover = rng.choice(covers)
            sim.set_block((x, GROUND - (cover is None), z), cover or "grass_path")
    build(sim, (3, 0, 3), (4, 2, 4), "stone")  # Brushing past it must not make it jump.
    mob = sim.spawn(replace(WALKER, size=Dimensions(width=width)), at(-10, -10))
    for corner in (at(10, 10), at(-10, 3), at(10, 4), at(3, -10)):
        assert max(place.y for place in journey(sim, mob, corner)) <= GROUND + 0.5
        assert mob.navigator.arrived


@pytest.mark.parametrize("seed", [2, 4])
def test_mobs_cross_generated_country_unhurt(seed):
    sim = Simulation(seed=seed, level_type="default", tick_distance=4, view_distance=4)
    middle, hurts = sim.join().player.position, record(sim)
    kind = replace(walker(), goals=((0, Float()),), breathes_water=False)
    mobs = [sim.spawn(kind, middle) for _ in range(40)]
    sim.run(5)
    trips = [(mob, spot) for mob in mobs if (spot := mob.senses.random_spot(24, 12))]
    trips = [(mob, spot) for mob, spot in trips if mob.navigator.can_reach(spot)]
    for mob, spot in trips:
        mob.navigator.move_to(spot)
    sim.run_until(lambda: not any(mob.navigator.travelling for mob in mobs), 900)
    assert len(trips) >= 15
    assert [spot for mob, spot in trips if not mob.navigator.arrived] == []
    assert hurts == []


def test_it_swims_out_of_generated_water_and_climbs_the_bank():
    sim = Simulation(seed=3, level_type="default", tick_distance=4, view_distance=4)
    middle, hurts = sim.join().player.position, record(sim)
    mob = sim.spawn(replace(walker(), goals=((0, Float()),), breathes_water=False), middle)
    water = sim.entities.blocks_near((middle.x, SEA_LEVEL, middle.z), "water", 40, 0)
    assert len(water) > 20
    for pos in water[:: len(water) // 4]:
        mob.teleport(pos.bottom_centre)
        sim.run(20)
        banks = filter(None, (mob.senses.random_spot(16, 4) for _ in range(30)))
        bank = next(filter(mob.navigator.can_reach, banks))
        journey(sim, mob, bank, max_ticks=900)
        assert (mob.navigator.arrived, mob.in_water) == (True, False)
    assert hurts == []


def test_standing_beside_a_thorny_bush_does_not_hurt(sim):
    build(sim, (1, 0, 0), (1, 0, 0), "sweet_berry_bush")
    mob = sim.spawn(WALKER, (0.75, GROUND, 0.5))
    sim.run(20)
    assert mob.health == 20


@pytest.mark.parametrize(("gait", "slowed"), [(Gait.WALK, True), (Gait.CLIMB, False)])
def test_cobwebs_slow_all_but_climbers(sim, gait, slowed):
    build(sim, (2, 0, -9), (3, 0, 9), "web")
    mob = sim.spawn(walker(gait=gait), at(0, 0))
    assert (len(journey(sim, mob, at(6, 0))) > 100) is slowed
    assert mob.navigator.arrived
