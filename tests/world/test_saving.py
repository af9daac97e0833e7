from concurrent.futures import ThreadPoolExecutor
from random import Random
from unittest import mock

import pytest
from nbtlib import Compound, Long, String

from tests.world.support import ORIGIN, Actor, SlowWorkers, flat_world, load, save, square
from wildrock.world import ChunkPos
from wildrock.world.archive_queue import LARGE_STAGE
from wildrock.world.storage import StorageError

EAST = ChunkPos(1, 0)
ALEX = Actor(1, "alex")


@pytest.fixture
def restart(tables, store):
    """Another world on the same save: what a crash would leave."""
    return lambda: flat_world(tables, store)


def full_disk(store):
    return mock.patch.object(store, "write", side_effect=StorageError("the disk is full"))


def test_blocks_actors_players_and_level_data_survive_a_restart(world, store, restart):
    stairs = world.tables.blocks.state("oak_stairs", upside_down_bit=True)
    load(world, ORIGIN)
    world.set_block((3, 70, 4), stairs)
    level = Compound({"Time": Long(6000)})
    assert store.level == {}
    world.save(level=level, actors={ORIGIN: [Actor(7)]}, players={"alex": ALEX}).result()

    later = restart()
    assert load(later, ORIGIN, EAST) == {ORIGIN: [7], EAST: []}
    assert later.get_block((3, 70, 4)) == stairs
    assert later.get_block((3, -61, 4)).name == "minecraft:grass_block"
    assert later.load_player("alex").result() == ALEX.to_nbt()
    assert later.load_player("steve").result() is None
    assert store.level == level


def test_ground_that_was_dug_away_does_not_grow_back(world, restart):
    load(world, ORIGIN)
    for n in range(16 * 16 * 4):
        world.set_block((n & 15, -64 + (n >> 8), n >> 4 & 15), world.tables.blocks.state("air"))
    save(world)

    later = restart()
    load(later, ORIGIN)
    assert later.highest_block_y(5, 5) == -65


def test_what_has_left_is_read_back_from_the_stage_but_not_saved_alone(world, restart):
    stone = world.tables.blocks.state("stone")
    load(world, ORIGIN)
    world.set_block((0, 0, 0), stone)
    load(world)
    world.unload(ORIGIN, [Actor(7)])
    world.stage_player("alex", ALEX)

    crashed = restart()
    assert load(crashed, ORIGIN) == {ORIGIN: []}
    assert crashed.get_block((0, 0, 0)).is_air
    assert crashed.load_player("alex").result() is None

    assert load(world, ORIGIN) == {ORIGIN: [7]}
    assert world.load_player("alex").result() == ALEX.to_nbt()
    save(world, {ORIGIN: [Actor(7)]})
    later = restart()
    assert load(later, ORIGIN) == {ORIGIN: [7]}
    assert later.get_block((0, 0, 0)) == stone
    assert later.load_player("alex").result() == ALEX.to_nbt()


def test_an_actor_that_walked_on_or_died_is_gone_from_its_old_chunk(world, restart):
    load(world, ORIGIN, EAST)
    save(world, {ORIGIN: [Actor(7), Actor(8)]})
    load(world, EAST)
    world.unload(ORIGIN, ())
    assert load(world, ORIGIN, EAST) == {ORIGIN: []}

    save(world, {EAST: [Actor(7)]})

    assert load(restart(), ORIGIN, EAST) == {ORIGIN: [], EAST: [7]}


def test_an_actor_staged_in_its_new_chunk_and_loaded_again_leaves_its_old_one(world, restart):
    load(world, ORIGIN, EAST)
    save(world, {ORIGIN: [Actor(7)]})
    load(world, ORIGIN)
    world.unload(EAST, [Actor(7)])
    assert load(world, ORIGIN, EAST) == {EAST: [7]}

    save(world, {EAST: [Actor(7)]})

    assert load(restart(), ORIGIN) == {ORIGIN: []}
    assert load(restart(), EAST) == {EAST: [7]}


