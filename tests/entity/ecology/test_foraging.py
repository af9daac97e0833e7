"""Hunger, and the grass that it costs."""

from itertools import pairwise

import pytest

from tests.entity.goals.animals import acted, babies, hold, offer
from tests.entity.support import GROUND, at, build, enclose, record, reloaded
from tests.experiments.marginal_value import mean_stay
from tests.experiments.thirty_days import sprint
from wildrock.entity import Animation, Cause, EntityDeath, Signal
from wildrock.entity.ecology.foraging import Forage
from wildrock.entity.ecology.herding import herd_of
from wildrock.entity.ecology.needs import Needs, is_kept
from wildrock.entity.mobs import CHICKEN, COW, PIG, RABBIT, SHEEP, WOLF
from wildrock.server.testing import Simulation

FEEDING = ("hunger", "foraging")


@pytest.fixture
def wild(no_errors_logged):
    sim = Simulation(seed=7, ecology=True)
    for kind in ("sheep", "cow", "pig", "chicken"):
        sim.set_profile(kind, only=FEEDING)
    return sim


def spawn(sim, kind, x, z, satiety, *states, up=0):
    mob = sim.spawn(kind, at(x, z, up), *states)
    for level in (100, satiety):  # By way of full, since it may have spawned in mid-meal.
        mob.get(Needs).set_satiety(mob, level)
    return mob


def satiety(mob):
    return mob.get(Needs).satiety(mob)


def ground(sim, name, reach=30):
    return sim.entities.blocks_near((0, GROUND - 1, 0), name, reach, 0)


@pytest.mark.parametrize(
    ("kind", "seen"),
    [(COW, Animation.EAT_GRASS), (PIG, Animation.FEED), (CHICKEN, Animation.FEED)],
    ids=["grazing", "rooting", "pecking"],
)
def test_an_animal_grows_hungry_and_feeds_in_plain_sight_until_it_is_full(wild, kind, seen):
    alex = wild.join("Alex")
    mob = spawn(wild, kind, 3, 3, 51)
    wild.run(90)
    assert not acted(alex, mob, seen)
    wild.run_until(lambda: mob.senses.holds(Signal.HUNGRY), 20)
    wild.run_until(lambda: not mob.senses.holds(Signal.HUNGRY), 1500)
    assert satiety(mob) > 79
    assert acted(alex, mob, seen) >= 4


def test_a_crowd_thins_its_pasture_but_never_bares_it_and_the_grass_comes_back(wild):
    wild.set_profile("sheep", hunger={"per_day": 5000}, foraging={"wear": 1, "bite_ticks": 1})
    enclose(wild, (-1, -1), (8, 8), "oak_fence", 1)
    flock = [spawn(wild, SHEEP, x, 3, 0) for x in range(8)]
    sprint(wild, 1000)
    bare = [pos for pos in ground(wild, "dirt") if 0 <= pos.x < 8 and 0 <= pos.z < 8]
    assert 24 <= len(bare) <= 32

    for sheep in flock:
        sheep.remove()
    wild.command("time set day")
    wild.command("gamerule randomtickspeed 200")
    sprint(wild, 400)
    assert not ground(wild, "dirt")


def test_without_mobgriefing_it_is_fed_and_the_lawn_is_left(wild):
    wild.set_profile("pig", foraging={"wear": 1})
    wild.command("gamerule mobgriefing false")
    pig = spawn(wild, PIG, 0, 0, 40)
    wild.run_until(lambda: satiety(pig) > 70)
    assert not ground(wild, "dirt")


def test_it_walks_past_a_thin_patch_to_a_rich_one(wild):
    build(wild, (-16, -1, -16), (20, -1, 16), "stone")
    build(wild, (-4, -1, 0), (-2, -1, 2), "grass_block")
    build(wild, (8, -1, 0), (11, -1, 3), "grass_block")
    cow = spawn(wild, COW, 0, 1, 5)
    wild.run_until(lambda: satiety(cow) > 5)
    assert cow.position.x > 7.5


def test_a_rabbit_hops_down_a_bank_to_its_food_unhurt(wild):
    build(wild, (-20, 0, -20), (-1, 2, 20), "stone")
    blows = record(wild)
    rabbits = [spawn(wild, RABBIT, -1 - z % 3, z, 20, up=3) for z in range(-12, 12, 2)]
    for rabbit in rabbits:
        rabbit.navigator.move_to(at(3, rabbit.position.z), 0.6)
    wild.run(200)
    assert sum(rabbit.position.y < GROUND + 1 for rabbit in rabbits) > 6
    assert not blows


