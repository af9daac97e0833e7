"""Who runs a command, from where, and how they are answered."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import TYPE_CHECKING, ParamSpec

from wildrock.entity import Actor
from wildrock.plugins.commands import CONSOLE, EVERYONE, OPERATORS
from wildrock.protocol.packets import CommandOrigin, CommandOutput, OutputMessage
from wildrock.server.commands.answer import Answer
from wildrock.server.commands.errors import CommandError
from wildrock.server.players.life import display_name
from wildrock.server.players.player import Player
from wildrock.world import Vec3

if TYPE_CHECKING:
    from wildrock.server.game import Game

_P = ParamSpec("_P")

_MOST_NAMES = 10
_LONGEST_LINE = 8_000
"""At four bytes a character, this still fits a string in a packet."""
_RED = "§c"


class Access(IntEnum):
    """What a command demands of its sender. Each level includes those before it."""

    EVERYONE = 0
    OPERATOR = 1
    CHEATS = 2
    """An operator, on a server with allow-cheats."""


@dataclass(frozen=True, slots=True)
class Context:
    """The first argument of every overload. It may be kept, to reply `later`."""

    game: Game
    player: Player | None
    """None for the console."""
    _output: Callable[[OutputMessage], object]
    _answer: Answer = field(default_factory=Answer)
    _entity: Actor | None = None
    """An add-on's entity that runs the command, with an operator's rights and cheats on."""
    _spend: Callable[[int], object] = lambda work: None
    """Told of work that grows with the world, in about microseconds, so that it can be rationed."""

    @property
    def _body(self) -> Actor | None:
        return self.player or self._entity

    @property
    def name(self) -> str:
        if self._entity is not None:
            return names_of([self._entity])
        return self.player.name if self.player else "Server"

    @property
    def access(self) -> Access:
        if self.player is None:
            return Access.CHEATS
        if not self.player.is_operator:
            return Access.EVERYONE
        return Access.CHEATS if self.game.settings.allow_cheats else Access.OPERATOR

    @property
    def grants(self) -> frozenset[str]:
        if self.player is None:
            return frozenset()
        profile = self.player.client.profile
        return self.game.access.permissions.grants_of(profile.name, profile.xuid)

    def has_permission(self, permission: str) -> bool:
        """Operators have every named permission, and the console has everything."""
        if self.player is None or permission == EVERYONE:
            return self._entity is None or permission != CONSOLE
        if permission == CONSOLE:
            return False
        return self.player.is_operator or (permission != OPERATORS and permission in self.grants)

    @property
    def position(self) -> Vec3:
        return self._body.position if self._body else self.game.level.spawn.bottom_centre

    @property
    def yaw(self) -> float:
        return self._body.yaw if self._body else 0.0

    @property
    def pitch(self) -> float:
        return self._body.pitch if self._body else 0.0

    def own_player(self) -> Player:
        """The sender, for a command that was given no target."""
        if self.player is None:
            raise CommandError("The console is not in the world: name a target.")
        return self.player

    def own_body(self) -> Actor:
        """The same, where an entity will do."""
        return self._body or self.own_player()

    def reply(self, line: str) -> None:
        self.game._check_thread()
        if not isinstance(line, str):  # It would fail only later, as the answer is encoded.
            raise TypeError(f"a reply is text: write reply(str(...)), not reply({line!r})")
        self._output(OutputMessage(line))

    def later(self, callback: Callable[_P, object]) -> Callable[_P, None]:
        """Wrap a callback that will reply, so that `wildrock send` waits for it. Call it once."""
        self._answer.expect_part()

        def part(*args: _P.args, **kwargs: _P.kwargs) -> None:
            with self._answer.giving_part():
                callback(*args, **kwargs)

        return part

    def report_failure(self, line: str) -> None:
        """Say that something went wrong, and carry on. CommandError says so and stops."""
        self._output(OutputMessage(line, success=False))

    def report_each(
        self, actors: Sequence[Actor], act: Callable[[Actor], bool], *, done: str, failed: str
    ) -> None:
        """Act on each, then say on whom it worked and on whom not. `{}` stands for the names."""
        outcomes = [(actor, act(actor)) for actor in actors]
        if affected := [actor for actor, worked in outcomes if worked]:
            self.reply(done.format(names_of(affected)))
        if spared := [actor for actor, worked in outcomes if not worked]:
            self.report_failure(failed.format(names_of(spared)))


class PlayerOutput:
    """Gathers the lines that answer a request. Any that come after `flush` are sent as chat."""

    def __init__(self, player: Player, origin: CommandOrigin) -> None:
        self._player = player
        self._origin = origin
        self._gathered: list[OutputMessage] = []
        self._flushed = False

    def __call__(self, message: OutputMessage) -> None:
        if self._flushed:
            send_as_chat(self._player, message)
        else:
            self._gathered.append(replace(message, text=message.text[:_LONGEST_LINE]))

    def flush(self) -> None:
        self._flushed, messages = True, tuple(self._gathered)
        succeeded = not messages or any(message.success for message in messages)
        self._player.send(
            CommandOutput(origin=self._origin, success_count=int(succeeded), messages=messages)
        )


def send_as_chat(player: Player, message: OutputMessage) -> None:
    text = message.text[:_LONGEST_LINE]
    player.send_message(text if message.success else _RED + text)


def names_of(actors: Sequence[Actor]) -> str:
    """A list that stays short however many there are: "Steve, Cow and 30 more"."""
    names = ", ".join(map(display_name, actors[:_MOST_NAMES]))
    return f"{names} and {len(actors) - _MOST_NAMES} more" if len(actors) > _MOST_NAMES else names
