"""Loading, reloading and restarting in the kit's game."""

from dataclasses import dataclass

import pytest

from wildrock.plugins import ServerStart, ServerStop
from wildrock.plugins.examples import hopper
from wildrock.server import Playtest
from wildrock.world import Difficulty, ItemStack

GREETER = """
from wildrock.plugins import Sender

def setup(plugin):
    @plugin.command("greet")
    def greet(sender: Sender):
        sender.reply({!r})
"""


@dataclass
class Config:
    waves: int = 1


def test_a_plugin_is_configured_for_its_load_a_reload_and_a_restart(playtest):
    seen = []

    def arena(plugin):
        seen.append(plugin.config(Config).waves)
        plugin.on(ServerStart)(lambda event: seen.append("start"))
        plugin.on(ServerStop)(lambda event: seen.append("stop"))

    assert playtest.load(arena, config={"waves": 3}).name == "arena"
    playtest.run(2)
    playtest.configure("arena", {"waves": 4})
    playtest.reload("arena")
    playtest.restart()
    playtest.run()

    assert seen == [3, "start", 4, "stop", 4, "start"]


def test_a_reload_reads_the_file_again_and_a_broken_edit_is_an_error(playtest, tmp_path):
    file = tmp_path / "kit_greeter.py"
    file.write_text(GREETER.format("hello"))
    playtest.load(str(file))
    steve = playtest.join(operator=True)

    file.write_text(GREETER.format("howdy"))
    playtest.reload()
    assert steve.command("greet") == ["howdy"]

    file.write_text("def setup(")
    with pytest.raises(AssertionError, match="kit_greeter failed to load"):
        playtest.reload("kit_greeter")
    assert playtest.command("greet") == ["howdy"]
    with pytest.raises(SyntaxError):
        playtest.restart()


def test_a_restart_keeps_the_world_its_players_and_an_absent_plugins_mobs(playtest):
    playtest.load(hopper)
    steve = playtest.join()
    steve.hold("minecraft:apple")
    playtest.spawn("example:hopper", (5, -60, 0)).health = 2
    playtest.fill((1, -60, 1), (2, -59, 2), "minecraft:stone")

    playtest.restart(without=["hopper"])
    assert steve.kicked_for == "Server closed"
    assert playtest.mobs("example:hopper") == []
    playtest.restart()

    assert [mob.health for mob in playtest.mobs("example:hopper")] == [2]
    assert playtest.server.get_block((2, -59, 2)).name == "minecraft:stone"
    assert playtest.join().player.inventory.held == ItemStack("minecraft:apple")


@pytest.mark.playtest(seed=5, difficulty="hard", mob_spawning=False)
def test_the_marker_gives_settings_and_a_seed_that_plays_the_same_game(playtest, tmp_path):
    def stroll(game):
        game.join()
        pig = game.spawn("minecraft:pig")
        game.run(400)
        return pig.position

    assert playtest.server.difficulty is Difficulty.HARD
    ends = [stroll(playtest)]
    for seed in (5, 6):
        (tmp_path / str(seed)).mkdir()
        other = Playtest(tmp_path / str(seed), {"seed": seed, "difficulty": "hard"})
        ends.append(stroll(other))
        other._close()
    assert ends[0] == ends[1] != ends[2]


def test_mistakes_say_what_is_wrong(playtest, tmp_path):
    with pytest.raises(ZeroDivisionError):
        playtest.load(lambda plugin: 1 / 0)
    with pytest.raises(FileNotFoundError, match="no plugin at"):
        playtest.load(tmp_path / "missing.py")
    with pytest.raises(ValueError, match="no plugin is called 'zoo'"):
        playtest.reload("zoo")
    with pytest.raises(TypeError, match="a list of names"):
        playtest.restart(without="zoo")
    with pytest.raises(TypeError, match="is no mob"):
        playtest.spawn("minecraft:arrow")
    with pytest.raises(AssertionError, match="no error was logged"), playtest.expect_errors():
        playtest.run()
    assert playtest.entities() == []
