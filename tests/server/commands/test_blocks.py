from collections import Counter
from itertools import product

import pytest

from tests.server.commands.support import done, refused
from tests.server.support import items_on_the_ground, name_at
from wildrock.protocol import packets
from wildrock.server.commands.builtin import region


def test_setblock_is_seen_and_takes_states(sim, steve):
    done(sim, steve, '/setblock ~-1 ~ ~2 oak_log["pillar_axis"="x"]')
    assert [tuple(p.position) for p in steve.received(packets.UpdateBlock)] == [(-1, -60, 2)]
    assert sim.game.get_block((-1, -60, 2)).properties == {"pillar_axis": "x"}

    done(sim, steve, '/setblock ^ ^ ^4 candle ["lit"=true, "candles"=2] keep')
    assert sim.game.get_block((0, -60, 4)).properties == {"lit": True, "candles": 2}


def test_only_destroy_drops_the_old_block_and_only_if_the_rule_allows(sim, steve):
    sim.fill((9, -60, 0), (9, -60, 2), "stone")

    done(sim, steve, "/setblock 9 -60 0 glass")
    done(sim, steve, "/setblock 9 -60 1 glass destroy")
    assert steve.received(packets.LevelEvent)
    done(sim, steve, "/gamerule doTileDrops false")
    done(sim, steve, "/setblock 9 -60 2 glass destroy")

    assert items_on_the_ground(sim) == {"cobblestone": 1}
    assert {name_at(sim, (9, -60, z)) for z in range(3)} == {"glass"}


def test_setblock_refuses_with_a_reason(sim, steve):
    for line, reason in {
        "setblock 0 -61 0 stone keep": "is grass_block",
        "setblock 0 0 0 air": "Nothing changed",
        "setblock 0 320 0 stone": "from y = -64 to 319",
        "setblock 9000 0 0 stone": "not loaded",
        "setblock 0 0 0 cheese": "expected a block",
        'setblock 0 0 0 oak_log ["colour"="red"]': "it has pillar_axis",
        'setblock 0 0 0 oak_log ["pillar_axis"="w"]': "cannot be 'w'",
        'setblock 0 0 0 oak_log ["pillar_axis"="x","pillar_axis"="z"]': "only once",
    }.items():
        assert reason in refused(sim, steve, line)
        assert not steve.received(packets.UpdateBlock)


@pytest.mark.parametrize(
    ("ending", "changed", "blocks"),
    [
        ("", 27, {"glass": 27}),
        ("[] replace", 27, {"glass": 27}),
        ("destroy", 27, {"glass": 27}),
        ("keep", 25, {"glass": 25, "oak_log": 2}),
        ("hollow", 27, {"glass": 26, "air": 1}),
        ("outline", 26, {"glass": 26, "oak_log": 1}),
        ("replace oak_log", 2, {"glass": 2, "air": 25}),
        ('[] replace oak_log ["pillar_axis"="x"]', 1, {"glass": 1, "oak_log": 1, "air": 25}),
    ],
)
def test_fill_treats_what_is_there_by_its_mode(sim, ending, changed, blocks):
    sim.command("setblock 0 0 0 oak_log")
    sim.command('setblock 1 1 1 oak_log ["pillar_axis"="x"]')

    assert sim.command(f"fill 1 -1 1 -1 1 -1 glass {ending}") == [f"Filled {changed} blocks."]

    assert Counter(name_at(sim, pos) for pos in product((-1, 0, 1), repeat=3)) == blocks
    assert items_on_the_ground(sim) == ({"oak_log": 2} if ending == "destroy" else {})


def test_the_largest_fill_works_and_its_drops_come_in_whole_stacks(sim):
    assert "limit is 32768" in sim.command("fill 0 0 0 31 32 31 stone")[0]
    assert sim.command("fill 0 0 0 31 31 31 stone") == ["Filled 32768 blocks."]

    sim.command("fill 0 0 0 31 31 31 air destroy")

    assert items_on_the_ground(sim) == {"cobblestone": 32_768}
    assert len(sim.entities.snapshot()) == 512


def test_a_fill_that_leaves_the_loaded_land_or_the_world_changes_nothing(sim):
    assert "not loaded" in sim.command("fill 0 0 0 5000 0 0 stone")[0]
    assert "from y = -64" in sim.command("fill 0 0 0 0 400 0 stone")[0]
    assert name_at(sim, (0, 0, 0)) == "air"
    assert sim.command("fill 0 0 0 1 1 1 air") == ["No blocks changed."]


def test_testforblock_compares_only_the_states_that_are_given(sim, steve):
    sim.command('setblock 3 0 3 candle ["lit"=true,"candles"=2]')
    candle = 'candle ["candles"=2,"lit"=true]'

    assert done(sim, steve, '/testforblock 3 0 3 candle ["lit"=true]') == [
        f"Found {candle} at 3 0 3."
    ]
    assert candle in refused(sim, steve, '/testforblock 3 0 3 candle ["candles"=1]')
    assert candle in refused(sim, steve, "/testforblock 3 0 3 stone")
    assert "not loaded" in refused(sim, steve, "/testforblock 9000 0 0 air")


def test_a_large_fill_takes_several_ticks_and_the_next_command_waits_for_it(sim):
    replies = []
    for line in (
        "fill 0 -60 0 23 -49 15 stone",
        "setblock 23 -49 15 glass",
        "fill 0 0 0 0 0 0 air",
    ):
        sim.game.commands.run_console(line, replies.append)
    assert (replies, name_at(sim, (0, -60, 0)), name_at(sim, (23, -60, 0))) == ([], "stone", "air")
    sim.run(2)
    assert replies == ["Filled 4608 blocks.", "Placed glass at 23 -49 15.", "No blocks changed."]
    assert name_at(sim, (23, -49, 15)) == "glass"


def test_water_does_not_run_back_into_a_pool_that_is_being_drained(sim, monkeypatch):
    monkeypatch.setattr(region, "BLOCKS_PER_TICK", 2)
    sim.fill((0, -61, 0), (7, -61, 7), "water")
    sim.command("fill 0 -61 0 7 -61 7 air")
    sim.run(60)
    assert {name_at(sim, (x, -61, z)) for x, z in product(range(8), repeat=2)} == {"air"}


def test_a_stopping_server_finishes_its_fill(sim):
    sim.game.commands.run_console("fill 0 -60 0 23 -49 15 stone", [].append)
    sim.game.close()
    assert name_at(sim, (23, -49, 15)) == "stone"


def test_a_destroyed_door_drops_once(sim):
    for upper in (False, True):
        half = sim.game.tables.blocks.state("iron_door", upper_block_bit=upper)
        sim.set_block((9, -60 + upper, 0), half)
    sim.command("fill 9 -60 0 9 -59 0 air destroy")
    assert items_on_the_ground(sim) == {"iron_door": 1}
