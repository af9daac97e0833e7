"""Types and defaults as source text that is the same on every Python, wherever they are defined."""

import dataclasses
import enum
import sys
import types
import typing
from collections.abc import Mapping, Set

import nbtlib


class Speller:
    def __init__(self, public):
        self._public = public
        self.private_types = []
        """Those of ours that have been spelled, and are not public."""

    def annotation(self, annotation, module):
        """Much is imported only for type checkers, so public names are known everywhere."""
        holder = types.SimpleNamespace(__annotations__={"it": annotation})
        names = self._public | {"Compound": nbtlib.Compound} | vars(sys.modules[module])
        try:
            return self.type(typing.get_type_hints(holder, names)["it"])
        except NameError as error:
            self.private_types.append(error.name)
            return error.name

    def type(self, kind):
        origin, arguments = typing.get_origin(kind), typing.get_args(kind)
        if origin in (typing.Union, types.UnionType):
            names = sorted(set(map(self.type, arguments)), key=lambda name: (name == "None", name))
            return " | ".join(names)
        if origin is typing.Literal:
            return " | ".join(f"Literal[{value!r}]" for value in arguments)
        if origin is typing.ClassVar:
            return self.type(arguments[0])
        if kind == self._public["Point"]:
            return "Point"
        if origin is not None:
            return f"{self.type(origin)}[{', '.join(map(self.type, arguments))}]"
        if isinstance(kind, list):
            return f"[{', '.join(map(self.type, kind))}]"
        if isinstance(kind, typing.TypeVar | typing.TypeVarTuple):
            return self.type(bound) if (bound := getattr(kind, "__bound__", None)) else "T"
        if kind in (None, types.NoneType, ...):
            return "..." if kind is ... else "None"
        if kind.__module__.startswith("wildrock.") and kind is not self._public.get(kind.__name__):
            self.private_types.append(kind.__name__)
        return kind.__name__

    def value(self, value):
        if isinstance(value, enum.Enum):
            name = type(value).__name__
            return " | ".join(f"{name}.{part}" for part in sorted(value.name.split("|")))
        if isinstance(value, type):
            return self.type(value)
        if dataclasses.is_dataclass(value):
            # Without what is at its default, so that the class may gain fields.
            given = (
                f"{field.name}={self.value(getattr(value, field.name))}"
                for field in dataclasses.fields(value)
                if getattr(value, field.name) != default_of(field)
            )
            return f"{type(value).__name__}({', '.join(given)})"
        if isinstance(value, Mapping):
            return f"{{{', '.join(f'{k!r}: {self.value(v)}' for k, v in value.items())}}}"
        if isinstance(value, Set):
            return f"[{', '.join(sorted(map(self.value, value)))}]"
        if isinstance(value, tuple | list):
            return f"[{', '.join(map(self.value, value))}]"
        return repr(int(value) if isinstance(value, float) and value.is_integer() else value)


def default_of(field):
    has_factory = field.default_factory is not dataclasses.MISSING
    return field.default_factory() if has_factory else field.default
