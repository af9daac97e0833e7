from random import Random

import pytest
from nbtlib import Compound, Int, List, String

from tests.world import support
from tests.world.chunk_decoder import AIR, BadChunk, decode_chunk
from tests.world.support import ORIGIN, PROTOCOLS, chunk_key, flat_world, load
from wildrock.world import BlockPos, ChunkPos
from wildrock.world.tables import load_tables

BEDROCK = -173245189
OAK_LOG = 825916963
EMPTY_SUB_CHUNKS = b"".join(bytes([9, 0, y % 256]) for y in range(-4, 20))
ALL_PLAINS = b"\x01\x02" + b"\xff" * 23
EMPTY_CHUNK = EMPTY_SUB_CHUNKS + ALL_PLAINS + b"\0"


def sent(world, protocol=2225):
    version = world.tables.for_protocol(protocol)
    return decode_chunk(world.payload(ORIGIN, protocol), known_biomes=version.biome_ids)


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_a_flat_chunk(world, protocol):
    load(world, ORIGIN)
    network_ids = world.tables.for_protocol(protocol).block_network_ids
    dirt, grass = (network_ids[world.tables.blocks.state(n).id] for n in ("dirt", "grass_block"))

    chunk = sent(world, protocol)

    assert chunk.sub_chunks[0] == [([BEDROCK, dirt, dirt, grass] + [AIR] * 12) * 256]
    assert chunk.sub_chunks[1:] == [[]] * 23
    assert chunk.biomes == [[1] * 4096] * 24


def test_flat_chunks_share_a_payload_until_one_changes(world):
    other = ChunkPos(7, -9)
    load(world, ORIGIN, other)
    flat = world.payload(other, 2225)
    assert world.payload(ORIGIN, 2225) is flat

    for pos in ((1, 319, 2), (3, 319, 4)):
        world.set_block(pos, world.tables.blocks.state("oak_log"))
        assert sent(world).block(*pos) == OAK_LOG

    assert sent(world).block(2, 319, 1) == AIR
    assert world.payload(ORIGIN, 2225) is world.payload(ORIGIN, 2225)
    assert world.payload(other, 2225) is flat


@pytest.mark.parametrize("kinds", [1, 2, 3, 5, 9, 17, 33, 65, 256, 257, 4096])
def test_every_palette_width_is_sent_and_saved(world, store, kinds):
    rng = Random(kinds)
    cube = [(x, y, z) for x in range(16) for y in range(16) for z in range(16)]
    rng.shuffle(cube)
    choices = rng.sample(range(world.tables.blocks.state_count), kinds)
    placed = {pos: choices[n % kinds] for n, pos in enumerate(cube)}
    load(world, ORIGIN)
    for pos, state_id in placed.items():
        world.set_block(pos, world.tables.blocks[state_id])
    support.save(world)
    restarted = flat_world(world.tables, store)
    load(restarted, ORIGIN)

    assert {pos: restarted.get_block(pos).id for pos in cube} == placed
    for protocol in (2168, 2225):
        chunk = sent(world, protocol)
        network_ids = world.tables.for_protocol(protocol).block_network_ids
        assert [chunk.block(*pos) for pos in cube] == network_ids[list(placed.values())].tolist()


def test_a_saved_chunk_is_sent_with_its_water_block_entities_and_biomes_the_client_knows(store):
    entries = [
        support.palette_entry("mod:ore"),
        support.palette_entry("minecraft:water", liquid_depth=Int(0)),
    ]
    chest = {"id": String("Chest"), "x": Int(1), "y": Int(2), "z": Int(3)}
    dappled_forest = 195
    store.write(
        {
            chunk_key(ORIGIN, 0x2F, 0): support.uniform_sub_chunk(0, *entries),
            chunk_key(ORIGIN, 0x2B): support.uniform_data_3d(dappled_forest),
            chunk_key(ORIGIN, 0x31): support.nbt(**chest),
        }
    )
    world = flat_world(load_tables(), store)
    load(world, ORIGIN)
    network_ids = world.tables.for_protocol(2225).block_network_ids
    state = world.tables.blocks.state

    chunk = sent(world)
    assert chunk.block(1, 2, 3) == network_ids[state("info_update").id]
    assert chunk.block(1, 2, 3, layer=1) == network_ids[state("water").id]
    assert chunk.block_entities == [chest]
    assert (chunk.biome(0, 300, 0), sent(world, 2168).biome(0, 300, 0)) == (dappled_forest, 1)

    world.set_block((1, 2, 3), state("oak_log"))
    chunk = sent(world)
    assert (chunk.block(1, 2, 3), chunk.block(1, 2, 3, layer=1)) == (OAK_LOG, AIR)
    assert chunk.block_entities == []


