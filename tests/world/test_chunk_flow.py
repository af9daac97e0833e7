"""Generated land on its way into the world and into the save."""

import threading
import zlib
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import numpy as np
import pytest
from nbtlib import Compound, Long

from tests.world.support import (
    ORIGIN,
    Actor,
    SlowWorkers,
    blocks_of,
    chunk_key,
    flat_world,
    load,
    save,
    seeded_world,
    square,
)
from wildrock.world import ChunkPos
from wildrock.world.storage import StorageError, archive

EAST = ChunkPos(1, 0)


@pytest.fixture(autouse=True)
def small_writes(monkeypatch):
    monkeypatch.setattr(archive, "GENERATED_PER_WRITE", 9)


def save_level(world):
    world.save(level=Compound(RandomSeed=Long(1)), actors={}, players={}).result()


def is_stored(store, pos):
    return bool(store.read([chunk_key(pos, 0x2C)]))


def test_land_that_was_seen_outlives_its_generator(tables, store):
    world, _ = seeded_world(tables, store)
    load(world, ORIGIN, EAST)
    world.set_block((16, 0, 0), tables.blocks.state("gold_block"))
    seen = blocks_of(world.chunk, [ORIGIN, EAST])
    save(world)

    later = flat_world(tables, store)
    load(later, ORIGIN, EAST)
    assert np.array_equal(blocks_of(later.chunk, [ORIGIN, EAST]), seen)
    assert later.biome_at((3, 70, 9)) == world.biome_at((3, 70, 9))


def test_new_land_is_written_as_it_comes_but_never_before_its_seed_nor_with_an_edit(tables, store):
    world, _ = seeded_world(tables, store)
    load(world, *square(1))
    assert (is_stored(store, ORIGIN), world.wants_save) == (False, True)
    save_level(world)
    assert (is_stored(store, ORIGIN), world.wants_save) == (True, False)

    load(world, ChunkPos(9, 0))
    world.set_block((9 * 16, 300, 0), tables.blocks.state("gold_block"))
    load(world, *square(1, 9, 0))

    crashed = flat_world(tables, store)
    load(crashed, ChunkPos(9, 0))
    assert 0 < crashed.highest_block_y(9 * 16, 0) < 300


def test_new_land_waits_out_a_full_disk(tables, store, caplog):
    world, _ = seeded_world(tables, store)
    save_level(world)
    with mock.patch.object(store, "write", side_effect=StorageError("the disk is full")):
        load(world, *square(1))
        load(world, *square(1, 5, 5))
    assert caplog.text.count("the disk is full") == 1

    save_level(world)
    assert all(is_stored(store, pos) for pos in (ORIGIN, ChunkPos(5, 5)))


def test_chunks_load_during_a_long_save(tables, store):
    encoding, may_finish = threading.Event(), threading.Event()

    class SlowActor:
        def to_nbt(self):
            encoding.set()
            may_finish.wait(60)
            return Actor(7).to_nbt()

    with ThreadPoolExecutor(2) as workers:
        world = flat_world(tables, store, workers)
        saved = world.save(level=Compound(), actors={EAST: [SlowActor()]}, players={})
        assert encoding.wait(60)
        world.want([ORIGIN], set())
        world.poll()
        workers.submit(world.unwanted).result(60)  # The free worker takes its jobs in order.
        world.poll()
        assert (world.is_loaded(ORIGIN), saved.done()) == (True, False)
        may_finish.set()


@pytest.mark.parametrize("saved", [False, True])
def test_a_chunk_that_is_on_its_way_out_is_not_read_before_it_lands(tables, store, saved):
    workers, stone = SlowWorkers(), tables.blocks.state("stone")
    world = flat_world(tables, store, workers)
    load(world, ORIGIN)
    workers.catch_up()
    world.poll()
    world.set_block((0, 0, 0), stone)
    if saved:
        world.save(level=Compound(), actors={}, players={})
    load(world)
    world.unload(ORIGIN, ())

    load(world, ORIGIN)
    workers.overtake()
    world.poll()

    assert world.get_block((0, 0, 0)) == stone


def test_a_player_loads_ahead_of_a_save_but_never_of_their_own_departure(tables, store):
    workers = SlowWorkers()
    world = flat_world(tables, store, workers)
    world.save(level=Compound(), actors={}, players={"alex": Actor(1)})
    world.stage_player("alex", Actor(2))
    alex, steve = world.load_player("alex"), world.load_player("steve")

    workers.overtake()
    assert (alex.done(), steve.done()) == (False, True)
    workers.catch_up()
    assert alex.result() == Actor(2).to_nbt()


def test_a_chunk_arrives_encoded_for_those_who_will_see_it(tables, store):
    world, _ = seeded_world(tables, store)
    world.audience = lambda pos: [2168] if pos == ORIGIN else []
    load(world, ORIGIN, EAST)

    (deflated,) = world.chunk(ORIGIN).payloads.values()
    assert zlib.decompress(deflated) == world.payload(ORIGIN, 2168)
    assert not world.chunk(EAST).payloads


def test_only_so_many_chunks_are_encoded_in_one_tick(tables, store, monkeypatch):
    monkeypatch.setattr("wildrock.world.world.ENCODED_PER_TICK", 1)
    world, _ = seeded_world(tables, store)
    load(world, ORIGIN, EAST)

    assert world.can_send(EAST, 2168)
    world.payload(ORIGIN, 2168)
    assert (world.can_send(ORIGIN, 2168), world.can_send(EAST, 2168)) == (True, False)
    world.poll()
    assert world.can_send(EAST, 2168)


def test_a_crowd_of_chunks_starts_being_simulated_over_several_ticks_nearest_first(tables, store):
    world, _ = seeded_world(tables, store)
    nearest_first = sorted(square(4), key=lambda pos: pos.x**2 + pos.z**2)
    load(world, *nearest_first)

    world.want(nearest_first, set(square(3)))
    assert ORIGIN in world.simulated_chunks
    assert not world.is_simulated(ChunkPos(3, 3))
    for _ in range(3):
        world.poll()
    assert sorted(world.simulated_chunks) == square(3)


def test_a_damaged_chunk_of_real_terrain_is_plainly_marked_and_keeps_its_actors(
    tables, store, caplog
):
    save(flat_world(tables, store), {EAST: [Actor(7)]})
    store.write({chunk_key(EAST, 0x2F, 0): b"\x09\x01"})
    before = store.read_prefixed([b""], up_to=100)
    world, _ = seeded_world(tables, store)

    assert load(world, EAST) == {EAST: []}
    save(world)

    names = {tables.blocks[state].name for state in np.unique(blocks_of(world.chunk, [EAST]))}
    assert names == {"minecraft:air", "minecraft:info_update"}
    assert "Chunk 1, 0 cannot be read" in caplog.text
    assert store.read_prefixed([b""], up_to=100) == before
