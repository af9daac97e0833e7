"""Thousands of mobs around a few real clients, in a real server process.

python -m tests.benchmarks.mobs [--mobs 3000] [--clients 5] [--seconds 20]
"""

import json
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
import psutil

from tests.e2e.harness import VERSIONS, Bot, ServerProcess

KINDS = ("pig", "cow", "chicken", "zombie", "skeleton")
GROUND = -60
CLIENT_SPACING = 64
SCATTER_RADIUS = 48
PATROL_RADIUS = 8
SETTLING_SECONDS = 5
SPARES = 1.05
"""Arrows start fights and strollers stray out of range, so more are summoned than must remain."""

MIN_TPS = 19.9
MIN_MOVED = 0.5
MAX_MEGABYTES = 400


@click.command()
@click.option("--mobs", default=3000, type=click.IntRange(1, 50_000))
@click.option("--clients", default=5, type=click.IntRange(1, 20))
@click.option("--seconds", default=20, type=click.IntRange(1, 600))
def main(mobs, clients, seconds):
    """Print the figures, and exit with 1 if a target is missed."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        data = Path(folder, "data")
        (data / "plugins").mkdir(parents=True)
        shutil.copy(Path(__file__).with_name("probe.py"), data / "plugins")
        settings = {"max-players": clients, "autosave-interval": 3600}
        server = running.enter_context(ServerProcess(data, settings)).wait_until_started()
        for line in ("gamerule dodaylightcycle false", "time set midnight"):
            server.write(line)
        homes = [((n - clients // 2) * CLIENT_SPACING, 0) for n in range(clients)]
        bots = [running.enter_context(join(server, n, home)) for n, home in enumerate(homes)]

        idle = measure(server, bots, min(seconds, 5))
        populate(server, homes, round(mobs * SPARES))
        time.sleep(SETTLING_SECONDS)
        loaded = measure(server, bots, seconds)
        server.command("save", expect=r"^Saved\.$")
        peak = psutil.Process(server.process.pid).memory_info().rss / 1e6
        assert not server.errors, server.errors
    sys.exit(0 if report(idle, loaded, peak, mobs) else 1)


def join(server, number, home):
    name, (x, z) = f"Bot{number}", home
    bot = Bot(server.port, name, VERSIONS[number % len(VERSIONS)], radius=10, decode=False)
    bot.wait_until_spawned()
    # Monsters hunt and strike them as usual, but they must live to keep walking.
    server.write(f"effect {name} resistance infinite 3 true")
    server.write(f"effect {name} regeneration infinite 5 true")
    server.command(f"tp {name} {x} {GROUND} {z}", expect="Teleported")
    bot.catch_up()
    corners = ((1, 1), (1, -1), (-1, -1), (-1, 1))
    bot.patrol([(x + PATROL_RADIUS * east, z + PATROL_RADIUS * south) for east, south in corners])
    return bot


def populate(server, homes, mobs):
    rng = random.Random(1)
    for number in range(mobs):
        home_x, home_z = rng.choice(homes)
        distance, angle = SCATTER_RADIUS * math.sqrt(rng.random()), rng.uniform(0, math.tau)
        x, z = home_x + distance * math.cos(angle), home_z + distance * math.sin(angle)
        server.write(f"summon {KINDS[number % len(KINDS)]} {x:.2f} {GROUND} {z:.2f}")
    server.command("list", expect="players online", timeout=600)


def measure(server, bots, seconds):
    process = psutil.Process(server.process.pid)

    def sample():
        since = server.mark()
        bots[0].chat("probe")
        seen = json.loads(server.wait_for_log(r"^probe (.*)", since=since)[1])
        seen["cpu"] = sum(process.cpu_times()[:2])
        seen["bytes"] = sum(bot.traffic()["datagram_bytes"] for bot in bots) / len(bots)
        return seen

    before = sample()
    time.sleep(seconds)
    after = sample()
    ticks, elapsed = after["tick"] - before["tick"], after["time"] - before["time"]
    tick_times = server.command("tick query", expect=r"median .*")[0]
    return after | {
        "tps": ticks / elapsed,
        "cpu_per_tick": (after["cpu"] - before["cpu"]) / ticks,
        "bytes_per_second": (after["bytes"] - before["bytes"]) / elapsed,
        "tick_times": tick_times,
        "megabytes": process.memory_info().rss / 1e6,
    }


def report(idle, loaded, peak, wanted):
    mobs, cpu, idle_cpu = loaded["mobs"], loaded["cpu_per_tick"], idle["cpu_per_tick"]
    moved = loaded["moved"] / mobs
    rows = {
        "Machine": f"{os.cpu_count()} cores, Python {platform.python_version()}",
        "Mobs": f"{mobs} alive, {loaded['simulated']} simulated, {loaded['hunting']} hunting",
        "Ticks per second": f"{loaded['tps']:.2f}",
        "Tick time": loaded["tick_times"],
        "Moved over a block": f"{moved:.0%}",
        "Process CPU per tick": f"{cpu * 1e3:.2f} ms; {idle_cpu * 1e3:.2f} with no mobs",
        "CPU per mob per tick": f"{cpu / mobs * 1e6:.2f} us, everything included",
        "Memory": f"{loaded['megabytes']:.0f} MB; {peak:.0f} after a save; "
        f"{idle['megabytes']:.0f} with no mobs",
        "Sent to each client": f"{loaded['bytes_per_second'] / 1e3:.1f} kB/s",
    }
    for name, value in rows.items():
        click.echo(f"{name:22}{value}")
    targets = {
        f"{wanted} mobs simulated throughout": loaded["simulated"] >= wanted,
        "20 TPS": loaded["tps"] >= MIN_TPS,
        "half of the mobs move": moved >= MIN_MOVED,
        f"under {MAX_MEGABYTES} MB": peak < MAX_MEGABYTES,
    }
    for name, met in targets.items():
        click.echo(f"{'Met' if met else 'MISSED'}: {name}")
    return all(targets.values())


if __name__ == "__main__":
    main()
