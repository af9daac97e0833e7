"""Playing on generated land, and which land a saved world gets."""

from contextlib import closing

import numpy as np
import pytest
from nbtlib import Compound, Int, Long, String

from tests.world.support import blocks_of, chunk_key, load, seeded_world, square
from wildrock.protocol.nbt import Flavour, encode_nbt
from wildrock.server.blocks.support import can_stay
from wildrock.server.testing import Simulation
from wildrock.world import BlockPos, ChunkPos, Trait
from wildrock.world.geometry import MIN_Y
from wildrock.world.storage import StorageError, WorldStore
from wildrock.world.terrain import SeededGenerator, relief

SMALL = {"pinned_radius": None, "view_distance": 1, "tick_distance": 1}
SANDY = (
    '{"biome_id":2,"block_layers":[{"block_name":"minecraft:sand","count":80}],'
    '"world_version":"version.post_1_18"}\n'
)


def imported(folder, **fields):
    """A world with no chunks, and the level data that the game would have left."""
    spawn = {"SpawnX": Int(0), "SpawnY": Int(32767), "SpawnZ": Int(0)}
    with closing(WorldStore.open(folder / "world")) as store:
        store.write({}, encode_nbt(Compound(spawn | fields), Flavour.LITTLE_ENDIAN))
    return Simulation(folder=folder, **SMALL)


def underfoot(sim, bot):
    return sim.game.get_block(bot.player.position - (0, 0.5, 0)).name


def test_a_newcomer_stands_on_grass_in_land_where_nothing_stirs():
    sim = Simulation(level_type="default", seed=3, **SMALL | {"tick_distance": 2})
    changes = []
    sim.game.world.watchers.append(changes.append)
    alex = sim.join()
    sim.game.rules.random_tick_speed = 100
    sim.run(60)

    assert underfoot(sim, alex) == "minecraft:grass_block"
    assert alex.player.health == alex.player.max_health
    growing = {f"minecraft:{name}" for name in ("air", "dirt", "reeds", "sweet_berry_bush")}
    assert {change.old.name for change in changes} <= growing


def test_every_generated_plant_is_held_up(sim):
    tables, kinds = sim.game.tables, set()
    biomes = SeededGenerator(tables, 1).survey(8 - 2048, 8 - 2048, 128, 32)[..., relief.BIOME]
    dry = (relief.PLAINS, relief.TAIGA, relief.DESERT, relief.SNOWY_TAIGA, relief.MEADOW)
    places = [np.argwhere(biomes == biome)[:3] for biome in dry]
    places.append(np.argwhere(biomes == relief.RIVER)[:6])
    with closing(WorldStore.in_memory()) as store:
        world, _ = seeded_world(tables, store)
        for x, z in (2 * np.concatenate(places) - 128).tolist():
            load(world, *square(1, x, z))
            ids = blocks_of(world.chunk, [ChunkPos(x, z)])
            traits = tables.blocks.arrays.traits[ids]
            plants = (ids != 0) & (traits & (Trait.FULL_CUBE | Trait.WATER | Trait.LAVA) == 0)
            for east, south, up in np.argwhere(plants).tolist():
                pos = BlockPos(16 * x + east, MIN_Y + up, 16 * z + south)
                assert can_stay(world, pos, world.get_block(pos)), (pos, world.get_block(pos))
                kinds.add(world.get_block(pos).name[10:])
    assert kinds >= {"cactus", "reeds", "snow_layer", "fern", "tall_grass", "deadbush"}


