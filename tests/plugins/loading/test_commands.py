import json
from enum import Enum
from typing import Annotated, Literal

import pytest

from tests.entity.support import at
from tests.plugins.loading.folder import take_errors
from tests.server.commands.support import done, refused
from tests.server.commands.test_completion import INT, POSITION, TARGET, read_commands
from wildrock.entity import Actor
from wildrock.plugins import (
    BlockId,
    CommandError,
    EntityId,
    ItemId,
    Player,
    Range,
    RestOfLine,
    Sender,
)
from wildrock.protocol import packets
from wildrock.server.testing import Simulation
from wildrock.world import BlockPos, Vec3


class Item(Enum):
    HAT = 1
    COAT = 2


@pytest.fixture
def plugin(sim):
    return sim.game.plugins.install("test", lambda plugin: None)


def taking(annotation, into=None):
    def function(sender, value):
        into.append(value)

    function.__annotations__["value"] = annotation
    return function


def test_each_annotation_gives_the_function_its_own_type(sim, plugin):
    alex, cow = sim.join("Alex").player, sim.spawn("minecraft:cow", at(3, 0))
    cases = [
        (int, "-4", -4),
        (float, "0.5", 0.5),
        (bool, "True", True),
        (str, "12", "12"),
        (str, '"two words"', "two words"),
        (Literal["on", "off"], "OFF", "off"),
        (Item, "coat", Item.COAT),
        (Player | None, "alex", alex),
        (list[Player], "@a", [alex]),
        (Actor, "@e[type=cow]", cow),
        (list[Actor], "@e[type=cow]", [cow]),
        (Vec3, "1 2.5 3", Vec3(1.5, 2.5, 3.5)),
        (BlockPos, "1 2 -3", BlockPos(1, 2, -3)),
        (ItemId, "stick", "minecraft:stick"),
        (BlockId, "stone", "minecraft:stone"),
        (EntityId, "pig", "minecraft:pig"),
        (RestOfLine, 'a, "b" @a ', 'a, "b" @a'),
    ]
    got = []
    for number, (annotation, typed, _) in enumerate(cases):
        plugin.command(f"take{number}")(taking(annotation, got))
        assert sim.command(f"take{number} {typed}") == []
    assert got == [expected for *_, expected in cases]


def test_defaults_bounds_aliases_help_and_completion_come_from_one_declaration(sim, plugin):
    alex = sim.join("Alex")

    @plugin.command(aliases=["gift"], permission="everyone")
    def send(
        player: Player,
        to: Player,
        what: Item,
        count: Annotated[int, Range(1, 9)] = 1,
        drop_at: Vec3 | None = None,
    ):
        """Send a present.

        Only the first paragraph is shown.
        """
        if count == 4:
            raise CommandError("Four is unlucky.")
        to.send_message(f"{count} {what.name} from {player.name}")

    done(sim, alex, "/gift @s hat")
    assert alex.messages == ["1 HAT from Alex"]
    assert "a whole number from 1 to 9" in refused(sim, alex, "/send Alex hat 10")
    assert refused(sim, alex, "/send Alex hat 4") == "Four is unlucky."
    assert sim.command("send Alex hat") == ["Only players can use /send."]
    assert sim.command("help send") == [
        "send, gift: Send a present.",
        "/send <to: target> <what: Item> [count: int] [dropAt: x y z]",
    ]
    commands, enums = read_commands(sim.join("Sam"))
    [overload] = commands["send"].overloads
    assert [kind for kind, _ in overload] == [TARGET, "PluginItem", INT, POSITION]
    assert enums["PluginItem"] == ["hat", "coat"]


