import random
from dataclasses import replace

import pytest

from tests.entity.support import GROUND, WALKER, at, build, enclose, journey, record, still
from wildrock.entity import Dimensions, Effect, EffectType, find_path
from wildrock.entity.kernels.navigation import NODE_BUDGET
from wildrock.entity.kernels.pathfinding import MAX_EXPANDED
from wildrock.entity.mobs import CHICKEN, COW, ZOMBIE

WIDE = replace(WALKER, size=Dimensions(width=1.4, height=0.9))


def fence_pen(sim, low, high):
    for x in range(low, high + 1):
        for z in range(low, high + 1):
            if low in (x, z) or high in (x, z):
                along_x, along_z = z in (low, high), x in (low, high)
                joined = {
                    "minecraft:connection_west": along_x and x > low,
                    "minecraft:connection_east": along_x and x < high,
                    "minecraft:connection_north": along_z and z > low,
                    "minecraft:connection_south": along_z and z < high,
                }
                sim.set_block((x, GROUND, z), sim.game.tables.blocks.state("oak_fence", joined))


def test_a_zombie_walks_at_the_speed_of_its_movement_attribute(sim):
    trail = journey(sim, sim.spawn(WALKER, at(0, 0)), at(20, 0))
    assert trail[61].x - trail[60].x == pytest.approx(2.2 * 0.23**2)


def test_the_speed_effect_quickens_it(sim):
    mob = sim.spawn(WALKER, at(0, 0))
    mob.add_effect(Effect(EffectType.SPEED))
    trail = journey(sim, mob, at(20, 0))
    assert trail[61].x - trail[60].x == pytest.approx(2.2 * (0.23 * 1.2) ** 2)


def test_it_walks_around_a_wall(sim):
    build(sim, (3, 0, -4), (3, 2, 4), "stone")
    mob = sim.spawn(WALKER, at(0, 0))
    trail = journey(sim, mob, at(6, 0))
    assert mob.distance_to(at(6, 0)) < 0.5
    assert max(abs(place.z) for place in trail) > 4


def test_it_goes_farther_than_one_search_reaches(sim):
    mob = sim.spawn(WALKER, at(-35, 0))
    journey(sim, mob, at(40, 5), max_ticks=900)
    assert mob.navigator.arrived


@pytest.mark.parametrize(
    ("block", "height"), [("oak_slab", 0.5), ("white_carpet", 1 / 16), ("stone", 1.0)]
)
def test_it_steps_onto_low_blocks_and_jumps_only_onto_high_ones(sim, block, height):
    build(sim, (2, 0, -8), (6, 0, 8), block)
    mob = sim.spawn(WALKER, at(0, 0))
    highest = max(place.y for place in journey(sim, mob, at(5, 0, up=height))) - GROUND
    assert mob.navigator.arrived
    assert highest == height if height < 1 else highest > 1.1


def test_it_walks_up_stairs(sim):
    stairs = sim.game.tables.blocks.state("oak_stairs", weirdo_direction=0)
    for step in range(4):
        build(sim, (2 + step, step, 0), (2 + step, step, 0), stairs)
    build(sim, (6, 3, 0), (7, 3, 0), "stone")
    mob = sim.spawn(WALKER, at(0, 0))
    trail = journey(sim, mob, at(7, 0, up=4))
    assert mob.navigator.arrived
    assert {place.y % 0.5 for place in trail} == {0}


def test_a_fence_keeps_animals_in(sim):
    fence_pen(sim, -3, 3)
    animals = [sim.spawn(kind, at(0, 0)) for kind in (COW, CHICKEN) * 4]
    for _ in range(20):
        for animal in animals:
            animal.alert(animals[0])  # They panic, and try everywhere.
        sim.run(50)
    assert all(max(abs(a.position.x - 0.5), abs(a.position.z - 0.5)) < 3 for a in animals)


def test_a_mob_that_leans_on_a_fence_can_walk_away(sim):
    fence_pen(sim, -3, 3)
    mob = sim.spawn(WALKER, (3.07, GROUND, 0.5))
    journey(sim, mob, at(-1, 0))
    assert mob.navigator.arrived


