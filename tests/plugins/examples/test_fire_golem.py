import json
import struct
from pathlib import Path

import pytest

from wildrock.plugins.examples import fire_golem

GOLEM = "example:fire_golem"
PACK = Path(fire_golem.__file__).with_name("resource_pack")


@pytest.fixture
def alex(playtest):
    playtest.load(fire_golem)
    return playtest.join("Alex")


def test_it_walks_into_range_and_sets_a_player_alight_from_there(playtest, alex):
    golem = playtest.spawn(GOLEM, (14.5, -60, 0.5))

    playtest.run_until(lambda: alex.player.fire_ticks > 0)

    assert 6 < golem.distance_to(alex.player) < 10.5
    assert alex.player.health < 20
    assert alex.player.attacker is golem
    assert "mob.blaze.shoot" in alex.sounds
    assert GOLEM in [actor.identifier for actor in alex.actors]


def test_it_drops_magma_cream_and_now_and_then_a_core_for_a_player(playtest, alex):
    for _ in range(20):
        playtest.spawn(GOLEM, (30, -60, 0)).kill()
    assert playtest.drops.keys() == {"minecraft:magma_cream"}
    assert 20 < playtest.drops["minecraft:magma_cream"] < 60

    for _ in range(40):
        alex.player.strike(playtest.spawn(GOLEM, (30, -60, 0)), 100)
    assert 3 <= playtest.drops["minecraft:blaze_rod"] <= 18


def test_its_egg_can_be_given_and_hatches(playtest, alex):
    playtest.command(f"give Alex {GOLEM}_spawn_egg")

    alex.use_block((2, -61, 0))

    assert len(playtest.mobs(GOLEM)) == 1
    assert alex.player.inventory.held is None


def test_the_parts_of_its_model_name_each_other_and_fit_the_texture():
    def read(pattern, key):
        (path,) = PACK.glob(pattern)
        return json.loads(path.read_text())[key]

    entity = read("entity/*", "minecraft:client_entity")["description"]
    (model,) = read("models/entity/*", "minecraft:geometry")
    animations = read("animations/*", "animations")
    png = (PACK / f"{entity['textures']['default']}.png").read_bytes()
    width, height = struct.unpack(">II", png[16:24])

    assert model["description"]["identifier"] == entity["geometry"]["default"]
    assert [*read("render_controllers/*", "render_controllers")] == entity["render_controllers"]
    assert {*entity["animations"].values()} == {*animations, "animation.common.look_at_target"}
    bones = {bone["name"] for bone in model["bones"]}
    assert {bone for each in animations.values() for bone in each["bones"]} <= bones
    for cube in (cube for bone in model["bones"] for cube in bone["cubes"]):
        (u, v), (x, y, z) = cube["uv"], cube["size"]
        assert u + 2 * (x + z) <= width == model["description"]["texture_width"]
        assert v + y + z <= height == model["description"]["texture_height"]
