"""Hunts, wild births, and what keeps their numbers within bounds."""

import pytest

from tests.entity.ecology.test_foraging import satiety, spawn
from tests.entity.goals.animals import babies
from tests.entity.support import enclose, record
from tests.experiments.thirty_days import meadow, sprint, tally_events
from wildrock.entity import EntityDeath, EntityTarget
from wildrock.entity.ecology.needs import Needs, is_kept
from wildrock.entity.mobs import CHICKEN, FOX, SHEEP, SKELETON, WOLF

QUICK = {"interval": 40, "rest": 100}


@pytest.fixture
def wild(no_errors_logged):
    return meadow(7, half_width=20)


def flock(sim, count, kind=SHEEP, x=6):
    return [spawn(sim, kind, x + n % 3, n // 3, 100) for n in range(count)]


@pytest.mark.parametrize(("hunter", "prey"), [(WOLF, SHEEP), (FOX, CHICKEN)], ids=["wolf", "fox"])
def test_a_predator_hunts_only_when_hungry_and_one_kill_feeds_it(wild, hunter, prey):
    flock(wild, 8, prey)
    mob = spawn(wild, hunter, -3, 0, 90)
    targets, deaths = record(wild, EntityTarget), record(wild, EntityDeath)
    sprint(wild, 600)
    assert not targets

    mob.get(Needs).set_satiety(mob, 40)
    wild.run_until(lambda: satiety(mob) > 90, 3000)
    sprint(wild, 800)
    assert [death.victim.identifier for _, death in deaths] == [prey.id]


def test_a_famished_pack_leaves_the_last_few_sheep(wild):
    wild.set_profile("sheep", breeding=False)
    wild.set_profile("wolf", hunting={"meal": 0, "rest": 20})
    sheep = flock(wild, 7)
    for z in range(3):
        spawn(wild, WOLF, -3, z, 20)
    sprint(wild, 2500)
    assert sum(each.alive for each in sheep) == 4


def test_wolves_leave_a_farm_alone_and_still_hate_skeletons(wild):
    wild.set_profile("wolf", hunting={"scarce_at": 0})
    enclose(wild, (0, -4), (10, 6), "oak_fence", 1)
    flock(wild, 6)
    for sheep in flock(wild, 3, x=-10):
        sheep.name = "Dolly"
    wolves = [spawn(wild, WOLF, x, 0, 5) for x in (2, -4)]
    targets = record(wild, EntityTarget)
    sprint(wild, 800)
    assert not targets

    skeleton = wild.spawn(SKELETON, wolves[0].position)
    wild.run_until(lambda: wolves[0].target is skeleton, 1500)


def test_well_fed_sheep_breed_up_to_the_cap_and_their_lambs_are_wild(wild):
    wild.set_profile("sheep", hunger={"per_day": 0}, breeding=QUICK | {"cap": 9, "radius": 64})
    parents = flock(wild, 4)
    sprint(wild, 1500)
    lambs = babies(wild)
    assert len(lambs) == 5
    assert not any(map(is_kept, lambs))
    assert {lamb.parent_ids[0] for lamb in lambs} <= {each.unique_id for each in parents}


def test_the_hungry_and_the_penned_do_not_breed_by_themselves(wild):
    wild.set_profile("sheep", only=("hunger", "breeding"), breeding=QUICK)
    enclose(wild, (4, -2), (10, 4), "oak_fence", 1)
    flock(wild, 3)
    for z in range(3):
        spawn(wild, SHEEP, -8, z, 40)
    sprint(wild, 600)
    assert not babies(wild)


def test_in_a_hurried_season_some_are_born_some_are_eaten_and_some_starve(wild):
    wild.set_profile("sheep", breeding={"interval": 600, "rest": 600})
    wild.set_profile("wolf", hunger={"per_day": 3000, "starvation_interval": 40}, breeding=False)
    flock(wild, 8)
    for z in range(4):
        spawn(wild, WOLF, -8, z, 30 + 15 * z)
    tally = tally_events(wild)
    sprint(wild, 3000)
    assert min(tally["sheep born"], tally["sheep killed"], tally["wolf starved"]) > 0
