import math
import random
from dataclasses import replace

import pytest

from tests.entity.support import GROUND, WALKER, at, build, dropped, enclose, still
from wildrock.entity import Dimensions, Effect, EffectType
from wildrock.entity.actor import WORLD_LIMIT
from wildrock.entity.mobs import CHICKEN, COW, SKELETON, ZOMBIE
from wildrock.world import BlockPos, ItemStack, Vec3

SHAPES = ["stone", "oak_slab", "oak_stairs", "oak_fence", "glass_pane", "cauldron", "ladder"]


def scatter_shapes(sim, rng):
    enclose(sim, (-7, -7), (7, 7), "stone", height=9)
    build(sim, (-7, 9, -7), (7, 9, 7), "stone")
    for _ in range(150):
        place = (rng.randint(-6, 6), GROUND + rng.randint(0, 4), rng.randint(-6, 6))
        sim.set_block(place, rng.choice(SHAPES))


def solids_around(sim, box):
    spans = (
        range(math.floor(low) - 1, math.floor(high) + 1)
        for low, high in zip(box[:3], box[3:], strict=False)
    )
    xs, ys, zs = spans
    cells = [BlockPos(x, y, z) for x in xs for y in ys for z in zs]
    return [shape.moved(cell) for cell in cells for shape in sim.game.get_block(cell).boxes]


@pytest.mark.parametrize("seed", range(5))
def test_bodies_thrown_about_at_any_speed_never_enter_a_block(sim, seed):
    rng = random.Random(seed)
    scatter_shapes(sim, rng)
    sizes = [Dimensions(width=rng.uniform(0.2, 1.6), height=rng.uniform(0.2, 2)) for _ in range(6)]
    mobs = [sim.spawn(replace(WALKER, size=s, health=1e6), at(0, 0, up=6)) for s in sizes]
    for _ in range(150):
        speed = rng.choice([0.3, 1, 9])
        rng.choice(mobs).impulse([rng.uniform(-speed, speed) for _ in range(3)])
        sim.run()
        for mob in mobs:
            core = mob.box.grown(-1e-4, -1e-4, -1e-4)
            assert not any(map(core.intersects, solids_around(sim, core)))
            assert max(abs(mob.position.x - 0.5), abs(mob.position.z - 0.5)) < 7


@pytest.mark.parametrize("seed", range(3))
def test_sight_is_blocked_exactly_when_a_point_of_the_segment_is_in_a_shape(sim, seed):
    rng = random.Random(seed)
    scatter_shapes(sim, rng)

    def is_solid(point):
        shapes = sim.game.get_block(point).boxes
        return any(shape.moved(point.block).distance_to(point) == 0 for shape in shapes)

    clear = misjudged = 0
    for _ in range(150):
        start = Vec3(rng.uniform(-5, 5), GROUND + rng.uniform(0.1, 5), rng.uniform(-5, 5))
        travel = Vec3(*(rng.uniform(-2, 2) for _ in range(3)))
        sampled_clear = not any(is_solid(start + travel * (n / 200)) for n in range(201))
        seen = sim.entities.has_line_of_sight(start, start + travel)
        assert sampled_clear or not seen
        clear += seen
        misjudged += sampled_clear and not seen  # Samples can miss a clipped corner.
    assert clear > 30
    assert misjudged <= 3


def test_nothing_is_seen_along_the_seam_between_two_blocks(sim):
    build(sim, (-2, 0, 3), (2, 3, 3), "stone")
    assert not sim.entities.has_line_of_sight((0, GROUND + 1, 0), (0, GROUND + 1, 6))


def test_neighbour_searches_agree_with_looking_at_everyone(sim):
    rng = random.Random(1)
    mobs = []
    for _ in range(40):
        for _ in range(8):
            kind = still(rng.choice([COW, ZOMBIE]))
            mobs.append(sim.spawn(kind, (rng.uniform(-40, 40), GROUND, rng.uniform(-40, 40))))
        mobs.pop(rng.randrange(len(mobs))).remove()
        rng.choice(mobs).teleport((rng.choice([512, -512, 0]) + rng.random(), GROUND, 0))
        rng.choice(mobs).impulse((2, 0.3, -2))
        sim.run()
        centre, radius = rng.choice(mobs).position, rng.choice([0, 3, 20, 600, math.inf])
        family = rng.choice([None, "cow", "undead"])
        expected = [
            mob
            for mob in mobs
            if mob.distance_to(centre) <= radius and (family is None or family in mob.families)
        ]
        expected.sort(key=lambda mob: mob.distance_to(centre))
        assert sim.entities.actors_near(centre, radius, family) == expected


def test_families_stay_apart_when_there_are_more_than_bits_for_them(sim):
    mobs = [sim.spawn(replace(WALKER, families=(f"f{n}",)), at(0, 0)) for n in range(150)]
    assert all(sim.entities.actors_near(at(0, 0), 1, f"f{n}") == [mobs[n]] for n in range(150))


@pytest.mark.parametrize(("height", "damage"), [(3, 0), (3.5, 1), (4, 1), (10, 7)])
def test_a_fall_costs_a_point_for_each_block_beyond_three(sim, height, damage):
    mob = sim.spawn(WALKER, at(0, 0, up=height))
    sim.run(60)
    assert mob.health == 20 - damage


def test_water_breaks_a_fall(sim):
    build(sim, (0, -1, 0), (0, -1, 0), "water")
    mobs = [sim.spawn(WALKER, at(0, 0, up=height)) for height in (20, 47, 90)]
    sim.run(100)
    assert [mob.health for mob in mobs] == [20] * 3


