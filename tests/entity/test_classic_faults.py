"""Ten faults that simple mob engines have, and that ours must not."""

import itertools
import logging
import math
from dataclasses import replace

import pytest

from tests.entity.support import (
    GROUND,
    WALKER,
    at,
    build,
    dropped,
    enclose,
    journey,
    of_category,
    record,
    still,
)
from wildrock.entity import Category, Cause, Damage, Drop
from wildrock.entity.mobs import CHICKEN, COW, ZOMBIE
from wildrock.protocol import packets
from wildrock.server.testing import Simulation
from wildrock.world import ItemStack
from wildrock.world.rules import GameMode
from wildrock.world.storage import StorageError, WorldStore


def events_seen(bot, actor):
    return [e.event for e in bot.received(packets.ActorEvent) if e.runtime_id == actor.runtime_id]


class TestSpawnHeightIsNoFloor:
    def test_a_mob_walks_down_below_where_it_appeared(self, sim):
        build(sim, (0, 0, 0), (1, 3, 0), "stone")
        build(sim, (2, 0, 0), (2, 1, 0), "stone")
        mob = sim.spawn(WALKER, at(0, 0, up=4))
        journey(sim, mob, at(6, 0))
        assert mob.navigator.arrived
        assert mob.position.y == GROUND

    def test_a_thrown_item_comes_down_to_the_ground(self, sim):
        [item] = sim.entities.drop_item(ItemStack("stick"), at(0, 0, up=5), velocity=(0.4, 0.1, 0))
        sim.run(60)
        assert item.position.y == GROUND

    def test_a_level_arrow_drops_and_sticks(self, sim):
        arrow = sim.entities.launch("minecraft:arrow", at(0, 0, up=2), (1.5, 0, 0))
        sim.run(20)
        stuck_at = arrow.position
        sim.run(100)
        assert stuck_at.y == pytest.approx(GROUND)
        assert (arrow.position, arrow.removed) == (stuck_at, False)

    def test_what_falls_through_the_world_dies_in_the_void(self, sim):
        build(sim, (0, -4, 0), (0, -1, 0), "air")
        mob, hurts = sim.spawn(WALKER, at(0, 0)), record(sim)
        sim.run_until(lambda: mob.removed)
        assert {event.cause for _, event in hurts} == {Cause.VOID}


def test_paths_go_up_and_mobs_jump(sim):
    bot = sim.join(at=at(8, 0, up=3))
    for step in range(3):
        build(sim, (4 + step, step, -1), (9, step, 1), "stone")
    zombie = sim.spawn(ZOMBIE, at(0, 0))
    sim.run_until(lambda: bot.player.health < 20)
    sim.run_until(lambda: zombie.on_ground and zombie.position.y == GROUND + 3, 20)


class TestDistancesGoToFeetAndBoxes:
    def test_an_item_on_the_players_own_floor_is_picked_up(self, sim):
        bot = sim.join(at=at(0, 0))
        sim.entities.drop_item(ItemStack("beef"), at(1, 0), velocity=(0, 0, 0))
        sim.run(15)
        assert bot.player.inventory.count("minecraft:beef") == 1

    @pytest.mark.parametrize(("gap", "is_hit"), [(1.35, True), (1.45, False)])
    def test_melee_reaches_as_far_as_the_box_grown_by_0_8(self, sim, gap, is_hit):
        bot = sim.join(at=at(0, 0))
        sim.spawn(replace(ZOMBIE, speed=0), (0.5 + gap, GROUND, 0.5))
        sim.run(60)
        assert (bot.player.health < 20) is is_hit


def test_only_those_who_were_shown_a_mob_hear_of_it(sim):
    near, far = sim.join("Near", at=at(0, 0)), sim.join("Far", at=at(120, 0))
    cow = sim.spawn(still(COW), at(2, 0))
    sim.run()
    cow.hurt(Damage(1))
    sim.run()
    assert events_seen(near, cow) == [packets.ActorEventType.HURT]
    assert cow.runtime_id not in far.actors
    assert events_seen(far, cow) == []

    far.walk_to(at(50, 0))
    assert far.actors[cow.runtime_id].identifier == "minecraft:cow"
    far.walk_to(at(90, 0))
    assert cow.runtime_id not in far.actors
    assert cow.runtime_id in near.actors


