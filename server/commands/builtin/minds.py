"""entity: seeing what mobs are thinking."""

from typing import Literal

from wildrock.entity import Mob
from wildrock.entity.ai.explaining import explain
from wildrock.server.commands.context import Access, Context, names_of
from wildrock.server.commands.declaration import Command
from wildrock.server.commands.errors import CommandError
from wildrock.server.commands.parameters import Targets
from wildrock.server.commands.parameters.coordinates import format_position
from wildrock.server.players.life import display_name

ENTITY = Command("entity", "Show what mobs are doing, and why.", Access.OPERATOR)
COMMANDS = (ENTITY,)

_MOST_EXPLAINED = 5


@ENTITY.overload
def debug(context: Context, _: Literal["debug"], switch: Literal["on", "off"]) -> None:
    if context.player is None:
        raise CommandError("The console sees no mobs: use /entity why <target>.")
    labels = context.game.viewers.goal_labels
    if switch == "on":
        labels.switch_on(context.player)
        context.reply("Mobs now show their running goals, to you alone.")
    else:
        labels.switch_off(context.player)
        context.reply("Mobs no longer show their goals.")


@ENTITY.overload
def why(context: Context, _: Literal["why"], target: Targets) -> None:
    mobs = [actor for actor in target if isinstance(actor, Mob)]
    if not mobs:
        raise CommandError(f"Only mobs have goals, not {names_of(target)}.")
    for mob in mobs[:_MOST_EXPLAINED]:
        context.reply(_heading(mob))
        for line in list(explain(mob)) or ["It has no goals."]:
            context.reply(f"  {line}")
    if len(mobs) > _MOST_EXPLAINED:
        context.reply(f"{len(mobs) - _MOST_EXPLAINED} more matched. Narrow it down with c= or r=.")


def _heading(mob: Mob) -> str:
    facts = [f"{display_name(mob)} at {format_position(mob.position)}", *mob.states]
    if mob.target is not None:
        facts.append(f"targeting {display_name(mob.target)}")
    if not mob._columns.simulated[mob._row]:
        facts.append("frozen outside the simulated chunks")
    return f"{', '.join(facts)}:"
