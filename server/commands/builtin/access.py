"""kick, ban, pardon, banlist and allowlist."""

from typing import Literal

from wildrock.server.commands.builtin import lists
from wildrock.server.commands.context import Access, Context
from wildrock.server.commands.declaration import Command
from wildrock.server.commands.errors import CommandError
from wildrock.server.commands.parameters import Message, PlayersOrName
from wildrock.server.config import Identity

KICK = Command("kick", "Disconnect a player.", Access.OPERATOR)
BAN = Command("ban", "Keep a player out for good.", Access.OPERATOR)
PARDON = Command("pardon", "Lift a ban.", Access.OPERATOR)
BANLIST = Command("banlist", "List the bans, or reload them.", Access.OPERATOR)
ALLOWLIST = Command("allowlist", "Manage the allow list.", Access.OPERATOR, aliases=("whitelist",))
COMMANDS = (KICK, BAN, PARDON, BANLIST, ALLOWLIST)


@KICK.overload
def kick(context: Context, name: PlayersOrName, reason: Message = "") -> None:
    if isinstance(name, str):
        raise CommandError(f'No player called "{name}" is online.')
    for player in name:
        player.kick(_with_reason("Kicked by an operator", reason))
        context.reply(_with_reason(f"Kicked {player.name} from the game", reason))


@BAN.overload
def ban(context: Context, name: PlayersOrName, reason: Message = "") -> None:
    for who in lists.identities(context, name):
        write = context.game.access.bans.add(who, reason)
        lists.save(context, write, _with_reason(f"Banned {who}", reason))
    context.game.roster.kick_the_banned()


@PARDON.overload
def pardon(context: Context, name: str) -> None:
    bans = context.game.access.bans
    lists.remove(context, bans, name, done="Pardoned {}", absent="{} is not banned.")


@BANLIST.overload
def list_bans(context: Context) -> None:
    bans = context.game.access.bans
    lists.show(context, "Bans", [_with_reason(str(who), reason) for who, reason in bans.reasons])


@BANLIST.overload
def reload_bans(context: Context, _: Literal["reload"]) -> None:
    game = context.game
    lists.reload(context, game.access.bans, "Reloaded the bans.", game.roster.kick_the_banned)


@ALLOWLIST.overload
def allow(context: Context, _: Literal["add"], name: PlayersOrName) -> None:
    listed = context.game.access.allow_list
    for who in lists.identities(context, name):
        if who in listed:
            context.report_failure(f"{who.name or who} is on the allow list already.")
            continue
        # The name of someone who is away may have changed hands since it was last seen here.
        entry = Identity(who.name) if isinstance(name, str) and name != who.xuid else who
        lists.save(context, listed.add(entry), f"Added {entry} to the allow list")


@ALLOWLIST.overload
def disallow(context: Context, _: Literal["remove"], name: str) -> None:
    done, absent = "Removed {} from the allow list", "{} is not on the allow list."
    lists.remove(context, context.game.access.allow_list, name, done=done, absent=absent)


@ALLOWLIST.overload
def manage(context: Context, action: Literal["list", "on", "off", "reload"]) -> None:
    admission, listed = context.game.roster.admission, context.game.access.allow_list
    if action == "reload":
        lists.reload(context, listed, "Reloaded the allow list.")
    elif action == "list":
        heading = (
            f"Players on the allow list, which is {'on' if admission.allow_list_on else 'off'}"
        )
        lists.show(context, heading, list(map(str, listed.listed)))
    else:
        admission.allow_list_on = action == "on"
        lasts = admission.allow_list_on == context.game.settings.allow_list
        caveat = "" if lasts else ", until the server stops. Set allow-list to keep it so"
        context.reply(f"The allow list is {action}{caveat}.")


def _with_reason(text: str, reason: str) -> str:
    return f"{text}: {reason}" if reason else text
