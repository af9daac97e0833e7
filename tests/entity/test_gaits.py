"""Climbing, hopping, flying, swimming, steering and riding."""

import itertools
from dataclasses import replace

import pytest

from tests.entity.support import GROUND, WALKER, at, build, enclose, journey, record
from wildrock.entity import Cause, Dimensions
from wildrock.entity.goals import RandomStroll
from wildrock.entity.traits import Gait, Navigation


def going(gait, width, height, speed, **changes):
    size, navigation = Dimensions(width=width, height=height), Navigation(gait=gait)
    return replace(WALKER, size=size, speed=speed, navigation=navigation, **changes)


CLIMBER = going(Gait.CLIMB, 1.4, 0.9, 0.3)
HOPPER = going(Gait.HOP, 0.4, 0.5, 0.2)
FLYER = going(Gait.FLY, 0.5, 0.9, 0.25)
SWIMMER = going(Gait.SWIM, 0.6, 0.3, 0.1, breathes_air=False, health=3)


def tank(sim):
    enclose(sim, (-7, -4), (7, 4), "glass", height=6)
    build(sim, (-6, 0, -3), (6, 4, 3), "water")


@pytest.mark.parametrize(
    "kind", [CLIMBER, replace(CLIMBER, size=Dimensions(width=0.7, height=0.5))]
)
def test_a_climber_goes_over_a_high_wall_unhurt(sim, kind):
    enclose(sim, (-4, -4), (4, 4), "stone", height=8)
    mob, hurts = sim.spawn(kind, at(0, 0)), record(sim)
    mob.navigator.move_to(at(9, 0))
    sim.run_until(lambda: mob.navigator.climbing)
    sim.run_until(lambda: not mob.navigator.travelling)
    assert (mob.navigator.arrived, mob.navigator.climbing, hurts) == (True, False, [])


def test_a_climber_does_not_get_through_a_roof(sim):
    enclose(sim, (-4, -4), (4, 4), "stone", height=5)
    build(sim, (-4, 5, -4), (4, 5, 4), "stone")
    assert not sim.spawn(CLIMBER, at(0, 0)).navigator.can_reach(at(9, 0))


@pytest.mark.parametrize("speed_multiplier", [0.7, 1, 3])
def test_a_hopper_bounds_along_and_up_a_step(sim, speed_multiplier):
    build(sim, (8, 0, -9), (14, 0, 9), "stone")
    mob = sim.spawn(HOPPER, at(0, 0))
    trail = journey(sim, mob, at(12, 3, up=1), speed_multiplier=speed_multiplier)
    assert mob.navigator.arrived
    assert sum(a.y == GROUND < b.y for a, b in itertools.pairwise(trail)) >= 2


def test_a_flyer_goes_straight_to_a_point_in_the_air_and_hovers(sim):
    mob = sim.spawn(FLYER, at(0, 0))
    trail = journey(sim, mob, at(12, 5, up=9))
    sim.run(100)
    assert mob.distance_to(at(12, 5, up=9)) < 0.7
    assert len(trail) < 1.2 * 16 / 0.25


def test_a_flyer_finds_a_hole_in_the_roof_and_lands_unhurt(sim):
    enclose(sim, (-3, -3), (3, 3), "stone", height=6)
    build(sim, (-3, 6, -3), (3, 6, 3), "stone")
    build(sim, (2, 6, 1), (2, 6, 1), "air")
    mob = sim.spawn(FLYER, at(-2, -2))
    journey(sim, mob, at(6, 0))
    assert (mob.navigator.arrived, mob.health) == (True, 20)


def test_a_flyer_keeps_above_its_leader_and_falls_when_it_dies(sim):
    leader, mob = sim.spawn(WALKER, at(8, 0)), sim.spawn(FLYER, at(0, 0))
    mob.navigator.follow(leader, within=1, above=5)
    journey(sim, leader, at(8, 9))
    sim.run(40)
    assert mob.distance_to(leader.position + (0, 5, 0)) < 2
    mob.kill()
    sim.run(18)
    assert mob.position.y == GROUND


