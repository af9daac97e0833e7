"""save and backup. Scripts wait for the dedicated server's very words, so `save` uses them."""

from concurrent.futures import Future
from dataclasses import replace
from typing import Literal

from wildrock.plugins.commands import CONSOLE
from wildrock.server.backups.hold import Stage
from wildrock.server.backups.keeper import describe
from wildrock.server.backups.shelf import Backup, Shelf
from wildrock.server.commands.builtin import lists
from wildrock.server.commands.context import Access, Context
from wildrock.server.commands.declaration import Command, Overload
from wildrock.server.commands.errors import CommandError
from wildrock.server.process.logs import Verbatim

SAVE = Command("save", "Save the world now.", Access.OPERATOR)
BACKUP = Command("backup", "Take a backup of the world, or list them.", Access.OPERATOR)
COMMANDS = (SAVE, BACKUP)

_NOT_ON_DISK = "This world is not kept in a data folder."
_NOT_COMPLETED = "A previous save has not been completed."
_HOLD_FAILED = "An error occurred when trying to pause the world storage."


@SAVE.overload
def save(context: Context) -> None:
    def report(error: BaseException | None) -> None:
        if error is None:
            context.reply("Saved.")
        else:
            context.report_failure(f"Saving failed: {error}")

    context.game.saver.request(context.later(report))


def save_for_copying(context: Context, mode: Literal["hold", "query", "resume"]) -> None:
    hold = context.game.save_hold

    def report() -> None:
        if hold.stage is Stage.FAILED:
            context.report_failure(_HOLD_FAILED)

    match mode, hold.stage:
        case _ if not hold.possible:
            raise CommandError(_NOT_ON_DISK)
        case "hold", Stage.IDLE | Stage.FAILED:
            context.reply("Saving...")
            hold.begin(context.later(report))
        case "hold", _:
            raise CommandError("The command is already running")
        case "query", Stage.READY:
            files = ", ".join(f"{name}:{length}" for name, length in hold.files.items())
            context.reply(Verbatim(f"Data saved. Files are now ready to be copied.\n{files}"))
        case "query", Stage.FAILED:
            raise CommandError(_HOLD_FAILED)
        case "resume", Stage.READY:
            hold.end()
            context.reply("Changes to the world are resumed.")
        case "resume", Stage.SAVING:
            hold.call_off()
            raise CommandError(_NOT_COMPLETED)
        case _:
            raise CommandError(_NOT_COMPLETED)


# A player who resumed would spoil the copy that a script is making.
SAVE.overloads.append(replace(Overload.of(save_for_copying), permission=CONSOLE))


@BACKUP.overload
def backup(context: Context) -> None:
    def report(outcome: Backup | BaseException) -> None:
        say = context.reply if isinstance(outcome, Backup) else context.report_failure
        say(describe(outcome))

    _shelf(context)
    if context.game.backups.busy:
        raise CommandError("A backup is already under way.")
    context.game.backups.take(context.later(report))


@BACKUP.overload
def list_backups(context: Context, _: Literal["list"]) -> None:
    def report(found: Future[list[Backup]]) -> None:
        if error := found.exception():
            context.report_failure(f"The backups cannot be listed: {error}")
        else:
            lists.show(context, "Backups", list(map(str, found.result())))

    game = context.game
    game.when_done(game.file_jobs.submit(_shelf(context).backups), context.later(report))


def _shelf(context: Context) -> Shelf:
    if context.game.backups.shelf is None:
        raise CommandError(_NOT_ON_DISK)
    return context.game.backups.shelf
