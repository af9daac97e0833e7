"""The main job: a player explores, is hunted, and hunts."""

import math

import pytest

from tests.e2e.harness.facts import block_hash, item_id

BEEF = "minecraft:beef"
PLAINS = 1
FLAT_WORLD = [
    block_hash("minecraft:bedrock", infiniburn_bit=0),
    *[block_hash("minecraft:dirt")] * 2,
    block_hash("minecraft:grass_block"),
    *[block_hash("minecraft:air")] * 380,
]


def play_story(server, alex):
    assert alex.sight.position == pytest.approx((0.5, -60, 0.5), abs=0.001)

    explore(alex)
    meet_a_zombie(server, alex)
    hunt_a_cow(server, alex)


def explore(alex):
    chunks = alex.sight.chunks
    assert {(0, 0), (4, 0), (-4, 0)} <= chunks.keys()
    assert (5, 0) not in chunks

    alex.walk_to((17.5, -60, 0.5))

    alex.wait_until(lambda: (5, 0) in chunks, "the chunk on the new horizon")
    one_of_each = {packet["payload"]: position for position, packet in chunks.copy().items()}
    for position in one_of_each.values():
        chunk = alex.sight.decoded_chunk(*position)
        for x, z in ((0, 0), (7, 12), (15, 15)):
            assert [chunk.block(x, y, z) for y in range(-64, 320)] == FLAT_WORLD
            assert chunk.biome(x, -60, z) == PLAINS


def meet_a_zombie(server, alex):
    server.command("time set midnight", expect="Set the time")
    assert alex.sight.health == 20

    server.command("summon zombie 25.5 -60 0.5", expect="Summoned")
    zombie = alex.wait_for_actor("minecraft:zombie")
    alex.wait_until(lambda: alex.sight.health < 20, "being hit")
    alex.catch_up()

    distances = [math.dist(place, alex.sight.position) for place in zombie.trail.copy()]
    assert distances[0] > 7
    assert any(3 < distance < 6 for distance in distances)
    assert min(distances) < 2.5
    assert "arm_swing" in zombie.events
    server.command("kill @e[type=zombie]", expect="Killed")
    alex.wait_until(lambda: zombie.removed, "the zombie vanishing")


def hunt_a_cow(server, alex):
    server.command("give Alex wooden_sword", expect="Gave")
    sword = alex.wait_for_item("minecraft:wooden_sword")
    server.command("summon cow 17.5 -60 6.5", expect="Summoned")
    cow = alex.wait_for_actor("minecraft:cow")

    alex.hunt(cow, sword)
    taken = alex.collect(BEEF)

    assert "hurt_animation" in cow.events
    assert taken["target"] == alex.sight.runtime_id
    beef = alex.sight.slots[alex.wait_for_item(BEEF)]
    assert beef["network_id"] == item_id(BEEF, alex.version)
    assert 1 <= beef["count"] <= 3