def test_it_gives_up_beside_what_it_cannot_reach(sim):
    enclose(sim, (5, -2), (9, 2), "stone")
    mob = sim.spawn(WALKER, at(0, 0))
    journey(sim, mob, at(7, 0))
    assert mob.navigator.gave_up
    assert mob.position.x > 4


@pytest.mark.parametrize("is_open", [False, True])
def test_it_passes_a_door_only_if_that_is_open(sim, is_open):
    enclose(sim, (-2, -2), (2, 2), "stone", height=3)
    for up in (0, 1):
        door = sim.game.tables.blocks.state(
            "wooden_door", open_bit=is_open, upper_block_bit=up == 1
        )
        sim.set_block((2, GROUND + up, 0), door)
    mob = sim.spawn(WALKER, at(0, 0))
    journey(sim, mob, at(5, 0))
    assert mob.navigator.arrived is is_open


@pytest.mark.parametrize(
    ("kind", "gap", "fits"), [(still(COW), 1, True), (WIDE, 1, False), (WIDE, 2, True)]
)
def test_it_takes_only_gaps_as_wide_as_itself(sim, kind, gap, fits):
    enclose(sim, (-4, -4), (4, 4), "stone")
    build(sim, (4, 0, 0), (4, 1, gap - 1), "air")
    mob = sim.spawn(kind, at(0, -2))
    journey(sim, mob, at(8, 3))
    assert mob.navigator.arrived is fits
    assert (mob.position.x > 5) is fits


@pytest.mark.parametrize(("kind", "fits"), [(still(CHICKEN), True), (WALKER, False)])
def test_it_takes_only_gaps_as_tall_as_itself(sim, kind, fits):
    enclose(sim, (-2, -2), (2, 2), "stone", height=3)
    build(sim, (2, 0, 0), (2, 0, 0), "air")
    mob = sim.spawn(kind, at(0, 0))
    journey(sim, mob, at(5, 0))
    assert mob.navigator.arrived is fits


@pytest.mark.parametrize(("height", "jumps"), [(3, True), (4, False)])
def test_it_drops_three_blocks_but_not_four(sim, height, jumps):
    build(sim, (-1, 0, -1), (1, height - 1, 1), "stone")
    mob = sim.spawn(WALKER, at(0, 0, up=height))
    journey(sim, mob, at(6, 0))
    sim.run(20)
    assert mob.position.y == (GROUND if jumps else GROUND + height)
    assert mob.health == 20


@pytest.mark.parametrize(
    ("hazard", "up"), [("lava", -1), ("magma", -1), ("fire", 0), ("sweet_berry_bush", 0)]
)
def test_it_goes_around_what_would_hurt_it(sim, hazard, up):
    build(sim, (3, up, -5), (4, up, 5), hazard)
    mob, hurts = sim.spawn(WALKER, at(0, 0)), record(sim)
    journey(sim, mob, at(7, 0))
    assert mob.navigator.arrived
    assert hurts == []


def test_it_does_not_cross_lava_even_with_no_other_way(sim):
    build(sim, (-3, -1, -3), (3, -1, 3), "lava")
    build(sim, (-1, -1, -1), (1, -1, 1), "stone")
    mob = sim.spawn(WALKER, (1.9, GROUND, 0.5))
    journey(sim, mob, at(7, 0))
    assert (mob.navigator.gave_up, mob.health) == (True, 20)


def test_it_swims_a_river_and_climbs_out(sim):
    build(sim, (3, -3, -40), (7, -1, 40), "water")
    mob = sim.spawn(replace(ZOMBIE, goals=ZOMBIE.goals[:1]), at(0, 0))
    journey(sim, mob, at(10, 0))
    assert mob.navigator.arrived


def test_a_cow_walks_around_a_pond(sim):
    build(sim, (3, -1, -2), (6, -1, 2), "water")
    cow = sim.spawn(still(COW), at(0, 0))
    trail = journey(sim, cow, at(9, 0))
    assert cow.navigator.arrived
    assert {place.y for place in trail} == {GROUND}


def test_it_finds_a_new_way_when_a_wall_is_built_across_its_path(sim):
    mob = sim.spawn(WALKER, at(0, 0))
    mob.navigator.move_to(at(10, 0))
    sim.run(10)
    build(sim, (5, 0, -2), (5, 2, 2), "stone")
    sim.run_until(lambda: mob.navigator.arrived)


