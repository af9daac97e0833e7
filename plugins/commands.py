"""The part of `Plugin` that adds commands."""

import inspect
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar, overload

from wildrock.plugins.handle import Handle, name_of, require_plain_function
from wildrock.plugins.interfaces import Player
from wildrock.world import Vec3
from wildrock.world.faults import PLUGIN_FAULTS

_Function = TypeVar("_Function", bound=Callable[..., object])

EVERYONE, OPERATORS, CONSOLE = "everyone", "operators", "console"
_NAMED_PERMISSION = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)+")
_WORD = re.compile(r"[a-z0-9_][a-z0-9_:-]{0,63}")
"""An upper-case name would crash clients."""


class CommandError(Exception):
    """Raise it to refuse a command. The sender is shown the message."""


class Sender(Protocol):
    """Whoever ran a command. It may be kept, to reply later."""

    @property
    def name(self) -> str: ...

    @property
    def player(self) -> Player | None:
        """None for the console."""

    @property
    def position(self) -> Vec3:
        """The console is at the world's spawn."""

    def reply(self, line: str) -> None: ...

    def has_permission(self, permission: str) -> bool: ...


@dataclass(frozen=True, kw_only=True, eq=False)
class CommandForm:
    """One function of a plugin's command, for the server to read the signature of."""

    owner: str
    words: tuple[str, ...]
    aliases: tuple[str, ...]
    """Other spellings of the last word."""
    description: str
    permission: str
    function: Callable[..., object]
    call: Callable[..., None]
    """Calls the function, and raises nothing but CommandError."""


class CommandPart(Handle):
    @overload
    def command(self, function: _Function, /) -> _Function: ...
    @overload
    def command(
        self,
        name: str | None = None,
        /,
        *,
        description: str | None = None,
        permission: str = OPERATORS,
        aliases: Sequence[str] = (),
    ) -> Callable[[_Function], _Function]: ...
    def command(
        self,
        name: Any = None,
        /,
        *,
        description: str | None = None,
        permission: str = OPERATORS,
        aliases: Sequence[str] = (),
    ) -> Any:
        """A decorator: a function of a Sender and typed parameters becomes a command.

        Its name and docstring are the defaults. A name of several words is a sub-command.
        `permission` is "everyone", "operators", "console", or a name with a dot in it.
        """
        named = isinstance(permission, str) and _NAMED_PERMISSION.fullmatch(permission)
        if not (named or permission in (EVERYONE, OPERATORS, CONSOLE)):
            raise ValueError(
                f'a permission is "{EVERYONE}", "{OPERATORS}", "{CONSOLE}", or a lower-case '
                f'name with a dot such as "arena.start", not {permission!r}'
            )
        if isinstance(aliases, str):
            raise TypeError(f'aliases is a list, as in aliases=["{aliases}"]')

        def add(function: _Function) -> _Function:
            self._require_loaded()
            require_plain_function(function)
            words = tuple((name if isinstance(name, str) else name_of(function)).split()) or ("",)
            for word in (*words, *aliases):
                if not _WORD.fullmatch(word):
                    raise ValueError(
                        f"a command's name is 1 to 64 of a-z, 0-9, _, - and :, unlike {word!r}"
                    )
            summary = " ".join((inspect.getdoc(function) or "").partition("\n\n")[0].split())
            form = CommandForm(
                owner=self.name,
                words=words,
                aliases=tuple(dict.fromkeys(alias for alias in aliases if alias != words[-1])),
                description=summary if description is None else description,
                permission=permission,
                function=function,
                call=self._contained(function, " ".join(words)),
            )
            self._undo_later(self._services.add_command(form))
            return function

        return add if name is None or isinstance(name, str) else add(name)

    def _contained(self, function: Callable[..., object], name: str) -> Callable[..., None]:
        """It is never switched off, or one player could take it from all the others."""
        what = f"The command /{name} of plugin {self.name} failed"

        def call(*arguments: object) -> None:
            try:
                function(*arguments)
            except CommandError:
                raise
            except PLUGIN_FAULTS:
                self.server._faults.report(what, what)
                raise CommandError(
                    "The command failed unexpectedly. The server's log says why."
                ) from None

        return call
