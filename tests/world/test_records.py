"""What is in the save: Bedrock's own records, with those that we cannot read left alone."""

import struct
from unittest import mock

import pytest
from nbtlib import Byte, Compound, Int, Long, String

from tests.world.support import (
    ORIGIN,
    Actor,
    chunk_key,
    flat_world,
    load,
    nbt,
    palette_entry,
    save,
    uniform_data_3d,
    uniform_sub_chunk,
)
from wildrock.world import ChunkPos
from wildrock.world.storage import StorageError
from wildrock.world.tables import load_tables

STONE = palette_entry("minecraft:stone")
ACTOR_LIST = b"digp" + bytes(8)


def everything(store):
    return store.read_prefixed([b""], up_to=100)


def test_a_save_is_laid_out_as_the_game_would(world, store):
    pos = ChunkPos(-1, 2)
    load(world, pos, ORIGIN)
    world.set_block((-15, 0, 32), world.tables.blocks.state("stone"))
    cow = Actor(-(1 << 32) + 5)
    save(world, {pos: [cow]}, {"alex": cow})

    records = everything(store)
    heights = [4, 65] + [4] * 254
    words = bytes(32) + b"\x01" + bytes(479)
    palette = struct.pack("<i", 2) + palette_entry("minecraft:air") + STONE
    cow_id = bytes.fromhex("0000000100000005")
    assert records.pop(chunk_key(pos, 0x2F, -4)).startswith(b"\x09\x01\xfc\x04")
    assert records == {
        chunk_key(pos, 0x2B): struct.pack("<256h", *heights) + uniform_data_3d(1)[512:],
        chunk_key(pos, 0x2C): bytes([42]),
        chunk_key(pos, 0x2F, 0): b"\x09\x01\x00\x02" + words + palette,
        chunk_key(pos, 0x36): b"\x02\0\0\0",
        b"digp" + chunk_key(pos): cow_id,
        b"actorprefix" + cow_id: nbt(**cow.to_nbt()),
        b"player_alex": nbt(MsaId=String("alex"), ServerId=String("player_server_alex")),
        b"player_server_alex": nbt(**cow.to_nbt()),
    }


def test_editing_a_chunk_keeps_all_that_we_do_not_understand(store):
    foreign = nbt(name=String("mod:ore"), states=Compound({"lit": Byte(1)}), extra=Int(9))
    kept = {
        chunk_key(ORIGIN, 0x2C): bytes([41]),
        chunk_key(ORIGIN, 0x2F, 1): b"\x08\x01\x00" + STONE,
        chunk_key(ORIGIN, 0x31): nbt(id=String("Sign"), x=Int(5), y=Int(5), z=Int(5), odd=Long(1)),
        chunk_key(ORIGIN, 0x33): b"pending ticks",
        chunk_key(ORIGIN, 1, 0, 0, 0, 0x2F, 0): b"the nether",
        b"scoreboard": b"scores",
    }
    edited, data_3d = chunk_key(ORIGIN, 0x2F, 0), chunk_key(ORIGIN, 0x2B)
    store.write({**kept, edited: uniform_sub_chunk(0, foreign), data_3d: uniform_data_3d(9999)})
    world = flat_world(load_tables(), store)
    load(world, ORIGIN)
    assert [world.get_block((0, y, 0)).name for y in (0, 16)] == ["mod:ore", "minecraft:stone"]

    world.set_block((0, 0, 0), world.tables.blocks.state("stone"))
    save(world)

    records = everything(store)
    assert records.pop(edited).endswith(STONE + foreign)
    assert records.pop(data_3d)[512:] == uniform_data_3d(9999)[512:]
    assert records == kept


def test_block_entities_with_a_bad_or_repeated_position_are_kept(world, store):
    sign = nbt(id=String("Sign"), x=Int(5), y=Int(5), z=Int(5))
    odd = sign + sign + nbt(id=String("Sign"), x=Compound()) + nbt(id=String("Bed"))
    store.write({chunk_key(ORIGIN, 0x31): odd})
    load(world, ORIGIN)
    world.set_block((0, 0, 0), world.tables.blocks.state("stone"))
    save(world)

    assert everything(store)[chunk_key(ORIGIN, 0x31)] == odd


