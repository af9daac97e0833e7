"""stop, op, deop and permission."""

from typing import Literal

from wildrock.server.commands.builtin import lists
from wildrock.server.commands.context import Access, Context
from wildrock.server.commands.declaration import Command
from wildrock.server.commands.errors import CommandError
from wildrock.server.commands.parameters import PlayersOrName
from wildrock.server.config import Identity, PermissionLevel
from wildrock.server.players.admission import identity_of

STOP = Command("stop", "Save the world and stop the server.", Access.OPERATOR)
OP = Command("op", "Make a player an operator.", Access.OPERATOR)
DEOP = Command("deop", "Make an operator a member.", Access.OPERATOR)
PERMISSION = Command(
    "permission", "List or reload permissions.json.", Access.OPERATOR, aliases=("ops",)
)
COMMANDS = (STOP, OP, DEOP, PERMISSION)


@STOP.overload
def stop(context: Context) -> None:
    context.game.stopping = True


@OP.overload
def op(context: Context, player: PlayersOrName) -> None:
    _set_level(context, player, PermissionLevel.OPERATOR)


@DEOP.overload
def deop(context: Context, player: PlayersOrName) -> None:
    _set_level(context, player, PermissionLevel.MEMBER)


@PERMISSION.overload
def permission(context: Context, action: Literal["list", "reload"]) -> None:
    game = context.game

    def apply() -> None:
        for player in game.roster.players:
            level = _listed_level(context, identity_of(player.client.profile))
            if player.permission is not level:
                player.permission = level
        game.commands.refresh_completion()  # Grants may have changed.

    if action == "reload":
        lists.reload(context, game.access.permissions, "Reloaded the permissions.", apply)
    else:
        lines = [_describe(context, who, level) for who, level in game.access.permissions.listed]
        lists.show(context, "Permissions", lines)


def _describe(context: Context, who: Identity, level: PermissionLevel) -> str:
    online = context.game.settings.online_mode
    if online and who.xuid:
        known = context.game.access.known_players.identify(who.xuid)
        who = known if known.xuid else who
    applies = who.xuid if online else who.name
    caveat = "" if applies else f" (no effect, since it has no {'XUID' if online else 'name'})"
    return f"{who}: {level.name.lower()}{caveat}"


def _listed_level(context: Context, who: Identity) -> PermissionLevel:
    listed = context.game.access.permissions.level_of(*who)
    return context.game.settings.default_player_permission_level if listed is None else listed


def _set_level(context: Context, who: PlayersOrName, level: PermissionLevel) -> None:
    if not isinstance(who, str):
        for player in who:
            if _change(context, identity_of(player.client.profile), player.permission, level):
                player.permission = level
        return
    (absent,) = lists.identities(context, who)
    if context.game.settings.online_mode and not absent.xuid:
        raise CommandError(f'No player called "{who}" has been here, so their XUID is unknown.')
    present = [
        p for p in context.game.roster.players if absent.matches(identity_of(p.client.profile))
    ]
    if present:  # named by their XUID
        _set_level(context, present, level)
    else:
        _change(context, absent, _listed_level(context, absent), level)


def _change(context: Context, who: Identity, old: PermissionLevel, new: PermissionLevel) -> bool:
    """Record the level, and reply once it is on disk. False if there is nothing to take away."""
    if PermissionLevel.OPERATOR not in (old, new):
        context.report_failure(f"{who} is not an operator.")
        return False
    done = f"Opped: {who}" if new is PermissionLevel.OPERATOR else f"De-opped: {who}"
    lists.save(context, context.game.access.permissions.set_level(*who, new), done)
    return True