def test_each_sub_command_has_its_own_permission_which_the_owner_can_grant(tmp_path):
    def setup(plugin):
        @plugin.command("arena", permission="everyone")
        def look_up(sender: Sender, name: str):
            sender.reply(f"Who is {name}?")

        for word, permission in [
            ("start", "arena.start"),
            ("end", "operators"),
            ("wipe", "console"),
        ]:
            add = plugin.command(f"arena {word} now", permission=permission, aliases=["soon"])
            add(lambda sender: sender.reply("Done."))

    def offered():
        return len(read_commands(alex)[0]["arena"].overloads)

    sim = Simulation(folder=tmp_path)
    sim.game.plugins.install("arena", setup)
    alex = sim.join("Alex")
    assert offered() == 1
    assert done(sim, alex, "/arena Sam") == ["Who is Sam?"]
    assert "with the permission arena.start" in refused(sim, alex, "/arena start now")

    entry = {"permission": "member", "name": "Alex", "grants": ["arena.start", "operators"]}
    (tmp_path / "permissions.json").write_text(json.dumps([entry]))
    sim.command("permission reload")
    assert offered() == 2
    assert done(sim, alex, "/arena start soon") == ["Done."]
    assert refused(sim, alex, "/arena end now") == "Only operators may do that."

    sim.command("op Alex")
    assert offered() == 3
    assert done(sim, alex, "/arena end now") == ["Done."]
    assert refused(sim, alex, "/arena wipe now") == "Only the console may do that."
    assert sim.command("arena wipe now") == ["Done."]
    sim.close()


def test_by_default_a_command_is_for_operators_and_hidden_from_others(sim, plugin):
    @plugin.command
    def smite(sender):
        raise AssertionError

    alex = sim.join("Alex")
    assert "smite" not in read_commands(alex)[0]
    assert refused(sim, alex, "/smite") == "Only operators may do that."


async def waits(sender):
    pass


def rest_first(sender, text: RestOfLine, count: int):
    pass


@pytest.mark.parametrize(
    ("name", "options", "function", "complaint"),
    [
        ("Heal", {}, None, "a-z"),
        ("", {}, None, "a-z"),
        ("x" * 65, {}, None, "a-z"),
        ("heal", {"aliases": ["H"]}, None, "a-z"),
        ("heal", {"aliases": "h"}, None, "aliases is a list"),
        ("heal", {"aliases": ["stop"]}, None, "called stop already"),
        ("stop now", {}, None, "called stop already"),
        ("heal", {"description": "a\rb"}, None, "one short line"),
        ("heal", {"description": "\ud800"}, None, "one short line"),
        ("heal", {"description": "é" * 476}, None, "one short line"),
        ("heal", {"permission": "op"}, None, "a permission is"),
        ("heal", {}, taking(dict), "annotate the parameter"),
        ("heal", {}, taking(Literal["two words"]), "one word"),
        ("heal", {}, taking(Enum("Empty", [])), "a choice has 1 to"),
        ("heal", {}, lambda: None, "first parameter"),
        ("heal", {}, rest_first, "must come last"),
        ("heal", {}, waits, "plugin.start"),
    ],
)
def test_what_could_crash_a_client_or_never_run_is_refused(
    unchanged, name, options, function, complaint
):
    with pytest.raises((TypeError, ValueError), match=complaint):
        unchanged.command(name, **options)(function or (lambda sender: None))
    assert "Unknown command" in unchanged.sim.command("heal")[0]


@pytest.fixture(scope="module")
def unchanged():
    sim = Simulation(pinned_radius=None)
    plugin = sim.game.plugins.install("test", lambda plugin: None)
    plugin.sim = sim
    return plugin


def test_a_plugin_cannot_take_the_command_of_another(sim, plugin):
    plugin.command("home")(lambda sender: sender.reply("Mine."))
    with pytest.raises(ValueError, match="from plugin test"):
        sim.game.plugins.install("rival", lambda p: p.command("home set")(lambda sender: None))
    assert sim.command("home") == ["Mine."]


@pytest.mark.parametrize("answer", [7, "\ud800", "x" * 100_000], ids=["number", "half", "long"])
def test_an_odd_reply_costs_the_player_nothing(sim, plugin, caplog, answer):
    plugin.command("odd", permission="everyone")(lambda sender: sender.reply(answer))
    alex = sim.join("Alex")
    alex.command("/odd")
    sim.run(2)
    assert (len(alex.received(packets.CommandOutput)), alex.kicked_for) == (1, None)
    assert all("of plugin test" in error for error in take_errors(caplog))
