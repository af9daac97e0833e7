"""The arena example, played with the public test kit."""

import pytest

from wildrock.plugins.examples import arena

pytestmark = pytest.mark.playtest(difficulty="easy")
ZOMBIE = "minecraft:zombie"


@pytest.fixture
def steve(playtest):
    playtest.load(arena, config={"rest_ticks": 10, "monsters_per_wave": 1})
    return playtest.join("Steve", operator=True)


def start(player, **choices):
    player.command("arena start")
    player.submit(choices)


def test_two_waves_are_fought_and_won(playtest, steve):
    start(steve, Waves=2)
    assert [bar.title for bar in steve.boss_bars] == ["Get ready"]
    assert steve.player.inventory.held.custom_name == "Arena sword"

    playtest.run_until(playtest.mobs)
    steve.kill(*playtest.mobs(ZOMBIE))
    playtest.run_until(playtest.mobs)
    first, second = playtest.mobs(ZOMBIE)
    steve.kill(first)
    playtest.run()
    assert [(bar.title, bar.progress) for bar in steve.boss_bars] == [("Wave 2 of 2", 0.5)]
    assert steve.sidebar.scores == {"Steve": 2}

    steve.kill(second)
    playtest.run()
    assert steve.titles == ["Wave 1", "Wave 2", "Victory"]
    assert arena.PRIZE in list(steve.player.inventory)
    assert (steve.boss_bars, steve.sidebar) == ([], None)


def test_only_fighters_see_it_and_it_is_lost_when_none_is_left(playtest, steve):
    alex = playtest.join("Alex", at=(20, -60, 0))
    assert "no fight" in alex.command("arena join")[0]
    start(steve, Monsters="Spiders")
    playtest.run_until(lambda: playtest.mobs("minecraft:spider"))
    assert (alex.boss_bars, alex.sidebar) == ([], None)

    alex.command("arena join")
    assert alex.sidebar.scores == {"Steve": 0, "Alex": 0}
    assert "only once" in alex.command("arena join")[0]

    steve.leave()
    alex.player.kill()
    playtest.run(2)
    assert alex.messages[-1] == "The arena was lost in wave 1."
    assert (playtest.mobs(), alex.boss_bars) == ([], [])


def test_of_two_open_forms_the_first_answered_starts_the_fight(playtest, steve):
    alex = playtest.join("Alex", operator=True)
    alex.command("arena start")
    start(steve)
    alex.submit({})
    assert "begun already" in alex.messages[-1]


def test_running_away_wins_nothing(playtest, steve):
    start(steve, Waves=1)
    playtest.run_until(playtest.mobs)
    steve.player.teleport((500, -60, 0))
    playtest.run(2)
    assert steve.messages[-2:] == ["You have fled the arena.", "The arena was lost in wave 1."]


def test_a_reload_calls_the_fight_off(playtest, steve):
    start(steve)
    playtest.run_until(playtest.mobs)
    playtest.reload()
    playtest.run()
    assert (playtest.mobs(), steve.boss_bars, steve.sidebar) == ([], [], None)
