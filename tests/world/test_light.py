"""Incremental light, held to a plain one that starts from nothing each time."""

from itertools import product
from random import Random

import numpy as np
import pytest

from tests.world.support import ORIGIN, blocks_of, load, seeded_world, square
from wildrock.world import ChunkPos
from wildrock.world.geometry import MIN_Y
from wildrock.world.grid import chunk_row
from wildrock.world.light import lighting

MATERIALS = ("air", "air", "stone", "stone", "glass", "water", "ice", "oak_leaves")
SOURCES = ("torch", "glowstone", "lava", "redstone_torch")


def reference(world, pos, height):
    """The sky and block light of a chunk's lowest layers, by [x, z, y]. Above is only air."""
    ids = blocks_of(world.chunk, square(1, *pos))
    assert not ids[..., height:].any()
    energy, ids = world.tables.blocks.energy, ids[..., : height + 16]
    opacity = energy.light_opacity[ids].astype(np.int8)
    is_open = np.cumsum(opacity[..., ::-1], axis=2)[..., ::-1] == 0
    levels = np.stack([15 * is_open, energy.light_emission[ids]]).astype(np.int8)
    for _ in range(15):
        padded = np.pad(levels, [(0, 0), (1, 1), (1, 1), (1, 1)])
        beside = [np.roll(padded, step, axis) for axis in (1, 2, 3) for step in (1, -1)]
        brightest = np.max(beside, axis=0)[:, 1:-1, 1:-1, 1:-1]
        levels = np.maximum(levels, brightest - np.maximum(opacity, 1))
    return levels[:, 16:32, 16:32]


def kept(world, pos, height):
    """The same, from the arrays that kernels read."""
    light, row = world.light, chunk_row(world.grid, *pos)
    cubes = light.cells.reshape(-1, 16, 16, 16)[light.slots.reshape(-1, 24)[row]]
    cells = np.concatenate(cubes, axis=2)[..., : height + 16]
    is_open = np.arange(height + 16) + MIN_Y >= light.open_from.reshape(-1, 16, 16, 1)[row]
    return np.stack([np.where(is_open, 15, cells >> 4), cells & 15])


def settle(world):
    ticks = 0
    while not world.light_is_settled:
        world.poll()
        ticks += 1
    return ticks


def fill(world, corner, size, name):
    state = world.tables.blocks.state(name)
    for pos in product(*(range(at, at + n) for at, n in zip(corner, size, strict=True))):
        world.set_block(pos, state)


def slots_in_use(world):
    return np.count_nonzero(world.light.slots)


@pytest.mark.parametrize("seed", range(6))
def test_light_is_right_whatever_is_built_and_wherever_players_go(world, monkeypatch, seed):
    rng = Random(seed)
    # With a small budget, changes and moves come while earlier ones are half done.
    monkeypatch.setattr(lighting, "STEPS_PER_TICK", rng.choice([1_500, 40_000]))
    for _ in range(8):
        for _ in range(4):
            centre = ChunkPos(rng.randint(-1, 1), rng.randint(-1, 0))
            load(world, *square(2), simulated=[centre])
            for _ in range(10):
                corner = (rng.randint(-20, 24), rng.randint(-64, -50), rng.randint(-20, 8))
                size = rng.choice([(1, 1, 1), (9, 1, 9), (1, 6, 9), (3, 3, 3), (1, 9, 1)])
                fill(world, corner, size, rng.choice(MATERIALS))
                source = (rng.choice([-17, -2, 15, 17]), -58, rng.choice([-15, -1, 14]))
                fill(world, source, (1, 1, 1), rng.choice(SOURCES + MATERIALS))
                if rng.random() < 0.3:
                    world.poll()
        settle(world)
        assert np.array_equal(kept(world, centre, 32), reference(world, centre, 32))


def test_the_light_of_real_terrain(tables, store):
    world, spawn = seeded_world(tables, store, seed=1)
    load(world, simulated=[spawn.chunk])
    settle(world)
    sky, _ = levels = kept(world, spawn.chunk, 176)

    assert np.array_equal(levels, reference(world, spawn.chunk, 176))
    assert {0, 13, 14, 15} <= set(np.unique(sky))
    assert slots_in_use(world) < 9 * 6


def test_a_torch_lights_a_hut_across_a_chunk_border_at_once(world):
    load(world, simulated=square(1))
    settle(world)
    fill(world, (-4, -60, 0), (8, 4, 5), "stone")
    fill(world, (-3, -60, 1), (6, 3, 3), "air")
    assert (world.sky_light((2, -60, 2)), world.sky_light((2, -56, 2))) == (0, 15)

    fill(world, (-3, -60, 2), (1, 1, 1), "torch")
    assert [world.block_light((x, -60, 2)) for x in range(-3, 5)] == [14, 13, 12, 11, 10, 9, 0, 0]

    fill(world, (0, -57, 2), (1, 1, 1), "glass")
    assert [world.sky_light((x, -60, 2)) for x in (-2, 0, 1)] == [13, 15, 14]


def test_light_beyond_the_edges(world):
    load(world, *square(4), simulated=[ORIGIN])
    fill(world, (0, 319, 0), (1, 1, 1), "oak_leaves")
    fill(world, (1, 319, 0), (1, 1, 1), "glowstone")

    assert [world.sky_light((0, y, 0)) for y in (10**30, 320, 319, 0, -65)] == [15, 15, 14, 14, 0]
    assert [world.block_light((0, y, 0)) for y in (320, 319)] == [0, 14]
    assert world.sky_light((64, 0, 0)) == world.sky_light((10**30, 0, 0)) == 0


def test_a_huge_roof_is_lit_over_many_ticks_and_its_memory_comes_back(world):
    load(world, simulated=square(2))
    settle(world)
    assert slots_in_use(world) == 0

    fill(world, (-24, 100, -24), (48, 1, 48), "stone")
    assert settle(world) > 5
    assert [world.sky_light((x, -60, 0)) for x in (0, 20, 24)] == [0, 11, 15]

    fill(world, (-24, 100, -24), (48, 1, 48), "air")
    settle(world)
    assert (world.sky_light((0, -60, 0)), slots_in_use(world)) == (15, 0)
