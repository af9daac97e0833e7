import pytest

from tests.server.blocks.support import (
    ABOVE,
    GROUND,
    HIGHER,
    NORTH,
    SOUTH,
    dig,
    properties_at,
    sees_the_truth,
    sounds,
    state,
    sweep_up,
    use,
)
from tests.server.support import name_at
from wildrock.plugins import BlockBreak, BlockPlace
from wildrock.server.blocks import doors
from wildrock.world import BlockPos


def leaf(sim, pos):
    """The side of its block that a door lies along. Both halves must agree."""
    (box,) = sim.game.get_block(pos).boxes
    assert sim.game.get_block(BlockPos(*pos).offset(0, 1, 0)).boxes == (box,)
    sides = {"north": box.max_z, "south": 1 - box.min_z, "west": box.max_x, "east": 1 - box.min_x}
    return min(sides, key=sides.get)


def test_a_door_stands_at_the_near_edge_and_opens_from_either_half(sim, alex, sam):
    use(sim, alex, "wooden_door", looking=SOUTH)
    assert leaf(sim, ABOVE) == "north"

    use(sim, alex, None, HIGHER)
    assert leaf(sim, ABOVE) == "east"
    assert sees_the_truth(sim, sam, ABOVE, HIGHER)

    use(sim, alex, None, ABOVE)
    assert leaf(sim, ABOVE) == "north"
    assert sounds(sam) == ["place", "door.open", "door.close"]


def test_double_doors_open_away_from_each_other_whichever_comes_first(sim, alex):
    sim.fill((-1, -60, 3), (-1, -59, 3), "stone")
    sim.fill((2, -60, 3), (2, -59, 3), "stone")
    for order in ((0, 1), (1, 0)):
        for x in order:
            use(sim, alex, "wooden_door", (x, -61, 3))
        for x in order:
            use(sim, alex, None, (x, -60, 3))
        assert [leaf(sim, (x, -60, 3)) for x in (0, 1)] == ["west", "east"]
        sim.fill((0, -60, 3), (1, -59, 3), "air")


def test_iron_does_not_open_by_hand_but_does_with_no_player(sim, alex):
    use(sim, alex, "iron_door")
    use(sim, alex, None, ABOVE)
    assert leaf(sim, ABOVE) == "north"

    assert doors.set_open(sim.game, BlockPos(*HIGHER), True)
    assert not doors.set_open(sim.game, BlockPos(*ABOVE), True)
    assert not doors.set_open(sim.game, BlockPos(*GROUND), True)
    assert leaf(sim, ABOVE) == "east"


def test_a_door_from_the_games_own_worlds_is_read_as_the_game_reads_it(sim, alex):
    sim.set_block(ABOVE, state(sim, "wooden_door", **{"minecraft:cardinal_direction": "west"}))
    sim.set_block(HIGHER, state(sim, "wooden_door", upper_block_bit=True, door_hinge_bit=True))
    use(sim, alex, None, HIGHER)

    assert leaf(sim, ABOVE) == "west"


def test_a_gate_swings_away_from_whoever_opens_it(sim, alex):
    use(sim, alex, "fence_gate", looking=NORTH)
    use(sim, alex, None, ABOVE, looking=SOUTH)

    assert properties_at(sim, ABOVE)["cardinal_direction"] == "south"
    assert not sim.game.get_block(ABOVE).boxes
    assert sounds(alex)[-1] == "fence_gate.open"


@pytest.mark.parametrize(("item", "second"), [("wooden_door", HIGHER), ("bed", (0, -60, 4))])
def test_a_plugin_that_guards_only_the_second_half_stops_the_whole(sim, alex, item, second):
    guarded = {second}

    def guard(event):
        if event.position in guarded:
            event.cancel()

    for kind in (BlockPlace, BlockBreak):
        sim.game.events.subscribe(kind, guard)
    use(sim, alex, item)
    assert name_at(sim, ABOVE) == name_at(sim, second) == "air"
    assert alex.player.inventory.held is not None

    guarded.clear()
    sim.run(5)
    use(sim, alex, item)
    guarded.add(second)
    dig(sim, alex, ABOVE)
    assert name_at(sim, ABOVE) == name_at(sim, second) == item
    assert sees_the_truth(sim, alex, ABOVE, second)
    assert sweep_up(sim) == []
