"""The inspector with thousands of mobs: its frame times, and what it adds to the server's tick.

python -m tests.benchmarks.inspector [--mobs 10000] [--seconds 10]
"""

import random
import re
import statistics
import tempfile
import time
from pathlib import Path

import click
import httpx

from tests.e2e.harness import ServerProcess
from tests.e2e.harness.browser import ADMIN_PORT, INSPECTOR, ask, browser_page
from tests.e2e.harness.network import Machine

KINDS = ("sheep", "cow", "pig", "chicken", "horse")
HALF_SIDE, HERD, HERDS_AT_ONCE = 160, 20, 10
SETTLING_SECONDS = 5
MOST_FRAME_MS = 34
"""At the 95th percentile: no worse than every other refresh."""
ZOOMS = {"all in view": 2.5, "a district": 6, "close up": 16}
PANNING = """new Promise((done) => {
    const gaps = [], start = performance.now();
    let last;
    requestAnimationFrame(function frame(now) {
        if (last) gaps.push(now - last);
        last = now;
        Object.assign(camera, { zoom: ZOOM, x: 20 * Math.sin(now / 1000), z: 0 });
        if (now - start < 1000 * SECONDS) requestAnimationFrame(frame);
        else done(gaps);
    });
})"""


@click.command()
@click.option("--mobs", default=10_000, type=click.IntRange(HERD, 50_000))
@click.option("--seconds", default=10, type=click.IntRange(1, 600))
def main(mobs, seconds):
    """Print the figures, and exit with 1 if the page is not smooth."""
    settings, slowest = {"admin-port": ADMIN_PORT, "autosave-interval": 3600}, 0
    with (
        tempfile.TemporaryDirectory() as folder,
        Machine() as machine,
        ServerProcess(Path(folder, "data"), settings, on=machine) as server,
        browser_page(machine) as page,
    ):
        populate(server.wait_until_started(), mobs)
        time.sleep(SETTLING_SECONDS)
        before = tick_totals()
        time.sleep(seconds)
        print(f"Page closed: mean tick {mean_tick_since(before):.2f} ms")
        page.goto(INSPECTOR)
        page.wait_for_timeout(1000 * SETTLING_SECONDS)
        print(f"Page open, with {page.inner_text('#population')} entities, panning:")
        for name, zoom in ZOOMS.items():
            before = tick_totals()
            gaps = ask(page, PANNING.replace("ZOOM", str(zoom)).replace("SECONDS", str(seconds)))
            median, p95 = statistics.median(gaps), statistics.quantiles(gaps, n=20)[-1]
            tick, slowest = mean_tick_since(before), max(slowest, p95)
            print(f"  {name}: frame median {median:.1f} ms, p95 {p95:.1f} ms; tick {tick:.2f} ms")
        assert not server.errors, server.errors
    raise SystemExit(slowest > MOST_FRAME_MS)


def populate(server, mobs):
    for x in (-HALF_SIDE, 0):
        for z in (-HALF_SIDE, 0):
            server.write(f"tickingarea add {x} 0 {z} {x + HALF_SIDE - 1} 0 {z + HALF_SIDE - 1}")
    time.sleep(SETTLING_SECONDS)
    dice = random.Random(1)
    for herd in range(mobs // HERD):
        middle = [dice.uniform(10 - HALF_SIDE, HALF_SIDE - 10) for _ in "xz"]
        for _ in range(HERD):
            x, z = (n + dice.uniform(-5, 5) for n in middle)
            server.write(f"summon {KINDS[herd % len(KINDS)]} {x:.1f} -60 {z:.1f}")
        if herd % HERDS_AT_ONCE == 0:  # Waiting searches all the replies again after each one.
            server.command("list", expect="players online")
    server.command("list", expect="players online")
    summoned = sum(message.startswith("Summoned") for message in server.messages)
    assert summoned == mobs - mobs % HERD, f"Only {summoned} were summoned: {server.lines[-5:]}"


def tick_totals():
    text = httpx.get(f"{INSPECTOR}metrics", trust_env=False).text
    return [float(re.search(rf"tick_seconds_{part} (\S+)", text)[1]) for part in ("sum", "count")]


def mean_tick_since(before):
    seconds, ticks = (now - then for now, then in zip(tick_totals(), before, strict=True))
    return 1000 * seconds / ticks


if __name__ == "__main__":
    main()
