"""A plugin's configuration: a dataclass, read from a TOML file that is first written from it."""

import ast
import inspect
import itertools
import textwrap
import tomllib
from dataclasses import MISSING, fields, is_dataclass
from difflib import get_close_matches
from enum import Enum
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

import msgspec
import tomlkit
from tomlkit.items import Table

from wildrock.plugins.info import LoadError
from wildrock.world.ranges import Range

_C = TypeVar("_C")


def load_config(kind: type[_C], path: Path) -> _C:
    """Raises LoadError. A file that exists is never changed."""
    if not (isinstance(kind, type) and is_dataclass(kind)):
        raise TypeError(f"a configuration is a class with @dataclass, not {kind!r}")
    try:
        if not path.exists():
            document = tomlkit.document()
            _describe(kind, None, document)
            draft = path.with_suffix(".new")
            draft.write_text(document.as_string().lstrip(), encoding="utf-8")
            draft.replace(path)
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        _check_choices(kind, table, "")
        config: _C = msgspec.convert(table, kind)
        _check(config, table, "")
    except OSError as error:
        raise LoadError(f"{path}: {error.strerror}") from error
    except msgspec.ValidationError as error:
        raise LoadError(f"{path}: {_reworded(error)}") from error
    except ValueError as error:
        raise LoadError(f"{path}: {error}") from error
    return config


def _reworded(error: msgspec.ValidationError) -> str:
    """With the key first, and in TOML's terms."""
    problem, _, key = str(error).partition(" - at `$.")
    problem = problem.replace("Object missing required field", "Expected a value for")
    problem = problem.replace("`object`", "`table`").replace(" | null", "")
    return f"{key.rstrip('`')}: {problem}" if key else problem


def _check_choices(hint: Any, written: Any, key: str) -> None:
    """msgspec refuses a wrong one too, but does not say what the right ones are."""
    if is_dataclass(hint) and isinstance(written, dict):
        for name, inner in get_type_hints(hint).items():
            if name in written:
                _check_choices(inner, written[name], f"{key}.{name}".lstrip("."))
    elif get_origin(hint) is list and isinstance(written, list):
        for index, part in enumerate(written):
            _check_choices(get_args(hint)[0], part, f"{key}[{index}]")
    elif (choices := _choices(hint)) and written not in choices:
        raise ValueError(f"{key}: Expected {' or '.join(map(repr, choices))}, got {written!r}")


def _choices(hint: Any) -> list[object]:
    if isinstance(hint, type) and issubclass(hint, Enum):
        return [member.value for member in hint]
    return list(get_args(hint)) if get_origin(hint) is Literal else []


def _check(value: Any, written: Any, key: str) -> None:
    """What msgspec lets through: keys that mean nothing, and numbers outside their Range."""
    if is_dataclass(value):
        hints = get_type_hints(type(value), include_extras=True)
        names = [field.name for field in fields(value)]
        for name, part in written.items():
            inner = f"{key}.{name}".lstrip(".")
            if name not in names:
                expected = get_close_matches(name, names, 1) or names
                raise ValueError(f"{inner}: there is no such key; expected {' or '.join(expected)}")
            _check_bounds(hints[name], part, inner)
            _check(getattr(value, name), part, inner)
    elif isinstance(value, dict):
        for (name, part), read in zip(written.items(), value.values(), strict=False):
            _check(read, part, f"{key}.{name}")
    elif isinstance(value, list | tuple):
        for index, (read, part) in enumerate(zip(value, written, strict=False)):
            _check(read, part, f"{key}[{index}]")


def _check_bounds(hint: object, written: object, key: str) -> None:
    """Of a number, or of those in a list or a table."""
    origin, inner = get_origin(hint), get_args(hint)
    if isinstance(written, int | float):
        if (bounds := _bounds(hint)) and not bounds.low <= written <= bounds.high:
            raise ValueError(f"{key}: Expected {_span(bounds)}, got {written}")
    elif origin in (Annotated, Union, UnionType):
        for each in inner:
            _check_bounds(each, written, key)
    elif inner and isinstance(written, dict):
        for name, part in written.items():
            _check_bounds(inner[-1], part, f"{key}.{name}")
    elif inner and isinstance(written, list):
        hints = inner if origin is tuple and ... not in inner else itertools.repeat(inner[0])
        for index, (each, part) in enumerate(zip(hints, written, strict=False)):
            _check_bounds(each, part, f"{key}[{index}]")


def _bounds(hint: object) -> Range | None:
    if isinstance(hint, Range):
        return hint
    return next(filter(None, map(_bounds, get_args(hint))), None)


def _span(bounds: Range) -> str:
    return f"a number from {bounds.low} to {bounds.high}"


def _describe(kind: Any, defaults: object, table: tomlkit.TOMLDocument | Table) -> None:
    """Add each field with its docstring. One that has no value is left as a comment."""
    notes, hints = _notes_on(kind), get_type_hints(kind, include_extras=True)
    values = {}
    for field in fields(kind):
        own = field.default if field.default_factory is MISSING else field.default_factory()
        if field.init:
            values[field.name] = getattr(defaults, field.name, own)
    for name, value in sorted(values.items(), key=lambda item: _is_section(item[1])):
        bounds = _bounds(hints[name])
        table.add(tomlkit.nl())
        allowed = _span(bounds) if bounds else " or ".join(map(repr, _choices(hints[name])))
        for note in (notes.get(name, ""), allowed and f"Expected: {allowed}."):
            for line in textwrap.wrap(note, 98):
                table.add(tomlkit.comment(line))
        if value is MISSING or value is None:
            table.add(tomlkit.comment(f"{name} = ({'optional' if value is None else 'required'})"))
        elif is_dataclass(value):
            section = tomlkit.table()
            _describe(type(value), value, section)
            table.add(name, section)
        else:
            table.add(name, _without_none(msgspec.to_builtins(value, str_keys=True)))


def _is_section(value: object) -> bool:
    """Those go last, since every key after a heading belongs to it."""
    first = value[0] if isinstance(value, list | tuple) and value else value
    return is_dataclass(first) or isinstance(first, dict)


def _without_none(value: Any) -> Any:
    """TOML has no word for it."""
    if isinstance(value, dict):
        return {key: _without_none(part) for key, part in value.items() if part is not None}
    return list(map(_without_none, value)) if isinstance(value, list | tuple) else value


def _notes_on(kind: type) -> dict[str, str]:
    """The docstrings of a class's fields, which only its source holds."""
    notes = {}
    for base in filter(is_dataclass, reversed(kind.__mro__)):
        try:
            definition: Any = ast.parse(textwrap.dedent(inspect.getsource(base))).body[0]
        except (OSError, TypeError, SyntaxError):
            continue
        for pair in itertools.pairwise(definition.body):
            match pair:
                case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    notes[name] = " ".join(text.split())
    return notes
