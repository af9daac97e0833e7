"""Prey and the wolves that come for it."""

from itertools import pairwise

import pytest

from tests.entity.ecology.chases import STATUE, is_fleeing, set_on, standing
from tests.entity.goals.animals import hit
from tests.entity.support import at, build, trail_of
from tests.experiments import flight_distance, stampede
from wildrock.server.testing import Simulation


def meadow(**fleeing):
    sim = Simulation(seed=1, ecology=True)
    sim.set_profile("sheep", only=("fleeing",), fleeing=fleeing)
    return sim, standing(sim, "sheep", at(0, 0))


@pytest.mark.parametrize("distance", [6, 16])
def test_a_sheep_starts_to_flee_at_the_configured_distance(distance):
    started = flight_distance.first_move(1, distance)
    assert started == pytest.approx(distance, abs=flight_distance.TOLERANCE)


def test_it_runs_to_half_as_far_again_and_settles():
    sim, sheep = meadow(flight_distance=8)
    wolf = set_on(sim, sheep, at(-5, 0), STATUE)
    sim.run_until(lambda: is_fleeing(sheep), 20)
    sim.run_until(lambda: not is_fleeing(sheep), 100)
    assert 12 <= sheep.distance_to(wolf) < 20
    assert not any(sim.run() or is_fleeing(sheep) for _ in range(60))


def test_an_idle_wolf_may_come_near_and_a_pet_or_a_hidden_one_nearer_still():
    sim, sheep = meadow()
    idle, pet = sim.spawn(STATUE, at(5, 0)), sim.spawn(STATUE, at(0, 2))
    pet.owner_id = 1
    build(sim, (-2, 0, -2), (-2, 2, 2), "stone")
    set_on(sim, sheep, at(-4, 0), STATUE)
    assert not any(sim.run() or is_fleeing(sheep) for _ in range(60))
    idle.teleport(at(2, 0))
    sim.run_until(lambda: is_fleeing(sheep), 25)


def test_a_zigzag_swerves_to_both_sides_and_a_straight_run_to_neither():
    swerves = {}
    for strategy in ("straight", "zigzag"):
        sim, sheep = meadow(strategy=strategy, flight_distance=30)
        set_on(sim, sheep, at(-12, 0), STATUE)
        sideways = [after.z - before.z for before, after in pairwise(trail_of(sim, sheep, 70))]
        swerves[strategy] = (min(sideways) < -0.05, max(sideways) > 0.05)
        assert sheep.position.x > 8
    assert swerves == {"straight": (False, False), "zigzag": (True, True)}


@pytest.mark.parametrize(("wolf_at", "bolts_after"), [(-8, (60, 80)), (-2, (0, 20))])
def test_a_freeze_ends_in_flight_when_the_time_is_up_or_the_wolf_is_upon_it(wolf_at, bolts_after):
    sim, sheep = meadow(strategy="freeze", freeze_ticks=60)
    set_on(sim, sheep, at(wolf_at, 0), STATUE)
    soonest, latest = bolts_after
    assert soonest <= sim.run_until(lambda: sheep.distance_to(at(0, 0)) > 0.1) <= latest


def test_a_sheep_outruns_a_wolf_at_first_but_tires_and_is_caught():
    sim, sheep = meadow(stamina=40)
    wolf = set_on(sim, sheep, at(-6, 0))
    sim.run(15)
    gap = sheep.distance_to(wolf)
    sim.run(25)
    assert sheep.distance_to(wolf) > gap
    sim.run_until(lambda: sheep.health < sheep.max_health, 200)


def test_a_fleeing_sheep_does_not_run_over_a_cliff():
    sim = Simulation(seed=1, ecology=True)
    build(sim, (-6, 7, -3), (4, 7, 3), "stone")
    sheep = standing(sim, "sheep", at(0, 0, up=8))
    set_on(sim, sheep, at(-4, 0, up=8), STATUE)
    trail = trail_of(sim, sheep, 150)
    assert max(place.x for place in trail) > 3
    assert min(place.y for place in trail) == trail[0].y


def test_a_stampede_reaches_sheep_that_never_feared_the_wolf_and_dies_out():
    on, off = (stampede.stampede(1, spreads=spreads, rows=6) for spreads in (True, False))
    assert (on.far_share, off.far_share) == (1, 0)
    assert on.running[-1] == 0


def test_a_killing_blow_scatters_the_sheep_as_far_as_the_fright_reaches():
    sim, victim = meadow(stampede_reach=2, reaction_ticks=0)
    line = [standing(sim, "sheep", at(5 * step, 0)) for step in (1, 2, 3, 4)]
    hit(victim, sim.spawn("pig", at(-2, 0)), 20)
    sim.run(12)
    assert list(map(is_fleeing, line)) == [True, True, False, False]
