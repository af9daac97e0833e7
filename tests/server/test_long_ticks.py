"""A server with no time to spare still admits players, sends them land and saves."""

from collections import Counter

import pytest

from tests.server.support import items_on_the_ground
from tests.server.test_crowded_saves import CROWD, add_crowd
from wildrock.entity.saves import drafts
from wildrock.entity.saves.saving import SaveData
from wildrock.server.players import chunk_view
from wildrock.server.testing import Simulation
from wildrock.world import leeway


@pytest.fixture
def sim(tmp_path, monkeypatch):
    sim = Simulation(folder=tmp_path, view_distance=4)
    monkeypatch.setattr(leeway, "LONG_TICK", 0)
    with sim.game.world.leeway.timing_a_tick():
        yield sim
    sim.crash()


def test_a_crowd_is_let_in_one_a_tick_and_all_get_their_land_nearest_first(sim):
    bots = [sim.connect(name) for name in ("Steve", "Alex", "Kai")]
    players, sent = [], [0]
    for _ in range(40):
        sim.run()
        views = [player.view for player in sim.game.roster.players]
        players.append(len(views))
        sent.append(sum(len(view.sent) for view in views))
        assert sent[-1] - sent[-2] <= chunk_view.FEWEST_PER_TICK
        if sent[-1] < 100:
            midway = [len(view.sent) for view in views]

    assert players[:4] == [1, 2, 3, 3]
    assert min(midway) > 20
    assert all(len(view.sent) == len(view.chunks) for view in views)
    assert all(bot.is_in_the_world for bot in bots)


def test_a_crowd_whose_land_is_ready_together_spawns_one_a_tick(sim, monkeypatch):
    monkeypatch.setattr(chunk_view, "FEWEST_PER_TICK", 0)
    for name in ("Steve", "Alex", "Kai"):
        sim.connect(name)
    sim.run(10)
    monkeypatch.setattr(chunk_view, "FEWEST_PER_TICK", 1000)
    sim.run_until(lambda: sim.game.players)

    for count in (1, 2, 3):
        assert len(sim.game.players) == count
        sim.run()


def test_one_who_leaves_while_waiting_for_a_body_holds_up_nobody(sim):
    _, alex, kai = (sim.connect(name) for name in ("Steve", "Alex", "Kai"))
    sim.run()
    sim.game.roster.kick(alex.epoch, "Bye")
    sim.game.roster.tick()
    sim.run_until(lambda: kai.is_in_the_world)

    assert [player.name for player in sim.game.roster.players] == ["Steve", "Kai"]


def test_a_save_takes_smaller_steps_and_is_whole(sim, tmp_path, monkeypatch):
    copies, copy, outcomes = Counter(), SaveData.of, []
    add_crowd(sim)
    monkeypatch.setattr(SaveData, "of", lambda e: copies.update([sim.game.ticks]) or copy(e))

    sim.game.saver.request(outcomes.append)
    sim.run_until(lambda: outcomes)
    sim.crash()

    assert (outcomes, max(copies.values())) == ([None], drafts.FEWEST_PER_TICK)
    restarted = Simulation(folder=tmp_path)
    assert items_on_the_ground(restarted)["wooden_sword"] == CROWD
    restarted.crash()
