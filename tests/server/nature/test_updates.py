import pytest
from nbtlib import Compound, Int, IntArray, String

from tests.server.nature.support import FEET, GROUND, census, hurry, settle, small_world
from tests.server.support import block_id, name_at, screen
from wildrock.protocol import packets as p
from wildrock.server.nature import updates
from wildrock.world import BlockPos, ChunkPos
from wildrock.world.storage import StorageError

HERE = BlockPos(3, FEET, 3)
POOL = (-8, FEET, -8), (8, FEET, 8)
FULL_POOL = 113


def listen(sim, hook, name="gold_block"):
    heard = []
    hook.add([name], lambda pos, _: heard.append((sim.game.level.age, pos)))
    return heard


def test_a_scheduled_tick_comes_once_at_the_earliest_time_asked_for(sim):
    heard = listen(sim, sim.game.hooks.scheduled_tick)
    sim.set_block(HERE, "gold_block")
    for delay in (9, 4, 6):
        sim.game.block_updates.schedule(HERE, delay)
    sim.run(12)

    assert heard == [(4, HERE)]
    with pytest.raises(ValueError, match="1 tick or more"):
        sim.game.block_updates.schedule(HERE, 0)


def test_a_failing_handler_costs_only_its_own_update(sim, caplog):
    hooks = sim.game.hooks
    heard = listen(sim, hooks.neighbour_changed)
    for hook in (hooks.neighbour_changed, hooks.block_added, hooks.block_removed):
        hook.add(["iron_block"], lambda *_: 1 / 0)
    sim.set_block(HERE, "iron_block")
    sim.set_block(HERE.offset(1, 0, 0), "gold_block")
    sim.run()
    sim.set_block(HERE, "air")

    assert len(heard) == 1
    assert caplog.text.count("An update of the block at 3 -60 3 failed") == 3
    caplog.clear()


def test_a_flood_is_spread_over_ticks_and_does_not_hold_up_other_chunks(sim):
    heard = listen(sim, sim.game.hooks.scheduled_tick, "air")
    for index in range(5000):
        sim.game.block_updates.schedule(BlockPos(index & 15, index >> 8, index >> 4 & 15), 1)
    elsewhere = BlockPos(20, 0, 20)
    sim.game.block_updates.schedule(elsewhere, 1)
    sim.run()

    assert len(heard) == updates.WORK_PER_TICK
    assert (1, elsewhere) in heard
    settle(sim)
    assert len(heard) == 5001


def test_water_waits_at_the_edge_of_the_simulated_land_and_then_goes_on(sim):
    sim.set_block((30, FEET, 0), "water")
    sim.run(60)
    assert [name_at(sim, (x, FEET, 0)) for x in (32, 33)] == ["flowing_water", "air"]

    sim.game.residency.pinned |= {ChunkPos(2, 0)}
    sim.run(60)
    assert [name_at(sim, (x, FEET, 0)) for x in (37, 38)] == ["flowing_water", "air"]


def test_nothing_happens_beside_a_chunk_that_has_not_loaded(sim, monkeypatch):
    monkeypatch.setattr(sim.game.world._loader, "collect", list)
    sim.game.residency.pinned |= {ChunkPos(2, 0)}
    sim.set_block((47, FEET, 0), "water")
    sim.run(20)
    assert sim.game.world.is_simulated(ChunkPos(2, 0))
    assert name_at(sim, (46, FEET, 0)) == "air"

    monkeypatch.undo()
    sim.run(20)
    assert name_at(sim, (46, FEET, 0)) == name_at(sim, (48, FEET, 0)) == "flowing_water"


def test_a_stream_goes_on_after_its_chunk_was_unloaded(sim):
    far, home = frozenset({ChunkPos(20, 0)}), sim.game.residency.pinned
    sim.game.residency.pinned = far
    sim.run(5)
    sim.set_block((328, FEET, 8), "water")
    sim.run(12)
    sim.game.residency.pinned = home
    sim.run_until(lambda: not sim.game.world.is_loaded(ChunkPos(20, 0)))
    sim.game.residency.pinned = far
    sim.run(50)

    assert name_at(sim, (335, FEET, 8)) == "flowing_water"


def test_a_stream_and_an_unheard_change_go_on_after_a_restart(tmp_path):
    sim = small_world(folder=tmp_path)
    sim.set_block((0, FEET, 0), "water")
    sim.set_block((20, FEET, 20), "stone")
    sim.set_block((20, FEET + 1, 20), "sand")
    sim.run(12)
    sim.set_block((20, FEET, 20), "air")
    assert census(sim, *POOL)["flowing_water"] == 12
    sim.close()

    sim = small_world(folder=tmp_path)
    hurry(sim, 0)
    settle(sim)
    assert census(sim, *POOL)["flowing_water"] == FULL_POOL - 1
    assert name_at(sim, (20, FEET, 20)) == "sand"
    sim.close()


@pytest.mark.parametrize(
    ("record", "complaint"),
    [
        (Compound(format=Int(2)), "later version"),
        (Compound(format=Int(1), kinds=Compound(flow=IntArray([1, 2, 3]))), "unreadable"),
        (String("nonsense"), "unreadable"),
    ],
)
def test_saved_updates_that_make_no_sense_are_refused(sim, record, complaint):
    sim.game.level.record[updates.RECORD_KEY] = record
    with pytest.raises(StorageError, match=complaint):
        updates.BlockUpdates(sim.game)


def test_random_ticks_come_at_the_games_rate_and_follow_the_rule(sim):
    heard = listen(sim, sim.game.hooks.random_tick, "bedrock")
    sim.run(800)
    # Nine sections, each with a sixteenth of bedrock and one draw a tick.
    assert len(heard) == pytest.approx(800 * 9 / 16, rel=0.15)
    assert {pos.y for _, pos in heard} == {-64}
    assert {pos.chunk for _, pos in heard} == sim.game.residency.pinned

    sim.command("gamerule randomtickspeed 0")
    heard.clear()
    sim.run(50)
    assert not heard


def test_settled_grass_dirt_and_leaves_cost_no_handler_calls(sim, monkeypatch):
    sim.fill((0, 0, 0), (5, 2, 5), "oak_leaves")
    calls = []
    monkeypatch.setattr(sim.game.hooks.random_tick, "run", lambda name, *_: calls.append(name))
    hurry(sim)
    sim.run(10)
    assert not calls

    sim.set_block((0, GROUND, 0), "dirt")
    sim.run(10)
    assert set(calls) == {"minecraft:dirt"}


def test_clients_get_the_water_and_the_data_of_a_block_after_the_block(sim, alex):
    world = sim.game.world
    alex_saw = len(alex.raw)
    world.set_block(HERE, sim.game.tables.blocks.state("standing_sign"), waterlogged=True)
    world.set_block_entity(HERE, Compound(id=String("Sign"), x=Int(3), y=Int(FEET), z=Int(3)))
    sim.run()

    shown, kinds = screen(alex), (p.UpdateBlock.ID, p.BlockActorData.ID)
    assert shown.shows(HERE, "standing_sign")
    assert shown.liquids[HERE] == block_id("water", alex.protocol)
    assert shown.block_entities[HERE]["id"] == "Sign"
    order = [kind for kind in map(p.packet_id, alex.raw[alex_saw:]) if kind in kinds]
    assert order == [p.UpdateBlock.ID, p.UpdateBlock.ID, p.BlockActorData.ID]

    sim.set_block(HERE, "stone")
    sim.run()
    assert screen(alex).liquids[HERE] == block_id("air", alex.protocol)
