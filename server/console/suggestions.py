"""What may come next in a line, worked out from the commands' own declarations."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from wildrock.server.commands import Context
from wildrock.server.commands.declaration import Overload
from wildrock.server.commands.errors import CommandError, Mismatch
from wildrock.server.commands.parameters.kind import Enumerated, Kind
from wildrock.server.commands.reader import Reader

_SELECTORS = ("@a", "@e", "@n", "@p", "@r")
_LAST_WORD = re.compile(r'((?:(?:"[^"]*"|[^\s"])*\s)*)(.*)', re.DOTALL)


class Suggestions(NamedTuple):
    typed: str
    """The end of the line, which any of the words would replace."""
    words: list[str]


def suggest(line: str, context: Context) -> Suggestions:
    parts = _LAST_WORD.fullmatch(line.lstrip().removeprefix("/"))
    assert parts is not None
    before, typed = parts.groups()
    commands = {name: c for c in context.game.commands.offered(context) for name in c.names}
    name, _, arguments = before.partition(" ")
    words: Iterable[str] = () if name else commands
    if command := commands.get(name.lower()):
        words = {word for form in command.overloads for word in _next(form, arguments, context)}
    start = typed.lower().lstrip('"')
    return Suggestions(typed, sorted(w for w in words if w.lower().lstrip('"').startswith(start)))


def _next(overload: Overload, arguments: str, context: Context) -> Iterable[str]:
    reader = Reader(arguments)
    for parameter in overload.parameters:
        if not reader.peek():
            return _words(parameter.kind, context)
        try:
            parameter.kind.parse(reader, context)
        except (Mismatch, CommandError):
            break
    return ()


def _words(kind: Kind[object], context: Context) -> Iterable[str]:
    if isinstance(kind, Enumerated):
        return kind.words(context)
    if kind.label == "target":
        names = (player.name for player in context.game.players)
        return (*_SELECTORS, *(f'"{name}"' if " " in name else name for name in names))
    return ()
