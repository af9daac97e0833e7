from tests.server.blocks.support import (
    ABOVE,
    EAST,
    GROUND,
    HIGHER,
    NORTH,
    SOUTH,
    WEST,
    dig,
    properties_at,
    sees_the_truth,
    state,
    use,
)
from wildrock.world import BlockPos, Face

HERE = BlockPos(*ABOVE)


def arms(sim, pos=ABOVE):
    joins = properties_at(sim, pos).items()
    return {
        k.rpartition("_")[2] for k, v in joins if "connection" in k and v not in (False, "none")
    }


def test_fences_join_up_and_part_again_on_every_version(sim, alex, sam):
    east = HERE.beside(Face.EAST)
    use(sim, alex, "oak_fence")
    use(sim, alex, "birch_fence", (1, -61, 3))
    assert (arms(sim), arms(sim, east)) == ({"east"}, {"west"})
    assert max(box.max_x for box in sim.game.get_block(ABOVE).boxes) == 1
    assert sees_the_truth(sim, alex, ABOVE, east)
    assert sees_the_truth(sim, sam, ABOVE, east)

    dig(sim, alex, east, "diamond_axe")
    assert not arms(sim)


def test_each_kind_joins_what_it_should(sim):
    gate_in_line = state(sim, "fence_gate", **{"minecraft:cardinal_direction": "south"})
    gate_across = state(sim, "fence_gate", **{"minecraft:cardinal_direction": "east"})
    stairs_back, stairs_front = (state(sim, "oak_stairs", weirdo_direction=d) for d in (1, 0))
    for block, joins, shuns in (
        (
            "oak_fence",
            ("stone", gate_in_line, stairs_back),
            (gate_across, stairs_front, "oak_slab"),
        ),
        ("oak_fence", ("glass",), ("nether_brick_fence", "pumpkin", "glass_pane", "oak_leaves")),
        ("glass_pane", ("iron_bars", "glass", "cobblestone_wall"), ("oak_fence", gate_in_line)),
        ("cobblestone_wall", ("brick_wall", "iron_bars", gate_in_line), ("oak_fence", "chest")),
    ):
        sim.set_block(ABOVE, block)
        for neighbour in (*joins, *shuns):
            sim.set_block(HERE.beside(Face.EAST), neighbour)
            sim.run(2)
            assert arms(sim) == ({"east"} if neighbour in joins else set()), (block, neighbour)


def test_a_fence_set_by_command_joins_what_was_there(sim):
    sim.command("setblock 0 -60 2 stone")
    sim.command("setblock 0 -60 3 oak_fence")

    assert arms(sim) == {"north"}


def test_a_wall_has_posts_at_its_ends_and_under_torches_and_rises_to_a_roof(sim):
    sim.fill((-1, -60, 3), (1, -60, 3), "cobblestone_wall")
    sim.set_block((2, -60, 3), "fence_gate")
    sim.run(2)
    assert [properties_at(sim, (x, -60, 3))["wall_post_bit"] for x in (-1, 0)] == [True, False]
    assert properties_at(sim, (2, -60, 3))["in_wall_bit"]

    for top, post, height in (("torch", True, "short"), ("stone", False, "tall")):
        sim.set_block(HIGHER, top)
        sim.run()
        wall = properties_at(sim, ABOVE)
        assert (wall["wall_post_bit"], wall["wall_connection_type_east"]) == (post, height)

    sim.fill((0, -60, 2), (0, -60, 4), "cobblestone_wall")
    sim.run(2)
    assert properties_at(sim, ABOVE)["wall_post_bit"], "and where two runs cross"


def quarters_of_the_step(sim):
    points = {"NW": (0.25, 0.25), "NE": (0.75, 0.25), "SW": (0.25, 0.75), "SE": (0.75, 0.75)}
    boxes = sim.game.get_block(ABOVE).boxes
    return {
        q for q, (x, z) in points.items() if any(not b.distance_to((x, 0.75, z)) for b in boxes)
    }


def test_stairs_turn_corners_with_the_shape_to_match(sim, alex):
    use(sim, alex, "oak_stairs", looking=SOUTH)
    for side, looking, quarters in (
        (Face.SOUTH, EAST, {"SE"}),
        (Face.SOUTH, WEST, {"SW"}),
        (Face.NORTH, EAST, {"SW", "SE", "NE"}),
        (Face.NORTH, WEST, {"SW", "SE", "NW"}),
        (Face.NORTH, NORTH, {"SW", "SE"}),
    ):
        use(sim, alex, "stone_stairs", BlockPos(*GROUND).beside(side), looking=looking)
        assert quarters_of_the_step(sim) == quarters
        sim.set_block(HERE.beside(side), "air")

    use(sim, alex, "oak_stairs", (-1, -61, 3), looking=SOUTH)
    use(sim, alex, "oak_stairs", (0, -61, 4), looking=EAST)
    assert properties_at(sim, ABOVE)["corner"] == "none", "a straight run is not cut into"
