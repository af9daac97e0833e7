"""Ecology must not spoil the game. Every behaviour is on, and the animals have reasons to stray."""

import pytest

from tests.entity.ecology.chases import STATUE, is_fleeing, set_on, standing
from tests.entity.goals.animals import babies, hold, offer
from tests.entity.support import at, enclose
from wildrock.entity.ecology.leading import inform
from wildrock.entity.ecology.needs import Needs
from wildrock.server.testing import Simulation
from wildrock.world import ItemStack

EAST = -90


@pytest.fixture
def sim(no_errors_logged):
    return Simulation(seed=1, ecology=True, pinned_radius=2, view_distance=3)


@pytest.fixture
def alex(sim):
    return sim.join("Alex", at=at(0, 0))


def famish(*mobs):
    for mob in mobs:
        mob.get(Needs).set_satiety(mob, 0)


def famished(sim, kind, places, *states):
    mobs = [sim.spawn(kind, at(*place), *states) for place in places]
    famish(*mobs)
    return mobs


def pen(sim, half=4):
    enclose(sim, (-half, -half), (half, half), "oak_fence", 1)


@pytest.mark.parametrize(
    ("kind", "food"),
    [("sheep", "wheat"), ("cow", "wheat"), ("pig", "carrot"), ("chicken", "wheat_seeds")],
)
def test_food_leads_a_famished_animal_from_its_herd_and_past_a_wolf(sim, alex, kind, food):
    led, *_ = famished(sim, kind, [(-7, 0), (-16, 2), (-17, -2), (-19, 0), (-16, -4)])
    hold(alex, food)
    set_on(sim, led, at(6, 2), STATUE)
    for x in range(0, 20, 5):
        alex.player.teleport(at(x, 0))
        sim.run_until(lambda: led.distance_to(alex.player) < 3.5, 120)


def test_a_frightened_hungry_pair_still_breeds_when_fed(sim, alex):
    pair = famished(sim, "sheep", [(1, 1), (-1, 1)])
    pen(sim)
    set_on(sim, pair[0], at(0, -3), STATUE)
    sim.run_until(lambda: is_fleeing(pair[0]), 20)
    assert offer(sim, alex, "wheat", *pair) == 2
    sim.run_until(lambda: babies(sim), 200)


def test_a_famished_wolf_is_tamed_sits_follows_and_leaves_the_sheep_be(sim, alex):
    (wolf,) = famished(sim, "wolf", [(2, 0)])
    sim.run_until(lambda: offer(sim, alex, "bone", wolf) and wolf.owner is alex.player, 40)
    sim.run(10)
    seat = wolf.position
    flock = [sim.spawn("sheep", at(4, z)) for z in range(-4, 5)]
    sim.run(300)
    assert wolf.distance_to(seat) < 0.5

    offer(sim, alex, None, wolf)
    alex.player.teleport(at(-10, 0))
    sim.run_until(lambda: wolf.distance_to(alex.player) < 4, 200)
    assert not any(sim.run() or wolf.target or any(map(is_fleeing, flock)) for _ in range(300))


def test_a_rider_steers_a_famished_pig_straight_at_a_wolf(sim, alex):
    (pig,) = famished(sim, "pig", [(1, 0)], "saddled")
    offer(sim, alex, None, pig)
    alex.player.inventory.held, alex.yaw = ItemStack("carrot_on_a_stick"), EAST
    set_on(sim, pig, at(7, 1), STATUE)
    sim.run(80)
    assert pig.position.x > 9


def test_a_tame_horse_takes_no_part_in_a_wild_herds_stampede(sim, alex):
    horse = sim.spawn("horse", at(0, 3), "tamed")
    herd = [sim.spawn("horse", at(x, 6)) for x in (-2, 0, 2)]
    set_on(sim, herd[0], at(-8, 6), STATUE)
    sim.run_until(lambda: all(map(is_fleeing, herd)), 40)
    assert not any(sim.run() or is_fleeing(horse) for _ in range(40))


def test_a_wild_herd_that_moves_on_leaves_a_players_horse_behind(sim, alex):
    sim.set_profile("horse", only=("herding",))
    own, *herd = (standing(sim, "horse", at(x, z)) for x in (0, 3) for z in (3, 6, 9))
    own.enter("tamed")
    own.owner_id = alex.player.unique_id
    sim.run(20)
    for horse in herd[:3]:
        inform(horse, at(26, 6))
    sim.run_until(lambda: all(horse.position.x > 15 for horse in herd), 600)
    assert own.distance_to(at(0, 3)) < 2


def test_a_famine_spares_pets_and_named_and_penned_animals(sim):
    famine = {"starvation": True, "starvation_interval": 20}
    sim.set_profile("sheep", hunger=famine, foraging=False)
    sim.set_profile("wolf", hunger=famine)
    pen(sim)
    penned, named, wild = famished(sim, "sheep", [(0, 0), (12, 0), (-12, 0)])
    named.name = "Dolly"
    (dog,) = famished(sim, "wolf", [(0, 12)], "tamed")
    sim.run_until(lambda: not wild.alive, 400)
    assert all(each.health == each.max_health for each in (penned, named, dog))


def test_a_pen_holds_its_flock_whole_while_famished_wolves_pace_inside_and_out(sim):
    pen(sim, 6)
    flock = famished(sim, "sheep", [(x, z) for x in (-2, 0, 2) for z in (-2, 0, 2)])
    famished(sim, "wolf", [(4, 4), (9, 0), (-9, 0)])
    sim.run(1200)
    assert all(each.health == each.max_health for each in flock)
    assert all(abs(each.position.x) < 7 and abs(each.position.z) < 7 for each in flock)
    assert not babies(sim)


def test_a_shorn_sheep_in_a_pen_grazes_its_wool_back(sim, alex):
    pen(sim)
    (sheep,) = famished(sim, "sheep", [(1, 1)])
    offer(sim, alex, "shears", sheep)
    assert "sheared" in sheep.states
    sim.run_until(lambda: "sheared" not in sheep.states, 400)
