"""What the generators make."""

import json
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from random import Random

import numpy as np
import pytest

from tests.world.chunk_decoder import decode_chunk
from tests.world.support import ORIGIN, PROTOCOLS, blocks_of, square
from wildrock.world import ChunkPos, Trait
from wildrock.world.chunks.payload import chunk_payload
from wildrock.world.geometry import MIN_Y
from wildrock.world.terrain import FlatGenerator, SeededGenerator, relief
from wildrock.world.terrain.biomes import BIOMES
from wildrock.world.terrain.trees import CROWN_RADIUS, LEAF_REACH, TREE_KINDS, grow_tree

GAME_NAMES = {
    relief.OCEAN: "ocean",
    relief.DEEP_OCEAN: "deep_ocean",
    relief.FROZEN_OCEAN: "frozen_ocean",
    relief.RIVER: "river",
    relief.FROZEN_RIVER: "frozen_river",
    relief.BEACH: "beach",
    relief.SNOWY_BEACH: "cold_beach",
    relief.PLAINS: "plains",
    relief.FOREST: "forest",
    relief.BIRCH_FOREST: "birch_forest",
    relief.TAIGA: "taiga",
    relief.SAVANNA: "savanna",
    relief.DESERT: "desert",
    relief.SNOWY_PLAINS: "ice_plains",
    relief.SNOWY_TAIGA: "cold_taiga",
    relief.MEADOW: "meadow",
    relief.SNOWY_SLOPES: "snowy_slopes",
    relief.JAGGED_PEAKS: "jagged_peaks",
    relief.STONY_PEAKS: "stony_peaks",
}


@pytest.fixture(scope="module")
def generator(tables):
    return SeededGenerator(tables, 1)


@pytest.fixture(scope="module")
def land(generator):
    """The blocks of 3 x 3 chunks in a biome."""
    biomes = generator.survey(8 - 4096, 8 - 4096, 128, 64)[..., relief.BIOME]

    @cache
    def in_biome(biome):
        x, z = Random(0).choice(np.argwhere(biomes == biome).tolist())
        return blocks_of(generator.generate, square(1, 4 * x - 256, 4 * z - 256))

    return in_biome


@pytest.fixture(scope="module")
def where(tables):
    """Which of these blocks have a name that ends in one of these ways."""

    def matching(ids, *endings):
        wanted = np.bincount(ids.ravel()) > 0
        for state in np.flatnonzero(wanted):
            wanted[state] = tables.blocks[state].name.endswith(endings)
        return wanted[ids]

    return matching


def touching(mask, *, from_below=True):
    near = np.zeros_like(mask)
    near[1:] |= mask[:-1]
    near[:-1] |= mask[1:]
    near[:, 1:] |= mask[:, :-1]
    near[:, :-1] |= mask[:, 1:]
    near[..., :-1] |= mask[..., 1:]
    near[..., 1:] |= mask[..., :-1] & from_below
    return near


def test_biomes_have_the_ids_that_every_client_knows_them_by(tables):
    assert GAME_NAMES.keys() == BIOMES.keys()
    for protocol in PROTOCOLS:
        names = {b.id: b.name[10:] for b in tables.for_protocol(protocol).biomes}
        assert GAME_NAMES.items() <= names.items()


@pytest.mark.parametrize("biome", GAME_NAMES, ids=GAME_NAMES.values())
def test_fresh_land_is_at_rest_across_chunk_borders(land, where, biome):
    ids = land(biome)[..., :320]
    air, liquid = ids == 0, where(ids, ":water", ":lava")
    loose, leaves = where(ids, ":sand", ":gravel"), where(ids, "_leaves")
    fed = where(ids, "_log")
    for _ in range(LEAF_REACH):
        fed |= touching(fed) & leaves
    inner = (slice(2 * CROWN_RADIUS, -2 * CROWN_RADIUS),) * 2

    assert where(ids[..., 0], "bedrock").all()
    assert not (touching(liquid, from_below=False) & air).any()
    assert not (loose[..., 1:] & (air | liquid)[..., :-1]).any()
    assert not (leaves & ~fed)[inner].any()


@pytest.mark.parametrize(
    ("biome", "blocks"),
    [
        (relief.PLAINS, "grass_block short_grass tall_grass"),
        (relief.FOREST, "oak_log oak_leaves birch_log"),
        (relief.TAIGA, "spruce_log fern"),
        (relief.DESERT, "sand sandstone cactus deadbush"),
        (relief.SNOWY_TAIGA, "snow_layer spruce_leaves"),
        (relief.FROZEN_OCEAN, "ice water"),
    ],
)
def test_each_biome_has_its_own_cover(land, where, biome, blocks):
    assert [name for name in blocks.split() if not where(land(biome), f":{name}").any()] == []


def test_trees_are_whole_where_they_cross_a_border(land, where):
    ids = land(relief.BIRCH_FOREST)
    logs, wood = where(ids, "birch_log"), where(ids, "_log", "_leaves")
    tops = [
        at
        for at in np.argwhere(logs & ~np.roll(logs, -1, 2))
        if 2 <= min(at[:2]) <= max(at[:2]) < 46
    ]

    assert any(x % 16 in (0, 15) or z % 16 in (0, 15) for x, z, _ in tops)
    for x, z, y in tops:
        assert wood[x - 2 : x + 3, z - 1 : z + 2, y - 1].all()
        assert wood[x - 1 : x + 2, z - 2 : z + 3, y - 1].all()