class TestProjectilesSweep:
    @pytest.mark.parametrize("distance", [3.0, 4.7, 6.1, 9.9])
    def test_a_fast_arrow_cannot_skip_a_chicken(self, sim, distance):
        chicken = sim.spawn(still(CHICKEN), (0.5 + distance, GROUND, 0.5))
        sim.entities.launch("minecraft:arrow", at(0, 0, up=0.6), (8, 0, 0))
        sim.run(5)
        assert chicken.health == 2

    def test_a_dropped_item_does_not_stop_it(self, sim):
        sim.entities.drop_item(ItemStack("stick"), at(2, 0), velocity=(0, 0, 0))
        cow = sim.spawn(still(COW), at(4, 0))
        sim.entities.launch("minecraft:arrow", at(0, 0, up=0.2), (3, 0, 0))
        sim.run(5)
        assert cow.health == 8
        assert dropped(sim) == [("stick", 1)]


class TestFacing:
    @pytest.mark.parametrize(
        ("x", "z", "yaw"), [(0, 9, 0), (-9, 0, 90), (0, -9, 180), (9, 0, 270)], ids="SWNE"
    )
    def test_a_client_sees_a_mob_face_the_way_it_walks(self, sim, x, z, yaw):
        bot = sim.join(at=at(5, 5))
        mob = sim.spawn(WALKER, at(0, 0))
        mob.navigator.move_to(at(x, z))
        sim.run(30)
        assert bot.actors[mob.runtime_id].yaw == pytest.approx(yaw, abs=2)

    def test_turning_on_the_spot_is_sent(self, sim):
        bot = sim.join(at=at(-5, 0))
        mob = sim.spawn(WALKER, at(0, 0))
        sim.run(5)
        mob.look_control.look_at(bot.player)
        sim.run(10)
        assert bot.actors[mob.runtime_id].head_yaw == pytest.approx(90, abs=2)
        assert mob.position == at(0, 0)


class TestCombat:
    def test_a_mob_is_knocked_back(self, sim):
        bot = sim.join(at=at(0, 0))
        cow = sim.spawn(still(COW), at(2, 0))
        bot.attack(cow)
        sim.run(30)
        assert 4 < cow.position.x < 7
        assert cow.position.z == 0.5

    def test_two_equal_hits_inside_the_immunity_time_count_once(self, sim):
        cow = sim.spawn(still(COW), at(0, 0))
        assert cow.hurt(Damage(3))
        sim.run(9)
        assert not cow.hurt(Damage(3))
        assert cow.health == 7
        sim.run()
        assert cow.hurt(Damage(3))
        assert cow.health == 4

    def test_a_harder_hit_inside_it_counts_by_the_difference(self, sim):
        cow = sim.spawn(still(COW), at(0, 0))
        cow.hurt(Damage(3))
        cow.hurt(Damage(5))
        assert cow.health == 5

    def test_hitting_a_zombie_does_not_bring_its_next_blow_forward(self, sim):
        bot, hurts = sim.join(at=at(0, 0)), record(sim)
        zombie = sim.spawn(replace(ZOMBIE, health=100), at(1, 0))
        for _ in range(10):
            sim.run(11)
            zombie.hurt(Damage(1, Cause.ENTITY_ATTACK, attacker=bot.player))
        blows = [tick for tick, event in hurts if event.victim is bot.player]
        assert len(blows) >= 4
        assert min(later - earlier for earlier, later in itertools.pairwise(blows)) == 20

    def test_a_zombie_cannot_strike_through_a_pane(self, sim):
        bot = sim.join(at=(0.1, GROUND, 0.5))
        pane = sim.game.tables.blocks.state(
            "glass_pane", {"minecraft:connection_north": True, "minecraft:connection_south": True}
        )
        build(sim, (0, 0, -1), (0, 2, 1), pane)
        zombie = sim.spawn(replace(ZOMBIE, speed=0), (0.9, GROUND, 0.5))
        zombie.alert(bot.player)
        sim.run(40)
        assert (zombie.target, bot.player.health) == (bot.player, 20)

    def test_a_zombie_drops_a_target_who_turns_creative(self, sim):
        bot = sim.join(at=at(0, 0))
        zombie = sim.spawn(ZOMBIE, at(9, 0))
        sim.run_until(lambda: zombie.target is bot.player)
        bot.player.game_mode = GameMode.CREATIVE
        sim.run()
        assert zombie.target is None
        assert not zombie.navigator.travelling
        sim.run(200)
        assert zombie.target is None

    def test_a_dead_mob_falls_over_before_it_vanishes(self, sim):
        bot = sim.join(at=at(0, 0))
        cow = sim.spawn(COW, at(5, 0))
        sim.run()
        cow.kill()
        sim.run(15)
        assert packets.ActorEventType.DEATH in events_seen(bot, cow)
        assert cow.runtime_id in bot.actors
        sim.run(6)
        assert cow.runtime_id not in bot.actors


