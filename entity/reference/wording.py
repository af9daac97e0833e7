"""Definitions as short text."""

import ast
import inspect
import itertools
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import MISSING, Field, fields, is_dataclass
from enum import Enum, Flag
from typing import Any

from wildrock.world.items import ItemStack

_MOST_ITEMS = 12
_LONGEST_ARGUMENT = 300
"""Characters. A table of trades is for reading in the source."""


def table(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> Iterator[str]:
    headings = list(headings)
    yield ""
    yield f"| {' | '.join(headings)} |"
    yield "|" + "---|" * len(headings)
    for row in rows:
        yield "| " + " | ".join(str(cell).replace("|", r"\|") for cell in row) + " |"


def summary_of(kind: type) -> str:
    """The first paragraph of a class's own docstring."""
    return " ".join((vars(kind).get("__doc__") or "").split("\n\n")[0].split())


def notes_on(kind: type) -> dict[str, str]:
    """The docstrings of a class's attributes, which only its source holds."""
    notes = {}
    for base in filter(is_dataclass, reversed(kind.__mro__)):
        (definition,) = ast.parse(inspect.getsource(base)).body
        assert isinstance(definition, ast.ClassDef)
        for pair in itertools.pairwise(definition.body):
            match pair:
                case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    notes[name] = " ".join(text.split())
    return notes


def parameters_of(kind: Any) -> list[Field[Any]]:
    declared = fields(kind) if is_dataclass(kind) else ()
    return [field for field in declared if field.init and not field.name.startswith("_")]


def default_of(field: Field[Any]) -> Any:
    return field.default if field.default_factory is MISSING else field.default_factory()


def arguments_of(value: Any) -> dict[str, Any]:
    """The parameters in which a dataclass differs from its defaults."""
    given = ((field, getattr(value, field.name)) for field in parameters_of(value))
    return {field.name: each for field, each in given if each != default_of(field)}


def spell(value: Any) -> str:
    """Much as it is written in Python, less quotes, the game's namespace and default values."""
    match value:
        case Flag():
            return " | ".join(str(member.name) for member in value) or "NONE"
        case Enum():
            return value.name
        case str():
            return value.removeprefix("minecraft:") or '""'
        case float():
            return f"{value:.6g}"
        case int() | None:
            return str(value)
        case Mapping():
            return f"{{{_listed(f'{spell(key)}: {spell(each)}' for key, each in value.items())}}}"
        case Set():
            return f"({_listed(sorted(map(spell, value)))})"
        case tuple() | list() | range():
            return f"({_listed(map(spell, value))})"
        case ItemStack():
            return f"{value.count} {spell(value.name)}"
    if hasattr(value, "__name__"):
        return str(value.__name__)
    spelled = {name: spell(each) for name, each in arguments_of(value).items()}
    arguments = (f"{k}={'…' if len(v) > _LONGEST_ARGUMENT else v}" for k, v in spelled.items())
    return f"{type(value).__name__}({', '.join(arguments)})"


def code(value: Any) -> str:
    return f"`{spell(value)}`"


def _listed(items: Iterable[str]) -> str:
    words = list(items)
    if len(words) > _MOST_ITEMS:
        words[_MOST_ITEMS - 2 :] = [f"and {len(words) - _MOST_ITEMS + 2} more"]
    return ", ".join(words)
