"""A program written against a release keeps working in every later one."""

import inspect
import re
from dataclasses import fields

import pytest

import wildrock.entity
import wildrock.plugins
from tests.promises import facts
from tests.promises.interfaces import ROOT
from tests.promises.python_api import GIVEN, PythonApi, _members
from tests.promises.snapshot import HOW_TO_RECORD, PATH, Survey
from wildrock.plugins import Container, Inventory, Player, PluginInfo, Server, Slots
from wildrock.plugins.loading import sources
from wildrock.world import Event


@pytest.fixture(scope="module")
def survey():
    return Survey()


def test_every_promise_is_kept_and_every_addition_is_recorded(survey):
    assert survey.broken() == []
    assert survey.unrecorded() == [], f"if these are for good, run `{HOW_TO_RECORD}`"
    assert survey.private_types == [], "a public signature needs them"


def test_recording_takes_additions_and_refuses_a_removal(survey, tmp_path):
    copy, whole = tmp_path / PATH.name, PATH.read_text(encoding="utf-8")
    copy.write_text(re.sub(r"(?m)^entity\.Actor\.heal\(.*\n", "", whole))
    assert survey.unrecorded(copy) == ["entity.Actor.heal(amount: float) -> None"]
    assert survey.record(copy) == []
    assert survey.unrecorded(copy) == []

    copy.write_text(earlier := whole + "entity.Actor.fly() -> None\n")
    assert survey.record(copy) == ["entity.Actor.fly() -> None is gone"]
    assert copy.read_text() == earlier


def test_a_change_to_the_code_is_noticed(monkeypatch):
    def after(self, delay: int) -> "Handle": ...  # noqa: F821

    promised = [fact for fact in facts.parse(PATH.read_text("utf-8")) if "Plugin." in fact.name]
    monkeypatch.setattr("wildrock.plugins.tasks.part.TaskPart.after", after)

    api = PythonApi()

    complaints = facts.broken(promised, api.facts + api.inherited)
    assert "plugins.Plugin.after: the parameter ticks is gone" in complaints
    assert "Handle" in api.private_types


def test_the_methods_of_an_enum_are_promised_too(monkeypatch):
    promised = [fact for fact in facts.parse(PATH.read_text("utf-8")) if "Control." in fact.name]
    monkeypatch.delattr(wildrock.entity.Control, "slot")

    assert facts.broken(promised, PythonApi().facts) == [
        "entity.Control.slot(number: int) -> Control is gone"
    ]


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("f(a: int) -> None", "g(a: int) -> None", "is gone"),
        ("f(a: int) -> None", "f: int", "is gone"),
        ("f(a: int)", "f(b: int = 0)", "a is gone"),
        ("f(a: int, b: int)", "f(b: int, a: int)", "a cannot be passed"),
        ("f(a: int)", "f(*, a: int)", "a cannot be passed"),
        ("f(a: int)", "f(a: int, /)", "a cannot be passed"),
        ("f(**more: int)", "f()", "** is gone"),
        ("f(a: int = 1)", "f(a: int = 2)", "was 1, and is 2"),
        ("f(a: int = 1)", "f(a: int)", "was 1, and is gone"),
        ("f()", "f(*, a: int)", "has no default"),
        ("f(a: int | str)", "f(a: int)", "took int | str"),
        ("f() -> int", "f() -> int | None", "returned int"),
        ("x: int", "x: int | None", "it was int"),
        ("x = 1", "x = 2", "it was 1"),
        ("E has A, B", "E has A, C", "has lost B"),
        ("G needs nothing", "G needs tick", "now needs tick"),
        ("f(a: int)", "f(a: int | str = 0, b: int = 0, *, c: int = 0)", None),
        ("f(*, a: int = 0, b: int = 0)", "f(b: int = 0, *, a: int = 0)", None),
        ("f() -> int | None", "f() -> int", None),
        ("x", "x: int", None),
        ("E has A", "E has A, B", None),
        ("G needs a, b", "G needs a", None),
    ],
)
def test_which_changes_break_a_promise(old, new, complaint):
    complaints = facts.broken(facts.parse(old), facts.parse(new))

    assert complaint in complaints[0] if complaint else complaints == []


def test_what_plugins_are_handed_takes_the_keywords_that_its_protocol_names(sim):
    def places(function):
        declared = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
        return {
            (p.name, None if p.kind is p.KEYWORD_ONLY else place)
            for place, p in enumerate(declared)
            if p.kind is not p.POSITIONAL_ONLY
        }

    player = sim.join().player
    sim.set_block((2, -60, 2), "chest")
    for protocol, real in {
        Server: sim.game,
        Player: player,
        Inventory: player.inventory,
        Slots: player.inventory.armour,
        Container: sim.game.container_at((2, -60, 2)),
    }.items():
        for name in _members(protocol):
            given, promised = getattr(real, name), getattr(protocol, name, None)
            if inspect.isfunction(promised):
                offered = places(given) | {(keyword, None) for keyword, _ in places(given)}
                assert places(promised) <= offered, f"{protocol.__name__}.{name}"


def test_events_take_keywords_only_so_that_they_can_gain_fields():
    names = (getattr(m, name) for m in (wildrock.entity, wildrock.plugins) for name in m.__all__)
    events = [each for each in names if inspect.isclass(each) and issubclass(each, Event)]

    assert {field.kw_only for event in events for field in fields(event)} == {True}


def test_a_server_with_a_later_api_loads_a_plugin_for_the_first(monkeypatch):
    monkeypatch.setattr(sources, "API_VERSION", 2)
    plugin = type(sources)("old")
    plugin.INFO, plugin.setup = PluginInfo(api=1), lambda plugin: None

    assert sources.GivenSource("old", plugin).read().info.api == 1


def test_the_docs_name_every_class_that_only_wildrock_makes():
    page = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    section = page.partition("### Made by Wildrock alone")[2].partition("\n#")[0]

    assert set(re.findall(r"`(\w+)`", section)) == set(GIVEN)
