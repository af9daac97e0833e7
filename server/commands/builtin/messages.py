"""tell, title, playsound and transfer."""

from typing import Annotated, Literal

from wildrock.plugins.checks import LONGEST_LABEL
from wildrock.plugins.interfaces import DEFAULT_PORT
from wildrock.protocol.packets import SetTitle, TitleAction
from wildrock.server.commands.context import Access, Context, names_of
from wildrock.server.commands.declaration import Command
from wildrock.server.commands.errors import CommandError
from wildrock.server.commands.parameters import Choice, Message, Players, Position, Range
from wildrock.server.players.conveniences import MAX_PORT

TELL = Command("tell", "Send a private message.", Access.EVERYONE, aliases=("msg", "w"))
TITLE = Command("title", "Show a title on players' screens.", Access.CHEATS)
TRANSFER = Command("transfer", "Send players to another server.", Access.OPERATOR)
PLAYSOUND = Command("playsound", "Play a sound to players.", Access.CHEATS)
COMMANDS = (TELL, TITLE, TRANSFER, PLAYSOUND)

_PLACES = {
    "title": TitleAction.TITLE,
    "subtitle": TitleAction.SUBTITLE,
    "actionbar": TitleAction.ACTION_BAR,
}
_Place = Annotated[TitleAction, Choice("TitleSet", _PLACES)]
_Port = Annotated[int, Range(1, MAX_PORT)]
_Level = Annotated[float, Range(0, 256)]
_Ticks = Annotated[int, Range(0, 2**31 - 1)]


@TELL.overload
def tell(context: Context, target: Players, message: Message) -> None:
    for player in target:
        player.send_message(f"§7§o{context.name} whispers to you: {message}")
    context.reply(f"You whisper to {names_of(target)}: {message}")


@PLAYSOUND.overload
def play_sound(
    context: Context,
    sound: str,
    player: Players | None = None,
    position: Position | None = None,
    volume: _Level = 1.0,
    pitch: _Level = 1.0,
) -> None:
    if not 0 < len(sound) <= LONGEST_LABEL:
        raise CommandError(f"A sound's name has 1 to {LONGEST_LABEL} characters.")
    listeners = player or [context.own_player()]
    for listener in listeners:
        listener.send_sound(sound, position, volume=volume, pitch=pitch)
    context.reply(f"Played {sound} to {names_of(listeners)}.")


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


@TRANSFER.overload
def transfer(context: Context, player: Players, host: str, port: _Port = DEFAULT_PORT) -> None:
    try:
        for each in player:
            each.transfer(host, port)
    except ValueError as error:
        raise CommandError(f"{error}.") from None
    context.reply(f"Sent {names_of(player)} to {host}, port {port}.")


def _send(context: Context, players: Players, title: SetTitle) -> None:
    for player in players:
        player.send(title)
    context.reply(f"Changed the title of {names_of(players)}.")
