from tests.entity.support import of_kind
from tests.server.nature.support import FEET, GROUND, census, put, small_world
from tests.server.support import block_id, items_on_the_ground, name_at, screen
from wildrock.entity import EntitySpawn
from wildrock.protocol.packets import MetadataKey

HIGH = (0, FEET + 8, 0)


def test_sand_is_seen_to_fall_and_lands_as_a_block(sim, alex):
    sim.set_block(HIGH, "sand")
    sim.run(8)
    (shown,) = screen(alex).actors.values()
    assert shown.identifier == "minecraft:falling_block"
    assert shown.metadata[MetadataKey.VARIANT] & 0xFFFFFFFF == (
        block_id("sand", alex.protocol) & 0xFFFFFFFF
    )

    sim.run(30)
    assert screen(alex).shows(HIGH, "air")
    assert screen(alex).shows((0, FEET, 0), "sand")
    assert not screen(alex).actors


def test_a_heap_that_falls_from_all_heights_lands_whole(sim):
    sim.fill((0, FEET + 6, 0), (3, FEET + 13, 3), "gravel")
    sim.fill((0, FEET + 3, 0), (3, FEET + 3, 3), "gravel")
    sim.run(150)

    assert census(sim, (0, FEET, 0), (3, FEET + 8, 3)) == {"gravel": 144}
    assert not sim.entities.snapshot()


def test_sand_that_lands_on_a_torch_or_a_slab_becomes_an_item(sim):
    put(sim, (0, FEET, 0), "torch", torch_facing_direction="top")
    sim.set_block((4, FEET, 0), "oak_slab")
    for x in (0, 4):
        sim.set_block((x, FEET + 4, 0), "sand")
    sim.run(40)

    assert items_on_the_ground(sim) == {"sand": 2}
    assert [name_at(sim, (x, FEET, 0)) for x in (0, 4)] == ["torch", "oak_slab"]


def test_sand_sinks_through_water_and_lava_and_powder_sets_in_water(sim):
    for x, fluid, block in (
        (0, "water", "sand"),
        (3, "lava", "sand"),
        (6, "water", "red_concrete_powder"),
    ):
        sim.fill((x, GROUND, 0), (x, GROUND - 2, 0), fluid)
        sim.set_block((x, FEET + 2, 0), block)
    sim.run(100)

    assert [name_at(sim, (x, GROUND - 2, 0)) for x in (0, 3)] == ["sand", "sand"]
    assert name_at(sim, (6, GROUND, 0)) == "red_concrete"


def test_a_block_is_not_lost_to_a_plugin_or_to_kill(sim):
    veto = sim.game.events.subscribe(EntitySpawn, EntitySpawn.cancel)
    sim.set_block(HIGH, "sand")
    sim.run(10)
    assert name_at(sim, HIGH) == "sand"

    sim.game.events.unsubscribe(veto)
    sim.set_block(HIGH, "red_sand")
    sim.run(5)
    sim.command("kill @e[type=falling_block]")
    assert items_on_the_ground(sim) == {"red_sand": 1}


def test_a_falling_block_and_lit_tnt_go_on_after_a_restart(tmp_path):
    sim = small_world(folder=tmp_path)
    sim.set_block(HIGH, "gravel")
    sim.command("summon tnt 20 -60 20")
    sim.run(8)
    assert of_kind(sim, "falling_block")
    sim.close()

    sim = small_world(folder=tmp_path)
    assert 69 <= sim.run_until(lambda: name_at(sim, (20, GROUND, 20)) == "air") <= 72
    assert name_at(sim, (0, FEET, 0)) == "gravel"
    sim.close()
