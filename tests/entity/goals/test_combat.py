"""Choosing a target, and attacking it."""

from dataclasses import replace

import pytest

from tests.entity.support import BEAST, WALKER, at, build, enclose, record
from wildrock.entity import Navigator, ProjectileHit, Slot
from wildrock.entity.goals import HurtByTarget, MeleeAttack, NearestAttackableTarget, RangedAttack
from wildrock.world import ItemStack

HARE = replace(BEAST, id="test:hare", families=("hare",))
STOAT = replace(BEAST, id="test:stoat", families=("stoat",))


def hunter(goal, *goals):
    return replace(WALKER, target_goals=((1, goal),), goals=tuple(enumerate(goals)))


def after_hares(**options):
    return hunter(NearestAttackableTarget(families="hare", **options))


def test_prey_behind_a_wall_is_found_only_by_a_hunter_that_need_not_see(sim):
    enclose(sim, (4, -1), (6, 1), "stone", height=3)
    hare = sim.spawn(HARE, at(5, 0))
    sighted = sim.spawn(after_hares(), at(0, 0))
    nosy = sim.spawn(after_hares(must_see=False), at(0, 2))
    sim.run_until(lambda: nosy.target)
    for _ in range(150):
        sim.run()
        assert (sighted.target, nosy.target) == (None, hare)


def test_a_hunter_that_must_reach_passes_over_penned_prey_and_seldom_searches(sim, monkeypatch):
    searches, can_reach = [], Navigator.can_reach
    monkeypatch.setattr(Navigator, "can_reach", lambda *a: searches.append(a) or can_reach(*a))
    enclose(sim, (3, -2), (7, 2), "stone", height=3)
    sim.spawn(HARE, at(5, 0))
    mob = sim.spawn(after_hares(must_see=False, must_reach=True), at(0, 0))
    sim.run(200)
    assert mob.target is None
    assert 1 <= len(searches) <= 5
    free = sim.spawn(HARE, at(-9, 0))
    sim.run_until(lambda: mob.target is free)


@pytest.mark.parametrize(
    "choosy",
    [{"excluded_families": "stoat"}, {"where": lambda _, prey: prey.identifier == HARE.id}],
)
def test_filters_pass_over_the_nearest(sim, choosy):
    sim.spawn(STOAT, at(2, 0))
    hare = sim.spawn(HARE, at(8, 0))
    mob = sim.spawn(hunter(NearestAttackableTarget(families="mob", **choosy)), at(0, 0))
    sim.run_until(lambda: mob.target)
    assert mob.target is hare


def test_a_hunter_is_not_asked_until_prey_is_within_its_follow_range(sim):
    asked = []

    class Counting(NearestAttackableTarget):
        def find_target(self, mob):
            asked.append(mob.now)
            return super().find_target(mob)

    mob = sim.spawn(replace(hunter(Counting(families="hare")), follow_range=24), at(0, 0))
    hare = sim.spawn(HARE, at(30, 0))
    sim.run(100)
    assert asked == []
    hare.teleport(at(22, 0))
    sim.run_until(lambda: mob.target is hare)


def test_a_pet_turns_on_neither_its_owner_nor_their_other_pets(sim):
    bot = sim.join(at=at(0, 0))
    pet, other = (sim.spawn(hunter(HurtByTarget()), at(2, z)) for z in (0, 2))
    pet.owner_id = other.owner_id = bot.player.unique_id
    bot.attack(pet)
    pet.strike(other, 1)
    sim.run(20)
    assert (pet.attacker, other.attacker) == (bot.player, pet)
    assert (pet.target, other.target) == (None, None)


def test_a_wild_pack_does_not_rouse_tame_ones_of_its_kind(sim):
    bot = sim.join(at=at(0, 0))
    kind = hunter(HurtByTarget(alert_same_type=True))
    victim, wild, tame = (sim.spawn(kind, at(2, z)) for z in (0, 3, 6))
    tame.owner_id = 12345
    bot.attack(victim)
    sim.run(5)
    assert (wild.target, tame.target) == (bot.player, None)


@pytest.mark.parametrize("track_target", [True, False])
def test_a_melee_goal_deals_only_with_its_families(sim, track_target):
    bite = MeleeAttack(families="hare", track_target=track_target)
    mob = sim.spawn(replace(WALKER, goals=((1, bite),)), at(0, 0))
    stoat, hare = sim.spawn(STOAT, at(1, 0)), sim.spawn(HARE, at(0, 6))
    mob.target = stoat
    sim.run(40)
    mob.target = hare
    sim.run(10)
    hare.teleport(at(-6, 6))
    sim.run_until(lambda: hare.health < 20)
    assert stoat.health == 20


def test_a_sword_adds_to_a_mobs_blow(sim):
    mob, hare = sim.spawn(WALKER, at(0, 0)), sim.spawn(HARE, at(1, 0))
    mob.equipment[Slot.HAND] = ItemStack("minecraft:iron_sword")
    mob.attack(hare)
    assert hare.health == 20 - 3 - 6


@pytest.mark.parametrize(("speed", "distance", "up"), [(1.6, 25, 0), (1.6, 8, 6), (0.75, 9, 0)])
def test_a_true_shot_drops_onto_its_mark(sim, speed, distance, up):
    hits = record(sim, ProjectileHit)
    build(sim, (distance, up - 1, 0), (distance, up - 1, 0), "stone")
    mob, hare = sim.spawn(WALKER, at(0, 0)), sim.spawn(HARE, at(distance, 0, up))
    mob.shoot("minecraft:arrow", hare, speed=speed)
    sim.run_until(lambda: hits)
    assert hits[0][1].victim is hare


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda: NearestAttackableTarget(families=()), "at least one"),
        (lambda: HurtByTarget(where="creeper"), "a function"),
        (lambda: RangedAttack(power=0), "above 0"),
    ],
)
def test_senseless_parameters_are_refused(make, complaint):
    with pytest.raises((TypeError, ValueError), match=complaint):
        make()
