"""Work that can wait does so in a long tick, and only there."""

from itertools import islice

import pytest

from tests.world.support import ORIGIN, load, seeded_world, square
from wildrock.world import ChunkPos, leeway
from wildrock.world.grid import UNLOADED, block_at
from wildrock.world.leeway import LONG_TICK, Leeway

JOB = LONG_TICK / 10.5


@pytest.fixture
def now(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(leeway, "monotonic", lambda: now[0])
    return now


def jobs_in_a_tick(spare, now, *, before=0.0, after=0.0):
    """`before` and `after` are the seconds of work that cannot wait."""
    jobs = 0
    with spare.timing_a_tick():
        now[0] += before
        for _ in spare.turns(at_least=2):
            now[0] += JOB
            jobs += 1
        now[0] += after
    return jobs


def test_jobs_fill_what_the_rest_of_the_tick_leaves_and_a_few_are_always_done(now):
    spare = Leeway()
    assert [jobs_in_a_tick(spare, now) for _ in range(2)] == [11, 11]
    assert jobs_in_a_tick(spare, now, before=5 * JOB) == 6
    assert [jobs_in_a_tick(spare, now, after=LONG_TICK) for _ in range(2)] == [6, 2]
    assert [jobs_in_a_tick(spare, now) for _ in range(2)] == [2, 11]


def test_outside_a_timed_tick_nothing_waits(now):
    spare = Leeway()
    jobs_in_a_tick(spare, now, before=60)

    assert len(list(islice(spare.turns(at_least=0), 1000))) == 1000
    assert spare.share(48) == 48


def test_land_is_taken_in_nearest_first_though_every_tick_is_long(tables, store, monkeypatch):
    monkeypatch.setattr(leeway, "LONG_TICK", 0)
    world, _ = seeded_world(tables, store)
    nearest_first = sorted(square(2), key=lambda pos: pos.x**2 + pos.z**2)
    load(world, *nearest_first)

    simulated = []
    for _ in range(5):
        with world.leeway.timing_a_tick():
            world.want(nearest_first, set(square(1)))
            world.poll()
        simulated.append(sorted(world.simulated_chunks))

    assert ORIGIN in simulated[0]
    assert simulated[0] != simulated[-1] == square(1)


def test_land_just_left_stays_at_hand_and_in_step_until_it_is_unloaded(tables, store):
    world, _ = seeded_world(tables, store)
    gold, behind, in_it = tables.blocks.state("gold_block"), ChunkPos(-2, 0), (-20, 200, 5)
    load(world, *square(3), simulated=square(1))
    world.poll()

    load(world, *square(3), simulated=square(1, 1, 0))
    world.set_block(in_it, gold)
    assert block_at(world.grid, *in_it) == gold.id
    assert not world.is_simulated(ChunkPos(-1, 0))

    load(world, *square(3), simulated=square(1))
    assert world.is_simulated(ChunkPos(-1, 0))
    assert world.sky_light((-20, 199, 5)) == 14

    load(world, simulated=square(1, 1, 0))
    world.unload(behind, ())
    assert block_at(world.grid, *in_it) == UNLOADED
