"""Scheduled and async work, and the one thread that may use the world."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import trio

from tests.entity.support import at
from tests.plugins.loading.folder import take_errors
from wildrock.entity import Effect, EffectType
from wildrock.entity.goals import RandomStroll
from wildrock.world import ItemStack


@pytest.fixture
def plugin(sim, folder):
    return sim.game.plugins.install("test", lambda plugin: None)


def test_tasks_run_at_their_ticks_until_they_are_cancelled(sim, plugin):
    ran, start = [], sim.game.ticks
    once = plugin.after(3, lambda: ran.append(("once", sim.game.ticks - start)))
    plugin.after(2, lambda: doomed.cancel())
    doomed = plugin.after(2, lambda: ran.append("doomed"))

    @plugin.every(2)
    def beat():
        ran.append(("beat", sim.game.ticks - start))
        if len(ran) == 4:
            beat.cancel()

    sim.run(20)
    assert ran == [("beat", 2), ("once", 3), ("beat", 4), ("beat", 6)]
    assert (once.active, beat.active, sim.game.plugins.tasks) == (False, False, [])


def test_tasks_keep_the_time_of_the_world(sim, plugin):
    ran = []
    sim.command("tick freeze")
    plugin.every(10, lambda: ran.append(1))
    sim.run(20)
    assert not ran
    sim.command("tick sprint 100")
    assert len(ran) == 10


@pytest.mark.parametrize("ticks", [0, 1.5, print])
def test_an_interval_is_whole_ticks(plugin, ticks):
    with pytest.raises(ValueError, match="whole number"):
        plugin.every(ticks)


def test_async_work_sleeps_by_the_stepped_clock_and_comes_back_in_order(sim, plugin):
    heard, start = [], sim.game.ticks

    async def count(number):
        await trio.sleep(1)
        now = await plugin.run_on_world(lambda: sim.game.ticks - start)
        await plugin.run_on_world(heard.append, (number, now, threading.current_thread().name))

    tasks = [plugin.start(count, number) for number in range(9)]
    sim.run(24)
    assert heard == [(number, 22, "plugins' async work") for number in range(9)]
    assert not any(task.active for task in tasks)


def test_an_error_crosses_back_to_the_task_and_one_that_it_lets_out_is_logged(sim, plugin, caplog):
    async def meddle():
        with pytest.raises(ZeroDivisionError):
            await plugin.run_on_world(lambda: 1 / 0)
        plugin.server.set_block(at(0, 0), "stone")

    plugin.start(meddle)
    sim.run(4)
    assert "write `await plugin.run_on_world(" in caplog.text
    [error] = take_errors(caplog)
    assert error.startswith("The async task meddle of plugin test failed (test_tasks.py, line")
    assert sim.game.get_block(at(0, 0)).name == "minecraft:air"


@pytest.mark.parametrize("ending", ["cancel", "reload", "stop"])
def test_a_task_is_cancelled_and_its_waiting_call_is_never_made(sim, plugin, ending):
    story = []

    async def work():
        try:
            await plugin.run_on_world(story.append, "too late")
        finally:
            story.append("cleaned up")

    task = plugin.start(work)
    sim.run()
    {"cancel": task.cancel, "reload": sim.game.plugins.reload, "stop": sim.game.close}[ending]()
    if ending != "stop":
        sim.run(2)
    assert (story, task.active) == (["cleaned up"], False)


def test_work_that_blocks_holds_up_no_tick(sim, plugin):
    sim.game.plugins.background._clock = None  # As on a real server.
    blocked, release = threading.Event(), threading.Event()

    async def block():
        blocked.set()
        release.wait()

    task = plugin.start(block)
    sim.run()
    blocked.wait()
    sim.run(5)
    assert task.active
    release.set()


def test_touching_the_world_from_another_thread_raises_and_changes_nothing(sim, plugin):
    alex, cow, server = sim.join("Alex").player, sim.spawn("minecraft:cow", at(3, 0)), plugin.server
    touches = [
        lambda: server.get_block(at(0, 0)),
        lambda: server.players,
        lambda: server.broadcast("hi"),
        lambda: server.entities.spawn("minecraft:pig", at(0, 0)),
        lambda: server.entities.actors_near(at(0, 0), 9),
        lambda: alex.send_message("hi"),
        lambda: alex.kick("bye"),
        lambda: alex.inventory.add(ItemStack("stick")),
        lambda: cow.teleport(at(9, 9)),
        lambda: cow.add_effect(Effect(EffectType.SPEED)),
        lambda: cow.navigator.move_to(at(9, 9)),
        lambda: cow.goals.add(1, RandomStroll()),
        lambda: setattr(cow, "health", 1),
        cow.kill,
        cow.remove,
        lambda: plugin.after(1, print),
    ]
    with ThreadPoolExecutor(1) as pool:
        for touch in touches:
            with pytest.raises(RuntimeError, match="only on the world thread"):
                pool.submit(touch).result()
    assert (cow.alive, cow.health, cow.position, cow.active_effects()) == (True, 10, at(3, 0), [])
    assert (len(sim.entities.snapshot()), alex.inventory.count("stick")) == (1, 0)
