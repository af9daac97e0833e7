import pytest

from tests.server.nature.support import FEET, GROUND, census, property_at, put, settle
from tests.server.support import items_on_the_ground, name_at

SPRING = (0, FEET, 0)
AROUND = (-9, FEET, -9), (9, FEET, 9)


def depths(sim, xs, y=FEET):
    return [property_at(sim, (x, y, 0), "liquid_depth") for x in xs]


def test_water_runs_seven_blocks_and_dries_up_without_its_source(sim):
    sim.set_block(SPRING, "water")
    sim.run(10)
    assert depths(sim, range(4)) == [0, 1, 2, None]
    settle(sim)
    assert depths(sim, range(9)) == [0, 1, 2, 3, 4, 5, 6, 7, None]

    sim.set_block(SPRING, "air")
    settle(sim)
    assert set(census(sim, *AROUND)) == {"air"}


def test_lava_runs_three_blocks_slowly(sim):
    sim.set_block(SPRING, "lava")
    sim.run(59)
    assert depths(sim, range(3)) == [0, 2, None]
    settle(sim)
    assert depths(sim, range(5)) == [0, 2, 4, 6, None]


def test_water_takes_only_the_way_to_a_hole_and_stops_at_the_floor_of_the_world(sim):
    sim.fill((4, GROUND, 0), (4, -64, 0), "air")
    sim.set_block(SPRING, "water")
    settle(sim)

    assert census(sim, *AROUND)["flowing_water"] == 4
    assert depths(sim, [4], -64) == [8]


def test_a_fall_spreads_afresh_where_it_lands(sim):
    sim.set_block((0, FEET + 4, 0), "water")
    settle(sim)

    assert depths(sim, range(3), FEET + 2) == [8, 8, None]
    assert depths(sim, (2, 8, 9)) == [1, 7, None]


def test_two_sources_of_water_make_a_third_but_two_of_lava_do_not(sim):
    for z, fluid in ((0, "water"), (5, "lava")):
        sim.fill((0, GROUND, z), (2, GROUND, z), "air")
        sim.set_block((0, GROUND, z), fluid)
        sim.set_block((2, GROUND, z), fluid)
    settle(sim)

    assert [name_at(sim, (1, GROUND, z)) for z in (0, 5)] == ["water", "flowing_lava"]


def test_water_washes_plants_and_torches_away_but_not_signs(sim):
    sim.set_block((1, FEET, 0), "poppy")
    put(sim, (0, FEET, 2), "torch", torch_facing_direction="top")
    sim.set_block((-1, FEET, 0), "standing_sign")
    sim.set_block((20, FEET, 1), "dandelion")
    sim.set_block(SPRING, "water")
    sim.set_block((20, FEET, 0), "lava")
    settle(sim)

    assert items_on_the_ground(sim) == {"poppy": 1, "torch": 1}
    assert name_at(sim, (-1, FEET, 0)) == "standing_sign"
    assert name_at(sim, (20, FEET, 1)) == "flowing_lava"


def test_water_and_lava_meet_as_obsidian_cobblestone_and_stone(sim):
    sim.set_block((2, GROUND, 0), "lava")
    sim.set_block(SPRING, "water")

    sim.fill((0, GROUND, 20), (3, GROUND, 20), "air")
    sim.set_block((1, GROUND - 1, 20), "air")
    sim.set_block((0, GROUND, 20), "water")
    sim.set_block((3, GROUND, 20), "lava")

    sim.set_block((20, GROUND, 0), "water")
    sim.set_block((20, FEET + 1, 0), "lava")
    sim.run(100)

    assert name_at(sim, (2, GROUND, 0)) == "obsidian"
    assert name_at(sim, (20, GROUND, 0)) == "stone"
    for _ in range(2):
        assert name_at(sim, (2, GROUND, 20)) == "cobblestone"
        sim.set_block((2, GROUND, 20), "air")
        sim.run(40)


def test_a_waterlogged_block_is_a_source_on_its_open_sides_until_it_is_drained(sim):
    world, blocks = sim.game.world, sim.game.tables.blocks
    sim.fill((-3, GROUND, 0), (3, GROUND, 0), "air")
    stairs = blocks.state("oak_stairs", weirdo_direction=0)  # Its back is to the east.
    world.set_block((0, GROUND, 0), stairs, waterlogged=True)
    settle(sim)
    assert depths(sim, (-2, -1, 1), GROUND) == [2, 1, None]

    world.set_block((0, GROUND, 0), stairs, waterlogged=False)
    settle(sim)
    assert depths(sim, (-2, -1), GROUND) == [None, None]


def test_a_stream_that_the_game_let_through_a_rail_does_not_become_a_spring(sim):
    world, blocks, rail = sim.game.world, sim.game.tables.blocks, (2, GROUND, 0)
    sim.fill((0, GROUND, 0), (4, GROUND, 0), "air")
    sim.set_block(rail, "rail")
    stream = blocks.state("flowing_water", liquid_depth=2)
    world.chunk((0, 0)).set_state_id(*rail, blocks.state("rail").id, stream.id)
    sim.set_block((0, GROUND, 0), "water")
    sim.set_block((1, GROUND, 0), blocks.changed(stream, liquid_depth=1))
    settle(sim)
    assert depths(sim, (3, 4), GROUND) == [3, 4]

    sim.set_block((0, GROUND, 0), "air")
    settle(sim)
    assert census(sim, (0, GROUND, 0), (4, GROUND, 0)) == {"air": 4, "rail": 1}
    assert not world.is_waterlogged(rail)


@pytest.mark.parametrize("fluid", ["water", "lava"])
def test_an_open_gate_holds_a_fluid_back(sim, fluid):
    put(sim, (1, FEET, 0), "warped_fence_gate", open_bit=True)
    put(sim, (0, FEET, 0), fluid)
    settle(sim)
    assert name_at(sim, (1, FEET, 0)) == "warped_fence_gate"


def test_a_waterfall_that_the_game_made_is_left_as_it_is(sim):
    """The game adds 8 to the depth at its top, and keeps settled water under the still name."""
    sim.fill((-1, FEET, -1), (2, FEET + 3, 1), "stone")
    fall = {(0, FEET + 3, 0): 0, (1, FEET + 3, 0): 1} | {(1, FEET + y, 0): 9 for y in range(3)}
    for pos, depth in fall.items():
        put(sim, pos, "water", liquid_depth=depth)
    settle(sim)
    assert {pos: property_at(sim, pos, "liquid_depth") for pos in fall} == fall
