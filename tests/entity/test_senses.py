"""Signals, and looking for places."""

from dataclasses import dataclass, replace

import pytest

from tests.entity.support import GROUND, WALKER, at, build, enclose
from wildrock.entity import Dimensions, Goal, Signal, State
from wildrock.entity.goals.looking import RandomLookAround
from wildrock.entity.goals.movement import MoveTowardsRestriction, MoveTowardsTarget
from wildrock.entity.signals import Watch
from wildrock.world import ItemStack
from wildrock.world.rules import GameMode

CAT = replace(WALKER, id="test:cat", families=("cat",), burns_in_daylight=False)


@dataclass(kw_only=True)
class Wary(Goal):
    wakes_on = Signal.THREAT_NEAR
    asked: int = 0

    @property
    def watches(self):
        return (Watch(Signal.THREAT_NEAR, 6, "cat"),)

    def can_start(self, mob):
        self.asked += 1
        return False


def holds(sim, mob, signal, after=9):
    sim.run(after)
    return mob.senses.holds(signal)


def test_the_sky_raises_its_signals(sim):
    build(sim, (5, 4, 0), (5, 4, 0), "stone")
    outside, sheltered = sim.spawn(CAT, at(0, 0)), sim.spawn(CAT, at(5, 0))

    def sky(mob):
        sim.run(20)
        signals = Signal.DAYTIME | Signal.NIGHT | Signal.RAINING | Signal.IN_SUNLIGHT
        return {signal.name for signal in signals if mob.senses.holds(signal)}

    assert sky(outside) == {"NIGHT"}
    sim.command("time set noon")
    assert (sky(outside), sky(sheltered)) == ({"DAYTIME", "IN_SUNLIGHT"}, {"DAYTIME"})
    sim.command("weather rain")
    sim.run_until(lambda: sim.game.is_raining)
    assert sky(outside) == {"DAYTIME", "RAINING"}


def test_a_goal_is_not_asked_until_what_it_watches_comes_near(sim):
    mob, goal = sim.spawn(CAT, at(0, 0)), Wary()
    handle, cat = mob.goals.add(1, goal), sim.spawn(CAT, at(7, 0))
    sim.spawn(WALKER, at(2, 0))
    sim.run(50)
    assert goal.asked == 0
    cat.teleport(at(0, -5))
    sim.run(12)
    assert goal.asked > 0
    mob.goals.remove(handle)
    assert not holds(sim, mob, Signal.THREAT_NEAR)


def test_only_a_held_lure_in_range_is_noticed(sim):
    player, mob = sim.join(at=at(0, 0)).player, sim.spawn(CAT, at(5, 0))
    mob.senses.watch(Watch(Signal.LURE_NEAR, 6, ("wheat", "carrot")))
    for item, lures in (("minecraft:bone", False), ("minecraft:carrot", True)):
        player.inventory.held = ItemStack(item)
        assert holds(sim, mob, Signal.LURE_NEAR) is lures
    mob.teleport(at(7, 0))
    assert not holds(sim, mob, Signal.LURE_NEAR)


@pytest.mark.parametrize(
    ("mode", "near", "prey"),
    [
        (GameMode.SURVIVAL, True, True),
        (GameMode.CREATIVE, True, False),
        (GameMode.SPECTATOR, False, False),
    ],
)
def test_spectators_are_not_near_and_creative_players_are_not_prey(sim, mode, near, prey):
    sim.join(at=at(0, 0)).player.game_mode = mode
    mob = sim.spawn(CAT, at(3, 0))
    mob.senses.watch(Watch(Signal.PREY_NEAR, 8, "player"))
    assert (holds(sim, mob, Signal.PLAYER_NEAR), holds(sim, mob, Signal.PREY_NEAR)) == (near, prey)


def test_a_pet_notices_its_own_owner_straying_and_fighting(sim):
    owner, stranger = sim.join(at=at(0, 0)).player, sim.join("Alex", at=at(20, 0))
    pet, foe = sim.spawn(CAT, at(3, 0)), sim.spawn(WALKER, at(21, 0))
    pet.owner_id = owner.unique_id
    pet.senses.watch(Watch(Signal.OWNER_FAR, 10))
    stranger.attack(foe)
    assert not holds(sim, pet, Signal.OWNER_FAR | Signal.OWNER_FIGHTING)
    owner.teleport(at(15, 0))
    assert holds(sim, pet, Signal.OWNER_FAR, after=20)
    owner.strike(foe, 1)
    assert holds(sim, pet, Signal.OWNER_FIGHTING)
    assert not holds(sim, pet, Signal.OWNER_FIGHTING, after=100)


