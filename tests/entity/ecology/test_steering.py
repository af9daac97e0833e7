"""The urges one at a time, and the ground that they must respect."""

import math
from itertools import groupby

import numpy as np
import pytest

from tests.entity.support import GROUND, at, build, enclose, still
from tests.experiments._groups import headings, places, scatter, world
from wildrock.entity.ecology.steering import Steering, neighbours, steer
from wildrock.entity.mobs import COD, PARROT, RABBIT, SHEEP
from wildrock.server.testing import Simulation

PLAIN, ROAMING = Steering(), Steering(wander=1)


@pytest.fixture
def sim(no_errors_logged):
    return Simulation(seed=7, pinned_radius=2)


def trail(sim, mob, ticks):
    return np.array([sim.run() or mob.position for _ in range(ticks)])


def test_it_seeks_an_actor_that_moves_and_gives_up_on_one_that_is_gone(sim):
    sheep, other = sim.spawn(still(SHEEP), at(0, 0)), sim.spawn(still(SHEEP), at(10, 0))
    steer(sheep, PLAIN, seek=other, within=2)
    sim.run(20)
    other.teleport(at(0, -10))
    sim.run_until(lambda: sheep.navigator.arrived, 200)
    assert sheep.distance_to(other) <= 2

    other.teleport(at(10, 10))
    steer(sheep, PLAIN, seek=other)
    other.remove()
    sim.spawn(still(SHEEP), at(10, 10))
    sim.run_until(lambda: sheep.navigator.gave_up, 5)


@pytest.mark.parametrize(("zigzag", "swerves"), [(0, 0), (1, 9)])
def test_it_flees_to_a_safe_distance_straight_or_by_turns_to_each_side(sim, zigzag, swerves):
    sheep = sim.spawn(still(SHEEP), at(0, 0))
    sheep.yaw = -90
    steer(sheep, Steering(zigzag=zigzag), flee=at(-2, 0), safe_distance=20)

    sideways = np.diff(trail(sim, sheep, 100)[:, 2])

    assert len(list(groupby(np.sign(sideways[abs(sideways) > 0.02])))) in (swerves, swerves + 1)
    sim.run_until(lambda: sheep.navigator.arrived)
    assert sheep.distance_to(at(-2, 0)) == pytest.approx(20, abs=0.5)


def test_a_wander_has_many_short_runs_and_a_few_very_long_ones():
    sim = Simulation(seed=7, pinned_radius=2)
    sheep = sim.spawn(still(SHEEP), at(0, 0))
    steer(sheep, Steering(wander=1, agility=1, shortest_run=9), 0.4)
    runs = []
    for _ in range(800):
        sim.run(3)
        runs.append(round(sheep._columns.heading_x[sheep._row], 3))

    lengths = [len(list(run)) for _, run in groupby(runs)]
    assert len(lengths) > 25
    assert max(lengths) > 10 * np.median(lengths)


@pytest.mark.parametrize("kind", [SHEEP, RABBIT], ids=["walker", "hopper"])
@pytest.mark.parametrize("edge", ["oak_fence", "ledge", "water", "lava", "magma"])
def test_one_that_flees_stays_clear_of_what_surrounds_it_and_keeps_moving(sim, kind, edge):
    up = 5 if edge == "ledge" else 0
    if edge == "ledge":
        build(sim, (-4, 4, -4), (4, 4, 4), "stone")
    elif edge in ("water", "lava"):
        build(sim, (-7, -1, -7), (7, -1, 7), edge)
        build(sim, (-4, -1, -4), (4, -1, 4), "stone")
    else:
        enclose(sim, (-5, -5), (5, 5), edge, height=1)
    mob = sim.spawn(still(kind), at(1, 0, up))
    steer(mob, Steering(wander=0.5), 1.4, flee=at(0, 0, up))

    places = trail(sim, mob, 300)

    assert abs(places[:, ::2] - 0.5).max() < 5
    assert places[:, 1].min() == GROUND + up
    assert mob.health == mob.max_health
    assert np.linalg.norm(np.diff(places[-100:, ::2], axis=0), axis=1).sum() > 5


