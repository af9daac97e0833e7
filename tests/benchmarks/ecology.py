"""Thousands of flocking and herding animals around a few real clients, in a real server process.

python -m tests.benchmarks.ecology [--animals 5000] [--clients 5] [--seconds 20]
"""

import random
import sys
import time
from contextlib import ExitStack

import click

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
    somewhere,
)

KINDS = ("sheep", "parrot", "cow", "parrot", "horse")
GROUP, GROUP_RADIUS = 25, 6
STAGES = (0.1, 0.55, 1.0)
"""Shares of the whole number. The two steps between them are equal."""
CLIENT_SPACING = 64
WARM_UP_TICKS = 1200
"""A new animal rests for about this long, which would flatter the figures."""

MIN_STEERING = 0.15
MOST_CURVATURE = 1.5
"""How many times more an added animal may cost in the second step than in the first."""


@click.command()
@click.option("--animals", default=5000, type=click.IntRange(250, 50_000))
@click.option("--clients", default=5, type=click.IntRange(1, 20))
@click.option("--seconds", default=20, type=click.IntRange(1, 600))
@click.option("--warm-up", default=WARM_UP_TICKS, type=click.IntRange(1, 24_000))
def main(animals, clients, seconds, warm_up):
    """Print the figures, and exit with 1 if a target is missed."""
    settings = {"max-players": clients, "autosave-interval": 3600, "ecology": "true"}
    with server_with(["probe.py"], settings) as server, ExitStack() as running:
        server.write("gamerule domobspawning false")
        homes = [((n - clients // 2) * CLIENT_SPACING, 0) for n in range(clients)]
        bots = [
            running.enter_context(join_and_patrol(server, n, home)) for n, home in enumerate(homes)
        ]

        rows, summons, summoned = [measure(server, bots[0], seconds)], summonings(homes), 0
        for share in STAGES:
            while summoned < share * animals * SPARES:
                server.write(next(summons))
                summoned += 1
            server.command(f"tick sprint {warm_up}", expect="Sprint finished", timeout=900)
            time.sleep(SETTLING_SECONDS)
            rows.append(measure(server, bots[0], seconds))
    sys.exit(0 if report(rows, animals) else 1)


def summonings(homes):
    """Commands for one group after another, all in the same land, which gets ever more crowded."""
    rng = random.Random(1)
    while True:
        for kind in KINDS:
            middle = somewhere(rng, home=rng.choice(homes))[::2]
            for _ in range(GROUP):
                x, z = (each + rng.uniform(-GROUP_RADIUS, GROUP_RADIUS) for each in middle)
                yield f"summon {kind} {x:.2f} {GROUND} {z:.2f}"


def report(rows, wanted):
    idle, few, some, all_ = rows
    click.echo(MACHINE)
    click.echo("Animals  Steering    TPS  CPU ms/tick  us/animal   MB  Tick time")
    for row in rows:
        each = f"{cost_between(idle, row) * 1e6:.2f}" if row is not idle else ""
        click.echo(
            f"{row['mobs']:7}{row['steering']:10}{row['tps']:7.2f}{row['cpu_per_tick'] * 1e3:13.2f}"
            f"{each:>11}{row['megabytes']:5.0f}  {row['tick_times']}"
        )
    first, second = cost_between(few, some), cost_between(some, all_)
    click.echo(f"An added animal costs {first * 1e6:.2f} us a tick, and then {second * 1e6:.2f}.")
    click.echo(f"{all_['simulated']} were simulated throughout, and {all_['moved']} moved.")
    targets = {
        f"{wanted} animals simulated throughout": all_["simulated"] >= wanted,
        "20 TPS": min(row["tps"] for row in rows) >= MIN_TPS,
        "half of them move": all_["moved"] >= MIN_MOVED * all_["mobs"],
        f"{MIN_STEERING:.0%} steer at once": all_["steering"] >= MIN_STEERING * all_["mobs"],
        "the cost is linear": second <= MOST_CURVATURE * first,
    }
    return judge(targets)


def cost_between(fewer, more):
    return (more["cpu_per_tick"] - fewer["cpu_per_tick"]) / (more["mobs"] - fewer["mobs"])


if __name__ == "__main__":
    main()
