import json
from concurrent.futures import Future

import pytest

from tests.server.commands.support import done, refused
from wildrock.protocol import packets
from wildrock.server.commands import Access
from wildrock.server.testing import Simulation


@pytest.fixture
def on_disk(tmp_path):
    sim = Simulation(folder=tmp_path)
    yield sim
    sim.close()


def test_list_names_those_who_are_on(sim):
    assert sim.command("list") == ["There are 0/10 players online:"]
    sim.join("Steve")
    sim.join("Alex")
    assert sim.command("list") == ["There are 2/10 players online:", "Steve, Alex"]


def test_the_pages_of_help_hold_every_command_once(sim):
    last = int(sim.command("help 99")[0].removeprefix("There is no page 99: the last is ")[:-1])
    lines = [line for page in range(1, last + 1) for line in sim.command(f"help {page}")[1:]]

    names = [command.name for command in sim.game.commands.allowed(Access.CHEATS)]
    assert [line[1:].partition(":")[0] for line in lines] == names


def test_say_reaches_everyone_on_one_line_with_selectors_spelled_out(sim, steve):
    alex = sim.join("Alex")

    sim.command('say Hello @a, mail "me" at a@e.org  @once')
    done(sim, steve, "/say one\n[Server] two")

    assert alex.messages[-2:] == [
        '[Server] Hello Steve, Alex, mail "me" at a@e.org  @once',
        "[Steve] one [Server] two",
    ]


def test_stop_stops_only_when_it_stands_alone(sim):
    assert "Syntax error" in sim.command("stop later")[0]
    assert not sim.game.stopping
    sim.command("stop")
    assert sim.game.stopping


def test_save_is_confirmed_and_a_player_hears_of_it_as_chat(sim, steve):
    assert sim.command("save") == ["Saved."]
    done(sim, steve, "/save")
    assert steve.messages == ["Saved."]


def test_save_says_nothing_until_the_disk_answers_and_then_tells_of_failure(
    sim, monkeypatch, caplog
):
    writing = Future()
    monkeypatch.setattr(sim.game.world, "save", lambda **_: writing)

    replies = sim.command("save")
    assert replies == []
    writing.set_exception(OSError("the disk is full"))
    sim.run()

    assert replies == ["Saving failed: the disk is full"]
    caplog.clear()


def test_op_and_deop_change_the_player_and_the_file(on_disk, tmp_path):
    steve, file = on_disk.join(), tmp_path / "permissions.json"

    assert on_disk.command("op steve") == ["Opped: Steve"]
    assert json.loads(file.read_text()) == [{"permission": "operator", "name": "Steve"}]
    assert len(steve.received(packets.AvailableCommands)[-1].commands) > 2
    done(on_disk, steve, "/time set noon")

    assert on_disk.command("deop @a") == ["De-opped: Steve"]
    assert json.loads(file.read_text()) == [{"permission": "member", "name": "Steve"}]
    assert "Only operators" in refused(on_disk, steve, "/time set noon")
    assert on_disk.command("deop Steve") == ["Steve is not an operator."]


def test_an_absent_player_who_was_never_here_can_be_named_only_offline(sim):
    assert sim.command('op "Big Al"') == ["Opped: Big Al"]
    assert sim.join("Big Al").player.is_operator
    assert "XUID is unknown" in Simulation(online_mode=True).command("op Alex")[0]


def test_op_says_so_when_the_file_cannot_be_written_and_leaves_it_alone(on_disk, tmp_path):
    (tmp_path / "permissions.json").write_text("[oops")

    (reply,) = on_disk.command("op Alex")

    assert "only until the server stops" in reply
    assert "not valid JSON" in reply
    assert (tmp_path / "permissions.json").read_text() == "[oops"


def test_a_sprint_runs_that_many_ticks_and_a_frozen_world_only_steps(sim):
    level = sim.game.level
    assert "freeze first" in sim.command("tick step")[0]
    sim.command("tick freeze")
    before = level.age

    assert sim.command("tick sprint 100") == ["Sprint finished."]
    assert sim.command("tick step") == sim.command("tick step 5") == ["Step finished."]
    assert level.age == before + 106
    sim.command("tick unfreeze")
    assert level.age == before + 108


def test_a_sprint_can_be_stopped(sim):
    assert sim.command("tick sprint stop") == ["No sprint is under way."]
    heard = []
    sim.game.commands.run_console("tick sprint 5000", heard.append)

    sim.command("tick sprint stop")

    assert heard == ["Sprint finished."]
    assert sim.game.level.age < 10


def test_tick_query_reports_the_clock_and_the_counts(sim, steve):
    for tick, took in enumerate([0.002] * 197 + [0.01] * 3 + [0.03]):
        sim.game.clock.record(tick / 10, tick / 10 + took)
    for line in ("summon cow", "summon pig", "summon arrow 9 0 9", "setblock 9 -61 9 air destroy"):
        sim.command(line)

    assert sim.command("tick query") == [
        "TPS 10.00, median 2.00 ms, p99 10.00 ms, worst 30.00 ms",
        "Mobs 2, items 1, projectiles 1, players 1",
    ]
