"""Saves that come at a bad moment or fail, and a world thread that dies."""

from unittest.mock import MagicMock

import pytest

from tests.server.support import items_on_the_ground
from wildrock.entity import EntityRemoved
from wildrock.server.process import runner
from wildrock.server.saver import RETRY_TICKS
from wildrock.server.testing import Simulation
from wildrock.world import ItemStack

DIAMOND = ItemStack("diamond")
HERE = (8.5, -60, 8.5)


@pytest.fixture
def start(tmp_path):
    """Each call but the first follows a crash."""
    sims = []

    def start():
        if sims:
            sims[-1].crash()
        options = {"view_distance": 2, "tick_distance": 1, "autosave_interval": 86_400}
        sims.append(Simulation(folder=tmp_path, pinned_radius=1, **options))
        return sims[-1]

    yield start
    sims[-1].crash()


def test_a_save_that_a_handler_asks_for_does_not_catch_an_item_between_two_places(start):
    sim = start()
    sim.set_block((0, -60, 0), "chest")
    (lying,) = sim.entities.drop_item(DIAMOND, HERE)
    sim.game.events.subscribe(EntityRemoved, lambda event: sim.game.run_command("save"))

    lying.remove()
    sim.game.container_at((0, -60, 0)).add(DIAMOND)
    sim.run(2)

    sim = start()
    assert sim.game.container_at((0, -60, 0)).count(DIAMOND.name) == 1
    assert not items_on_the_ground(sim)


def fill_the_disk(sim):
    """SQLite then fails as it does on a full one. Returns a function that makes room."""
    database = sim._store._connection
    database.execute("PRAGMA max_page_count = 1")
    for number in range(60):
        sim.entities.drop_item(DIAMOND.with_custom_name(f"{number:0200}"), HERE)
    assert "disk is full" in sim.command("save")[0]
    return lambda: database.execute("PRAGMA max_page_count = 1000000")


def test_a_full_disk_is_reported_and_the_last_good_save_stands(start, caplog):
    sim = start()
    sim.entities.drop_item(DIAMOND, HERE)
    assert sim.command("save") == ["Saved."]

    fill_the_disk(sim)

    assert "The last good save stands" in caplog.text
    assert items_on_the_ground(start())["diamond"] == 1


def test_a_failed_save_is_tried_again_long_before_the_next_autosave(start):
    sim = start()
    sim.set_block((0, -60, 0), "gold_block")
    make_room = fill_the_disk(sim)

    make_room()
    sim.run(RETRY_TICKS + 1)

    sim = start()
    assert items_on_the_ground(sim)["diamond"] == 60
    assert sim.game.get_block((0, -60, 0)).name == "minecraft:gold_block"


@pytest.mark.parametrize("broken", [["simulate"], ["simulate", "close"]])
def test_a_world_thread_that_dies_hangs_up_saves_and_passes_the_error_on(
    start, monkeypatch, caplog, broken
):
    sim, network, watchdog = start(), MagicMock(failure=None), MagicMock()
    watchdog.watching.return_value.__exit__.return_value = False
    sim.entities.drop_item(DIAMOND, HERE)
    for name in broken:
        monkeypatch.setattr(sim.game, name, MagicMock(side_effect=RuntimeError(name)))
    monkeypatch.setattr(runner, "on_stop_signal", lambda handler: None)
    network.attach_mock(MagicMock(wraps=sim.game.saver.save), "save")
    monkeypatch.setattr(sim.game.saver, "save", network.save)

    with pytest.raises(RuntimeError):
        runner._Loop(sim.game, network, watchdog, MagicMock()).run()

    assert "The world thread failed" in caplog.text
    assert [name for name, *_ in network.method_calls[-2:]] == ["stop", "save"]
    assert items_on_the_ground(start())["diamond"] == 1