def test_a_chicken_flutters_down_unhurt(sim):
    chicken = sim.spawn(still(CHICKEN), at(0, 0, up=12))
    assert sim.run_until(lambda: chicken.on_ground) > 90
    assert chicken.health == 4


def test_levitation_lifts_and_slow_falling_sets_down_gently(sim):
    mob = sim.spawn(WALKER, at(0, 0))
    mob.add_effect(Effect(EffectType.LEVITATION, 100, level=2))
    mob.add_effect(Effect(EffectType.SLOW_FALLING, 400))
    sim.run(100)
    assert mob.position.y > GROUND + 9
    sim.run_until(lambda: mob.on_ground)
    assert mob.health == 20


def test_mobs_in_one_spot_spread_out(sim):
    cows = [sim.spawn(still(COW), at(0, 0)) for _ in range(9)]
    sim.run(200)
    assert not any(
        a.box.grown(-0.05, 0, -0.05).intersects(b.box) for a in cows for b in cows if a is not b
    )


def test_an_item_rises_out_of_a_block_that_is_put_on_it(sim):
    [item] = sim.entities.drop_item(ItemStack("stick"), at(0, 0), velocity=(0, 0, 0))
    sim.set_block(at(0, 0), "stone")
    sim.run(40)
    assert item.position.y == pytest.approx(GROUND + 1)


def test_an_item_floats_in_water_and_burns_in_lava(sim):
    build(sim, (0, -3, 0), (0, -1, 0), "water")
    build(sim, (4, -1, 0), (4, -1, 0), "lava")
    [stick] = sim.entities.drop_item(ItemStack("stick"), at(0, 0, up=-3), velocity=(0, 0, 0))
    sim.entities.drop_item(ItemStack("bone"), at(4, 0), velocity=(0, 0, 0))
    sim.run(150)
    assert dropped(sim) == [("stick", 1)]
    assert stick.position.y == pytest.approx(GROUND - 0.2, abs=0.25)


class TestBurning:
    @pytest.mark.parametrize("kind", [ZOMBIE, SKELETON], ids=lambda kind: kind.id)
    def test_the_undead_burn_to_death_by_day(self, sim, kind):
        mob = sim.spawn(kind, at(0, 0))
        sim.run(100)
        assert not mob.on_fire
        sim.game.level.time = 6000
        assert sim.run_until(lambda: mob.dead) == pytest.approx(400, abs=25)

    def test_a_roof_or_water_protects_them(self, sim):
        sim.game.level.time = 6000
        build(sim, (0, 9, 0), (0, 9, 0), "stone")
        build(sim, (5, -1, 0), (5, -1, 0), "water")
        mobs = [sim.spawn(WALKER, at(0, 0)), sim.spawn(WALKER, at(5, 0, up=-1))]
        sim.run(100)
        assert [mob.health for mob in mobs] == [20, 20]

    def test_lava_costs_four_points_twice_a_second(self, sim):
        build(sim, (0, -1, 0), (0, -1, 0), "lava")
        mob = sim.spawn(WALKER, at(0, 0, up=-1))
        sim.run(30)
        assert (mob.health, mob.on_fire) == (8, True)

    def test_fire_resistance_and_fire_immunity_hold_in_lava(self, sim):
        build(sim, (0, -1, 0), (0, -1, 0), "lava")
        mobs = [sim.spawn(k, at(0, 0, up=-1)) for k in (WALKER, replace(WALKER, fire_immune=True))]
        mobs[0].add_effect(Effect(EffectType.FIRE_RESISTANCE))
        sim.run(60)
        assert [mob.health for mob in mobs] == [20, 20]


def test_an_entity_is_frozen_outside_the_simulated_chunks(sim):
    mob = sim.spawn(WALKER, at(70, 0, up=3))
    sim.run(40)
    assert (mob.position, mob.age) == (at(70, 0, up=3), 0)
    sim.join(at=at(60, 0))
    sim.run_until(lambda: mob.on_ground, 20)


@pytest.mark.parametrize("bad", [math.nan, math.inf, 1e9])
def test_numbers_that_kernels_cannot_take_are_refused(sim, bad):
    mob = sim.spawn(WALKER, at(0, 0))
    for attempt in (
        mob.teleport,
        mob.impulse,
        mob.navigator.move_to,
        mob.look_control.look_at,
        lambda place: sim.spawn(WALKER, place),
        lambda place: sim.entities.has_line_of_sight(at(0, 0), place),
        lambda place: sim.entities.launch("minecraft:arrow", at(0, 0), place),
    ):
        with pytest.raises(ValueError, match=r"outside the world|at most 10"):
            attempt((0, bad, 0))
    assert sim.entities.snapshot() == [mob]


def test_life_goes_on_across_the_edge_of_the_world(sim):
    sim.join(at=(WORLD_LIMIT - 3, GROUND, 0))
    cows = [sim.spawn(COW, (WORLD_LIMIT, GROUND, z)) for z in (-5, 5)]
    for cow in cows:
        cow.impulse((1, 0.4, 0))
    cows[0].health, cows[0].fire_ticks = 1, 99
    sim.run(100)
    assert cows[0].position.x > WORLD_LIMIT
    assert "cooked_beef" in dict(dropped(sim))
    assert len(list(cows[1].goals)) == len(COW.goals)