def test_a_chunk_that_the_game_only_made_notes_on_is_generated(world, store):
    store.write({chunk_key(ORIGIN, 0x36): bytes(4), chunk_key(ORIGIN, 0x41): b"\0"})
    load(world, ORIGIN)
    assert world.highest_block_y(0, 0) == -61


@pytest.mark.parametrize(
    ("suffix", "record"),
    [
        ((0x2F, 0), b""),
        ((0x2F, 0), uniform_sub_chunk(0, STONE)[:-3]),
        ((0x2F, 0), uniform_sub_chunk(0, STONE) + b"more"),
        ((0x2F, 0), b"\x0a\x00\x00"),
        ((0x2F, 0), b"\x09\x01\x00\x0e" + bytes(5000)),
        ((0x2F, 0), b"\x09\x01\x00\x02" + b"\xff" * 512 + b"\x01\0\0\0" + STONE),
        ((0x2B,), bytes(100)),
        ((0x2B,), bytes(512) + b"\xff"),
        ((0x2D,), bytes(768)),
        ((0x31,), b"not NBT"),
    ],
    ids=range(10),
)
def test_an_unreadable_chunk_is_reported_and_never_written(world, store, caplog, suffix, record):
    store.write({chunk_key(ORIGIN, *suffix): record})

    load(world, ORIGIN)
    assert "Chunk 0, 0 cannot be read" in caplog.text
    assert world.highest_block_y(0, 0) == -61
    assert world.get_block((0, -61, 0)).name == "minecraft:info_update"
    assert not world.set_block((0, 0, 0), world.tables.blocks.state("stone"))
    save(world)
    load(world)
    world.unload(ORIGIN, ())
    save(world)

    assert everything(store) == {chunk_key(ORIGIN, *suffix): record}


def test_a_read_that_fails_costs_the_chunk_none_of_its_actors(world, store, caplog):
    save(world, {ORIGIN: [Actor(7)]})
    world = flat_world(world.tables, store)
    with mock.patch.object(store, "read_prefixed", side_effect=StorageError("disk I/O error")):
        assert load(world, ORIGIN) == {ORIGIN: []}
    assert "disk I/O error" in caplog.text
    load(world)
    world.unload(ORIGIN, [Actor(8)])
    save(world)

    assert load(world, ORIGIN) == {ORIGIN: [7, 8]}
    assert world.set_block((0, 0, 0), world.tables.blocks.state("stone"))


def test_an_unreadable_actor_stays_and_one_under_an_odd_key_is_not_doubled(world, store, caplog):
    store.write(
        {
            ACTOR_LIST: b"damaged!" + b"odd key!",
            b"actorprefixdamaged!": b"\x0a\x00",
            b"actorprefixodd key!": nbt(UniqueID=Long(7)),
        }
    )
    assert load(world, ORIGIN) == {ORIGIN: [7]}
    assert "An actor in chunk 0, 0 is kept but not loaded" in caplog.text

    save(world, {ORIGIN: [Actor(7)]})

    assert everything(store) == {
        ACTOR_LIST: b"damaged!" + (7).to_bytes(8),
        b"actorprefixdamaged!": b"\x0a\x00",
        b"actorprefix" + (7).to_bytes(8): nbt(**Actor(7).to_nbt()),
    }


def test_a_damaged_list_of_actors_is_set_aside_before_it_is_rewritten(world, store):
    store.write({ACTOR_LIST: b"cut"})
    load(world, ORIGIN)
    save(world, {ORIGIN: [Actor(7)]})
    assert everything(store)[b"wildrock:damaged:" + ACTOR_LIST] == b"cut"


def test_a_damaged_player_is_not_taken_for_a_newcomer(world, store):
    store.write({b"player_server_alex": b"\x0a\x00"})
    with pytest.raises(StorageError, match="player alex is damaged"):
        world.load_player("alex").result()
