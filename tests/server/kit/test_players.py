"""Fake players act through real packets, and know what they were sent."""

import pytest

from wildrock.entity.mobs import WITHER
from wildrock.plugins import BlockBreak, CustomForm, Dismissal, PlayerJoin, Slider
from wildrock.plugins.examples import hopper
from wildrock.world import GameMode, ItemStack


def test_a_player_kills_a_plugins_mob_and_collects_its_loot(playtest):
    playtest.load(hopper)
    steve = playtest.join()
    mob = playtest.spawn("example:hopper", (12, -60, 0))
    mob.name = "Hops"
    playtest.run(2)
    assert [(seen.identifier, seen.name) for seen in steve.actors] == [("minecraft:pig", "Hops")]

    steve.kill(mob)

    dropped = playtest.drops["minecraft:slime_ball"]
    assert dropped in (1, 2, 3)
    playtest.run(20)
    for item in playtest.entities("item"):
        steve.walk_to(item.position)
    assert steve.player.inventory.count("minecraft:slime_ball") == dropped
    assert not playtest.drops


def test_players_chat_and_run_the_commands_that_they_may(playtest):
    alex, sam = playtest.join("Alex", operator=True), playtest.join("Sam", at=(3, -60, 0))
    assert [seen.name for seen in alex.actors] == ["Sam"]

    alex.chat("hello")
    assert sam.messages[-1] == "<Alex> hello"
    refusal = sam.command("gamemode creative")
    assert sam.player.game_mode is GameMode.SURVIVAL
    assert alex.command("/gamemode creative") not in ([], refusal)
    assert alex.player.game_mode is GameMode.CREATIVE

    for line in ("title Big", "subtitle Small", "actionbar Low"):
        playtest.command(f"title Sam {line}")
    playtest.server.play_sound("random.pop", sam.position)
    playtest.server.show_particle("minecraft:heart_particle", sam.position)
    playtest.run()
    assert (sam.titles, sam.subtitles, sam.action_bars) == (["Big"], ["Small"], ["Low"])
    assert (sam.sounds, sam.particles) == (["random.pop"], ["minecraft:heart_particle"])
    assert alex.titles == []


def test_a_player_builds_digs_and_uses_things(playtest):
    def protect_gold(plugin):
        @plugin.on(BlockBreak)
        def refuse(event):
            if event.block.name == "minecraft:gold_block":
                event.cancel()

    playtest.load(protect_gold)
    steve = playtest.join()
    steve.place_block((2, -60, 0), "minecraft:gold_block")
    steve.place_block((2, -59, 0), "minecraft:dirt")
    steve.place_block((2, -59, 1), "minecraft:dirt")
    steve.hold("minecraft:diamond_pickaxe")
    steve.break_block((2, -60, 0))
    steve.break_block((2, -59, 0))
    names = [playtest.server.get_block(at).name for at in ((2, -60, 0), (2, -59, 0), (2, -59, 1))]
    assert names == ["minecraft:gold_block", "minecraft:air", "minecraft:dirt"]

    steve.hold("minecraft:bucket")
    steve.interact(playtest.spawn("minecraft:cow", (0, -60, 2)))
    assert steve.player.inventory.held == ItemStack("minecraft:milk_bucket")

    steve.hold("minecraft:snowball")
    steve.look_at((-20, -55, 0.5))
    steve.use_item()
    [snowball] = playtest.entities("snowball")
    assert snowball.velocity.x < -1


def test_a_boss_bar_follows_the_boss(playtest):
    steve = playtest.join()
    steve.player.game_mode = GameMode.CREATIVE
    wither = playtest.spawn(WITHER, (9, -60, 0))
    playtest.run(2)
    wither.health = wither.max_health / 2
    playtest.run(2)
    assert [bar.progress for bar in steve.boss_bars] == [pytest.approx(0.5, abs=0.02)]
    wither.remove()
    playtest.run(2)
    assert steve.boss_bars == []


def test_what_no_player_could_do_is_an_error_that_says_why(playtest):
    steve = playtest.join()
    cow = playtest.spawn("minecraft:cow", (20, -60, 0))
    for action, complaint in (
        (lambda: steve.attack(cow), "out of Steve's reach"),
        (lambda: steve.break_block((20, -61, 0)), "out of Steve's reach"),
        (lambda: steve.place_block((0, -55, 0)), "no block next to"),
        (lambda: steve.kill(cow, max_ticks=5), "health after 5 ticks"),
    ):
        with pytest.raises(AssertionError, match=complaint):
            action()
    with pytest.raises(ValueError, match="no item"):
        steve.hold("minecraft:lightsabre")

    steve.player.actor.kill()
    playtest.run()
    with pytest.raises(AssertionError, match="Steve died"):
        steve.kill(cow)
    steve.respawn()
    assert steve.player.actor.alive

    playtest.command("kick Steve Bye")
    with pytest.raises(AssertionError, match=r"disconnected.*Bye"):
        steve.chat("hello?")


def test_a_player_who_is_turned_away_never_joins(playtest):
    playtest.load(lambda plugin: plugin.on(PlayerJoin)(lambda event: event.player.kick("Full")))
    with pytest.raises(ConnectionRefusedError, match="Full"):
        playtest.join()


def test_a_player_sees_bars_and_boards_and_answers_forms(playtest):
    plugin, answers = playtest.load(lambda plugin: None), []
    steve = playtest.join()
    waves = Slider("Waves", 1, 9)
    plugin.boss_bar("Wave 1", progress=0.5)
    plugin.scoreboard("Kills")[steve.player] = 4
    for _ in range(2):
        plugin.show_form(
            steve.player,
            CustomForm("Arena", [waves]),
            lambda player, given: answers.append(given[waves]),
            lambda player, why: answers.append(why),
        )
    playtest.run(2)

    assert [(bar.title, bar.progress) for bar in steve.boss_bars] == [("Wave 1", 0.5)]
    assert steve.actors == []
    assert steve.sidebar.scores == steve.scoreboards["sidebar"].scores == {"Steve": 4}
    assert (steve.form.title, steve.form.fields) == ("Arena", ["Waves"])
    steve.submit({"Waves": 7})
    steve.close_form()
    assert answers == [7, Dismissal.CLOSED]
    assert steve.form is None

    steve.player.transfer("127.0.0.1", 19134)
    playtest.run()
    assert steve.transferred_to == ("127.0.0.1", 19134)
