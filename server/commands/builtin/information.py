"""help, list and say."""

import math
from typing import Annotated

from wildrock.server.commands.context import Access, Context
from wildrock.server.commands.declaration import Command
from wildrock.server.commands.errors import CommandError
from wildrock.server.commands.parameters import Message, Range
from wildrock.server.commands.parameters.kind import Enumerated
from wildrock.server.commands.reader import Reader

HELP = Command("help", "List commands, or show how to use one.", Access.EVERYONE, aliases=("?",))
LIST = Command("list", "Show who is online.", Access.EVERYONE)
SAY = Command("say", "Send a message to everyone.", Access.OPERATOR)
COMMANDS = (HELP, LIST, SAY)

_PAGE_LENGTH = 8


class _CommandName(Enumerated[Command]):
    label = "CommandName"

    def words(self, context: Context) -> dict[str, Command]:
        allowed = context.game.commands.offered(context)
        return {name: command for command in allowed for name in command.names}

    def parse(self, reader: Reader, context: Context) -> Command:
        expected = "a command that you may run"
        command = self.words(context).get(reader.word(expected).lower().removeprefix("/"))
        if command is None:
            raise reader.mismatch(expected)
        return command


@HELP.overload
def help_page(context: Context, page: Annotated[int, Range(1)] = 1) -> None:
    commands = context.game.commands.offered(context)
    pages = math.ceil(len(commands) / _PAGE_LENGTH)
    if page > pages:
        raise CommandError(f"There is no page {page}: the last is {pages}.")
    context.reply(f"Help, page {page} of {pages} (/help <page> or /help <command>):")
    for command in commands[(page - 1) * _PAGE_LENGTH : page * _PAGE_LENGTH]:
        context.reply(f"/{command.name}: {command.description}")


@HELP.overload
def help_on(context: Context, command: Annotated[Command, _CommandName()]) -> None:
    context.reply(f"{', '.join(command.names)}: {command.description}")
    for usage in command.usages:
        context.reply(usage)


@LIST.overload
def list_players(context: Context) -> None:
    players, most = context.game.players, context.game.settings.max_players
    context.reply(f"There are {len(players)}/{most} players online:")
    if players:
        context.reply(", ".join(player.name for player in players))


@SAY.overload
def say(context: Context, message: Message) -> None:
    context.game.broadcast(f"[{context.name}] {message}")