def test_it_goes_on_after_being_teleported(sim):
    mob = sim.spawn(WALKER, at(0, 0))
    mob.navigator.move_to(at(10, 0))
    sim.run()
    mob.teleport(at(0, 9))
    sim.run_until(lambda: mob.navigator.arrived)


def test_it_follows_a_leader_until_the_leader_is_gone(sim):
    leader, follower = sim.spawn(WALKER, at(0, 0)), sim.spawn(WALKER, at(-5, 0))
    follower.navigator.follow(leader, within=3)
    journey(sim, leader, at(12, 9))
    sim.run(60)
    assert 2.5 < follower.distance_to(leader) <= 3
    leader.remove()
    sim.spawn(WALKER, at(0, 0))  # It takes the leader's row, and must not be followed instead.
    sim.run()
    assert follower.navigator.gave_up


def test_the_move_control_goes_straight_even_over_a_cliff(sim):
    build(sim, (0, 0, 0), (0, 5, 0), "stone")
    mob = sim.spawn(WALKER, at(0, 0, up=6))
    mob.move_control.move_towards(at(4, 3))
    sim.run_until(lambda: mob.navigator.arrived)
    assert mob.health == 17


def test_searches_beyond_the_budget_wait_their_turn(sim):
    enclose(sim, (20, -2), (24, 2), "stone")
    mobs = [sim.spawn(WALKER, at(0, z)) for z in range(-20, 20)]
    sim.run()
    for mob in mobs:
        mob.navigator.move_to(at(22, 0))
    sim.run()
    assert sum(mob.velocity.length > 0 for mob in mobs) == NODE_BUDGET // MAX_EXPANDED
    sim.run(2)
    assert all(mob.velocity.length > 0 for mob in mobs)


@pytest.mark.parametrize("seed", range(8))
def test_wanderers_on_broken_ground_with_lava_and_pits_are_never_hurt(sim, seed):
    rng, standing_room = random.Random(seed), []
    sim.run = sim.entities._tick  # Otherwise lava could flow in under a mob in mid-air.
    enclose(sim, (-13, -13), (13, 13), "stone", height=12)
    for x in range(-12, 13):
        for z in range(-12, 13):
            height = 5 + round(rng.random() * 0.7 + (x + z) / 16)
            kind = rng.choices(["stone", "lava", "pit", "oak_slab"], [30, 2, 2, 4])[0]
            if kind != "pit" or (x, z) == (0, 0):
                build(sim, (x, 0, z), (x, height - 1, z), "stone")
                build(sim, (x, height, z), (x, height, z), "stone" if x == z == 0 else kind)
            if kind == "stone":
                standing_room.append(at(x, z, up=height + 1))
    start = (0.5, sim.game.world.highest_block_y(0, 0) + 1, 0.5)
    mob, hurts = sim.spawn(still(rng.choice([COW, ZOMBIE, CHICKEN])), start), record(sim)
    arrivals = 0
    for _ in range(12):
        spot = rng.choice(standing_room)
        journey(sim, mob, spot, speed_multiplier=rng.choice([0.8, 1, 1.5]))
        arrivals += mob.navigator.arrived
    assert hurts == []
    assert arrivals >= 8


class TestFindPath:
    def test_it_gives_the_middles_of_the_blocks_after_the_start(self, sim):
        build(sim, (2, 0, -9), (2, 0, 9), "oak_slab")
        path = find_path(sim.game, at(0, 0), at(3, 0), Dimensions())
        assert path == [at(1, 0), at(2, 0, up=0.5), at(3, 0)]

    def test_it_gives_none_or_the_nearest_approach_when_there_is_no_way(self, sim):
        enclose(sim, (5, -3), (11, 3), "stone")
        assert find_path(sim.game, at(0, 0), at(7, 0), Dimensions()) is None
        assert find_path(sim.game, at(0, 0), at(7, 0), Dimensions(), partial=True)[-1] == at(4, 0)

    def test_it_searches_no_farther_than_32_blocks(self, sim):
        assert len(find_path(sim.game, at(0, 0), at(32, 0), Dimensions())) == 32
        assert find_path(sim.game, at(0, 0), at(33, 0), Dimensions()) is None
