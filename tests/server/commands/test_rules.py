from tests.server.commands.support import done, refused
from wildrock.protocol import packets
from wildrock.protocol.packets import SetDifficulty, SetPlayerGameType
from wildrock.world.rules import Difficulty, GameMode


def test_time_is_set_added_to_and_shown(sim, steve):
    done(sim, steve, "/gamerule doDaylightCycle false")

    for line, time in (("set 500", 500), ("add 48000", 48_500), ("set NOON", 54_000)):
        done(sim, steve, f"/time {line}")
        assert steve.received(packets.SetTime)[-1] == packets.SetTime(time)

    assert sim.command("time query daytime") == ["Daytime is 6000."]
    assert sim.command("time query day") == ["Day is 2."]
    age = sim.game.level.age
    assert sim.command("time query gametime") == [f"Gametime is {age}."]
    assert '"midnight"' in refused(sim, steve, "/time set teatime")


def test_gamemode_takes_names_letters_and_numbers(sim, steve):
    for word, mode in (("creative", 1), ("a", 2), ("0", 0), ("spectator", 6), ("default", 0)):
        done(sim, steve, f"/gamemode {word}")
        assert steve.received(SetPlayerGameType) == [SetPlayerGameType(mode)]
    assert refused(sim, steve, "/gamemode 3") == "There is no game mode 3."


def test_difficulty_takes_names_letters_and_numbers(sim, steve):
    for word, level in (("hard", 3), ("p", 0), ("2", 2)):
        done(sim, steve, f"/difficulty {word}")
        assert steve.received(SetDifficulty) == [SetDifficulty(level)]
    assert "from 0 to 3" in refused(sim, steve, "/difficulty 4")


def test_a_game_rule_is_set_shown_and_listed(sim, steve):
    assert sim.command("gamerule showCoordinates") == ["showcoordinates = false"]

    done(sim, steve, "/gamerule showCoordinates true")

    (changed,) = steve.received(packets.GameRulesChanged)
    assert packets.GameRule(name="showcoordinates", value=True) in changed.rules
    assert "pvp = true, randomtickspeed = 1, showcoordinates = true" in sim.command("gamerule")[0]
    assert "Syntax error" in refused(sim, steve, "/gamerule gravity false")


def test_an_operators_settings_screen_acts_as_the_commands(sim, steve):
    steve.send(SetPlayerGameType(GameMode.CREATIVE))
    steve.send(SetDifficulty(Difficulty.HARD))
    sim.run()

    assert (steve.player.game_mode, sim.game.difficulty) == (GameMode.CREATIVE, Difficulty.HARD)


def test_a_refused_setting_is_put_back_on_the_client(sim, steve):
    alex = sim.join("Alex")

    for bot, value, reason in ((alex, 2, "Only operators"), (steve, 77, "77")):
        bot.raw.clear()
        bot.send(SetPlayerGameType(value))
        bot.send(SetDifficulty(value))
        sim.run()

        assert bot.received(SetPlayerGameType) == [SetPlayerGameType(GameMode.SURVIVAL)]
        assert bot.received(SetDifficulty) == [SetDifficulty(Difficulty.EASY)]
        assert [reason in message for message in bot.messages] == [True, True]


def test_a_clients_echo_of_its_game_mode_does_nothing(sim):
    alex = sim.join("Alex")
    sim.command("gamemode creative Alex")
    alex.raw.clear()

    alex.send(SetPlayerGameType(GameMode.CREATIVE))
    sim.run()

    assert not alex.messages
    assert not alex.received(SetPlayerGameType)


def test_late_echoes_of_two_quick_changes_die_away(sim, steve):
    steve.raw.clear()
    sim.command("gamemode creative Steve")
    sim.command("gamemode adventure Steve")

    for _ in range(3):
        echoes = steve.received(SetPlayerGameType)
        steve.raw.clear()
        for echo in echoes:
            steve.send(echo)
        sim.run()

    assert not echoes
    assert steve.player.game_mode is GameMode.ADVENTURE
