"""tick: hurrying, halting and measuring the world."""

from typing import Annotated, Literal

from wildrock.entity import Category
from wildrock.server.commands.context import Access, Context
from wildrock.server.commands.declaration import Command
from wildrock.server.commands.errors import CommandError
from wildrock.server.commands.parameters import Range

TICK = Command("tick", "Hurry, freeze, step or measure the world.", Access.CHEATS)
COMMANDS = (TICK,)

_Ticks = Annotated[int, Range(1)]


@TICK.overload
def query(context: Context, _: Literal["query"]) -> None:
    report_pace(context)


def report_pace(context: Context) -> None:
    clock, count = context.game.clock, context.game.entities.count
    median, p99, worst = (1000 * clock.tick_seconds(quantile) for quantile in (0.5, 0.99, 1))
    context.reply(
        f"TPS {clock.ticks_per_second:.2f}, "
        f"median {median:.2f} ms, p99 {p99:.2f} ms, worst {worst:.2f} ms"
    )
    context.reply(
        f"Mobs {count()}, items {count(Category.ITEM)}, "
        f"projectiles {count(Category.PROJECTILE)}, players {len(context.game.players)}"
    )


@TICK.overload
def sprint(context: Context, _: Literal["sprint"], ticks: _Ticks) -> None:
    context.game.sprint(ticks, context.later(lambda: context.reply("Sprint finished.")))


@TICK.overload
def stop_sprint(context: Context, _: Literal["sprint"], _stop: Literal["stop"]) -> None:
    if not context.game.sprinting:
        raise CommandError("No sprint is under way.")
    context.reply("Stopping the sprint.")
    context.game.end_sprint()


@TICK.overload
def freeze(context: Context, action: Literal["freeze", "unfreeze"]) -> None:
    context.game.frozen = action == "freeze"
    context.reply("The world is frozen." if context.game.frozen else "The world is running.")


@TICK.overload
def step(context: Context, _: Literal["step"], ticks: _Ticks = 1) -> None:
    if not context.game.frozen:
        raise CommandError("Only a frozen world can be stepped: use /tick freeze first.")
    context.game.sprint(ticks, context.later(lambda: context.reply("Step finished.")))
