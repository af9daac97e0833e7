"""tell and title."""

from typing import Annotated, Literal

from wildrock.protocol.packets import SetTitle, TitleAction
from wildrock.server.commands.context import Access, Context, names_of
from wildrock.server.commands.declaration import Command
from wildrock.server.commands.parameters import Choice, Message, Players, Range

TELL = Command("tell", "Send a private message.", Access.EVERYONE, aliases=("msg", "w"))
TITLE = Command("title", "Show a title on players' screens.", Access.CHEATS)
COMMANDS = (TELL, TITLE)

_PLACES = {
    "title": TitleAction.TITLE,
    "subtitle": TitleAction.SUBTITLE,
    "actionbar": TitleAction.ACTION_BAR,
}
_Place = Annotated[TitleAction, Choice("TitleSet", _PLACES)]
_Ticks = Annotated[int, Range(0, 2**31 - 1)]


@TELL.overload
def tell(context: Context, target: Players, message: Message) -> None:
    for player in target:
        player.send_message(f"§7§o{context.name} whispers to you: {message}")
    context.reply(f"You whisper to {names_of(target)}: {message}")


@TITLE.overload
def clear_title(context: Context, player: Players, action: Literal["clear", "reset"]) -> None:
    _send(context, player, SetTitle(TitleAction[action.upper()]))


@TITLE.overload
def show_title(context: Context, player: Players, place: _Place, text: Message) -> None:
    _send(context, player, SetTitle(place, text))


@TITLE.overload
def time_titles(
    context: Context,
    player: Players,
    _: Literal["times"],
    fade_in: _Ticks,
    stay: _Ticks,
    fade_out: _Ticks,
) -> None:
    _send(context, player, SetTitle(TitleAction.TIMES, "", fade_in, stay, fade_out))


def _send(context: Context, players: Players, title: SetTitle) -> None:
    for player in players:
        player.send(title)
    context.reply(f"Changed the title of {names_of(players)}.")
