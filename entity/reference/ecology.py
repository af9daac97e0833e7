"""The page on the sections of ecology profiles."""

from collections.abc import Iterator
from dataclasses import MISSING

from wildrock.entity.ecology.profile_book import ProfileBook
from wildrock.entity.reference.wording import (
    arguments_of,
    default_of,
    notes_on,
    parameters_of,
    spell,
    summary_of,
    table,
)
from wildrock.entity.registry import Registry
from wildrock.world.faults import Faults


def ecology_page(registry: Registry) -> Iterator[str]:
    book = ProfileBook(registry, Faults(), enabled=True)
    yield "# Profile reference"
    yield ""
    yield "Every section of a [profile](../extending/ecology-profiles.md), and who has it."
    yield "Times are in ticks and distances in blocks. Speeds multiply the mob's own."
    for name, section in book.sections.items():
        notes = notes_on(section.handle)
        defaults = {field.name: default_of(field) for field in parameters_of(section.handle)}
        keys = (
            (f"`{key}`", _value(default), section.kinds[key].expected, notes.get(key, ""))
            for key, default in defaults.items()
        )
        handles = {spell(each): book.get(each, section.handle) for each in registry.names()}
        users = ((mob, _differences(handle)) for mob, handle in handles.items() if handle)
        yield from ("", f"## {name}", "", summary_of(section.handle))
        yield from table(("Key", "Default", "Allowed", "Meaning"), keys)
        yield from table(("Mob", "Differs from the defaults in"), users)


def _differences(handle: object) -> str:
    differences = arguments_of(handle).items()
    return ", ".join(f"{key} {_value(value)}" for key, value in differences) or "Nothing"


def _value(value: object) -> str:
    """As YAML has it."""
    if value is MISSING:
        return "required"
    text = "null" if value is None else spell(value).lower()
    return f"`{text.replace('(', '[').replace(')', ']')}`"
