"""The pages on goals and on components."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import MISSING

from wildrock.entity import components
from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.component import Component
from wildrock.entity.mob_type import MobType
from wildrock.entity.reference.wording import (
    code,
    default_of,
    notes_on,
    parameters_of,
    spell,
    summary_of,
    table,
)
from wildrock.entity.registry import Registry
from wildrock.entity.state import State


def parts_of(mob_type: MobType) -> Iterator[Goal | Component]:
    """Its goals and components, in any state."""
    sources: tuple[MobType | State, ...] = (mob_type, *mob_type.states.values())
    for source in sources:
        yield from (entry[1] for entry in (*source.goals, *source.target_goals))
        yield from source.components


def goal_page(registry: Registry) -> Iterator[str]:
    users = _users(registry)
    names = defaultdict(list)
    for name, kind in registry.goals.items():
        names[kind].append(name)
    yield "# Goals"
    yield ""
    yield "The classes are in `wildrock.entity.goals`, and `registry.create_goal` takes the names."
    yield "Parameters are keywords. Times are in ticks and distances in blocks."
    yield "[Writing a goal](../mobs.md#writing-a-goal) explains controls, signals and intervals."
    kinds = sorted(names, key=_name)
    yield from _contents("Goal", kinds)
    for kind in kinds:
        facts = [f"Name: {', '.join(map(code, names[kind]))}.", *_scheduling(kind)]
        yield from _section(kind, facts, users[kind])


def component_page(registry: Registry) -> Iterator[str]:
    users = _users(registry)
    yield "# Components"
    yield ""
    yield "The classes are in `wildrock.entity.components`. Times are in ticks."
    yield "[Mobs](../mobs.md#components) explains how to use one, and how to write one."
    public = (getattr(components, name) for name in components.__all__)
    classes = {*users, *(kind for kind in public if isinstance(kind, type))}
    kinds = sorted((kind for kind in classes if issubclass(kind, Component)), key=_name)
    yield from _contents("Component", kinds)
    for kind in kinds:
        yield from _section(kind, [], users[kind])


def _name(kind: type) -> str:
    return kind.__name__


def _users(registry: Registry) -> dict[type, list[str]]:
    users = defaultdict(list)
    for mob_type in registry.mob_types():
        for kind in set(map(type, parts_of(mob_type))):
            users[kind].append(spell(mob_type.id))
    return users


def _contents(heading: str, kinds: Iterable[type]) -> Iterator[str]:
    rows = ((f"[{_name(kind)}](#{_name(kind).lower()})", summary_of(kind)) for kind in kinds)
    return table((heading, "What it does"), rows)


def _scheduling(kind: type[Goal]) -> Iterator[str]:
    """What the class declares. A value that depends on its parameters is left out."""
    own = {field.name for field in parameters_of(kind)}
    if isinstance(kind.controls, Control):
        yield f"Controls: {code(kind.controls)}."
    for name, label in (
        ("wakes_on", "Wakes on"),
        ("interval", "Interval"),
        ("cooldown", "Cooldown"),
    ):
        value = getattr(kind, name)
        if value and name not in own and not isinstance(value, property):
            yield f"{label}: {code(value)}."


def _section(kind: type, facts: list[str], users: list[str]) -> Iterator[str]:
    mobs = ", ".join(f"[{name}](mobs.md#{name})" for name in users)
    yield from ("", f"## {_name(kind)}", "", summary_of(kind), "")
    yield " ".join([*facts, f"Used by: {mobs or '[add-ons](../addons.md)'}."])
    notes, defaults = notes_on(kind), {f.name: default_of(f) for f in parameters_of(kind)}
    rows = [
        (f"`{name}`", "required" if value is MISSING else code(value), notes.get(name, ""))
        for name, value in defaults.items()
    ]
    if rows:
        yield from table(("Parameter", "Default", "Notes"), rows)
