"""stop, save, op and deop."""

from concurrent.futures import Future

from wildrock.server.commands.context import Access, Context
from wildrock.server.commands.declaration import Command
from wildrock.server.commands.errors import CommandError
from wildrock.server.commands.parameters import PlayersOrName
from wildrock.server.config import PermissionLevel

STOP = Command("stop", "Save the world and stop the server.", Access.OPERATOR)
SAVE = Command("save", "Save the world now.", Access.OPERATOR)
OP = Command("op", "Make a player an operator.", Access.OPERATOR)
DEOP = Command("deop", "Make an operator a member.", Access.OPERATOR)
COMMANDS = (STOP, SAVE, OP, DEOP)


@STOP.overload
def stop(context: Context) -> None:
    context.game.stopping = True


@SAVE.overload
def save(context: Context) -> None:
    def report(error: BaseException | None) -> None:
        if error is None:
            context.reply("Saved.")
        else:
            context.report_failure(f"Saving failed: {error}")

    context.game.saver.save(report)


@OP.overload
def op(context: Context, player: PlayersOrName) -> None:
    _set_level(context, player, PermissionLevel.OPERATOR)


@DEOP.overload
def deop(context: Context, player: PlayersOrName) -> None:
    _set_level(context, player, PermissionLevel.MEMBER)


def _set_level(context: Context, who: PlayersOrName, level: PermissionLevel) -> None:
    game = context.game
    if not isinstance(who, str):
        for player in who:
            if _change(context, player.name, player.client.profile.xuid, player.permission, level):
                player.permission = level
    elif game.settings.online_mode:
        raise CommandError(f'No player called "{who}" is online, so their XUID is unknown.')
    else:
        listed = game.permissions.level_of(who, "")
        present = game.settings.default_player_permission_level if listed is None else listed
        _change(context, who, "", present, level)


def _change(
    context: Context, name: str, xuid: str, old: PermissionLevel, new: PermissionLevel
) -> bool:
    """Record the level, and reply once it is on disk. False if there is nothing to take away."""
    if PermissionLevel.OPERATOR not in (old, new):
        context.report_failure(f"{name} is not an operator.")
        return False
    done = f"Opped: {name}" if new is PermissionLevel.OPERATOR else f"De-opped: {name}"

    def report(written: Future[None]) -> None:
        if error := written.exception():
            context.report_failure(f"{done}, but only until the server stops. {error}")
        else:
            context.reply(done)

    game = context.game
    change = game.permissions.set_level(name, xuid, new)
    game.when_done(game.file_jobs.submit(change.write), report)
    return True
