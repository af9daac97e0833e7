"""A command is declared once, as a typed function for each of its overloads.

heal = Command("heal", "Restore health.", Access.CHEATS)

@heal.overload
def by(context: Context, target: Targets, amount: Annotated[int, Range(1, 20)] = 20) -> None:
    for actor in target:
        actor.heal(amount)
"""

from __future__ import annotations

import copy
import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Concatenate, TypeVar, get_type_hints

from wildrock.plugins.commands import CONSOLE, EVERYONE, OPERATORS
from wildrock.protocol.packets import MAX_DESCRIPTION_LENGTH
from wildrock.server.commands.context import Access, Context
from wildrock.server.commands.errors import CommandError, Mismatch, syntax_error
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

    @staticmethod
    def declared(parameter: inspect.Parameter, kind: Kind[Any]) -> Parameter:
        if parameter.kind not in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD):
            raise TypeError(f"a command's parameters are positional, unlike {parameter}")
        first, *others = parameter.name.strip("_").split("_")
        name = first + "".join(map(str.title, others)) or "value"
        return Parameter(name, kind, optional=parameter.default is not parameter.empty)

    @property
    def usage(self) -> str:
        is_keyword = isinstance(self.kind, Keywords)
        text = self.kind.label if is_keyword else f"{self.name}: {self.kind.label}"
        if self.optional:
            return f"[{text}]"
        return text if is_keyword and "|" not in text else f"<{text}>"


@dataclass(frozen=True, slots=True)
class Overload:
    """One form of a command."""

    function: Callable[..., None]
    parameters: tuple[Parameter, ...]
    permission: str = EVERYONE
    """What it demands beyond its command's access."""

    @staticmethod
    def of(function: Callable[..., None]) -> Overload:
        """A signature that cannot be one is a TypeError."""
        hints = get_type_hints(function, include_extras=True)
        _context, *declared = inspect.signature(function).parameters.values()
        return Overload(function, tuple(_parameter(p, hints.get(p.name)) for p in declared))

    @property
    def refusal(self) -> CommandError:
        who = {OPERATORS: "operators", CONSOLE: "the console"}.get(self.permission)
        who = who or f"operators and players with the permission {self.permission}"
        return CommandError(f"Only {who} may do that.")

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
        self.function(context, *(each.kind.resolve(value, context) for each, value in given))


class Command:
    def __init__(
        self, name: str, description: str, access: Access, *, aliases: tuple[str, ...] = ()
    ) -> None:
        self.names = (name, *aliases)
        if not all(map(_NAME.fullmatch, self.names)):
            raise ValueError(f"a command's name is one lower-case word, unlike {self.names}")
        check_description(name, description)
        self.name = name
        self.description = description
        self.access = access
        self.overloads: list[Overload] = []

    def overload(self, function: _Handler) -> _Handler:
        """A decorator that adds a form. Of those that fit a line, the first declared is run."""
        self.overloads.append(Overload.of(function))
        return function

    def as_offered(self, context: Context) -> Command:
        """A copy with only the forms that this sender may use."""
        offered = copy.copy(self)
        offered.overloads = [o for o in self.overloads if context.has_permission(o.permission)]
        return offered

    @property
    def usages(self) -> list[str]:
        return [
            " ".join((f"/{self.name}", *(parameter.usage for parameter in overload.parameters)))
            for overload in self.overloads
        ]

    def run(self, line: str, arguments_at: int, context: Context) -> None:
        """Raises CommandError."""
        overload, parsed = self.read(line, arguments_at, context)
        overload.call(parsed, context)

    def read(self, line: str, arguments_at: int, context: Context) -> tuple[Overload, list[object]]:
        """The form that fits, and its arguments. It changes nothing. Raises CommandError."""
        mismatches, refused = [], None
        for overload in self.overloads:
            permitted = context.has_permission(overload.permission)
            try:
                parsed = overload.parse(Reader(line, arguments_at), context)
            except Mismatch as mismatch:
                if permitted:
                    mismatches.append(mismatch)
            else:
                if permitted:
                    return overload, parsed
                refused = refused or overload
        if refused or not mismatches:
            raise (refused or self.overloads[0]).refusal
        raise syntax_error(line, mismatches)


def check_description(name: str, description: str) -> None:
    """One that is long, or has several lines, would crash clients."""
    is_line = isinstance(description, str) and description.isprintable()
    if not is_line or len(description.encode()) > MAX_DESCRIPTION_LENGTH:
        raise ValueError(
            f"the description of {name} must be one short line: "
            f"at most {MAX_DESCRIPTION_LENGTH} bytes of printable text"
        )


def _parameter(declared: inspect.Parameter, annotation: object) -> Parameter:
    kind = kind_of(annotation)
    if kind is None:
        raise TypeError(f"{declared} needs an annotation that a command can read, such as int")
    return Parameter.declared(declared, kind)
