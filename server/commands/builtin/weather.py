"""weather."""

from typing import Annotated, Literal

from wildrock.server.commands.context import Access, Context
from wildrock.server.commands.declaration import Command
from wildrock.server.commands.parameters import Range
from wildrock.server.nature.weather import Sky

WEATHER = Command("weather", "Change or show the weather.", Access.CHEATS)
COMMANDS = (WEATHER,)

_Ticks = Annotated[int, Range(1, 1_000_000)]


@WEATHER.overload
def set_weather(context: Context, type_: Sky, duration: _Ticks | None = None) -> None:
    context.game.weather.set(type_, duration)
    context.reply(f"Set the weather to {type_.name.lower()}.")


@WEATHER.overload
def query_weather(context: Context, _: Literal["query"]) -> None:
    context.reply(f"The weather is {context.game.weather.sky.name.lower()}.")