def test_components_raise_their_own_signals_and_no_others(sim):
    mob = sim.spawn(CAT, at(0, 0))
    mob.senses.set_signal(Signal.CUSTOM_8, True)
    assert holds(sim, mob, Signal.CUSTOM_8)
    mob.senses.set_signal(Signal.CUSTOM_8, False)
    assert not holds(sim, mob, Signal.CUSTOM_8)
    with pytest.raises(ValueError, match="engine's"):
        mob.senses.set_signal(Signal.HAS_TARGET, True)
    with pytest.raises(ValueError, match="one of TARGET_NEAR"):
        Watch(Signal.HURT, 3)


def test_random_spots_go_the_way_that_is_asked(sim):
    build(sim, (-6, 3, -6), (-1, 3, 6), "stone")
    mob = sim.spawn(CAT, at(0, 0))

    def xs(**wish):
        spots = [mob.senses.random_spot(8, 1, **wish) for _ in range(100)]
        return min(spot.x for spot in spots), max(spot.x for spot in spots)

    assert -7.5 <= xs()[0] < -5 < 5 < xs()[1] <= 8.5
    assert 0.5 <= xs(towards=at(4, 0))[0] < xs(towards=at(4, 0))[1] <= 4.5
    assert xs(away_from=at(4, 0))[1] <= 0.5
    assert -5.5 <= xs(shaded=True)[0] < xs(shaded=True)[1] <= -0.5
    assert xs(around=at(20, 0))[0] >= 12.5
    mob.home, mob.home_radius = at(2, 0), 6
    assert -3.5 <= xs()[0] < xs()[1] <= 8.5


def test_a_teleport_spot_is_on_safe_ground_or_nowhere(sim):
    build(sim, (-3, -1, -3), (3, -1, 3), "magma")
    owner, pet = sim.spawn(WALKER, at(0, 0)), sim.spawn(CAT, at(20, 0))
    assert pet.senses.spot_beside(owner) is None
    build(sim, (2, -1, 1), (2, -1, 1), "stone")
    assert pet.senses.spot_beside(owner) == at(2, 1)


def test_the_nearest_block_of_some_kinds_is_found(sim):
    chest, furnace = (-3, GROUND, 2), (5, GROUND + 1, 0)
    sim.set_block(chest, "chest")
    sim.set_block(furnace, "furnace")
    senses, kinds = sim.spawn(CAT, at(0, 0)).senses, ("chest", "furnace")
    assert sim.entities.blocks_near(at(4, 0), kinds, 8, 1) == [furnace, chest]
    assert senses.nearest_block(kinds, 8, 1, lambda pos: pos.x > 0) == furnace
    assert senses.nearest_block(kinds, 2, 1) is None
    with pytest.raises(ValueError, match="no block called"):
        senses.nearest_block("chets", 8, 1)


def test_a_stray_heads_home(sim):
    mob = sim.spawn(replace(CAT, goals=((1, MoveTowardsRestriction()),)), at(30, 0))
    mob.home, mob.home_radius = at(0, 0), 5
    sim.run_until(lambda: mob.within_home(mob.position), 900)


def test_it_heads_for_a_target_that_is_near_enough(sim):
    goals = ((1, MoveTowardsTarget(within_radius=12)),)
    near, far = (sim.spawn(replace(CAT, goals=goals), at(x, 0)) for x in (-11, 14))
    near.target = far.target = sim.spawn(WALKER, at(0, 0))
    sim.run_until(lambda: near.distance_to(at(0, 0)) < 3)
    assert far.position == at(14, 0)


def test_a_head_turns_no_faster_than_asked(sim):
    mob = sim.spawn(CAT, at(0, 0))
    mob.look_control.look_at(at(-9, 0, up=30), yaw_speed=10, pitch_speed=4)
    sim.run(3)
    assert (mob.head_yaw, mob.pitch) == (30, -12)


def test_a_mob_far_from_players_glances_about_with_few_decisions(sim):
    starts = []

    class Counted(RandomLookAround):
        def start(self, mob):
            starts.append(mob.now)
            super().start(mob)

    mob = sim.spawn(replace(CAT, goals=((1, Counted()),)), at(0, 0))
    yaws = [sim.run() or round(mob.head_yaw) for _ in range(600)]
    assert len({yaw for yaw in yaws if yaws.count(yaw) > 15}) > 6
    assert len(starts) == 2
    sim.join(at=at(3, 0))
    sim.run(300)
    assert len(starts) > 5


def test_one_that_grows_in_a_corner_steps_out_of_the_wall(sim):
    enclose(sim, (-1, -1), (3, 3), "stone")
    kind = replace(CAT, states={"big": State(size=Dimensions(width=1.4))})
    mob = sim.spawn(kind, (0.3, GROUND, 0.3))
    mob.enter("big")
    assert mob.position == pytest.approx((0.7, GROUND, 0.7))
