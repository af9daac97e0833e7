"""tps and profile: how fast the world runs, and what it spends its time on."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal

from wildrock.server.clock import TICKS_PER_SECOND
from wildrock.server.commands.builtin.ticking import report_pace
from wildrock.server.commands.context import Access, Context
from wildrock.server.commands.declaration import Command
from wildrock.server.commands.errors import CommandError
from wildrock.server.commands.parameters import Range
from wildrock.server.profiling.profiler import MOST_AT_ONCE, Profile

TPS = Command("tps", "Show the tick rate, and what costs most.", Access.OPERATOR)
PROFILE = Command("profile", "Rank mob types, goals and plugins by their cost.", Access.OPERATOR)
COMMANDS = (TPS, PROFILE)

_MOST_RANKED = 5
_TOO_IDLE = "The ticks were too short to sample."


@TPS.overload
def tps(context: Context) -> None:
    report_pace(context)
    _record(context, 1, _name_the_costliest)


@PROFILE.overload
def profile(context: Context, seconds: Annotated[int, Range(1, 300)] = 10) -> None:
    _record(context, seconds, _rank)
    context.reply(f"Profiling for {seconds} s.")


@PROFILE.overload
def stop_profile(context: Context, _: Literal["stop"]) -> None:
    if not context.game.profiler.under_way:
        raise CommandError("No profile is under way.")
    context.reply("Stopping the profile.")
    context.game.profiler.stop()


def _record(context: Context, seconds: int, report: Callable[[Context, Profile], None]) -> None:
    profiler = context.game.profiler
    if profiler.under_way >= MOST_AT_ONCE:
        raise CommandError("Too many profiles are under way: wait, or use /profile stop.")
    profiler.record(seconds * TICKS_PER_SECOND, context.later(partial(report, context)))


def _rankings(profile: Profile) -> dict[str, Counter[str]]:
    tally = profile.tally
    return {"Mob type": tally.mob_types, "Goal": tally.goals, "Plugin": tally.plugins}


def _name_the_costliest(context: Context, profile: Profile) -> None:
    leaders = [
        f"{title.lower()} {name} {count / profile.tally.samples:.0%}"
        for title, counts in _rankings(profile).items()
        for name, count in counts.most_common(1)
    ]
    context.reply(f"Costliest: {', '.join(leaders) or 'no mob, goal or plugin stands out'}")


def _rank(context: Context, profile: Profile) -> None:
    samples, milliseconds = profile.tally.samples, 1000 * profile.tick_seconds
    context.reply(
        f"Profile of {profile.ticks} ticks: mean {milliseconds:.2f} ms, {samples} samples"
    )
    if not samples:
        context.reply(_TOO_IDLE)
        return
    for title, counts in (_rankings(profile) | {"Part": profile.tally.parts}).items():
        context.reply(f"{title}s:" if counts else f"{title}s: none seen")
        for name, count in counts.most_common(_MOST_RANKED):
            share = count / samples
            context.reply(f"  {share:6.1%} {share * milliseconds:6.2f} ms  {name}")
