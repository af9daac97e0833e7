import gc
import os
import sys
import weakref

import pytest

from tests.entity.support import at
from tests.plugins.loading.folder import take_errors
from tests.server.commands.test_completion import read_commands

ZOO = """
import trio

class Boast(Goal):
    def can_start(self, mob):
        mob.name = "version {n}"
        return False

def setup(plugin):
    plugin.add_mob(replace(COW, id="zoo:yak", goals=((1, Boast()),)))
    plugin.every(20, lambda: plugin.server.broadcast("tock {n}"))
    plugin.on(PlayerChat)(lambda event: setattr(event, "message", event.message + " {n}"))
    plugin.command("zoo{n}", permission="everyone")(lambda sender: sender.reply("{n}"))

    async def linger():
        await trio.sleep_forever()

    plugin.start(linger)
    {then}
"""


def zoo(n, then=""):
    return ZOO.format(n=n, then=then)


def tocks(sim, bot):
    bot.raw.clear()
    sim.run(20)
    return bot.messages


def yaks(sim):
    return [mob for mob in sim.entities.snapshot() if mob.identifier == "zoo:yak"]


def test_three_reloads_leave_one_repeating_task_and_live_mobs_run_the_new_code(sim, folder):
    folder.load(zoo=zoo(0))
    alex = sim.join("Alex")
    yak = sim.spawn("zoo:yak", at(3, 0))
    yak.health = 3

    for n in (1, 2, 3):
        folder.write("zoo.py", zoo(n))
        assert sim.command("reload") == ["Reloaded zoo."]

    assert tocks(sim, alex) == ["tock 3"]
    assert [task.period for task in sim.game.plugins.tasks] == [20, None]
    assert [(m.unique_id, m.name, m.health) for m in yaks(sim)] == [(yak.unique_id, "version 3", 3)]
    alex.chat("hello")
    sim.run()
    assert (alex.messages[-1], alex.kicked_for) == ("hello 3", None)


def test_nothing_keeps_the_old_code_in_memory(sim, folder):
    folder.load(zoo=zoo(0))
    sim.spawn("zoo:yak", at(3, 0))
    sim.run(5)
    old_goal = weakref.ref(sys.modules["zoo"].Boast)

    folder.write("zoo.py", zoo(1))
    sim.command("reload")
    sim.run(5)
    gc.collect()

    assert old_goal() is None


def test_clients_are_told_the_new_commands(sim, folder):
    folder.load(zoo=zoo(0))
    alex = sim.join("Alex")
    folder.write("zoo.py", zoo(1))
    sim.command("reload ZOO")
    assert [name for name in read_commands(alex)[0] if "zoo" in name] == ["zoo1"]
    assert "Unknown command" in sim.command("zoo0")[0]


@pytest.mark.parametrize("mistake", ["def (", "1 / 0"], ids=["on import", "in setup"])
def test_if_the_new_code_fails_the_old_goes_on_and_nothing_is_lost(sim, folder, caplog, mistake):
    folder.load(zoo=zoo(0))
    alex = sim.join("Alex")
    sim.spawn("zoo:yak", at(3, 0))
    folder.write("zoo.py", zoo(1, mistake))

    [reply] = sim.command("reload zoo")
    assert reply.startswith("Could not reload zoo: ")
    assert reply.endswith("(zoo.py, line 22). Its previous version is running.")
    assert "running its previous version" in sim.command("plugins")[1]
    assert tocks(sim, alex) == ["tock 0"]
    assert [yak.name for yak in yaks(sim)] == ["version 0"]
    assert len(take_errors(caplog)) == 1

    folder.write("zoo.py", zoo(2))
    sim.command("reload zoo")
    assert (tocks(sim, alex), sim.command("plugins")[1]) == (["tock 2"], "zoo: running.")


def test_a_sub_module_is_fresh_even_if_its_size_and_time_are_the_same(sim, folder, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    monkeypatch.setattr(sys, "pycache_prefix", None)
    folder.write("tally/__init__.py", "def setup(p):\n from .part import N\n p.log.info(N)")
    for n in (1, 2):
        folder.write("tally/part.py", f"N = {n}")
        os.utime(folder.path / "tally" / "part.py", (1e9, 1e9))
        folder.load() if n == 1 else sim.command("reload")
        assert list(folder.path.rglob("part*.pyc"))
    assert folder.said == ["1", "2"]


BANK = "RATE = {}\ndef setup(p): p.on_unload(lambda: p.log.info('bank shuts'))"
SHOP = """
import bank
INFO = PluginInfo(depends=["bank"])
def setup(plugin):
    plugin.log.info(12 // bank.RATE)
    plugin.on_unload(lambda: plugin.log.info("shop shuts"))
"""


def test_dependents_are_swapped_with_it_or_all_go_back(sim, folder, caplog):
    folder.load(bank=BANK.format(1), shop=SHOP, other="def setup(p): p.log.info(0)")
    folder.write("bank.py", BANK.format(2))
    assert sim.command("reload bank") == ["Reloaded bank.", "Reloaded shop."]
    assert folder.said == ["0", "12", "shop shuts", "bank shuts", "6"]

    folder.write("bank.py", BANK.format(0))
    shop, bank = sim.command("reload bank")
    assert ("ZeroDivisionError" in shop, "shop must be reloaded with it" in bank) == (True, True)
    assert (folder.said[-1], sys.modules["bank"].RATE) == ("6", 2)
    assert len(take_errors(caplog)) == 1


def test_reload_follows_files_that_come_and_go(sim, folder, caplog):
    folder.load(shop=SHOP.replace("import bank", "").replace("bank.RATE", "1"))
    assert "which is not there" in take_errors(caplog)[0]
    folder.write("bank.py", BANK.format(1))
    assert sim.command("reload") == ["Loaded bank.", "Loaded shop."]

    (folder.path / "bank.py").unlink()
    assert sim.command("reload") == [
        "Unloaded bank.",
        "Could not load shop: it needs the plugin bank, which is not there.",
    ]
    assert sim.command("reload bank") == ['No plugin is called "bank". There are: shop.']
    take_errors(caplog)


def test_a_handle_that_was_kept_can_register_nothing_after_its_reload(sim):
    old = sim.game.plugins.install("keeper", lambda plugin: None)
    sim.command("reload")
    with pytest.raises(RuntimeError, match="has been unloaded"):
        old.every(1, print)


def test_a_plugin_may_reload_itself_from_its_own_task(sim, folder):
    folder.load(
        phoenix="""
        def setup(plugin):
            plugin.after(5, lambda: plugin.server.commands.run_console("reload", plugin.log.info))
        """
    )
    sim.run(12)
    assert folder.said == ["Reloaded phoenix."] * 2