def test_a_cow_waits_frozen_on_its_hill_and_is_there_after_a_restart(tmp_path):
    sim = Simulation(folder=tmp_path, level_type="default", **SMALL)
    alex, world, home = sim.join(), sim.game.world, sim.game.level.spawn
    hill = home.offset(300, 0, 0)
    alex.player.teleport(hill._replace(y=300).centre)
    sim.run(3)
    cow = sim.spawn(
        "minecraft:cow", hill._replace(y=world.highest_block_y(hill.x, hill.z) + 1).centre
    )
    sim.run(10)
    place, land = cow.position, blocks_of(world.chunk, [hill.chunk])
    alex.player.teleport(home.bottom_centre)
    sim.run(45)
    assert not world.is_loaded(hill.chunk)
    sim.close()

    sim = Simulation(folder=tmp_path, level_type="flat", seed=99, **SMALL)
    sim.game.frozen = True
    sim.join(at=place + (0, 3, 0))
    assert [entity.position for entity in sim.entities.snapshot()] == [place]
    assert np.array_equal(blocks_of(sim.game.world.chunk, [hill.chunk]), land)
    sim.close()


@pytest.mark.parametrize(("first", "later"), [("default", "flat"), ("flat", "default")])
def test_a_world_keeps_its_generator_and_seed_whatever_the_settings_say(tmp_path, first, later):
    far = [ChunkPos(500, 500)]
    sim = Simulation(folder=tmp_path, level_type=first, seed=5, **SMALL)
    expected, spawn = blocks_of(sim.game.level.generator.generate, far), sim.game.level.spawn
    sim.close()

    sim = Simulation(folder=tmp_path, level_type=later, seed=6, **SMALL)
    sim.join(at=(8000, 300, 8000))
    assert np.array_equal(blocks_of(sim.game.world.chunk, far), expected)
    assert sim.game.level.spawn == spawn
    sim.close()


def test_a_miner_whose_chunk_was_damaged_comes_back_on_top_of_it(tmp_path, caplog):
    sim = Simulation(folder=tmp_path, **SMALL)
    sim.fill((20, -63, 4), (20, -61, 4), "air")
    sim.join(at=(20.5, -63, 4.5))
    sim.close()
    with closing(WorldStore.open(tmp_path / "world")) as store:
        store.write({chunk_key((1, 0), 0x2F, -4): b"\x09"})

    sim = Simulation(folder=tmp_path, **SMALL)
    alex = sim.join()
    sim.run(20)

    assert "Chunk 1, 0 cannot be read" in caplog.text
    assert underfoot(sim, alex) == "minecraft:info_update"
    assert (alex.player.position, alex.player.health) == ((20.5, -60, 4.5), 20)
    sim.close()


def test_an_imported_flat_world_goes_on_in_its_own_layers(tmp_path):
    sim = imported(tmp_path, Generator=Int(2), FlatWorldLayers=String(SANDY))
    alex = sim.join()

    assert (sim.game.level.spawn, underfoot(sim, alex)) == ((0, 16, 0), "minecraft:sand")
    saved = sim.game.level.to_nbt()
    assert (saved["FlatWorldLayers"], saved["SpawnY"]) == (SANDY, 32767)

    sim.command("setworldspawn 0 16 0")
    assert sim.game.level.to_nbt()["SpawnY"] == 16
    sim.close()


@pytest.mark.parametrize("seed", range(5))
def test_an_imported_world_puts_its_spawn_on_the_surface(tmp_path, seed):
    sim = imported(tmp_path, Generator=Int(1), RandomSeed=Long(seed), FlatWorldLayers=String(SANDY))
    world, spawn = sim.game.world, sim.game.level.spawn
    above = [world.get_block(spawn._replace(y=y)).traits for y in range(spawn.y, 320)]

    assert spawn.y > relief.SEA_LEVEL
    assert not any(above)
    assert world.get_block(spawn.offset(0, -1, 0)).traits & (Trait.SOLID | Trait.WATER)
    assert sim.join().player.position == spawn.bottom_centre
    sim.close()


def test_an_imported_void_stays_empty(tmp_path):
    sim = imported(tmp_path, Generator=Int(5))
    assert (sim.game.level.spawn, sim.game.world.highest_block_y(0, 0)) == ((0, 64, 0), -65)
    sim.close()


def test_flat_layers_that_make_no_sense_stop_the_start(tmp_path):
    with pytest.raises(StorageError, match="FlatWorldLayers is not a list of layers"):
        imported(tmp_path, Generator=Int(2), FlatWorldLayers=String("{}"))