def test_a_walker_climbs_steps_and_gets_round_a_wall(sim):
    build(sim, (3, 0, -12), (20, 0, 12), "stone")
    build(sim, (8, 1, -2), (8, 3, 2), "stone")
    sheep = sim.spawn(still(SHEEP), at(0, 0))
    steer(sheep, PLAIN, seek=at(14, 0, up=1))
    sim.run_until(lambda: sheep.navigator.arrived)


def test_one_that_has_fallen_into_water_swims_out(sim):
    build(sim, (-3, -3, -3), (3, -1, 3), "water")
    sheep = sim.spawn(still(SHEEP), at(0, 0, up=-1))
    sheep.jump_control.keep_afloat(0.8)
    steer(sheep, PLAIN, seek=at(8, 0))
    sim.run_until(lambda: sheep.navigator.arrived)


def test_one_that_is_boxed_in_gives_up(sim):
    enclose(sim, (-1, -1), (1, 1), "stone")
    sheep = sim.spawn(still(SHEEP), at(0, 0))
    steer(sheep, ROAMING)
    sim.run_until(lambda: sheep.navigator.gave_up, 60)


def test_a_flyer_keeps_its_height_above_a_hill(sim):
    build(sim, (8, 3, -4), (30, 3, 4), "stone")
    parrot = sim.spawn(still(PARROT, states={}), at(-20, 0))
    steer(parrot, Steering(cruise_height=5, agility=0.4), 0.75, flee=at(-300, 0, up=5))

    x, y, _ = trail(sim, parrot, 180).T

    assert y[(x > 0) & (x < 4)] == pytest.approx(GROUND + 5, abs=1)
    assert y[(x > 25) & (x < 30)].mean() == pytest.approx(GROUND + 9, abs=1.5)


def test_a_swimmer_turns_before_the_bank_and_the_surface(sim):
    build(sim, (-5, -3, -5), (5, -1, 5), "water")
    cod = sim.spawn(still(COD), at(0, 0, up=-2))
    steer(cod, ROAMING, 1.5)

    places = trail(sim, cod, 500)

    assert cod.navigator.travelling
    assert places[:, 1].max() < GROUND - 0.3
    assert np.ptp(places[:, 0]) > 5


def test_neighbours_are_the_nearest_seven_of_its_species_in_sight():
    sim = world(1, "sheep", "herding", {}, radius=4)
    herd = scatter(sim, "sheep", 60, 70)
    scatter(sim, "cow", 30, 70)
    for sheep in herd:
        sheep.speed = 0
    sim.run(40)

    counts = set()
    for sheep in herd:
        others = sorted((other for other in herd if other is not sheep), key=sheep.distance_to)
        assert neighbours(sheep) == [o for o in others[:7] if sheep.distance_to(o) <= 16]
        counts.add(len(neighbours(sheep)))
    assert min(counts) < max(counts) == 7

    sheep, gone = herd[0], neighbours(herd[0])[0]
    gone.remove()
    assert gone not in neighbours(sheep)
    assert neighbours(gone) == []


def test_a_heap_on_one_spot_sorts_itself_out():
    sim = world(1, "parrot", "flocking", {"rest_time": 0}, radius=3)
    flock = [sim.spawn("parrot", at(0, 0, up=5)) for _ in range(50)]
    sim.run(150)
    assert np.isfinite(headings(sim, flock)).all()
    assert np.ptp(places(flock), axis=0).max() > 5


def test_impossible_numbers_are_refused(sim):
    sheep = sim.spawn(still(SHEEP), at(0, 0))
    for bad in ({"cohesion": math.nan}, {"agility": 2}, {"levy_exponent": 1}):
        with pytest.raises(ValueError, match=next(iter(bad))):
            Steering(**bad)
    for bad in ({"flee": (math.nan, 0, 0)}, {"ticks": -1}, {"safe_distance": math.nan}):
        with pytest.raises(ValueError, match=r"outside the world|0 or more"):
            steer(sheep, PLAIN, **bad)
    assert not sheep.navigator.travelling
