"""What owners and operators write: ecology profiles, server.properties, lists and commands."""

import json
from pathlib import Path
from random import Random
from unittest.mock import patch

import yaml

from tests.fuzz.mutations import spoil_json
from tests.fuzz.target import Target, joined, must_not_fail, parts_of, put, text_of
from tests.server.commands.test_fuzz import BY_LABEL, JUNK, make_line
from wildrock.entity.ecology import profile_files
from wildrock.entity.ecology.profile import Resolver
from wildrock.entity.ecology.profile_values import ProfileError
from wildrock.protocol import packets
from wildrock.protocol.versions import NEWEST_PROTOCOL
from wildrock.server.commands import Access, Context
from wildrock.server.commands.errors import CommandError
from wildrock.server.config import AccessLists, PermissionLevel
from wildrock.server.config.files import ConfigError
from wildrock.server.config.player_list import Identity
from wildrock.server.config.properties import KEYS, load_settings, write_default_properties
from wildrock.server.testing import Simulation

SELECTORS = "type= name= r= rm= c= m= l= x= dx= rx= tag= family= hasitem= scores="


def profiles(folder):
    sections = Simulation(seed=7).game.ecology.sections

    def feed(data):
        path = folder / ("sheep.json" if data.startswith(b"{") else "sheep.yaml")
        put(path, data)
        layer = profile_files.read_file(path, path.name)
        base = profile_files.default_layers()["minecraft:sheep"]
        for mistake in Resolver(sections, {"minecraft:sheep": [[base], [layer]]}).mistakes.values():
            raise ProfileError(mistake)

    sheep = Path(profile_files.__file__).with_name("profiles") / "sheep.yaml"
    documents = [{name: dict(values)} for name, values in _default_sections()]
    seeds = [sheep.read_bytes(), *(json.dumps(document).encode() for document in documents)]
    seeds += (yaml.safe_dump(document).encode() for document in documents[:4])
    words = sorted({key for _, values in _default_sections() for key in values} | {*sections})
    words += ["extends", "format", "&a ", "*a", "<<: ", "? ", "2001-01-01", "0x", "1:2"]
    words += (f"!!{tag} " for tag in ("int", "float", "bool", "set", "map", "timestamp", "binary"))
    return Target(feed, seeds, (ProfileError,), words, reshape=spoil_json)


def _default_sections():
    for layer in profile_files.default_layers().values():
        yield from layer.sections.items()


def properties(folder):
    path = folder / "server.properties"
    write_default_properties(folder)
    lines = [line for line in path.read_bytes().splitlines() if line[:1].isalpha()]

    def feed(data):
        put(path, data)
        load_settings(folder, {}, {})

    seeds = [*lines, b"\r\n".join([b"# a note", *lines[:3]]), lines[0].decode().encode("utf-16")]
    words = [*(f"\n{key}=" for key in KEYS), "127.0.0.1", "[::1]", ":", "-", ",", "/8", "%", '"']
    return Target(feed, seeds, (ConfigError,), words)


def lists(folder):
    """What can be read is asked and edited, and must then be readable again."""
    names = ("allowlist.json", "permissions.json", "bans.json", "known-players.json")
    alex, sam = Identity("Alex", "2535400000000001"), Identity("Sam")

    def use(access):
        access.allow_list.ignores_player_limit(alex)
        access.permissions.level_of(*alex)
        access.permissions.grants_of(*sam)
        access.known_players.identify("alex")
        notice = packets.Disconnect(message=access.bans.reason_for(alex) or "")
        packets.codec_for(NEWEST_PROTOCOL).encode(notice)
        for write in (
            *access.recognise(alex),
            access.allow_list.restrict([sam]),
            access.permissions.restrict(PermissionLevel.OPERATOR, [sam]),
            access.bans.add(sam, "a reason"),
        ):
            write()
        assert sam in AccessLists(folder).bans

    def feed(data):
        for name, part in zip(names, parts_of(data, len(names)), strict=True):
            put(folder / name, part)
        with patch("os.fsync"):
            must_not_fail(use, AccessLists(folder))

    level = {"name": "Alex", "permission": "operator", "grants": ["a.b"], "awaitsXuid": True}
    documents = (
        [{"name": "alex", "ignoresPlayerLimit": True}, {"XUID": 2535400000000002}],
        [level, {"xuid": alex.xuid, "permission": "visitor"}],
        {"version": 1, "bans": [{"name": "Alex", "reason": "none"}]},
        {"version": 1, "players": [alex.as_entry()]},
    )
    plain = [json.dumps(document, indent=1).encode() for document in documents]
    noted = [b"// a\n" + part.replace(b"}", b",} /* b */", 1) + b" # c" for part in plain]
    words = [*level, "xuid", "reason", "Name", "member", "/*", "*/", "//", "#", '\\"', "Sam"]
    return Target(feed, [joined(*plain), joined(*noted)], (ConfigError,), words, spoil_json)


def commands(folder):
    """Lines are read and their targets found. None is run, so each meets the same world."""
    sim = Simulation(seed=7)
    steve, _ = sim.join("Steve"), sim.join("Alex")
    sim.command("op Steve")
    known = sim.game.commands.allowed(Access.CHEATS)
    by_name = {name: command for command in known for name in command.names}
    context = Context(sim.game, steve.player, lambda message: None)

    def feed(data):
        line = " ".join(text_of(data).splitlines())
        name = line.partition(" ")[0]
        if name not in by_name:
            raise CommandError("there is no such command")
        overload, parsed = by_name[name].read(line, len(name), context)
        for parameter, value in zip(overload.parameters, parsed, strict=False):
            parameter.kind.resolve(value, context)

    random, trial = Random(1), Target(feed, (), (CommandError,))
    lines = {make_line(random, known, context).encode() for _ in range(300)}
    words = [*JUNK, *SELECTORS.split(), *(word for each in BY_LABEL.values() for word in each)]
    return Target(feed, sorted(filter(trial.accepts, lines)), (CommandError,), words)
