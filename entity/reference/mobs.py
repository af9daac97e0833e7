"""The page on the built-in mobs."""

from collections.abc import Iterator
from typing import Any

from wildrock.entity.mob_type import MobType
from wildrock.entity.reference.wording import arguments_of, code, spell, table
from wildrock.entity.registry import Registry
from wildrock.entity.state import State
from wildrock.entity.traits import NATURAL_DESPAWN

_SHOWN_ELSEWHERE = {"id", "looks_like", "states", "goals", "target_goals"}
_ONE_A_LINE = {"components", "loot", "spawn_rules"}


def mob_page(registry: Registry) -> Iterator[str]:
    mob_types = registry.mob_types()
    yield "# Mob reference"
    yield ""
    yield "The types are in `wildrock.entity.mobs`. Each shows how it differs from the defaults in"
    yield "[Mobs](../mobs.md#mob-types). See also [goals](goals.md), [components](components.md)."
    yield from table(("Mob", "Category", "Health", "Speed", "Size", "States"), map(_row, mob_types))
    for mob_type in mob_types:
        yield from ("", f"## {spell(mob_type.id)}")
        yield from table(("Field", "Value"), _fields(mob_type))
        if goals := list(_goals(mob_type)):
            yield from table(("Priority", "Goal", "In the state"), goals)
        states = [
            (name, "<br>".join(f"{field}: {text}" for field, text in _fields(state)))
            for name, state in mob_type.states.items()
        ]
        if states:
            yield from table(("State", "Changes"), states)


def _row(kind: MobType) -> tuple[str, ...]:
    name, size = spell(kind.id), f"{kind.size.width:g} by {kind.size.height:g}"
    facts = (kind.category.name.lower(), f"{kind.health:g}", f"{kind.speed:g}", size)
    return (f"[{name}](#{name})", *facts, ", ".join(kind.states))


def _fields(source: MobType | State) -> Iterator[tuple[str, str]]:
    for name, value in arguments_of(source).items():
        if name not in _SHOWN_ELSEWHERE:
            yield name, _value(name, value)


def _value(name: str, value: Any) -> str:
    if name in _ONE_A_LINE:
        return "<br>".join(map(code, value)) or "none"
    return "`NATURAL_DESPAWN`" if value == NATURAL_DESPAWN else code(value)


def _goals(mob_type: MobType) -> Iterator[tuple[str, str, str]]:
    sources: dict[str, MobType | State] = {"": mob_type, **mob_type.states}
    for field, label in (("target_goals", "target "), ("goals", "")):
        entries = [(e, name) for name, source in sources.items() for e in getattr(source, field)]
        for (priority, goal, *hold), state in sorted(entries, key=lambda pair: pair[0][0]):
            holding = f", holds at {hold[0]:g}" if hold else ""
            yield f"{label}{priority:g}{holding}", code(goal), state
