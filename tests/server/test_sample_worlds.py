"""Worlds that the game saved. They are not part of the project, so these skip without them."""

import logging
import struct
from collections import Counter
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.server.support import screen
from tests.world.game_worlds import Pybedrock, copy_of_sample, records_of, unzipped
from wildrock.protocol.login.request import offline_uuid
from wildrock.protocol.nbt import Flavour, decode_nbt
from wildrock.server.testing import Simulation
from wildrock.world import BlockPos, ChunkPos
from wildrock.world.interchange import export_world, import_world
from wildrock.world.storage import WorldStore, keys
from wildrock.world.storage.verbatim import read_all

# Chunks, actors, and the actors of those that are in the overworld.
COUNTS = {
    "mojang-1.26.0": (281, 5, 5),
    "jigsaw-1.21.50": (76, 11, 11),
    "chunker-1.18.30": (792, 108, 86),
}
MEMORY = Path("/dev/shm")


@pytest.fixture
def quick_folder():
    """pybedrock reopens and flushes the database for each value, which a disk makes slow."""
    with TemporaryDirectory(dir=MEMORY if MEMORY.is_dir() else None) as folder:
        yield Path(folder)


def exported(tmp_path):
    export_world(tmp_path / "world", tmp_path / "out.mcworld")
    return unzipped(tmp_path / "out.mcworld")


def with_tag(records, tag):
    suffix = tag.suffix
    return {
        ChunkPos(*struct.unpack_from("<ii", key)): value
        for key, value in records.items()
        if key[keys.POSITION_SIZE :] == suffix
    }


def level_of(world):
    return decode_nbt((world / "level.dat").read_bytes()[8:], Flavour.LITTLE_ENDIAN)


def load(sim, chunks):
    """With the world frozen, so that nothing despawns before it is counted."""
    sim.game.frozen, sim.game.residency.pinned = True, frozenset(chunks)
    sim.run_until(lambda: all(map(sim.game.world.is_loaded, chunks)))


@pytest.mark.parametrize("name", COUNTS)
def test_import_then_export_gives_back_every_record(name, quick_folder):
    original = copy_of_sample(name, quick_folder)
    summary = import_world(original, quick_folder / "world")
    assert (summary.chunks, summary.actors) == COUNTS[name][:2]

    copy = exported(quick_folder)
    assert (copy / "level.dat").read_bytes() == (original / "level.dat").read_bytes()
    records = records_of(original)
    for theirs in map(Pybedrock, (original, copy)):
        assert {key: theirs[key] for key in theirs.sizes} == records


@pytest.mark.parametrize("name", COUNTS)
def test_every_block_and_actor_is_served_and_nothing_is_lost(name, tmp_path, caplog):
    original = copy_of_sample(name, tmp_path)
    records = records_of(original)
    import_world(original, tmp_path / "world")
    sim = Simulation(folder=tmp_path, pinned_radius=None)
    chunks = with_tag(records, keys.Tag.VERSION)
    load(sim, chunks)

    assert not [r.message for r in caplog.records if r.levelno >= logging.WARNING]
    assert len(sim.entities.snapshot()) == COUNTS[name][2]
    blocks = sim.game.tables.blocks
    sections = (section for pos in chunks for section in sim.game.world.chunk(pos).sections)
    states = {i for section in sections for layer in section.layers for i in layer.values}
    assert [blocks[i] for i in states if blocks.is_foreign(blocks[i])] == []
    alive = {keys.actor_key(keys.actor_id(a.unique_id)) for a in sim.entities.save_snapshot()}
    sim.close()

    copy = exported(tmp_path)
    saved = records_of(copy)
    assert {key for key in records if saved.get(key) != records[key]} == alive
    for key in alive:
        assert read_all(saved[key])[0].keys() >= read_all(records[key])[0].keys()
    before, after = level_of(original), level_of(copy)
    changed = {field for field in before if after.get(field) != before[field]}
    assert changed <= {"Difficulty", "GameType"}  # server.properties decides these.


def test_block_entities_are_intact_after_play(tmp_path):
    original = copy_of_sample("mojang-1.26.0", tmp_path)
    before = with_tag(records_of(original), keys.Tag.BLOCK_ENTITIES)
    block_entities = [entity for record in before.values() for entity in read_all(record)]
    assert len(block_entities) == 159
    import_world(original, tmp_path / "world")
    sim = Simulation(folder=tmp_path, pinned_radius=None, view_distance=2)
    load(sim, before)
    sim.game.frozen = False

    chest = next(entity for entity in block_entities if entity["id"] == "Chest")
    place = BlockPos(*(int(chest[axis]) for axis in "xyz"))
    alex = sim.join("Alex", at=(place.x + 0.5, place.y + 1, place.z + 0.5))
    alex.click_block(place)
    for pos in before:
        sim.set_block((16 * pos.x, 300, 16 * pos.z), "gold_block")
    sim.run(100)
    sim.close()

    after = with_tag(records_of(exported(tmp_path)), keys.Tag.BLOCK_ENTITIES)
    kept = Counter(entity.source for record in after.values() for entity in read_all(record))
    assert kept == Counter(entity.source for entity in block_entities)


@pytest.mark.parametrize("name", COUNTS)
def test_a_player_that_the_game_saved_can_play(name, tmp_path):
    """The samples have only the host's record, which is laid out as any other player's."""
    import_world(copy_of_sample(name, tmp_path), tmp_path / "world")
    with closing(WorldStore.open(tmp_path / "world")) as store:
        (record,) = store.read([b"~local_player"]).values()
        store.write({keys.player_key(str(offline_uuid("Alex"))): record})
    with closing(Simulation(folder=tmp_path, pinned_radius=None, view_distance=2)) as sim:
        alex = sim.join("Alex")
        (saved,) = read_all(record)
        assert alex.player.position.x == saved["Pos"][0]
        counts = [slot[1] if slot else 0 for slot in screen(alex).slots.values()]
        assert counts == [item["Count"] for item in saved["Inventory"]]
