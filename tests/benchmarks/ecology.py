"""Thousands of flocking and herding animals around a few real clients, in a real server process.

python -m tests.benchmarks.ecology [--animals 5000] [--clients 5] [--seconds 20]
"""

import math
import os
import platform
import random
import shutil
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import click

from tests.benchmarks.mobs import (
    CLIENT_SPACING,
    GROUND,
    MIN_MOVED,
    MIN_TPS,
    SCATTER_RADIUS,
    SETTLING_SECONDS,
    join,
    measure,
)
from tests.e2e.harness import ServerProcess

KINDS = ("sheep", "parrot", "cow", "parrot", "horse")
GROUP, GROUP_RADIUS = 25, 6
STAGES = (0.1, 0.55, 1.0)
"""Shares of the whole number. The two steps between them are equal."""
SPARES = 1.05
"""Some end up just beyond the simulated land as the clients walk about."""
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
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        data = Path(folder, "data")
        (data / "plugins").mkdir(parents=True)
        shutil.copy(Path(__file__).with_name("probe.py"), data / "plugins")
        settings = {"max-players": clients, "autosave-interval": 3600, "ecology": "true"}
        server = running.enter_context(ServerProcess(data, settings)).wait_until_started()
        server.write("gamerule domobspawning false")
        homes = [((n - clients // 2) * CLIENT_SPACING, 0) for n in range(clients)]
        bots = [running.enter_context(join(server, n, home)) for n, home in enumerate(homes)]

        rows, summons, summoned = [measure(server, bots, seconds)], summonings(homes), 0
        for share in STAGES:
            while summoned < share * animals * SPARES:
                server.write(next(summons))
                summoned += 1
            server.command(f"tick sprint {warm_up}", expect="Sprint finished", timeout=900)
            time.sleep(SETTLING_SECONDS)
            rows.append(measure(server, bots, seconds))
        assert not server.errors, server.errors
    sys.exit(0 if report(rows, animals) else 1)


def summonings(homes):
    """Commands for one group after another, all in the same land, which gets ever more crowded."""
    rng = random.Random(1)
    while True:
        for kind in KINDS:
            home_x, home_z = rng.choice(homes)
            distance, angle = SCATTER_RADIUS * math.sqrt(rng.random()), rng.uniform(0, math.tau)
            middle = home_x + distance * math.cos(angle), home_z + distance * math.sin(angle)
            for _ in range(GROUP):
                x, z = (each + rng.uniform(-GROUP_RADIUS, GROUP_RADIUS) for each in middle)
                yield f"summon {kind} {x:.2f} {GROUND} {z:.2f}"


def report(rows, wanted):
    idle, few, some, all_ = rows
    click.echo(f"{os.cpu_count()} cores, Python {platform.python_version()}")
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
    for name, met in targets.items():
        click.echo(f"{'Met' if met else 'MISSED'}: {name}")
    return all(targets.values())


def cost_between(fewer, more):
    return (more["cpu_per_tick"] - fewer["cpu_per_tick"]) / (more["mobs"] - fewer["mobs"])


if __name__ == "__main__":
    main()
