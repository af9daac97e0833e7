"""What has left the world is freed, though full collections are rare."""

import gc
import sys
import weakref
from dataclasses import replace

import pytest
from nbtlib import Long, String

from wildrock.entity import Effect, EffectType, Slot
from wildrock.entity.mobs import COW
from wildrock.server.process import collector
from wildrock.server.testing import Simulation
from wildrock.world import ItemStack

HERE = (0.5, -60, 0.5)


@pytest.fixture(autouse=True)
def no_collections():
    gc.disable()
    yield
    gc.enable()


def left_in_memory_after_a_massacre():
    sim = Simulation(ecology=True)
    names = ("cow", "sheep", "chicken", "wolf", "fox", "zombie", "skeleton", "villager_v2") * 3
    mobs = [sim.spawn(name, (n % 6, -60, n // 6)) for n, name in enumerate(names)]
    mobs += [sim.spawn("cow", HERE, "baby")]
    mobs[0].add_effect(Effect(EffectType.SPEED))
    sim.run(100)
    watched = weakref.WeakSet(mobs)
    while mobs:
        mobs.pop().kill()
    sim.run(40)
    return list(watched)


def test_dead_mobs_are_freed_without_the_collector():
    left_in_memory_after_a_massacre()  # Compiling a kernel leaves its callers' frames in cycles.

    assert left_in_memory_after_a_massacre() == []


def test_a_removed_mob_stays_whole_for_whoever_keeps_it():
    sim = Simulation()
    cow = sim.spawn(COW, HERE)
    cow.remove()
    sim.run(3)
    cow.navigator.stop()
    cow.equipment[Slot.HAND] = ItemStack("stick")
    assert cow.equipment[Slot.HAND] == ItemStack("stick")

    watched = weakref.ref(cow)
    gc.collect()
    del cow
    sim.run(3)
    assert watched() is None


def test_a_player_who_has_left_holds_no_skin_record_or_land_and_loses_nothing():
    sim = Simulation()
    steve = sim.join("Steve")
    player, geometry = steve.player, "{" + " " * 800_000 + "}"
    unheld = sys.getrefcount(geometry)
    profile = player.client.profile
    player.client.profile = replace(profile, skin=replace(profile.skin, geometry=geometry))
    player.foreign_nbt.update(UniqueID=Long(-7), Heirloom=String("kept"))

    steve.leave()

    assert sys.getrefcount(geometry) == unheld
    assert (player.name, player.unique_id, player.uuid) == ("Steve", -7, profile.uuid)
    assert (player.view.sent, list(player.foreign_nbt)) == (set(), ["UniqueID"])
    assert sim.join("Steve").player.foreign_nbt["Heirloom"] == "kept"


def test_a_full_collection_waits_for_an_empty_server_or_for_much_garbage(monkeypatch):
    sim, collections, blocks = Simulation(), [], [1_000_000]
    monkeypatch.setattr(gc, "collect", lambda generation=2: collections.append(generation))
    monkeypatch.setattr(collector.sys, "getallocatedblocks", lambda: blocks[0])
    policy = collector.Collector(sim.game)

    def collects():
        collections.clear()
        for _ in range(200):
            sim.run()
            policy.tick()
        return collections.count(2)

    steve, alex = sim.join("Steve"), sim.join("Alex")
    alex.player.kick("Bye")
    assert collects() == 0
    blocks[0] *= 3
    assert (collects(), collects()) == (1, 0)
    steve.player.kick("Bye")
    assert (collects(), collects()) == (1, 0)