def test_ores_and_lava_lie_at_their_depths(land, where):
    ids = np.concatenate([land(biome) for biome in list(GAME_NAMES)[-8:]])
    depths = {
        "diamond_ore": (-63, 18),
        "redstone_ore": (-63, 17),
        "gold_ore": (-63, 34),
        "lapis_ore": (-63, 66),
        "copper_ore": (-18, 114),
        "coal_ore": (-2, 319),
        "iron_ore": (-63, 319),
        "emerald_ore": (88, 319),
        ":deepslate": (-63, 7),
        ":lava": (-59, -55),
    }
    by_height = [np.unique(ids[..., y]) for y in range(384)]
    for name, (low, high) in depths.items():
        heights = [y for y, found in enumerate(by_height, MIN_Y) if where(found, name).any()]
        assert low <= min(heights) <= max(heights) <= high, name
    assert 0.02 < (ids[..., 5:100] == 0).mean() < 0.15


def test_a_seed_gives_the_same_chunks_in_any_order_on_any_thread(tables, generator):
    chunks = [*square(1), ChunkPos(-1_800_000, 1_800_000)]
    version = tables.for_protocol(PROTOCOLS[0])

    def sent(generator, pos):
        return chunk_payload(generator.generate(pos), version)

    again = SeededGenerator(tables, 1)
    with ThreadPoolExecutor(3) as workers:
        backwards = list(workers.map(lambda pos: sent(again, pos), reversed(chunks)))

    assert backwards[::-1] == [sent(generator, pos) for pos in chunks]
    others = [sent(SeededGenerator(tables, seed), ORIGIN) for seed in (1, 2, -1, 1 + (1 << 63))]
    assert len(set(others)) == 4


def test_a_client_reads_what_was_generated(tables, generator):
    version, pos = tables.for_protocol(PROTOCOLS[0]), generator.find_spawn().chunk
    payload = chunk_payload(generator.generate(pos), version)
    chunk = decode_chunk(payload, known_biomes=version.biome_ids)
    expected = version.block_network_ids[blocks_of(generator.generate, [pos])]
    biomes = generator.survey(16 * pos.x, 16 * pos.z, 16)[..., relief.BIOME]

    for x, z in ((0, 0), (3, 12), (15, 15)):
        assert [chunk.block(x, y, z) for y in range(-64, 320)] == expected[x, z].tolist()
        assert chunk.biome(x, 200, z) == biomes[x, z]


@pytest.mark.parametrize("seed", [*range(16), -(1 << 63), (1 << 63) - 1])
def test_the_spawn_is_on_open_grass_near_trees(tables, where, seed):
    generator = SeededGenerator(tables, seed)
    spawn = generator.find_spawn()
    ids = blocks_of(generator.generate, square(1, *spawn.chunk))
    column = ids[16 + spawn.x % 16, 16 + spawn.z % 16, spawn.y - 1 - MIN_Y :]

    assert tables.blocks[column[0]].name == "minecraft:grass_block"
    assert not tables.blocks.arrays.traits[column[1:]].any()
    assert where(ids, "_log").any()


@pytest.mark.parametrize("kind", TREE_KINDS)
def test_trees_are_of_real_blocks_and_keep_within_their_radius(tables, kind):
    for tree in (grow_tree(kind, Random(seed)) for seed in range(30)):
        assert Trait.SOLID in tables.blocks.state(tree.log).traits
        assert "persistent_bit" in tables.blocks.state(tree.leaf).properties
        assert max(max(abs(x), abs(z)) for x, _, z in tree.logs + tree.leaves) <= CROWN_RADIUS
        assert min(y for _, y, _ in tree.leaves) > 0 == min(y for _, y, _ in tree.logs)


def layers(version="version.post_1_18", **counts):
    rows = [{"block_name": f"minecraft:{name}", "count": n} for name, n in counts.items()]
    return json.dumps({"biome_id": 2, "block_layers": rows, "world_version": version})


@pytest.mark.parametrize(
    ("description", "feet", "ground"),
    [
        (layers(bedrock=1, stone=40, sand=3), -20, "sand"),
        (layers("version.pre_1_18", air=64, bedrock=1, dirt=2, grass=1), 4, "grass_block"),
        (layers(None, bedrock=1, dirt=2, grass=1), 4, "grass_block"),
        (layers(stone=10**30, sand=1), 320, "stone"),
    ],
)
def test_a_flat_world_has_the_layers_that_it_describes(tables, description, feet, ground):
    flat = FlatGenerator(tables, description)
    chunk = flat.generate(ORIGIN)

    assert flat.find_spawn() == (0, feet, 0)
    assert tables.blocks[chunk.state_id(5, feet - 1, 9)].name == f"minecraft:{ground}"
    assert chunk.biome(0, 0, 0) == relief.DESERT


@pytest.mark.parametrize("description", ["{", "[]", layers(stone=-1), layers(cheese=1)])
def test_layers_that_make_no_sense_are_refused(tables, description):
    with pytest.raises(ValueError, match=r"FlatWorldLayers|cheese"):
        FlatGenerator(tables, description)