class TestSavingNeedsNoShutdown:
    def test_a_crash_keeps_what_the_autosave_held(self, tmp_path):
        sim = Simulation(folder=tmp_path, autosave_interval=1)
        sim.spawn(COW, at(0, 0)).name = "Daisy"
        sim.run(21)
        sim._store.close()

        after_crash = Simulation(folder=tmp_path)
        assert [cow.name for cow in of_category(after_crash, Category.ANIMAL)] == ["Daisy"]
        after_crash.close()

    def test_a_failed_save_is_reported(self, monkeypatch, caplog):
        def disk_full(*_):
            raise StorageError("the disk is full")

        sim = Simulation(autosave_interval=1)
        monkeypatch.setattr(WorldStore, "write", disk_full)
        sim.run(22)
        [error] = [line for line in caplog.records if line.levelno == logging.ERROR]
        assert "the disk is full" in error.getMessage()


class TestMerging:
    def test_a_client_is_told_the_merged_count(self, sim):
        bot = sim.join(at=at(8, 0))
        for count in (3, 4):
            sim.entities.drop_item(ItemStack("stick", count), at(0, 0), velocity=(0, 0, 0))
        sim.run(30)
        [item] = of_category(sim, Category.ITEM)
        update = packets.ActorEvent(item.runtime_id, packets.ActorEventType.UPDATE_STACK_SIZE, 7)
        assert bot.received(packets.ActorEvent) == [update]
        assert list(bot.actors) == [item.runtime_id]

    def test_a_heap_is_not_compared_pair_by_pair_and_then_not_at_all(self, sim, monkeypatch):
        comparisons = []
        monkeypatch.setattr(ItemStack, "stacks_with", lambda *pair: comparisons.append(pair))
        for meta in range(400):
            sim.entities.drop_item(ItemStack("stick", meta=meta), at(0, 0), velocity=(0, 0, 0))
        sim.run(40)
        assert 0 < len(comparisons) <= 400 * 24
        comparisons.clear()
        sim.run(100)
        assert comparisons == []


class TestEachKindHasItsOwnBody:
    def test_health_differs(self, sim):
        kinds = ("pig", "cow", "chicken", "zombie", "skeleton")
        healths = [sim.spawn(f"minecraft:{kind}", at(0, 0)).health for kind in kinds]
        assert healths == [10, 10, 4, 20, 20]

    def test_things_slide_farther_on_ice_than_on_grass(self, sim):
        build(sim, (0, -1, 5), (30, -1, 5), "ice")
        [on_grass], [on_ice] = (
            sim.entities.drop_item(ItemStack("stick"), at(0, z), velocity=(0.4, 0, 0))
            for z in (0, 5)
        )
        sim.run(200)
        assert on_grass.position.x < 2
        assert on_ice.position.x > 8

    def test_a_cow_floats_and_water_puts_it_out(self, sim):
        enclose(sim, (-2, -2), (2, 2), "stone", height=7)
        build(sim, (-1, 0, -1), (1, 3, 1), "water")
        cow = sim.spawn(COW, at(0, 0))
        cow.fire_ticks = 200
        sim.run(200)
        assert (cow.on_fire, cow.health) == (False, 10)
        assert math.isclose(cow.position.y, GROUND + 3.6, abs_tol=0.5)

    def test_loot_is_data_on_the_type(self, sim):
        sim.spawn(replace(COW, loot=(Drop("diamond", 3),)), at(0, 0)).kill()
        assert dropped(sim) == [("diamond", 3)]