def test_a_save_holds_the_world_as_it_was_when_asked(tables, store, restart):
    workers = SlowWorkers()
    world = flat_world(tables, store, workers)
    load(world, ORIGIN)
    workers.catch_up()
    world.poll()
    world.set_block((0, 0, 0), tables.blocks.state("stone"))
    level, herd = Compound({"LevelName": String("before")}), [Actor(7)]

    saved = world.save(level=level, actors={ORIGIN: herd}, players={})
    world.set_block((0, 0, 0), tables.blocks.state("sand"))
    level["LevelName"] = String("after")
    herd.clear()
    assert not saved.done()
    assert not saved.cancel()
    workers.catch_up()

    later = restart()
    assert load(later, ORIGIN) == {ORIGIN: [7]}
    assert later.get_block((0, 0, 0)).name == "minecraft:stone"
    assert store.level["LevelName"] == "before"


def test_the_next_save_makes_up_for_one_that_failed(world, store, restart):
    stone = world.tables.blocks.state("stone")
    load(world, ORIGIN, EAST)
    world.set_block((0, 0, 0), stone)
    world.set_block((16, 0, 0), stone)
    load(world, ORIGIN)
    world.unload(EAST, [Actor(7)])
    world.stage_player("alex", ALEX)
    with full_disk(store), pytest.raises(StorageError, match="disk is full"):
        save(world)

    save(world)

    later = restart()
    assert load(later, ORIGIN, EAST) == {ORIGIN: [], EAST: [7]}
    assert later.get_block((0, 0, 0)) == later.get_block((16, 0, 0)) == stone
    assert later.load_player("alex").result() == ALEX.to_nbt()


def test_one_actor_that_cannot_be_written_does_not_stop_the_save(world, restart, caplog):
    load(world, ORIGIN)
    save(world, {ORIGIN: [Actor(1 << 70), Actor(7)]})

    assert "An actor in chunk 0, 0 cannot be saved" in caplog.text
    assert load(restart(), ORIGIN) == {ORIGIN: [7]}


def test_a_large_stage_asks_for_a_save_and_untouched_chunks_do_not_count(world):
    load(world, *square(20))
    load(world)
    for pos in world.unwanted():
        world.unload(pos, ())
    assert not world.wants_save

    world.unload(ORIGIN, [Actor(n) for n in range(LARGE_STAGE)])
    assert world.wants_save
    save(world)
    assert not world.wants_save


def test_saves_keep_their_order_on_several_threads(tables, store):
    with ThreadPoolExecutor(4) as workers:
        world = flat_world(tables, store, workers)
        seen = []
        for n in range(100):
            world.save(level=Compound(), actors={}, players={"alex": Actor(n)})
            seen.append(world.load_player("alex"))
        assert [future.result(timeout=30)["UniqueID"] for future in seen] == list(range(100))


@pytest.mark.parametrize("seed", range(25))
def test_no_actor_is_lost_or_doubled_whatever_happens_between_saves(tables, store, restart, seed):
    rng = Random(seed)
    workers = SlowWorkers()
    world = flat_world(tables, store, workers)
    chunks = [ChunkPos(x, 0) for x in range(4)]
    live, dormant = {}, {}

    def records(pos):
        return [Actor(unique_id) for unique_id, at in live.items() if at == pos]

    def start_save():
        return world.save(level=Compound(), actors={p: records(p) for p in chunks}, players={})

    for step in range(300):
        pos = rng.choice(chunks)
        match rng.choice(
            ["spawn", "move", "die", "want", "poll", "unload", "work", "save", "fail"]
        ):
            case "spawn":
                live[step - 150] = pos
            case "move" if live:
                live[rng.choice(list(live))] = pos
            case "die" if live:
                del live[rng.choice(list(live))]
            case "want":
                world.want(rng.sample(chunks, rng.randint(0, 4)), set())
            case "poll":
                for arrival in world.poll():
                    for actor in arrival.actors:
                        live[int(actor["UniqueID"])] = dormant.pop(actor["UniqueID"])
                        assert live[actor["UniqueID"]] == arrival.pos
            case "unload" if pos in world.unwanted() or not world.is_loaded(pos):
                leaving = records(pos)
                world.unload(pos, leaving)
                dormant |= {actor.unique_id: live.pop(actor.unique_id) for actor in leaving}
            case "work":
                workers.catch_up()
            case "fail":
                with full_disk(store):
                    workers.catch_up()
            case "save":
                start_save()
        if step % 50 == 49:
            start_save()
            workers.catch_up()
            everyone = sorted((live | dormant).items())
            expected = {p: [unique_id for unique_id, at in everyone if at == p] for p in chunks}
            assert load(restart(), *chunks) == expected
