"""time, gamemode, difficulty and gamerule. Clients hear of the changes from LevelSync."""

from typing import Annotated, Literal

from wildrock.server.commands.context import Access, Context, names_of
from wildrock.server.commands.declaration import Command
from wildrock.server.commands.errors import CommandError
from wildrock.server.commands.parameters import Choice, Players, Range
from wildrock.server.commands.parameters.names import GAME_MODE_NUMBERS, GAME_MODES
from wildrock.server.level import DAY_TICKS, RULE_FIELDS
from wildrock.world.rules import MAX_RANDOM_TICK_SPEED, Difficulty, GameMode, GameRules

TIME = Command("time", "Change or show the time of day.", Access.CHEATS)
GAMEMODE = Command("gamemode", "Set a player's game mode.", Access.CHEATS)
DIFFICULTY = Command("difficulty", "Set the difficulty.", Access.CHEATS)
GAMERULE = Command("gamerule", "Change or show game rules.", Access.CHEATS)
COMMANDS = (TIME, GAMEMODE, DIFFICULTY, GAMERULE)

_TIMES = {
    "day": 1_000,
    "noon": 6_000,
    "sunset": 12_000,
    "night": 13_000,
    "midnight": 18_000,
    "sunrise": 23_000,
}
_DIFFICULTIES = {**Difficulty.__members__, **{level.name[0]: level for level in Difficulty}}

_Ticks = Annotated[int, Range(0)]
_TimeOfDay = Annotated[int, Choice("TimeSpec", _TIMES)]
_GameMode = Annotated[GameMode | None, Choice("GameMode", GAME_MODES)]
_Difficulty = Annotated[Difficulty, Choice("Difficulty", _DIFFICULTIES)]
_SWITCHES = {n: n for n, field in RULE_FIELDS.items() if type(getattr(GameRules(), field)) is bool}
_Switch = Annotated[str, Choice("BoolGameRule", _SWITCHES)]
_Number = Annotated[str, Choice("IntGameRule", {n: n for n in RULE_FIELDS if n not in _SWITCHES})]
_Speed = Annotated[int, Range(0, MAX_RANDOM_TICK_SPEED)]


@TIME.overload
def set_time(context: Context, _: Literal["set"], amount: _Ticks) -> None:
    context.game.level.time = amount
    context.reply(f"Set the time to {amount}.")


@TIME.overload
def set_time_of_day(context: Context, _: Literal["set"], time: _TimeOfDay) -> None:
    set_time(context, "set", context.game.level.time // DAY_TICKS * DAY_TICKS + time)


@TIME.overload
def add_time(context: Context, _: Literal["add"], amount: _Ticks) -> None:
    set_time(context, "set", context.game.level.time + amount)


@TIME.overload
def query_time(
    context: Context, _: Literal["query"], time: Literal["daytime", "gametime", "day"]
) -> None:
    level = context.game.level
    day, daytime = divmod(level.time, DAY_TICKS)
    answers = {"daytime": daytime, "gametime": level.age, "day": day}
    context.reply(f"{time.title()} is {answers[time]}.")


@GAMEMODE.overload
def set_game_mode(context: Context, game_mode: _GameMode, player: Players | None = None) -> None:
    mode = context.game.level.game_mode if game_mode is None else game_mode
    players = player or [context.own_player()]
    for each in players:
        each.game_mode = mode
    if changed := [each for each in players if each.game_mode is mode]:
        context.reply(f"Set the game mode of {names_of(changed)} to {mode.name.lower()}.")
    if others := [each for each in players if each.game_mode is not mode]:
        context.report_failure(f"A plugin decided the game mode of {names_of(others)}.")


@GAMEMODE.overload
def set_game_mode_by_number(
    context: Context, game_mode: int, player: Players | None = None
) -> None:
    if game_mode not in GAME_MODE_NUMBERS:
        raise CommandError(f"There is no game mode {game_mode}.")
    set_game_mode(context, GAME_MODE_NUMBERS[game_mode], player)


@DIFFICULTY.overload
def set_difficulty(context: Context, difficulty: _Difficulty) -> None:
    context.game.level.difficulty = difficulty
    context.reply(f"Set the difficulty to {difficulty.name.lower()}.")


@DIFFICULTY.overload
def set_difficulty_by_number(
    context: Context, difficulty: Annotated[int, Range(0, max(Difficulty).value)]
) -> None:
    set_difficulty(context, Difficulty(difficulty))


@GAMERULE.overload
def list_rules(context: Context) -> None:
    context.reply(", ".join(_describe(context, rule) for rule in RULE_FIELDS))


@GAMERULE.overload
def set_or_query_switch(context: Context, rule: _Switch, value: bool | None = None) -> None:
    _set_or_query(context, rule, value)


@GAMERULE.overload
def set_or_query_number(context: Context, rule: _Number, value: _Speed | None = None) -> None:
    _set_or_query(context, rule, value)


def _set_or_query(context: Context, rule: str, value: int | None) -> None:
    if value is not None:
        setattr(context.game.rules, RULE_FIELDS[rule], value)
    context.reply(_describe(context, rule))


def _describe(context: Context, rule: str) -> str:
    return f"{rule} = {str(getattr(context.game.rules, RULE_FIELDS[rule])).lower()}"
