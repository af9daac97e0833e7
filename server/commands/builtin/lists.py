"""What the commands that keep the player lists share. None of it waits for the disk."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from wildrock.server.commands.context import Context
from wildrock.server.commands.errors import CommandError
from wildrock.server.commands.parameters import PlayersOrName
from wildrock.server.config import Identity
from wildrock.server.config.list_file import ListFile, Write
from wildrock.server.config.player_list import PlayerList
from wildrock.server.players.admission import identity_of


def identities(context: Context, who: PlayersOrName) -> list[Identity]:
    """Of the players who are on, or else of the one who is away, as far as that is known."""
    game = context.game
    if not isinstance(who, str):
        return [identity_of(player.client.profile) for player in who]
    name = who.strip()
    return [
        game.access.known_players.identify(name) if game.settings.online_mode else Identity(name)
    ]


def save(context: Context, write: Write, done: str) -> None:
    """Reply once the change is on disk."""

    def report(written: Future[None]) -> None:
        if error := written.exception():
            context.report_failure(f"{done}, but only until the server stops. {error}")
        else:
            context.reply(done)

    context.game.when_done(context.game.file_jobs.submit(write), context.later(report))


def remove(context: Context, players: PlayerList, text: str, *, done: str, absent: str) -> None:
    """Take out the one player who has this name or XUID. `{}` stands for them."""
    found = players.called(text.strip())
    if not found:
        raise CommandError(absent.format(text))
    if len(xuids := sorted({who.xuid for who in found if who.xuid})) > 1:
        choices = " or ".join(f'"{xuid}"' for xuid in xuids)
        raise CommandError(f"More than one account has been called {text}. Name it as {choices}.")
    save(context, players.remove(found), done.format(found[0]))


def reload(
    context: Context, file: ListFile, done: str, then: Callable[[], object] | None = None
) -> None:
    """Take up what the owner has changed. A malformed file changes nothing."""
    edits = file.edits

    def adopt(read: Future[list[Any]]) -> None:
        if error := read.exception():
            context.report_failure(f"Nothing was reloaded. {error}")
        elif file.edits != edits:  # what was read lacks an edit that came after
            reload(context, file, done, then)
        else:
            file.entries = read.result()
            if then:
                then()
            context.reply(done)

    context.game.when_done(context.game.file_jobs.submit(file.read), context.later(adopt))


def show(context: Context, heading: str, lines: list[str]) -> None:
    context.reply(f"{heading}: {len(lines)}")
    for line in lines:
        context.reply(line)