def with_bottom_layer(storage):
    return b"\x09\x01\xfc" + storage + EMPTY_CHUNK[3:]


def test_the_decoder_reads_a_chunk_written_by_hand():
    # The second word's lowest bit is entry 32: x 0, z 2, y 0. The palette is 5 and -3.
    words = bytes(4) + b"\x01" + bytes(507)
    chunk = decode_chunk(with_bottom_layer(b"\x03" + words + b"\x04\x0a\x05"))
    assert [chunk.block(0, -64, z) for z in (1, 2, 3)] == [5, -3, 5]


@pytest.mark.parametrize(
    ("payload", "complaint"),
    [
        (b"\x08" + EMPTY_CHUNK[1:], "version 8"),
        (b"\x09\x00\x00" + EMPTY_CHUNK[3:], "in the place of -4"),
        (with_bottom_layer(b"\x00\x02"), "low bit clear"),
        (with_bottom_layer(b"\x0f"), "7 bits"),
        (with_bottom_layer(b"\x03" + b"\xff" * 512 + b"\x02\x02"), "outside its palette"),
        (with_bottom_layer(b"\x03" + bytes(512) + b"\x06\x02\x04\x06"), "palette of 3"),
        (with_bottom_layer(b"\x01\xff\xff\xff\xff\x1f"), "wider than 32"),
        (EMPTY_SUB_CHUNKS + b"\xff" * 24 + b"\0", "repeats nothing"),
        (EMPTY_SUB_CHUNKS + b"\x01\x04" + b"\xff" * 23 + b"\0", "unknown id"),
        (EMPTY_CHUNK[:-1], "ends early"),
        (EMPTY_CHUNK[:-1] + b"\x01", "border blocks"),
        (EMPTY_CHUNK + b"\0", "not a compound"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_decoder_refuses_what_the_client_would(payload, complaint):
    with pytest.raises(BadChunk, match=complaint):
        decode_chunk(payload, known_biomes={1})


def test_clients_are_not_told_what_a_chest_holds(world):
    load(world, ORIGIN)
    shown = {"id": String("Chest"), "x": Int(1), "y": Int(2), "z": Int(3)}
    chest = Compound(shown, Items=List[Compound]([Compound(Name=String("minecraft:diamond"))]))
    world.set_block_entity(BlockPos(1, 2, 3), chest)

    assert sent(world).block_entities == [shown]
    assert world.take_block_entity_changes() == [((1, 2, 3), shown)]
    assert "Items" in world.get_block_entity(BlockPos(1, 2, 3))


def test_water_stays_in_a_block_until_it_is_drained_or_the_block_replaced(world, store):
    state, pos = world.tables.blocks.state, (1, 2, 3)
    water = world.tables.for_protocol(2225).block_network_ids[state("water").id]
    load(world, ORIGIN)
    world.set_block(pos, state("oak_stairs"), waterlogged=True)
    world.set_block(pos, state("oak_stairs", upside_down_bit=True))
    assert world.take_liquid_changes() == [(pos, state("water"))]
    assert sent(world).block(*pos, layer=1) == water
    support.save(world)

    world.set_block(pos, world.get_block(pos), waterlogged=False)
    assert (world.is_waterlogged(pos), world.take_liquid_changes()) == (
        False,
        [(pos, state("air"))],
    )

    restarted = flat_world(world.tables, store)
    load(restarted, ORIGIN)
    assert restarted.is_waterlogged(pos)
    restarted.set_block(pos, state("stone"))
    assert not restarted.is_waterlogged(pos)
