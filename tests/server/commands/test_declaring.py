import logging
from enum import Enum
from typing import Annotated, Literal

import pytest

from tests.server.commands.support import answer, done, refused
from wildrock.plugins import PlayerCommand
from wildrock.protocol import packets
from wildrock.server.commands import Access, Command, Context
from wildrock.server.commands.parameters import Range
from wildrock.server.testing import Simulation


class Colour(Enum):
    RED = 1
    BLUE = 2


@pytest.fixture
def painted(sim):
    calls = []
    paint = Command("paint", "Paint.", Access.EVERYONE)

    @paint.overload
    def wall(
        context: Context,
        _: Literal["wall"],
        colour: Colour,
        coats: Annotated[int, Range(1, 3)] = 1,
        wet_sign: bool = False,
    ):
        calls.append((colour, coats, wet_sign))

    @paint.overload
    def sign(context: Context, _: Literal["sign"], text: str, size: float | None = None):
        calls.append((text, size))

    sim.game.commands.add(paint)
    return calls


def test_a_signature_gives_parsing_defaults_and_help(sim, painted):
    sim.command("paint wall red")
    sim.command("  /PAINT  Wall BLUE 3 True ")
    sim.command(r'paint sign "Mind the \"gap\"" .5')

    assert painted == [(Colour.RED, 1, False), (Colour.BLUE, 3, True), ('Mind the "gap"', 0.5)]
    assert sim.command("help paint") == [
        "paint: Paint.",
        "/paint wall <colour: Colour> [coats: int] [wetSign: Boolean]",
        "/paint sign <text: string> [size: float]",
    ]


@pytest.mark.parametrize(
    ("line", "where", "expected"),
    [
        ("paint", "paint>><<", '"wall" or "sign"'),
        ("paint wall green 2", "paint wall >>green<< 2", '"red" or "blue"'),
        ("paint wall red 4", "paint wall red >>4<<", "a whole number from 1 to 3"),
        ("paint wall red 1.5", "paint wall red >>1.5<<", "a whole number"),
        ("paint wall red 1 true x", "paint wall red 1 true >>x<<", "the end of the command"),
        ('paint sign "open', 'paint sign >>"open<<', "a closing quote"),
        ("paint sign a nan", "paint sign a >>nan<<", "a number"),
        ("paint sign a -inf", "paint sign a >>-inf<<", "a number"),
        ("paint sign a 1e999", "paint sign a >>1e999<<", "a number"),
        ("paint sign a " + "9" * 400, "paint sign a >>" + "9" * 24 + "<<", "a number from"),
        ("setblock 1 2 ~stone", "setblock 1 2 >>~stone<<", "a number or ~ for z"),
    ],
)
def test_a_syntax_error_says_where_and_what_was_expected(sim, painted, line, where, expected):
    (reply,) = sim.command(line)

    assert reply.startswith(f'Syntax error at "{where}": expected {expected}')
    assert not painted


def test_mistakes_in_a_declaration_are_found_at_once(sim):
    command = Command("list", "A second one.", Access.EVERYONE)

    def unreadable(context: Context, things: dict): ...

    with pytest.raises(TypeError, match="things"):
        command.overload(unreadable)
    with pytest.raises(ValueError, match="already"):
        sim.game.commands.add(command)
    with pytest.raises(ValueError, match="lower-case"):
        Command("Shout", "It would crash clients.", Access.EVERYONE)
    with pytest.raises(ValueError, match="one short line"):
        Command("shout", "Two\nlines.", Access.EVERYONE)


def test_a_fault_in_a_command_is_logged_and_reported_and_the_sender_stays(sim, steve, caplog):
    broken = Command("broken", "Divide by zero.", Access.EVERYONE)
    broken.overload(lambda context: 1 / 0)
    sim.game.commands.add(broken)

    assert "failed unexpectedly" in refused(sim, steve, "/broken")
    assert "failed unexpectedly" in sim.command("broken")[0]
    assert steve.kicked_for is None
    assert caplog.text.count("ZeroDivisionError") == 2
    caplog.clear()


def test_unknown_empty_and_overlong_lines_are_answered(sim, steve):
    assert refused(sim, steve, "/dance now").startswith('Unknown command "dance"')
    assert refused(sim, steve, "/").startswith("Unknown command")
    assert "too long" in refused(sim, steve, "/say " + "a" * 3000)


def test_the_reply_echoes_the_origin_of_the_request(sim, steve):
    origin = packets.CommandOrigin(request_id="r7", unique_id=12)
    steve.send(packets.CommandRequest("/list", origin))
    sim.run()

    assert steve.received(packets.CommandOutput)[-1].origin == origin


def test_plugins_and_the_log_hear_of_a_command_first(sim, steve, caplog):
    caplog.set_level(logging.INFO)
    sim.game.events.subscribe(PlayerCommand, lambda event: "stop" in event.line and event.cancel())

    assert "plugin" in refused(sim, steve, "/stop")
    assert not sim.game.stopping
    assert "Steve issued a command: /stop" in caplog.text
    assert done(sim, steve, "/list")


def test_a_member_may_run_only_what_is_open_to_everyone(sim):
    alex = sim.join("Alex")

    names = [command.name for command in sim.game.commands.allowed(Access.CHEATS)]
    open_to_all = [name for name in names if answer(sim, alex, name).success_count]

    assert open_to_all == ["help", "list"]
    assert refused(sim, alex, "/op Alex") == "Only operators may use /op."
    assert len(done(sim, alex, "/?")) == 4
    assert "a command that you may run" in refused(sim, alex, "/help give")


def test_without_cheats_only_the_console_changes_the_game():
    sim = Simulation(allow_cheats=False)
    steve = sim.join()
    sim.command("op Steve")

    assert "allow-cheats" in refused(sim, steve, "/give @s diamond")
    assert done(sim, steve, "/testfor @s") == ["Found 1: Steve."]
    sim.command("give Steve diamond")
    assert steve.player.inventory.count("diamond") == 1
