"""Herds, flocks and schools. The first few are quick versions of the experiments."""

import numpy as np
import pytest

from tests.entity.goals.animals import hold
from tests.entity.support import GROUND, at, build, enclose, record, reloaded
from tests.experiments import formation, gathering, leaders, polarisation, quorum, selfish_herd
from tests.experiments._groups import gaps, headings, places, scatter, world
from wildrock.entity import GoalStart
from wildrock.entity.ecology.herding import herd_of
from wildrock.entity.ecology.leading import inform


@pytest.mark.parametrize("side", [10, 20])
def test_a_flock_comes_to_fly_one_way_without_piling_up(side):
    order, least = polarisation.fly(1, polarisation.ALOFT, side, birds=20, ticks=200, radius=5)
    assert order[0] < 0.5
    assert order[-1] > 0.9
    assert least[10:].min() > polarisation.WIDTH


def test_a_long_flight_becomes_a_v():
    shape = formation.fly(1, {"formation_after": 60}, birds=7, ticks=220, radius=6)
    assert formation.likeness(shape) > 0.95
    assert formation.shorter_wing(shape) > 0


def test_scattered_sheep_gather():
    on, off = (gathering.graze(1, each, 3, ticks=600, radius=3)[0][-1] for each in ({}, False))
    assert on < off / 2


def test_a_herd_stays_below_its_quorum_and_leaves_above_it():
    assert quorum.followers(1, quorum.RESTING, quorum.FEW, sheep=20) < 0.2
    assert quorum.followers(1, quorum.RESTING, quorum.MANY, sheep=20) > 0.8


def test_two_who_know_lead_twenty_to_food():
    trip = leaders.travel(1, {"rest_time": 100}, 2, sheep=20, ticks=1000, food=at(40, 0), radius=4)
    assert leaders.arrived(trip) > 0.8


def test_sheep_bunch_up_as_they_flee():
    on, off = (selfish_herd.chase(1, each, 12)[0][-1] for each in ({}, {"selfishness": 0}))
    assert on < 0.75 * off


def test_birds_take_off_together_and_come_down_again():
    sim = world(1, "parrot", "flocking", {"rest_time": 100, "travel_time": 120}, radius=4)
    flock = scatter(sim, "parrot", 8, 6)
    sim.run_until(lambda: places(flock)[:, 1].min() > GROUND + 7, 400)
    sim.run_until(lambda: sum(bird.on_ground for bird in flock) >= 6, 300)
    assert {bird.health for bird in flock} == {6}


def test_cod_school_and_stay_in_the_water():
    sim = world(1, "cod", "flocking", {}, radius=2)
    build(sim, (-14, -3, -14), (14, -1, 14), "water")
    school = scatter(sim, "cod", 12, 16, up=(-2.5, -1))
    sim.run(200)
    order = [sim.run(9) or np.linalg.norm(headings(sim, school).mean(axis=0)) for _ in range(30)]
    assert np.median(order) > 0.8
    assert gaps(places(school)).max() < 3
    assert all(cod.in_water and cod.health == 3 for cod in school)


def test_wheat_draws_a_sheep_out_of_a_travelling_herd():
    sim = world(1, "sheep", "herding", {"rest_time": 0, "travel_time": 2000}, radius=3)
    farmer, herd = sim.join(), scatter(sim, "sheep", 6, 5)
    sim.run_until(lambda: all(herd_of(sheep).travelling for sheep in herd))
    farmer.player.teleport(herd[0].position)
    hold(farmer, "wheat")
    sim.run(200)
    assert not herd_of(herd[0]).travelling
    assert herd[0].distance_to(farmer.player) < 4


def test_a_pet_neither_follows_the_flock_nor_counts_in_it():
    sim = world(1, "parrot", "flocking", {"rest_time": 0}, radius=3)
    pet, *wild = scatter(sim, "parrot", 5, 4)
    pet.enter("tamed")
    pet.owner_id = 99
    sim.run(100)
    assert pet.on_ground
    assert all(len(herd_of(bird).neighbours) == 3 and not bird.on_ground for bird in wild)


def test_penned_sheep_give_up_on_food_and_on_friends_beyond_the_fence():
    sim = world(1, "sheep", "herding", {"rest_time": 100_000}, radius=2)
    enclose(sim, (-4, -4), (4, 4), "oak_fence", height=1)
    enclose(sim, (10, -1), (12, 1), "oak_fence", height=1)
    herd = scatter(sim, "sheep", 4, 4)
    sim.spawn("sheep", at(11, 0))
    for sheep in herd:
        inform(sheep, at(-30, 0))
    starts = record(sim, GoalStart)
    sim.run(1300)
    assert abs(places(herd)[:, ::2]).max() < 5
    assert not any(herd_of(sheep).informed or herd_of(sheep).travelling for sheep in herd)
    assert sum(type(event.goal).__name__ == "KeepTogether" for _, event in starts) < 25


def test_a_crowded_herd_travels_a_small_plateau_and_nobody_falls():
    sim = world(1, "sheep", "herding", {"rest_time": 0, "travel_time": 2000}, radius=1)
    build(sim, (-4, 7, -4), (4, 7, 4), "stone")
    herd = scatter(sim, "sheep", 30, 6, up=(8, 8))
    sim.run(600)
    assert sum(herd_of(sheep).travelling for sheep in herd) > 15
    assert places(herd)[:, 1].min() == GROUND + 8


def test_herding_outlasts_a_save_and_follows_its_profile():
    sim = world(1, "sheep", "herding", {}, radius=2)
    sheep = reloaded(sim, scatter(sim, "sheep", 6, 4)[0])
    sim.run(10)
    assert len(herd_of(sheep).neighbours) == 5
    sim.set_profile("sheep", herding={"neighbours": 2})
    sim.run(11)
    assert len(herd_of(sheep).neighbours) == 2
    sim.set_profile("sheep", herding=False)
    assert herd_of(sheep) is None
