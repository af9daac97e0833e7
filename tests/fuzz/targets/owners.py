"""What owners and operators write: ecology profiles, server.properties and commands."""

import json
from pathlib import Path
from random import Random

import yaml

from tests.fuzz.target import Target, put, text_of
from tests.server.commands.test_fuzz import BY_LABEL, JUNK, make_line
from wildrock.entity.ecology import profile_files
from wildrock.entity.ecology.profile import Resolver
from wildrock.entity.ecology.profile_values import ProfileError
from wildrock.server.commands import Access, Context
from wildrock.server.commands.errors import CommandError
from wildrock.server.config.files import ConfigError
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
    return Target(feed, seeds, (ProfileError,), words, is_json=True)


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
