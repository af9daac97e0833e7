import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.world.support import ORIGIN, SlowWorkers, flat_world, load, square
from wildrock.world import BlockPos, ChunkPos
from wildrock.world.area import WORLD_RADIUS, Area
from wildrock.world.loader import MAX_IN_FLIGHT
from wildrock.world.terrain import FlatGenerator


def test_a_new_player_stands_on_grass(world):
    load(world, ORIGIN)
    feet = FlatGenerator(world.tables).find_spawn()
    column = [world.get_block(feet.offset(0, -depth, 0)).name[10:] for depth in range(6)]

    assert feet == (0, -60, 0)
    assert column == ["air", "grass_block", "dirt", "dirt", "bedrock", "air"]


def test_blocks_are_set_only_inside_loaded_chunks(world):
    stone = world.tables.blocks.state("stone")
    load(world, ChunkPos(-1, -1))

    for pos in ((-1, -64, -1), (-16, 319, -16)):
        assert world.set_block(pos, stone)
        assert world.get_block(pos) == stone
    for pos in ((-1, -65, -1), (-1, 320, -1), (0, -61, 0)):
        assert not world.set_block(pos, stone)
        assert world.get_block(pos).is_air


def test_each_change_is_reported_once_with_its_last_state(world):
    state = world.tables.blocks.state
    load(world, ORIGIN)
    world.set_block((1, 0, 1), state("stone"))
    world.set_block((1, 0, 1), state("sand"))
    world.set_block((2, 0, 2), state("air"))

    assert world.take_changes() == [(BlockPos(1, 0, 1), state("sand"))]
    assert world.take_changes() == []


def test_the_highest_block(world):
    load(world, ORIGIN)
    world.set_block((1, 100, 2), world.tables.blocks.state("torch"))
    assert [world.highest_block_y(*xz) for xz in ((1, 2), (2, 1), (99, 99))] == [100, -61, -65]


def test_a_palette_sheds_the_states_that_were_overwritten(world):
    load(world, ORIGIN)
    for state_id in range(1, 2000):
        world.set_block((0, 0, 0), world.tables.blocks[state_id])
        assert (world.get_block((0, 0, 0)).id, world.get_block((0, 1, 0)).id) == (state_id, 0)
    assert len(world.chunk(ORIGIN).sections[4].layers[0].values) <= 256


def test_chunks_arrive_a_few_at_a_time_simulated_ones_first_and_then_in_order(world):
    viewed = square(12, 100, 100)
    world.want(viewed + viewed, {ORIGIN})
    ticks = list(iter(world.poll, []))
    arrived = [chunk.pos for tick in ticks for chunk in tick]

    assert max(map(len, ticks)) == MAX_IN_FLIGHT
    assert sorted(arrived[:9]) == square(1)
    assert arrived[9:] == viewed
    assert [pos for pos in arrived if world.is_simulated(pos)] == [ORIGIN]


def test_the_tick_goes_on_while_workers_are_slow_and_drops_what_came_too_late(tables, store):
    workers = SlowWorkers()
    world = flat_world(tables, store, workers)
    passed = ChunkPos(5, 5)
    world.want([passed, ORIGIN], set())
    assert world.poll() == []

    world.want([ORIGIN], set())
    workers.catch_up()

    assert world.poll() == [(ORIGIN, [])]
    assert not world.is_loaded(passed)


def test_a_chunk_left_behind_stays_until_it_is_unloaded(world):
    left, back = ChunkPos(1, 0), ChunkPos(2, 0)
    load(world, ORIGIN, left, back)
    load(world, ORIGIN)
    assert world.unwanted() == [left, back]
    assert load(world, ORIGIN, back) == {}

    world.unload(left, ())

    assert (world.unwanted(), world.is_loaded(left), world.chunk(left)) == ([], False, None)
    with pytest.raises(ValueError, match="still wanted"):
        world.unload(back, ())


def test_nothing_loads_beyond_the_edge_of_the_world(world):
    last = ChunkPos(WORLD_RADIUS - 1, 1 - WORLD_RADIUS)
    beyond = [ChunkPos(WORLD_RADIUS, 0), ChunkPos(0, -(10**37))]
    assert list(load(world, last, *beyond, simulated=beyond)) == [last]


coordinates = st.integers(-2, 2) | st.integers(1 - WORLD_RADIUS, WORLD_RADIUS - 1)
positions = st.lists(st.builds(ChunkPos, coordinates, coordinates))


@given(positions, positions)
def test_areas_behave_as_ordered_sets(left, right):
    a, b = Area.of(left), Area.of(right)
    ordered = list(dict.fromkeys(left))

    assert list(a | b) == list(dict.fromkeys(left + right))
    assert list(a & b) == [pos for pos in ordered if pos in right]
    assert list(a - b) == [pos for pos in ordered if pos not in right]
    assert [pos in b for pos in left] == [pos in right for pos in left]
    assert set(a.with_ring()) == {near for pos in left for near in square(1, *pos)}
