"""The short cuts that make crowds cheap, none of which a player may notice."""

from collections import Counter
from dataclasses import replace

import pytest

from tests.entity.support import BEAST, GROUND, WALKER, at, build, enclose, record
from wildrock.entity import GoalStop, Signal, State, Watch
from wildrock.entity.forms.copying import twin_of
from wildrock.entity.goals import RandomLookAround
from wildrock.entity.kernels.spatial import MOST_SORTED
from wildrock.entity.mob_type import MobType
from wildrock.world import ItemStack


def settled(sim, entity):
    sim.run(20)
    assert entity.on_ground
    return entity


def test_what_rests_falls_in_the_very_tick_after_its_floor_goes(sim):
    build(sim, (0, 0, 0), (2, 0, 0), "stone")
    (item,) = sim.entities.drop_item(ItemStack("stick"), at(2, 0, 1), velocity=(0, 0, 0))
    mob = settled(sim, sim.spawn(BEAST, at(0, 0, 1)))
    build(sim, (0, 0, 0), (2, 0, 0), "air")
    sim.run()
    assert mob.position.y < GROUND + 1
    assert item.position.y < GROUND + 1


@pytest.mark.parametrize("pusher", ["mob", "player"])
def test_a_resting_mob_gives_way_as_soon_as_it_is_walked_into(sim, pusher):
    alex = sim.join(at=at(-9, 0))
    mobs = [settled(sim, sim.spawn(BEAST, at(0, z))) for z in (0, 3, 6)]
    for mob in mobs:
        before = mob.position
        if pusher == "mob":
            sim.spawn(BEAST, before - (0.3, 0, 0))
        else:
            alex.position = before - (0.3, 0, 0)
        sim.run(2)
        assert mob.position.x > before.x


def test_a_fence_sunk_in_level_ground_still_trips_a_walker(sim):
    build(sim, (3, -1, -2), (3, -1, 2), "oak_fence")
    mob = settled(sim, sim.spawn(WALKER, at(0, 0)))
    mob.move_control.move_towards(at(6, 0))
    sim.run_until(lambda: mob.position.x > 3.4)
    assert mob.position.y == GROUND + 0.5


def test_an_arrow_finds_a_mob_in_a_heap_of_items_and_searches_find_all_three(sim):
    mob = sim.spawn(BEAST, at(6, 0))
    for _ in range(60):
        sim.entities.drop_item(ItemStack("wooden_sword"), at(6, 0))
    sim.run(30)
    arrow = sim.entities.launch("arrow", at(0, 0, 1), (2.0, 0.0, 0.0))
    sim.run()
    assert len(sim.entities.actors_near(at(6, 0), 8)) == 62
    assert sim.entities.actors_near(at(6, 0), 8, "projectile") == [arrow]
    sim.run(4)
    assert mob.health < mob.max_health


def test_a_watch_notices_items(sim):
    mob = sim.spawn(BEAST, at(0, 0))
    mob.senses.watch(Watch(Signal.FRIEND_NEAR, 6, "item"))
    (item,) = sim.entities.drop_item(ItemStack("stick"), at(3, 0))
    sim.run(30)
    assert mob.senses.holds(Signal.FRIEND_NEAR)
    item.remove()
    sim.run(8)
    assert not mob.senses.holds(Signal.FRIEND_NEAR)


def test_a_mob_is_found_at_once_by_a_family_that_a_state_gives_it(sim):
    kind = MobType(id="test:werewolf", states={"turned": State(families=("wolf",))})
    mob = settled(sim, sim.spawn(kind, at(0, 0)))
    mob.enter("turned")
    for _ in range(10):
        assert sim.entities.actors_near(at(2, 0), 4, "wolf") == [mob]
        sim.run()


@pytest.mark.parametrize("count", [MOST_SORTED - 1, MOST_SORTED, MOST_SORTED + 1])
def test_few_or_many_are_listed_nearest_first(sim, count):
    mobs = [sim.spawn(BEAST, at((-1) ** n * n / 4, 0)) for n in range(count)]
    assert sim.entities.actors_near(at(0, 0), 20) == mobs


def test_a_follower_comes_right_up_to_a_far_leader_who_has_shifted_a_little(sim):
    leader, mob = sim.spawn(BEAST, at(24, 0)), sim.spawn(WALKER, at(0, 0))
    mob.navigator.follow(leader, within=1)
    sim.run(5)
    leader.teleport(at(24, 4))
    sim.run_until(lambda: mob.distance_to(leader) <= 1.1, max_ticks=250)


def test_a_horde_gets_through_one_gap_in_a_wall(sim):
    enclose(sim, (-4, -4), (4, 4), "stone")
    build(sim, (4, 0, 0), (4, 1, 0), "air")
    leader = sim.join(at=at(0, 0)).player
    horde = {sim.spawn(WALKER, at(-8 - n % 5, n // 5 - 4)) for n in range(40)}
    for mob in horde:
        mob.navigator.follow(leader)

    def all_are_in():
        return all(max(abs(mob.position.x), abs(mob.position.z)) < 4.5 for mob in horde)

    sim.run_until(all_are_in)


def test_a_goal_that_says_how_it_is_copied_is_copied_that_way():
    class Numbered:
        def __init__(self, number):
            self.number, self.seen = number, []

        def __copy__(self):
            return Numbered(self.number + 1)

    class Slotted:
        __slots__ = ("__dict__", "number")

    slotted = Slotted()
    slotted.number = 7
    assert twin_of(Numbered(1)).number == 2
    assert twin_of(slotted).number == 7


def test_a_search_goes_past_the_crowd_close_by_and_asks_about_each_once(sim):
    seeker = sim.spawn(BEAST, at(0, 0))
    crowd = [sim.spawn(WALKER, at(0.2 * step, 0)) for step in range(1, 100)]
    asked = []

    def is_the_last(actor):
        asked.append(actor)
        return actor is crowd[-1]

    assert seeker.senses.nearest(32, where=is_the_last) is crowd[-1]
    assert asked == crowd


def test_a_crowd_that_arrived_together_does_not_change_its_mind_together(sim):
    gazer = replace(BEAST, goals=((1, RandomLookAround(interval=1)),))
    crowd = [sim.spawn(gazer, at(x, z)) for x in range(-16, 16) for z in range(-16, 16)]
    stops = record(sim, GoalStop)
    sim.run(410)
    assert {event.mob for _, event in stops} == set(crowd)
    assert max(Counter(tick for tick, _ in stops).values()) < len(crowd) / 6