def test_with_no_food_in_view_it_searches_nearby_first_and_then_farther(wild):
    wild.command(f"fill -40 {GROUND - 1} -40 40 {GROUND - 1} 40 stone")
    legs = []
    for _ in range(5):
        cow, aims = spawn(wild, COW, 0, 0, 30), []
        search = cow.goals.find(Forage)
        wild.run_until(lambda search=search: search.running)
        aims.append(cow.position)
        while search.running:
            wild.run()
            if cow.navigator.arrived:
                aims.append(cow.position)
        legs.append([(b - a).length for a, b in pairwise(aims)])
        cow.remove()
    assert sum(each[-1] for each in legs) > 2 * sum(each[0] for each in legs)


def test_on_barren_ground_it_would_lead_the_herd_back_to_where_it_last_fed(wild):
    wild.set_profile("cow", herding={"enabled": True})
    cow = spawn(wild, COW, -30, 0, 30)
    wild.run_until(lambda: satiety(cow) > 31)
    build(wild, (10, 5, -8), (26, 5, 8), "stone")
    cow.teleport(at(18, 0, up=6))
    assert not herd_of(cow).informed
    wild.run_until(lambda: herd_of(cow).informed, 2000)


def test_it_stays_longer_in_a_patch_when_the_next_is_far():
    near, far = (mean_stay(1, spacing, visits=12, settling=4) for spacing in (8, 28))
    assert far > near


def test_wheat_draws_a_cow_from_its_meal_and_a_shorn_sheep_grazes_its_wool_back(wild):
    alex = wild.join("Alex", at=at(8, 0))
    cow, sheep = spawn(wild, COW, 0, 0, 10), spawn(wild, SHEEP, -20, 0, 10, "sheared")
    wild.run_until(lambda: cow.goals.find(Forage).running)
    hold(alex, "wheat")
    wild.run_until(lambda: cow.distance_to(alex.player) < 3, 150)
    wild.run_until(lambda: "sheared" not in sheep.states)


def test_only_the_wild_starve_and_only_if_the_profile_says_so(wild):
    alex = wild.join("Alex", at=at(20, 20))
    parents = [spawn(wild, SHEEP, 20 + x, 21, 90) for x in range(2)]
    offer(wild, alex, "wheat", *parents)
    wild.run_until(lambda: babies(wild))
    (bred,) = babies(wild)
    bred.leave("baby")
    enclose(wild, (-30, -30), (-3, -3), "oak_fence", 1)
    enclose(wild, (10, -10), (15, -5), "stone")
    fenced, walled, named, stray = (
        spawn(wild, SHEEP, x, z, 0) for x, z in ((-15, -15), (12, -8), (5, 5), (0, 12))
    )
    named.name = "Dolly"
    pet, cow = spawn(wild, WOLF, 5, 30, 0, "tamed"), spawn(wild, COW, 5, 8, 0)
    deaths = record(wild, EntityDeath)
    famine = {"starvation": True, "starvation_interval": 20, "per_day": 24_000}
    for kind in ("sheep", "wolf"):
        wild.set_profile(kind, only=("hunger",), hunger=famine)
    wild.set_profile("cow", only=("hunger",), hunger={"starvation_interval": 20})
    wild.run(320)
    assert [(death.victim, death.damage.cause) for _, death in deaths] == [(stray, Cause.STARVE)]
    for mob in (*parents, bred, fenced, walled, named, pet, cow):
        assert (satiety(mob), mob.health) == (0, mob.max_health)


def test_a_pen_with_a_gap_is_no_pen(wild):
    enclose(wild, (-5, -5), (5, 5), "oak_fence", 1)
    assert is_kept(wild.spawn(SHEEP, at(0, 0)))
    build(wild, (-5, 0, 0), (-5, 0, 0), "air")
    assert not is_kept(wild.spawn(SHEEP, at(0, 0)))


def test_hunger_outlasts_a_restart_and_a_reload(tmp_path):
    sim = Simulation(ecology=True, folder=tmp_path)
    wolf = spawn(sim, WOLF, 0, 0, 42)
    sim.run(400)
    assert satiety(wolf) == pytest.approx(41)
    sim.close()

    sim = Simulation(ecology=True, folder=tmp_path)
    wolf = sim.entities.by_unique_id(wolf.unique_id)
    assert satiety(wolf) == pytest.approx(41)
    assert wolf.senses.holds(Signal.HUNGRY)
    sim.set_profile("wolf", hunger={"per_day": 240})
    sim.run(100)
    assert satiety(reloaded(sim, wolf)) == pytest.approx(40)
    sim.close()


@pytest.mark.parametrize(
    ("section", "complaint"),
    [
        ({"foraging": {"food": {"gras": "dirt"}}}, 'names of blocks in food, not "gras"'),
        ({"hunger": {"full_at": 20}}, "above hungry_below"),
        ({"hunting": {"prey": []}}, "at least one family"),
    ],
)
def test_a_mistake_in_these_sections_is_explained(section, complaint):
    with pytest.raises(ValueError, match=complaint):
        Simulation(ecology=True, pinned_radius=None).set_profile("sheep", **section)
