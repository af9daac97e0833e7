"""xp and spawnpoint."""

import re
from typing import Annotated

from wildrock.server.commands.context import Access, Context, names_of
from wildrock.server.commands.declaration import Command
from wildrock.server.commands.errors import CommandError
from wildrock.server.commands.parameters import BlockPosition, Players, Range
from wildrock.server.commands.parameters.kind import Kind
from wildrock.server.commands.reader import Reader
from wildrock.world.geometry import MAX_Y, MIN_Y

XP = Command("xp", "Give experience, or give and take levels.", Access.CHEATS)
SPAWNPOINT = Command("spawnpoint", "Set where players respawn.", Access.CHEATS)
COMMANDS = (XP, SPAWNPOINT)

_LEVELS = re.compile(r"([-+]?[0-9]{1,10})[lL]")


class _LevelsKind(Kind[int]):
    label = "levels"

    def parse(self, reader: Reader, context: Context) -> int:
        expected = "levels, such as 5L"
        if found := _LEVELS.fullmatch(reader.word(expected)):
            return int(found[1])
        raise reader.mismatch(expected)


@XP.overload
def give_points(
    context: Context, amount: Annotated[int, Range(0)], player: Players | None = None
) -> None:
    players = player or [context.own_player()]
    for each in players:
        each.experience.add(amount)
        each.gauges.flush()
    context.reply(f"Gave {amount} experience to {names_of(players)}.")


@XP.overload
def give_levels(
    context: Context, amount: Annotated[int, _LevelsKind()], player: Players | None = None
) -> None:
    players = player or [context.own_player()]
    for each in players:
        level = each.experience.level + amount
        each.experience.set_level(level, each.experience.progress if level >= 0 else 0.0)
        each.gauges.flush()
    deed = f"Gave {amount} levels to" if amount >= 0 else f"Took {-amount} levels from"
    context.reply(f"{deed} {names_of(players)}.")


@SPAWNPOINT.overload
def set_spawn_point(
    context: Context, player: Players | None = None, position: BlockPosition | None = None
) -> None:
    players = player or [context.own_player()]
    x, y, z = feet = position or context.position.block
    if not MIN_Y <= y <= MAX_Y:
        raise CommandError(f"A respawn point must be from y = {MIN_Y} to {MAX_Y}, not {y}.")
    for each in players:
        each.home.set(feet)
    context.reply(f"Set the respawn point of {names_of(players)} to {x} {y} {z}.")
