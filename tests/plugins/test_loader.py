import re
import shutil
from pathlib import Path

import pytest

from tests.entity.support import GROUND, at, dropped
from wildrock.entity import Damage
from wildrock.plugins.examples import hopper
from wildrock.protocol import packets
from wildrock.protocol.nbt import Flavour, decode_nbt

IMPORTS = """
from dataclasses import replace
from wildrock.entity import *
from wildrock.entity.mobs import COW
from wildrock.plugins import *
"""


def load(sim, folder, **sources):
    for name, source in sources.items():
        (folder / f"{name}.py").write_text(IMPORTS + source)
    sim.game.plugins.load_folder(folder)


def test_a_file_adds_a_mob_with_its_own_goal_and_loot_that_a_client_sees(sim, tmp_path):
    shutil.copy(hopper.__file__, tmp_path)
    sim.game.plugins.load_folder(tmp_path)
    bot = sim.join()
    mob = sim.spawn("example:hopper", at(3, 0))
    sim.run()

    [identifiers] = bot.received(packets.AvailableActorIdentifiers)
    listed = decode_nbt(identifiers.data, Flavour.NETWORK)["idlist"]
    assert "example:hopper" in [entry["id"] for entry in listed]
    assert bot.actors[mob.runtime_id].identifier == "minecraft:pig"
    sim.run_until(lambda: bot.actors[mob.runtime_id].position.y > GROUND + 1, 20)
    mob.hurt(Damage(6))
    assert [name for name, _ in dropped(sim)] == ["slime_ball"]


def test_handlers_run_by_priority_and_one_that_raises_is_named(sim, tmp_path, caplog):
    source = """
from wildrock.world import Priority

def setup(plugin):
    @plugin.on(PlayerChat, priority=Priority.HIGH)
    def shout(event):
        event.message = event.message.upper()

    @plugin.on(PlayerChat)
    def fail(event):
        event.message += " please"
        raise RuntimeError
"""
    load(sim, tmp_path, manners=source)
    bot = sim.join()
    bot.chat("help")
    sim.run()
    assert bot.messages[-1] == "HELP PLEASE"
    assert "PlayerChat handler of plugin manners failed" in caplog.text
    caplog.clear()


@pytest.mark.parametrize(
    ("last_line", "explanation"),
    [
        ("raise RuntimeError('out of cheese')", "out of cheese"),
        ("raise SystemExit(3)", "SystemExit"),
        ("def (", "SyntaxError"),
        ("plugin.add_mob(COW)", "minecraft:cow is registered already"),
        ("plugin.add_mob(MobType(id='bad:blob'))", 'cannot draw "bad:blob"'),
        ("plugin.add_mob(replace(COW, id='bad:x', loot=(Drop('beeff'),)))", 'not exist: "beeff"'),
        ("plugin.on(print)", "name the event"),
    ],
)
def test_a_plugin_that_fails_leaves_nothing_behind_and_the_others_running(
    sim, tmp_path, caplog, last_line, explanation
):
    bad = f"""
def setup(plugin):
    plugin.add_mob(replace(COW, id="bad:cow"))
    plugin.on(EntitySpawn)(lambda event: event.cancel())
    {last_line}
"""
    load(sim, tmp_path, bad=bad, good="def setup(p): p.add_mob(replace(COW, id='good:cow'))")
    assert "Plugin bad failed to load" in caplog.text
    assert explanation in caplog.text
    assert sim.game.custom_entities.names() == ["good:cow"]
    assert "bad:cow" not in sim.entities.registry
    assert sim.spawn("good:cow", at(0, 0)).alive
    caplog.clear()


def test_a_file_with_no_setup_is_told_what_it_needs(sim, tmp_path, caplog):
    load(sim, tmp_path, empty="", _helper="raise RuntimeError")
    assert "empty.py needs a plain function `def setup(plugin):`" in caplog.text
    assert "_helper" not in caplog.text
    caplog.clear()


def test_the_code_in_the_manual_runs(sim, tmp_path):
    text = (Path(__file__).parents[2] / "docs/plugins.md").read_text("utf-8")
    examples = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    assert examples[0] in Path(hopper.__file__).read_text(encoding="utf-8")
    for number, example in enumerate(examples):
        (tmp_path / f"example{number}.py").write_text(example)
    sim.game.plugins.load_folder(tmp_path)

    assert "Welcome, Alex!" in sim.join("Alex").messages
    assert sim.command("mend Alex 3") == ["Healed Alex."]
    sim.close()
