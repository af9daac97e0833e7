import pytest

from wildrock.entity import BossBarColour
from wildrock.protocol import packets as p
from wildrock.protocol.versions import PROTOCOLS
from wildrock.server.screens.bars import FIRST_ANCHOR_ID


def bars_of(bot):
    return [(bar.title, bar.progress) for bar in bot.screen.boss_bars]


def anchors_of(bot):
    return {number: seen for number, seen in bot.actors.items() if number >= FIRST_ANCHOR_ID}


def test_what_is_for_everyone_reaches_joiners_and_goes_at_unload(sim, plugin):
    bar, board = plugin.boss_bar("Siege", progress=0.25), plugin.scoreboard("Kills")
    board.update(Red=1, Blue=5)
    bots = [sim.join(f"P{protocol}", protocol=protocol) for protocol in PROTOCOLS]
    bar.title, bar.colour = "Storm", BossBarColour.BLUE
    board["Red"] += 9
    sim.run()
    for bot in bots:
        assert bars_of(bot) == [("Storm", 0.25)]
        assert bot.screen.boss_bars[0].colour is BossBarColour.BLUE
        assert list(bot.screen.sidebar.scores.items()) == [("Red", 10), ("Blue", 5)]

    sim.command("reload mine")
    bar.progress = 1
    sim.run()
    for bot in bots:
        assert (bars_of(bot), bot.screen.sidebar, anchors_of(bot)) == ([], None, {})


def test_a_players_own_board_covers_the_common_one_for_a_while(sim, plugin, steve):
    alex = sim.join("Alex")
    plugin.scoreboard("Common")
    own = plugin.scoreboard("Own", players=[steve.player])
    own.set_lines(["Gold: 3", "", "Iron: 1", ""])
    plugin.boss_bar("All")
    plugin.boss_bar("Not Steve").hide_from(steve.player)
    sim.run()
    assert steve.screen.sidebar.lines == ["Gold: 3", "", "Iron: 1", ""]
    assert (alex.screen.sidebar.title, len(bars_of(alex)), len(bars_of(steve))) == ("Common", 2, 1)

    own.remove()
    sim.run()
    assert (steve.screen.sidebar.title, steve.screen.sidebar.scores) == ("Common", {})


def test_scores_go_when_deleted_and_when_their_player_leaves(sim, plugin, steve):
    alex = sim.join("Alex")
    board = plugin.scoreboard("Deaths", slot="below_name", lowest_first=True)
    board.update({steve.player: 2, alex.player: 1, "Nobody": 0})
    sim.run()
    assert steve.screen.boards["below_name"].lines == ["Nobody", "Alex", "Steve"]

    del board["Nobody"]
    alex.leave()
    assert (steve.screen.boards["below_name"].scores, len(board)) == ({"Steve": 2}, 1)


def test_only_the_outcome_of_a_tick_is_sent(sim, plugin, steve):
    bar, board = plugin.boss_bar("Siege"), plugin.scoreboard("Kills")
    board.update(Red=0, Blue=0)
    sim.run()
    steve.raw.clear()
    for score in range(100):
        board["Red"], bar.progress = score, score / 100
    sim.run(5)
    ((entry,),) = (packet.entries for packet in steve.received(p.SetScore))
    assert (entry.name, entry.score) == ("Red", 99)
    assert [event.action for event in steve.received(p.BossEvent)] == [p.BossAction.PROGRESS]


def test_a_bar_follows_its_player_and_is_sent_again_when_asked_for(sim, plugin, steve):
    plugin.boss_bar("Siege")
    for travel, x in ((steve.walk_to, 20), (steve.player.teleport, 900)):
        travel((x, -60, 0))
        sim.run(10)
        ((number, anchor),) = anchors_of(steve).items()
        assert abs(anchor.position.x - x) <= 8
        assert bars_of(steve) == [("Siege", 1)]

    steve.raw.clear()
    steve.send(p.BossEvent(number, action=p.BossAction.QUERY))
    sim.run()
    assert [event.action for event in steve.received(p.BossEvent)] == [p.BossAction.SHOW]


def test_mistakes_fail_at_once_and_change_nothing(sim, plugin, steve):
    board = plugin.scoreboard("Kills")
    for mistake, advice in (
        (lambda: plugin.boss_bar("Siege", progress=50), "from 0 to 1"),
        (lambda: plugin.boss_bar("Siege", players=["Steve"]), "find_player"),
        (lambda: plugin.scoreboard("Kills", slot="top"), "sidebar"),
        (lambda: board.update(Red=1.5), "whole number"),
        (lambda: board.update(Red=2**31), "must be from"),
        (lambda: board.set_lines("Red"), "list of lines"),
        (lambda: board.set_lines(["Red"] * 16), "number of lines"),
    ):
        with pytest.raises((TypeError, ValueError), match=advice):
            mistake()
    sim.run()
    assert (bars_of(steve), steve.screen.sidebar.scores) == ([], {})
