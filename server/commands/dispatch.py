"""Where command lines come in: finding the command, checking access, and containing faults."""

from __future__ import annotations

import logging
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from wildrock.plugins import PlayerCommand
from wildrock.protocol import packets
from wildrock.server.commands.answer import Answer
from wildrock.server.commands.builtin import BUILT_IN
from wildrock.server.commands.completion import available_commands
from wildrock.server.commands.context import Access, Context, PlayerOutput, send_as_chat
from wildrock.server.commands.declaration import Command
from wildrock.server.commands.errors import CommandError
from wildrock.server.commands.from_entities import EntityCommands
from wildrock.server.commands.settings_screen import SettingsScreen
from wildrock.server.commands.turns import Steps, Turns
from wildrock.server.players.player import Player

if TYPE_CHECKING:
    from wildrock.server.game import Game

log = logging.getLogger(__name__)

MAX_LINE_LENGTH = 2048
MOST_WAITING = 1024
"""Beyond this many, operators' commands are refused. The console's never are."""

_COMMAND_NAME = re.compile(r"\s*/?(\S*)")


class Commands:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._by_name: dict[str, Command] = {}
        self._completions: dict[tuple[Access, frozenset[str]], packets.AvailableCommands] = {}
        self._outdated: list[Player] = []
        self.turns = Turns()
        self.from_entities = EntityCommands(game, self.turns, self._run)
        self.settings_screen = SettingsScreen(game, self.run_as)
        for command in BUILT_IN:
            self.add(command)

    def add(self, command: Command, *, replacing: bool = False) -> None:
        """`replacing` lets it take the place of the command of its name."""
        old = self._by_name[command.name].names if replacing else ()
        if taken := [name for name in command.names if name in self._by_name and name not in old]:
            raise ValueError(f"there is a command called {taken[0]} already")
        if not command.overloads:
            raise ValueError(f"the command {command.name} has no overload")
        if replacing:
            self.remove(command.name)
        self._by_name.update(dict.fromkeys(command.names, command))
        self.refresh_completion()

    def remove(self, name: str) -> None:
        for each in self._by_name[name].names:
            del self._by_name[each]
        self.refresh_completion()

    def refresh_completion(self) -> None:
        """What clients were told is out of date. They are told again once, by the next `tick`."""
        self._completions.clear()
        self._outdated = [player for player in self._game.roster.players if player.started]

    def tick(self) -> None:
        self.turns.tick()
        while self._outdated:
            player = self._outdated.pop()
            if player in self._game.roster.players:
                player.send(self.available_to(player))

    def offered(self, context: Context) -> list[Command]:
        """As `allowed`, less the forms that need a permission which this sender lacks."""
        commands = (command.as_offered(context) for command in self.allowed(context.access))
        return [command for command in commands if command.overloads]

    def allowed(self, access: Access) -> list[Command]:
        """What a sender with this access may run, in alphabetical order."""
        return [
            command
            for name, command in sorted(self._by_name.items())
            if name == command.name and command.access <= access
        ]

    def run_console(self, line: str, reply: Callable[[str], object]) -> None:
        """`reply` is called with each line of the answer, now or in a later tick."""
        self._run(line, Context(self._game, None, lambda message: reply(message.text)))

    def run_to_the_end(
        self,
        line: str,
        output: Callable[[packets.OutputMessage], object],
        complete: Callable[[], object],
    ) -> None:
        """As the console. `complete` is called once the whole answer has gone to `output`."""
        self._run(line, Context(self._game, None, output, Answer(complete)))

    def spread(self, context: Context, steps: Steps) -> None:
        """Do a command's work over several ticks. Operators' later commands wait for it."""
        finish = context.later(lambda: None)

        def guarded() -> Steps:
            with _contained("The rest of a command", context):
                yield from steps
            finish()

        self.turns.begin(guarded())

    def handle_request(self, player: Player, request: packets.CommandRequest) -> None:
        output = PlayerOutput(player, request.origin)
        self._run(request.line, Context(self._game, player, output))
        output.flush()

    def handle_settings_screen(
        self, player: Player, packet: packets.SetPlayerGameType | packets.SetDifficulty
    ) -> None:
        if isinstance(packet, packets.SetDifficulty):
            self.settings_screen.ask_for_difficulty(player, packet.difficulty)
        else:
            self.settings_screen.ask_for_game_mode(player, packet.game_mode)

    def available_to(self, player: Player) -> packets.AvailableCommands:
        """Built on first use, and kept for all who have the same rights."""
        context = self._chat_context(player)
        rights = (context.access, context.grants)
        if rights not in self._completions:
            self._completions[rights] = available_commands(self.offered(context), context)
        return self._completions[rights]

    def _chat_context(self, player: Player) -> Context:
        return Context(self._game, player, partial(send_as_chat, player))

    def run_as(self, player: Player, line: str) -> None:
        self._run(line, self._chat_context(player))

    def _run(self, line: str, context: Context) -> None:
        run = partial(self._run_now, line, context)
        if context.access is Access.EVERYONE:
            context.later(run)()
        elif context.player is not None and self.turns.waiting >= MOST_WAITING:
            context.report_failure("Too many commands are waiting their turn. Try again later.")
        else:
            self.turns.run_in_order(context.later(run))

    def _run_now(self, line: str, context: Context) -> None:
        if context.player is not None and context.player not in self._game.roster.players:
            return
        with _contained(f"The command {line!r}", context):
            if len(line) > MAX_LINE_LENGTH:
                raise CommandError(f"That is too long: the limit is {MAX_LINE_LENGTH} characters.")
            # A line break would let a sender write a line that seems to be another's.
            line = " ".join(line.splitlines())
            if context.player is not None:
                line = self._announce(context.player, line)
            self._execute(line, context)

    def _announce(self, player: Player, line: str) -> str:
        """Tell the log and plugins, which may change the line or cancel it."""
        if not player.spawned:
            raise CommandError("Wait until you have joined the world.")
        log.info("%s issued a command: %s", player.name, line)
        event = PlayerCommand(player=player, line=line)
        if not self._game.events.publish(event):
            raise CommandError("A plugin stopped that command.")
        return event.line

    def _execute(self, line: str, context: Context) -> None:
        typed = _COMMAND_NAME.match(line)
        assert typed is not None
        command = self._by_name.get(typed[1].lower())
        if command is None:
            raise CommandError(f'Unknown command "{typed[1]}". Type /help for a list.')
        if command.access > context.access:
            if context.access is Access.EVERYONE:
                raise CommandError(f"Only operators may use /{command.name}.")
            raise CommandError(f"/{command.name} is a cheat, and allow-cheats is off.")
        command.run(line, typed.end(), context)


@contextmanager
def _contained(what: str, context: Context) -> Iterator[None]:
    try:
        yield
    except CommandError as error:
        context.report_failure(str(error))
    except Exception:
        log.exception("%s from %s failed", what, context.name)
        context.report_failure("The command failed unexpectedly. The server's log says why.")
