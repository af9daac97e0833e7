"""A command is declared once, as a typed function for each of its overloads.

heal = Command("heal", "Restore health.", Access.CHEATS)

@heal.overload
def by(context: Context, target: Targets, amount: Annotated[int, Range(1, 20)] = 20) -> None:
    for actor in target:
        actor.heal(amount)
"""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Concatenate, TypeVar, get_type_hints

from wildrock.protocol.packets import MAX_DESCRIPTION_LENGTH
from wildrock.server.commands.context import Access, Context
from wildrock.server.commands.errors import Mismatch, syntax_error
from wildrock.server.commands.parameters.annotations import kind_of
from wildrock.server.commands.parameters.kind import Kind
from wildrock.server.commands.parameters.scalars import Keywords
from wildrock.server.commands.reader import Reader

_Handler = TypeVar("_Handler", bound=Callable[Concatenate[Context, ...], None])

_NAME = re.compile(r"[a-z0-9_:?-]+")
"""An upper-case name would crash clients."""


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    """In the game's spelling: `hide_particles` is shown as "hideParticles"."""
    kind: Kind[Any]
    optional: bool

    @property
    def usage(self) -> str:
        is_keyword = isinstance(self.kind, Keywords)
        text = self.kind.label if is_keyword else f"{self.name}: {self.kind.label}"
        if self.optional:
            return f"[{text}]"
        return text if is_keyword and "|" not in text else f"<{text}>"


class Overload:
    """One form of a command. A signature that cannot be one is a TypeError."""

    def __init__(self, function: Callable[..., None]) -> None:
        self._function = function
        hints = get_type_hints(function, include_extras=True)
        _context, *declared = inspect.signature(function).parameters.values()
        self.parameters = tuple(_parameter(each, hints.get(each.name)) for each in declared)

    def parse(self, reader: Reader, context: Context) -> list[object]:
        """Read the rest of the line and change nothing. Raises Mismatch."""
        parsed = []
        for parameter in self.parameters:
            if parameter.optional and not reader.peek():
                break
            parsed.append(parameter.kind.parse(reader, context))
        if reader.peek():
            raise reader.mismatch("the end of the command")
        return parsed

    def call(self, parsed: list[object], context: Context) -> None:
        given = zip(self.parameters, parsed, strict=False)
        self._function(context, *(each.kind.resolve(value, context) for each, value in given))


class Command:
    def __init__(
        self, name: str, description: str, access: Access, *, aliases: tuple[str, ...] = ()
    ) -> None:
        self.names = (name, *aliases)
        if not all(map(_NAME.fullmatch, self.names)):
            raise ValueError(f"a command's name is one lower-case word, unlike {self.names}")
        if len(description) > MAX_DESCRIPTION_LENGTH or "\n" in description:
            raise ValueError(f"the description of {name} must be one short line")
        self.name = name
        self.description = description
        self.access = access
        self.overloads: list[Overload] = []

    def overload(self, function: _Handler) -> _Handler:
        """A decorator that adds a form. Of those that fit a line, the first declared is run."""
        self.overloads.append(Overload(function))
        return function

    @property
    def usages(self) -> list[str]:
        return [
            " ".join((f"/{self.name}", *(parameter.usage for parameter in overload.parameters)))
            for overload in self.overloads
        ]

    def run(self, line: str, arguments_at: int, context: Context) -> None:
        """Raises CommandError."""
        mismatches = []
        for overload in self.overloads:
            try:
                parsed = overload.parse(Reader(line, arguments_at), context)
            except Mismatch as mismatch:
                mismatches.append(mismatch)
            else:
                return overload.call(parsed, context)
        raise syntax_error(line, mismatches)


def _parameter(declared: inspect.Parameter, annotation: object) -> Parameter:
    if declared.kind not in (declared.POSITIONAL_ONLY, declared.POSITIONAL_OR_KEYWORD):
        raise TypeError(f"a command's parameters are positional, unlike {declared}")
    kind = kind_of(annotation)
    if kind is None:
        raise TypeError(f"{declared} needs an annotation that a command can read, such as int")
    first, *others = declared.name.strip("_").split("_")
    name = first + "".join(map(str.title, others))
    return Parameter(name, kind, optional=declared.default is not declared.empty)
