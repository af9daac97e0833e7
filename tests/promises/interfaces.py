"""What programs depend on besides Python names: the command line, settings, commands and HTTP."""

import enum
import inspect
import itertools
import re
import tomllib
import typing
from pathlib import Path

import click
import trio
from prometheus_client.parser import text_string_to_metric_families

from tests.promises.facts import HAS, NEEDS, VALUE, Fact, listing
from wildrock.entity import Component
from wildrock.plugins.addons.report import EntityReport, Report
from wildrock.plugins.info import API_VERSION
from wildrock.plugins.loading.discovery import ENTRY_POINT_GROUP
from wildrock.protocol.http.exchange import Request
from wildrock.server import cli
from wildrock.server.admin.guard import Guard
from wildrock.server.admin.port import AdminPort
from wildrock.server.commands.builtin import BUILT_IN
from wildrock.server.commands.parameters import selector
from wildrock.server.commands.parameters.scalars import Choice, Keywords
from wildrock.server.config import Settings, properties, variables
from wildrock.server.kit import fixture
from wildrock.server.testing import Simulation

ROOT = Path(__file__).parents[2]

_ROUTES = ("/", "/healthz", "/metrics")
_READERS_OF_VARIABLES = ("server/container/user.py", "world/jit.py")


def interfaces():
    sim = Simulation(pinned_radius=None, ecology=True)
    parts = (_command_line(), _settings(), _commands(), _admin(sim), _plugins(), _mobs(sim))
    facts = list(dict.fromkeys(itertools.chain(*parts)))
    sim.crash()
    return facts


def _command_line():
    for name, command in sorted(cli.main.commands.items()):
        flags = [each for each in command.params if isinstance(each, click.Option)]
        arguments = [each for each in command.params if each not in flags]
        labels = {each: f"argument {n}" for n, each in enumerate(arguments, 1)}
        labels |= {flag: flag.opts[0] for flag in flags}
        yield listing(f"wildrock {name}", NEEDS, (v for k, v in labels.items() if k.required))
        for each, label in labels.items():
            key, told = f"wildrock {name} {label}", each.to_info_dict()
            has_default = isinstance(told["default"], str | int | float)
            yield Fact(key, VALUE, str(told["default"])) if has_default else Fact(key)
            if choices := told["type"].get("choices"):
                yield listing(key, HAS, choices)
            if each.envvar:
                yield Fact(f"variable {each.envvar}")
    yield listing("wildrock", HAS, (flag.opts[0] for flag in cli.main.params))
    report = Report([EntityReport("a:b", "b.json", ())], ["a"], ["b"], ["c"]).to_json()
    yield listing("check-pack --json", HAS, report)
    yield listing("check-pack --json always", HAS, Report().to_json())
    yield listing("check-pack --json entities", HAS, report["entities"][0])


def _settings():
    hints = typing.get_type_hints(Settings)
    for name, key in sorted(properties.KEYS.items()):
        field = name.replace("-", "_")
        default = properties._as_text(getattr(Settings(), field))
        yield Fact(f"setting {name}", VALUE, f'"{default}"')
        if isinstance(hints[field], enum.EnumType):
            yield listing(f"setting {name}", HAS, map(str.lower, hints[field].__members__))
        elif typing.get_origin(hints[field]) is typing.Literal:
            yield listing(f"setting {name}", HAS, typing.get_args(hints[field]))
        spellings = list(filter(None, (name, key.alias)))
        heeded = [s.upper().replace("-", "_") for s in spellings]
        heeded = [variable for variable in heeded if properties._from_environ({variable: "1"})]
        yield listing(f"setting {name} spellings", HAS, (*spellings, *heeded))
    yield from (Fact(f"variable {name}") for name in (*variables._LEVELS, *variables._ALLOW_LISTS))
    for file in _READERS_OF_VARIABLES:
        source = (ROOT / file).read_text(encoding="utf-8")
        for name in re.findall(r'"(P?[UG]ID|WILDROCK_\w+)"', source):
            yield Fact(f"variable {name}")


def _commands():
    """A line for each length at which a form may end, and for each of its keywords."""
    for command in sorted(BUILT_IN, key=lambda command: command.name):
        yield listing(f"command /{command.name} names", HAS, command.names)
        for overload in command.overloads:
            kinds = [each.kind for each in overload.parameters]
            words = [k.words(None) if isinstance(k, Keywords) else [f"<{k.label}>"] for k in kinds]
            least = sum(not each.optional for each in overload.parameters)
            for count in range(least, len(words) + 1):
                for form in itertools.product(*words[:count]):
                    yield Fact(" ".join((f"command /{command.name}", *form)))
            for kind in kinds:
                if type(kind) is Choice:
                    yield listing(f"command word <{kind.label}>", HAS, kind.words(None))
    yield listing("selector", HAS, (x for x in "aenprs" if selector.SELECTOR.match(f"@{x}")))
    yield listing("selector arguments", HAS, selector._KEYS)


def _admin(sim):
    port = AdminPort(sim.game, None, Guard("127.0.0.1", ""))
    port.note_tick(0.001)
    bodies = {}
    for route in _ROUTES:
        response = trio.run(port._respond, Request("GET", route, "localhost", b"", "", b""))
        media = response.content_type.partition(";")[0]
        yield Fact(f"admin GET {route}", VALUE, f"{response.status.value} {media}")
        bodies[route] = response.body.decode()
    for family in text_string_to_metric_families(bodies["/metrics"]):
        if family.name.startswith("wildrock_") and not family.name.endswith("_created"):
            labels = sorted({label for sample in family.samples for label in sample.labels})
            yield Fact(f"metric {family.name}", VALUE, " by ".join((family.type, *labels)))


def _plugins():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    yield listing("scripts", HAS, project["scripts"])
    yield Fact("plugin entry-point group", VALUE, ENTRY_POINT_GROUP)
    yield listing("plugin API versions", HAS, map(str, range(1, API_VERSION + 1)))
    yield listing("pytest plugins", HAS, project["entry-points"]["pytest11"])
    fixtures = re.findall(r"@pytest\.fixture\ndef (\w+)", inspect.getsource(fixture))
    yield listing("pytest fixtures", HAS, fixtures)


def _mobs(sim):
    registry = sim.entities.registry
    yield listing("entity ids", HAS, registry.names())
    for name, goal in sorted(registry.goals.items()):
        yield Fact(f"goal {name}", VALUE, goal.__name__)
    for name, section in sorted(sim.game.ecology.sections.items()):
        yield listing(f"ecology section {name}", HAS, section.kinds)
    # A component's state is saved under its class's name, whether or not that is public.
    savers = (kind for kind in _descendants(Component) if _is_a_saver_of_ours(kind))
    yield listing("saved components", HAS, {kind.__name__ for kind in savers})


def _is_a_saver_of_ours(kind):
    is_ours = kind.__module__.startswith(("wildrock.entity.", "wildrock.plugins.addons."))
    return is_ours and kind.save_state is not Component.save_state


def _descendants(kind):
    for child in kind.__subclasses__():
        yield child
        yield from _descendants(child)
