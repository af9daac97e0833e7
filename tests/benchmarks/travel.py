"""Four real clients fly apart at full speed over new land, in a real server process.

python -m tests.benchmarks.travel [--blocks 10000] [--seed 1]
"""

import json
import math
import statistics
import sys
import time
from contextlib import ExitStack

import click
import psutil

from tests.benchmarks.scenes.figures import MIN_TPS
from tests.benchmarks.support import MACHINE, SETTLING_SECONDS, judge, server_with, show
from tests.e2e.harness import VERSIONS, Bot

VIEW_DISTANCE = 10
BLOCKS_PER_TICK = 1.1
"""Sprinting in creative flight."""
BEARINGS = (0, 100, 225, 290)
"""In degrees. A diagonal uncovers the most chunks."""
ALTITUDE = 280
SAMPLE_SECONDS = 2

MIN_HORIZON = VIEW_DISTANCE - 2
"""In chunks. A step into another chunk brings unsent land a chunk nearer, however fast we are."""
MIN_PACE = 0.95
MAX_GROWTH = 0.05


@click.command()
@click.option("--blocks", default=10_000, type=click.IntRange(400, 100_000))
@click.option("--seed", default=1)
def main(blocks, seed):
    """Print the figures, and exit with 1 if a target is missed."""
    settings = {
        "level-type": "default",
        "level-seed": seed,
        "gamemode": "creative",
        "view-distance": VIEW_DISTANCE,
    }
    with server_with(["probe.py", "horizon.py"], settings) as server, ExitStack() as running:
        bots = [running.enter_context(join(server, n)) for n in range(len(BEARINGS))]
        time.sleep(SETTLING_SECONDS)

        samples = fly(server, bots, blocks)
        tick_times = server.command("tick query", expect=r"median .*")[0]
        server.command("save", expect=r"^Saved\.$")
        on_disk = sum(path.stat().st_size for path in (server.data / "worlds").rglob("*.sqlite*"))
    sys.exit(0 if report(samples, tick_times, on_disk, blocks) else 1)


def join(server, number):
    name, version = f"Bot{number}", VERSIONS[number % len(VERSIONS)]
    bot = Bot(server.port, name, version, radius=VIEW_DISTANCE, decode=False).wait_until_spawned()
    server.command(f"tp {name} 0 {ALTITUDE} 0", expect="Teleported")
    bot.catch_up()
    return bot


def fly(server, bots, blocks):
    samples = [sample(server, bots)]
    for bot, bearing in zip(bots, map(math.radians, BEARINGS), strict=True):
        beyond = (2 * blocks * math.cos(bearing), 2 * blocks * math.sin(bearing))
        bot.patrol([beyond], speed=BLOCKS_PER_TICK)
    deadline = time.monotonic() + 2 * blocks / (20 * BLOCKS_PER_TICK)
    while samples[-1]["flown"] < blocks and time.monotonic() < deadline:
        time.sleep(SAMPLE_SECONDS)
        samples.append(sample(server, bots))
    return samples


def sample(server, bots):
    process, since, seen = psutil.Process(server.process.pid), server.mark(), {}
    bots[0].chat("probe")
    for plugin in ("probe", "horizon"):
        seen |= json.loads(server.wait_for_log(rf"^{plugin} (.*)", since=since)[1])
    return seen | {
        "cpu": sum(process.cpu_times()[:2]),
        "megabytes": process.memory_info().rss / 1e6,
        "chunks": sum(bot.traffic()["packets"].get("level_chunk", 0) for bot in bots),
    }


def report(samples, tick_times, on_disk, blocks):
    first, last, quarter = samples[0], samples[-1], len(samples) // 4
    seconds, ticks, cpu, chunks = (last[k] - first[k] for k in ("time", "tick", "cpu", "chunks"))
    horizon = min(each["nearest"] for each in samples[1:])
    megabytes = [each["megabytes"] for each in samples]
    early = statistics.median(megabytes[quarter : 2 * quarter])
    late = statistics.median(megabytes[-quarter:])
    speed = last["flown"] / seconds
    rows = {
        "Machine": MACHINE,
        "Flown by each": f"{last['flown']:.0f} blocks, at {speed:.1f} a second",
        "Chunks received": f"{chunks}, {chunks / seconds:.0f} a second",
        "Nearest unsent chunk": f"{horizon:.1f} chunks away, at worst",
        "Ticks per second": f"{ticks / seconds:.2f}",
        "Tick time": tick_times,
        "Process CPU": f"{cpu / seconds:.0%} of a core; {cpu / chunks * 1e3:.1f} ms a chunk",
        "Memory": f"{early:.0f} MB in the second quarter, {late:.0f} in the last, "
        f"{max(megabytes):.0f} at most",
        "World on disk": f"{on_disk / 1e6:.0f} MB, {on_disk / chunks / 1e3:.1f} kB a chunk",
    }
    show(rows)
    full_speed = speed >= MIN_PACE * 20 * BLOCKS_PER_TICK
    targets = {
        f"{blocks} blocks at full speed": last["flown"] >= blocks and full_speed,
        f"land is always there for {MIN_HORIZON} chunks around": horizon >= MIN_HORIZON,
        "20 TPS": ticks / seconds >= MIN_TPS,
        "memory is level": late <= early * (1 + MAX_GROWTH),
    }
    return judge(targets)


if __name__ == "__main__":
    main()
