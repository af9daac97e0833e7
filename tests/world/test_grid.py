from random import Random

import pytest

from tests.world.support import ORIGIN, load, save, square
from wildrock.world import ChunkPos, Trait, grid, mirror
from wildrock.world.chunks.chunk import SECTION_COUNT
from wildrock.world.chunks.palette import CELLS
from wildrock.world.geometry import MIN_Y
from wildrock.world.grid import UNLOADED, block_at, block_in_row, chunk_row, sees_sky
from wildrock.world.tables.states import AIR_ID, UNLOADED_ID


def test_the_kernels_constants_match_their_originals():
    assert {trait: getattr(grid, trait.name) for trait in Trait} == {t: t.value for t in Trait}
    assert (grid.AIR, grid.UNLOADED) == (AIR_ID, UNLOADED_ID)
    assert (grid.FLOOR_Y, grid.SECTIONS) == (MIN_Y, SECTION_COUNT)


def test_kernels_see_simulated_chunks_and_one_ring_and_beyond_that_a_wall(world):
    load(world, *square(3), simulated=[ORIGIN])
    grass = world.tables.blocks.state("grass_block")

    rows = {pos: chunk_row(world.grid, *pos) for pos in square(3)}
    assert [pos for pos, row in rows.items() if row >= 0] == square(1)
    assert [pos for pos in square(1) if world.grid.simulated[rows[pos]]] == [ORIGIN]
    assert block_at(world.grid, -16, -61, 31) == grass.id
    assert block_at(world.grid, -17, -61, 31) == block_in_row(world.grid, -1, 0, 0, 0) == UNLOADED
    assert block_at(world.grid, 0, -65, 0) == block_at(world.grid, 0, 320, 0) == AIR_ID
    assert world.grid.traits[UNLOADED] == Trait.SOLID | Trait.FULL_CUBE
    assert world.grid.box_count[UNLOADED] == 1


def test_a_roof_gives_shade_and_glass_does_not(world):
    load(world, simulated=[ORIGIN])
    world.set_block((1, 319, 0), world.tables.blocks.state("oak_leaves"))
    world.set_block((2, -50, 0), world.tables.blocks.state("glass"))

    assert [sees_sky(world.grid, x, -60, 0) for x in (0, 1, 2, 999)] == [True, False, True, False]
    assert [sees_sky(world.grid, 0, y, 0) for y in (-99, -61, 400)] == [False, False, True]
    assert [sees_sky(world.grid, 1, y, 0) for y in (319, 320)] == [False, True]


def test_flat_chunks_share_their_sections(world):
    load(world, simulated=square(10))
    assert len(set(world.grid.slots.tolist())) == 2


@pytest.mark.parametrize("per_lingerer", [mirror.AREA_PER_LINGERER, 1000], ids=["some", "none"])
def test_the_grid_follows_a_player_who_wanders_and_builds_and_reuses_its_room(
    world, monkeypatch, per_lingerer
):
    monkeypatch.setattr(mirror, "AREA_PER_LINGERER", per_lingerer)
    rng = Random(3)
    states = [world.tables.blocks.state(name) for name in ("air", "stone", "oak_fence", "water")]
    placed = {}
    for step in range(150):
        centre = ChunkPos(rng.randint(-6, 6), rng.randint(-6, 6))
        simulated = square(rng.randint(0, 2), *centre)
        load(world, *square(4, *centre), simulated=simulated)
        for pos in world.unwanted():
            world.unload(pos, ())
        for _ in range(5):
            x, z = (16 * middle + rng.randint(-64, 79) for middle in centre)
            pos = (x, rng.randint(-64, -40), z)
            placed[pos] = rng.choice(states)
            assert world.set_block(pos, placed[pos])
        if step % 7 == 0:
            save(world)

        mirrored = {near for pos in simulated for near in square(1, *pos)}
        pooled = {pos for pos in square(10) if chunk_row(world.grid, *pos) >= 0}
        assert mirrored <= pooled <= set(square(4, *centre))
        assert len(pooled - mirrored) <= len(mirrored) // per_lingerer
        for pos in square(4, *centre):
            row = chunk_row(world.grid, *pos)
            assert (row >= 0 and world.grid.simulated[row]) == (pos in simulated)
        for (x, y, z), state in placed.items():
            if (x >> 4, z >> 4) in pooled:
                assert block_at(world.grid, x, y, z) == state.id
                for near in ((x + 16, y, z), (x, y + 16, z), (x, y, z ^ 1)):
                    assert block_at(world.grid, *near) in (world.get_block(near).id, UNLOADED)

    assert len(world.grid.simulated) == 64
    assert len(world.grid.cells) <= 128 * CELLS
