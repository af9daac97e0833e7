"""From a parameter's annotation to the Kind that reads it."""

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
    Range,
    StringKind,
)

_INT32 = Range()


def kind_of(annotation: object, bounds: Range = _INT32) -> Kind[Any] | None:
    """None if commands cannot read such a value."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        base, detail = arguments[0], arguments[-1]
        if isinstance(detail, Kind):
            return detail
        return kind_of(base, detail) if isinstance(detail, Range) else kind_of(base)
    if origin in (Union, UnionType):
        present = [member for member in arguments if member is not NoneType]
        return kind_of(present[0], bounds) if len(present) == 1 else None
    if origin is Literal:
        return Keywords(arguments) if all(isinstance(word, str) for word in arguments) else None
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        return Choice.of(annotation)
    plain: dict[object, Kind[Any]] = {
        bool: BOOLEAN,
        int: IntKind(bounds),
        float: FloatKind(bounds),
        str: StringKind(),
    }
    return plain.get(annotation)
