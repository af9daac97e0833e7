"""Handlers, and what becomes of plugin code that raises or stalls."""

import math
import threading
import time

import pytest

from tests.entity.support import at
from tests.plugins.loading.folder import FIRST_LINE, take_errors
from wildrock.plugins import PlayerChat, PlayerJoin, PlayerQuit
from wildrock.server.plugin_host.watchdog import STALL_SECONDS, Watchdog
from wildrock.world import Cancellable, Priority


def test_a_handler_may_name_its_events_by_annotation_and_skip_cancelled_ones(sim):
    heard = []

    def setup(plugin):
        @plugin.on
        def door(event: PlayerJoin | PlayerQuit):
            heard.append(type(event).__name__)

        @plugin.on(priority=Priority.HIGH, ignore_cancelled=True)
        def record(event: "PlayerChat"):
            heard.append(event.message)

        plugin.on(PlayerChat)(lambda event: event.message == "rude" and event.cancel())
        with pytest.raises(TypeError, match="one exact class"):
            plugin.on(Cancellable)

    sim.game.plugins.install("ears", setup)
    alex = sim.join("Alex")
    for message in ("rude", "polite"):
        alex.chat(message)
    alex.leave()
    sim.run()
    assert heard == ["PlayerJoin", "polite", "PlayerQuit"]
    assert sim.game.events.has_listeners(PlayerChat)
    sim.game.plugins.close()
    assert not sim.game.events.has_listeners(PlayerChat)


def test_a_task_that_keeps_failing_is_logged_once_and_switched_off(sim, folder, caplog):
    folder.load(
        clumsy="""
        def setup(plugin):
            def fail(_=None):
                plugin.log.info("tried")
                raise SystemExit
            plugin.every(1, fail)
        """
    )
    sim.run(15)
    assert len(folder.said) == 10
    assert take_errors(caplog) == [
        f"The task fail of plugin clumsy failed (clumsy.py, line {FIRST_LINE + 3})",
        "The task fail of plugin clumsy failed 10 times in a row, and is switched off.",
    ]


def test_one_player_cannot_switch_a_command_off(sim, caplog):
    def setup(plugin):
        @plugin.command
        def share(sender, among: int):
            sender.reply(f"{12 // among} each")

    sim.game.plugins.install("sums", setup)
    for _ in range(12):
        assert "failed unexpectedly" in sim.command("share 0")[0]
    assert sim.command("share 4") == ["3 each"]
    assert len(take_errors(caplog)) == 1


def test_what_fails_only_now_and_then_stays_on(sim, caplog):
    def setup(plugin):
        plugin.every(1, lambda: 1 / (sim.game.ticks % 2))

    sim.game.plugins.install("moody", setup)
    sim.run(50)
    assert (len(sim.game.plugins.tasks), len(take_errors(caplog))) == (1, 1)


@pytest.mark.parametrize(
    ("base", "method", "use", "mobs"),
    [
        ("Goal", "can_start", "replace(YAK, goals=((1, Broken()),))", 1000),
        ("Component", "on_spawn", "replace(YAK, components=(Broken(),))", 3),
        ("MobBehaviour", "tick", "YAK, behaviour=Broken", 3),
    ],
)
def test_a_herd_with_broken_code_writes_one_traceback(sim, folder, caplog, base, method, use, mobs):
    folder.load(
        zoo=f"""
        from wildrock.entity import {base}
        class Broken({base}):
            def {method}(self, *arguments):
                raise SystemExit
        YAK = MobType(id="zoo:yak", looks_like="minecraft:cow")
        def setup(plugin):
            plugin.add_mob({use})
        """
    )
    herd = [sim.spawn("zoo:yak", at(n % 40, n // 40)) for n in range(mobs)]
    sim.run(10)
    assert all(mob.alive for mob in herd)
    assert caplog.text.count("Traceback") == 1
    first, *reminders = take_errors(caplog)
    assert first.endswith(f"(plugin zoo, zoo.py, line {FIRST_LINE + 3})")
    assert len(reminders) == max(0, int(math.log10(mobs)) - 1)


def test_a_fault_while_unloading_does_not_stop_the_rest_being_undone(sim, caplog):
    def setup(plugin):
        plugin.every(1, int)
        plugin.on_unload(lambda: 1 / 0)

    sim.game.plugins.install("messy", setup)
    sim.command("reload")
    assert len(sim.game.plugins.tasks) == 1
    assert take_errors(caplog)[0].startswith("Unloading of plugin messy failed")


def test_a_handler_that_stalls_is_named_with_its_stack_while_it_stalls(sim, caplog):
    watchdog = Watchdog(sim.game._faults)

    def look():
        for seconds in (1_000, 2_000, 5_000):
            watchdog.look(time.monotonic() + seconds * STALL_SECONDS)

    def dawdle(event: PlayerJoin):
        looking = threading.Thread(target=look)
        looking.start()
        looking.join()

    watchdog.look(math.inf)
    with watchdog.watching("The tick"):
        sim.game.plugins.install("slow", lambda plugin: plugin.on(dawdle))
        sim.join()
    first, _ = [record for record in caplog.records if "stalled" in record.getMessage()]
    assert "in dawdle of plugin slow (test_faults.py, line" in first.getMessage()
    assert "in publish" in first.stack_info
