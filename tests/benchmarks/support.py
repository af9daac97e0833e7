"""What the single benchmarks share: a server with plugins, patrolling players, and a report."""

import json
import math
import os
import platform
import shutil
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import click
import psutil

from tests.e2e.harness import VERSIONS, Bot, ServerProcess

GROUND = -60
SCATTER_RADIUS = 48
PATROL_RADIUS = 8
SETTLING_SECONDS = 5
SPARES = 1.05
"""Some mobs die or stray out of range, so more are summoned than must remain."""
MACHINE = f"{os.cpu_count()} cores, Python {platform.python_version()}"


@contextmanager
def server_with(plugins, settings):
    """A started server with these files of this folder as plugins. It may log no error."""
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder, "data")
        (data / "plugins").mkdir(parents=True)
        for name in plugins:
            shutil.copy(Path(__file__).with_name(name), data / "plugins")
        with ServerProcess(data, settings) as server:
            yield server.wait_until_started()
            assert not server.errors, server.errors


def join_and_patrol(server, number, home):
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


def somewhere(rng, radius=SCATTER_RADIUS, home=(0, 0)):
    """A place on the ground, with every part of the disc as likely as another."""
    distance, angle = radius * math.sqrt(rng.random()), rng.uniform(0, math.tau)
    return home[0] + distance * math.cos(angle), GROUND, home[1] + distance * math.sin(angle)


def measure(server, bot, seconds):
    """What probe.py and the process report of the next few seconds. The bot does the asking."""
    process = psutil.Process(server.process.pid)

    def sample():
        since = server.mark()
        bot.chat("probe")
        seen = json.loads(server.wait_for_log(r"^probe (.*)", since=since)[1])
        seen["cpu"] = sum(process.cpu_times()[:2])
        return seen

    before = sample()
    time.sleep(seconds)
    after = sample()
    ticks, elapsed = after["tick"] - before["tick"], after["time"] - before["time"]
    tick_times = server.command("tick query", expect=r"median .*")[0]
    return after | {
        "tps": ticks / elapsed,
        "cpu_per_tick": (after["cpu"] - before["cpu"]) / ticks,
        "tick_times": tick_times,
        "megabytes": process.memory_info().rss / 1e6,
    }


def show(rows):
    for name, value in rows.items():
        click.echo(f"{name:22}{value}")


def judge(targets):
    """Say of each target whether it was met. Returns whether all were."""
    for name, met in targets.items():
        click.echo(f"{'Met' if met else 'MISSED'}: {name}")
    return all(targets.values())