def test_a_swimmer_goes_over_a_reef(sim):
    tank(sim)
    build(sim, (0, 0, -3), (0, 3, 3), "stone")
    mob = sim.spawn(SWIMMER, at(-4, 0))
    journey(sim, mob, at(4, 2, up=1.3))
    assert mob.navigator.arrived


def test_a_swimmer_roams_the_water_and_never_leaves_it(sim):
    tank(sim)
    mob = sim.spawn(replace(SWIMMER, goals=((0, RandomStroll(interval=0)),)), at(0, 0, up=2))
    trail = [sim.run() or mob.position for _ in range(600)]
    heights = [place.y - GROUND for place in trail]
    assert max(heights) - min(heights) > 1.5
    mob.goals.remove(next(iter(mob.goals)))
    mob.move_control.steer((0, 1, 0))
    sim.run(100)
    assert 4.4 < mob.position.y - GROUND <= 4.7
    assert mob.health == 3


def test_a_fish_out_of_water_flops_and_suffocates(sim):
    mob, hurts = sim.spawn(SWIMMER, at(0, 0)), record(sim)
    assert max(sim.run() or mob.position.y for _ in range(290)) > GROUND + 0.5
    assert hurts == []
    sim.run_until(lambda: mob.dead, 80)
    assert {event.cause for _, event in hurts} == {Cause.DROWNING}


def test_steering_goes_up_steps_and_gives_up_at_a_wall(sim):
    build(sim, (3, 0, -2), (9, 0, 2), "stone")
    build(sim, (9, 1, -2), (9, 3, 2), "stone")
    mob = sim.spawn(WALKER, at(0, 0))
    mob.move_control.steer((5, 0, 0))
    sim.run_until(lambda: mob.navigator.gave_up)
    assert mob.position == pytest.approx((8.7, GROUND + 1, 0.5))


@pytest.mark.parametrize("danger", ["air", "lava"])
@pytest.mark.parametrize("careful", [True, False])
def test_careful_steering_halts_before_danger(sim, danger, careful):
    build(sim, (0, 0, -1), (4, 5, 1), "stone")
    build(sim, (5, 5, -1), (7, 5, 1), danger)
    mob, hurts = sim.spawn(WALKER, at(0, 0, up=6)), record(sim)
    mob.move_control.steer((1, 0, 0), 1.5, careful=careful)
    sim.run(60)
    assert (hurts == []) is careful


class TestRiders:
    def test_a_rider_keeps_its_seat_through_turns_and_falls(self, sim):
        build(sim, (0, 0, 0), (0, 5, 0), "stone")
        mount, rider = sim.spawn(WALKER, at(0, 0, up=6)), sim.spawn(WALKER, at(5, 5))
        sim.entities._carry(mount, rider, (0, 1, -0.2))
        mount.move_control.move_towards(at(6, 0))
        sim.run(90)
        assert mount.distance_to(at(6, 0)) < 0.5
        assert rider.position == pytest.approx(mount.position + (-0.2, 1, 0))
        assert (mount.health, rider.health) == (17, 20)
        mount.remove()
        sim.spawn(WALKER, at(-9, 0))  # It takes the mount's row.
        sim.run(20)
        assert rider.distance_to(at(6, 0)) < 1
        assert rider.on_ground

    def test_riders_stack_but_never_in_a_ring(self, sim):
        low, middle, top = (sim.spawn(WALKER, at(x, 0)) for x in (0, 3, 6))
        sim.entities._carry(middle, top, (0, 2, 0))
        sim.entities._carry(low, middle, (0, 2, 0))
        assert top.position == at(0, 0, up=4)
        with pytest.raises(ValueError, match="which it carries"):
            sim.entities._carry(top, low, (0, 2, 0))
