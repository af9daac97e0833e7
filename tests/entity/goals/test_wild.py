"""The bat and the cod."""

import pytest

from tests.entity.support import GROUND, at, build, dropped, trail_of
from tests.server.support import screen
from wildrock.entity import Cause, Damage, Flag
from wildrock.entity.mobs.wild import BAT, COD
from wildrock.protocol.packets import ActorFlag, AddActor, MetadataKey
from wildrock.server.testing import Simulation


def spread(places, axis):
    return max(place[axis] for place in places) - min(place[axis] for place in places)


def roosting_bat():
    sim = Simulation(pinned_radius=1, view_distance=2)
    build(sim, (-4, 0, -4), (4, 3, 4), "stone")
    build(sim, (-3, 0, -3), (3, 2, 3), "air")
    bot, bat = sim.join(at=at(14, 0)), sim.spawn(BAT, at(0, 0, up=1))
    sim.run_until(lambda: Flag.RESTING in bat.looks.flags, 5000)
    return sim, bot, bat


def pond():
    sim = Simulation(pinned_radius=1, view_distance=2)
    build(sim, (-12, -3, -12), (12, -1, 12), "water")
    return sim, sim.spawn(COD, at(0, 0, up=-2))


def test_a_bat_flits_about_in_the_open_and_stays_near_the_ground():
    sim = Simulation(pinned_radius=8)
    bat = sim.spawn(BAT, at(0, 0, up=2))

    places = trail_of(sim, bat, 1200)

    assert spread(places, 0) + spread(places, 2) > 12
    assert 2 < spread(places, 1) < 40
    assert bat.health == 6


def test_a_bat_hangs_still_from_the_ceiling_until_a_player_comes_near():
    sim, bot, bat = roosting_bat()
    assert set(trail_of(sim, bat, 200)) == {bat.position}
    assert bat.box.max_y == pytest.approx(GROUND + 3)
    assert screen(bot).actors[bat.runtime_id].has(Flag.RESTING)

    perch = bat.position
    bot.player.teleport(perch._replace(y=GROUND))
    sim.run(12)

    assert not screen(bot).actors[bat.runtime_id].has(Flag.RESTING)
    sim.run_until(lambda: bat.distance_to(perch) > 1)


@pytest.mark.parametrize("cause", ["ceiling", "blow"])
def test_a_bat_wakes_when_its_ceiling_goes_or_it_is_hurt(cause):
    sim, _, bat = roosting_bat()

    if cause == "ceiling":
        sim.set_block(bat.position + (0, 1, 0), "air")
    else:
        bat.hurt(Damage(1, Cause.MAGIC))

    sim.run_until(lambda: Flag.RESTING not in bat.looks.flags, 45)


def test_a_cod_swims_about_and_never_leaves_the_water():
    sim, cod = pond()

    places = trail_of(sim, cod, 800)

    assert spread(places, 0) + spread(places, 2) > 8
    assert max(place.y for place in places) < GROUND
    assert cod.health == 3


def test_a_cod_keeps_away_from_a_swimmer():
    sim, cod = pond()
    bot = sim.join(at=at(0, 0, up=-2))
    cod.teleport(at(2, 0, up=-2))

    sim.run_until(lambda: cod.distance_to(bot.player) > 5, 100)
    assert "AvoidMobType" in {type(goal).__name__ for goal in cod.goals.running}


def test_a_cod_on_land_flops_until_it_dies():
    sim = Simulation(pinned_radius=1)
    cod = sim.spawn(COD, at(0, 0))

    assert spread(trail_of(sim, cod, 40), 1) > 0.5
    sim.run_until(lambda: cod.dead)

    assert ("cod", 1) in dropped(sim)


@pytest.mark.parametrize(("kind", "falls"), [("bat", 0), ("cod", 0), ("wither", 0), ("cow", 1)])
def test_clients_do_not_let_a_flyer_or_a_swimmer_sink(sim, kind, falls):
    alex = sim.join()
    sim.spawn(f"minecraft:{kind}", at(3, 3))
    sim.run(2)
    (added,) = alex.received(AddActor)
    assert dict(added.metadata)[MetadataKey.FLAGS] >> ActorFlag.HAS_GRAVITY & 1 == falls
