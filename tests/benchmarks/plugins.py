"""What plugins cost: events that nobody listens to, and mobs whose goal is plain, polled Python.

python -m tests.benchmarks.plugins [--mobs 1000] [--seconds 20]
"""

import random
import sys
import time
import timeit
from collections import Counter

import click

from tests.benchmarks import plugin_mob
from tests.benchmarks.scenes.figures import MIN_MOVED, MIN_TPS
from tests.benchmarks.support import (
    GROUND,
    MACHINE,
    SETTLING_SECONDS,
    SPARES,
    join_and_patrol,
    judge,
    measure,
    server_with,
    show,
    somewhere,
)
from wildrock.entity import EntityHurt
from wildrock.plugins import PlayerMove
from wildrock.server.process.warm_up import warm_up
from wildrock.server.testing import Simulation

KINDS = ("pig", "cow", "chicken", "zombie", "skeleton")
TICKS = 200
CALLS = 100_000
MAX_UNHEARD_SHARE = 0.01
"""Of the time that a tick takes, which varies by more than this from one run to the next."""
MIN_POLLS_PER_MOB_PER_TICK = 0.3
"""A goal that is not running is asked every third tick."""


@click.command()
@click.option("--mobs", default=1000, type=click.IntRange(1, 20_000))
@click.option("--seconds", default=20, type=click.IntRange(1, 600))
def main(mobs, seconds):
    """Print the figures, and exit with 1 if a target is missed."""
    warm_up()
    show({"Machine": MACHINE})
    targets = unheard_events(mobs) | polled_goals(mobs, seconds)
    sys.exit(0 if judge(targets) else 1)


def unheard_events(mobs):
    """Too small to show in a tick's time, so count them in a busy game and time one alone."""
    sim = Simulation(seed=1)
    bots = [sim.join(f"Bot{number}", at=(number * 8 - 16, GROUND, 0)) for number in range(5)]
    for line in ("effect @a resistance infinite 3 true", "effect @a regeneration infinite 5 true"):
        sim.command(line)
    for number, at in enumerate(scatter(mobs)):
        sim.spawn(f"minecraft:{KINDS[number % len(KINDS)]}", at)
    for bot in bots:
        bot.receive = lambda payload: None  # A client's decoding is no part of a tick.

    def play():
        began = time.process_time()
        for tick in range(TICKS):
            for bot in bots:
                bot.position += (0, 0, 0.2 if tick < TICKS / 2 else -0.2)
            sim.run()
        return (time.process_time() - began) / TICKS

    play()
    tick_seconds = play()
    bus, player = sim.game.events, bots[0].player
    here = player.position
    publishing = seconds_per_call(lambda: bus.publish(PlayerMove(player=player, destination=here)))
    asking = seconds_per_call(lambda: bus.has_listeners(EntityHurt))
    calls = count_unheard(bus)
    play()
    published, asked = calls["published"] / TICKS, calls["asked"] / TICKS
    unheard_seconds = published * publishing + asked * asking
    share = unheard_seconds / tick_seconds
    show(
        {
            "An unheard event": f"{publishing * 1e9:.0f} ns to build and publish, "
            f"{asking * 1e9:.0f} ns to skip",
            "Unheard per tick": f"{published:.1f} published and {asked:.1f} skipped, "
            f"with {mobs} built-in mobs and {len(bots)} players",
            "Their cost per tick": f"{unheard_seconds * 1e6:.1f} us, "
            f"{share:.2%} of {tick_seconds * 1e3:.2f} ms",
        }
    )
    return {f"unheard events take under {MAX_UNHEARD_SHARE:.0%}": 0 < share < MAX_UNHEARD_SHARE}


def seconds_per_call(function):
    return min(timeit.repeat(function, number=CALLS, repeat=5, timer=time.process_time)) / CALLS


def count_unheard(bus):
    calls, publish, has_listeners = Counter(), bus.publish, bus.has_listeners

    def counted_publish(event):
        calls["published"] += not has_listeners(type(event))
        return publish(event)

    def counted_question(kind):
        calls["asked"] += not has_listeners(kind)
        return has_listeners(kind)

    bus.publish, bus.has_listeners = counted_publish, counted_question
    return calls


def polled_goals(mobs, seconds):
    with (
        server_with(["probe.py", "plugin_mob.py"], {"autosave-interval": 3600}) as server,
        join_and_patrol(server, 0, (0, 0)) as bot,
    ):
        for x, y, z in scatter(round(mobs * SPARES)):
            server.write(f"summon {plugin_mob.ID} {x:.2f} {y} {z:.2f}")
        server.command("list", expect="players online", timeout=600)
        time.sleep(SETTLING_SECONDS)
        before = goal_counts(server, bot)
        seen = measure(server, bot, seconds)
        after = goal_counts(server, bot)
    ticks, polls, starts = (now - then for now, then in zip(after, before, strict=True))
    show(
        {
            "Plugin mobs": f"{seen['mobs']} alive, {seen['simulated']} simulated, "
            f"{seen['moved']} moved over a block",
            "Their goal": f"polled {polls / ticks:.0f} times a tick, started {starts} times",
            "Ticks per second": f"{seen['tps']:.2f}",
            "Tick time": seen["tick_times"],
            "Process CPU per tick": f"{seen['cpu_per_tick'] * 1e3:.2f} ms",
        }
    )
    return {
        f"{mobs} mobs simulated throughout": seen["simulated"] >= mobs,
        "each is polled": polls / ticks / mobs >= MIN_POLLS_PER_MOB_PER_TICK and starts > 0,
        "half of them move": seen["moved"] / mobs >= MIN_MOVED,
        "20 TPS": seen["tps"] >= MIN_TPS,
    }


def goal_counts(server, bot):
    since = server.mark()
    bot.chat("count")
    return map(int, server.wait_for_log(r"goal (\d+) (\d+) (\d+)$", since=since).groups())


def scatter(count):
    rng = random.Random(1)
    return [somewhere(rng) for _ in range(count)]


if __name__ == "__main__":
    main()
