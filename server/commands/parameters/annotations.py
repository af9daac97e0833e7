"""From a parameter's annotation to the Kind that reads it."""

from collections.abc import Sequence
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from wildrock.server.commands.parameters.kind import Kind
from wildrock.server.commands.parameters.scalars import (
    BOOLEAN,
    Choice,
    FloatKind,
    IntKind,
    Keywords,
    StringKind,
)
from wildrock.world.ranges import Range


def unwrap(annotation: object) -> tuple[Any, tuple[object, ...]]:
    """The type within any `Annotated` and `| None`, and its details, the outermost last."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        base, details = unwrap(arguments[0])
        return base, (*details, *arguments[1:])
    present = [member for member in arguments if member is not NoneType]
    if origin in (Union, UnionType) and len(present) == 1:
        return unwrap(present[0])
    return annotation, ()


def bounds_in(details: Sequence[object]) -> Range:
    return next((each for each in reversed(details) if isinstance(each, Range)), Range())


def kind_of(annotation: object) -> Kind[Any] | None:
    """None if commands cannot read such a value."""
    base, details = unwrap(annotation)
    if details and isinstance(details[-1], Kind):
        return details[-1]
    if get_origin(base) is Literal:
        words = get_args(base)
        return Keywords(words) if all(isinstance(word, str) for word in words) else None
    if isinstance(base, type) and issubclass(base, Enum):
        return Choice.of(base)
    plain: dict[object, Kind[Any]] = {
        bool: BOOLEAN,
        int: IntKind(bounds_in(details)),
        float: FloatKind(bounds_in(details)),
        str: StringKind(),
    }
    return plain.get(base)
