"""Many players join over NetherNet, spawn and leave. What does the server's process keep?

python -m tests.benchmarks.joins [--visits 500]     (as root, for the network namespaces)
"""

import json
import re
import shutil
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import click

from tests.e2e.harness import Gopher, ServerProcess, network

AT_ONCE = 4
TOTALS = ("tasks", "threads", "files", "megabytes")
MAX_MEGABYTES = 20
"""What the allocators and SQLite's cache may keep. Growth stops at about half of it."""
SWEPT_LATER = {"trio.CancelScope": 1100, "builtins.tuple": 1100, "weakref.ReferenceType": 250}
"""trio lets about this many cancelled deadlines gather, and cffi this many dead references."""
SETTLING_SECONDS = 30


@click.command()
@click.option("--visits", default=500, type=click.IntRange(20, 5000))
def main(visits):
    """Print the figures, and exit with 1 if anything is left behind."""
    with tempfile.TemporaryDirectory() as folder, network.lan() as site:
        before, after = measure(site, Path(folder, "data"), visits)
    print(f"{visits} joins and leaves in {after['time'] - before['time']:.0f} s")
    for name in TOTALS:
        print(f"{name:10} {before[name]:8.0f} before {after[name]:8.0f} after")
    print(f"objects    {sum(after['objects'].values()) - sum(before['objects'].values()):+8}")
    if leaks := left_behind(before, after, visits):
        sys.exit(f"Left behind: {leaks}")


def measure(site, data, visits):
    """A census before the visits and one after, with one player there throughout."""
    (data / "plugins").mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("census.py"), data / "plugins")
    settings = {"view-distance": 2, "tick-distance": 1, "difficulty": "peaceful", "max-players": 50}
    with ServerProcess(data, settings, on=site.server) as server:
        server.wait_until_started()
        with Gopher(server.port, "Host", on=site.server) as host:
            host.expect("spawned")
            census(server, host)  # the first of anything fills caches
            visit(site, server, "Early", AT_ONCE)
            before = census(server, host)
            visit(site, server, "Guest", visits)
            # The last links may still be saying goodbye.
            deadline = time.monotonic() + SETTLING_SECONDS
            while left_behind(before, after := census(server, host), visits):
                if time.monotonic() > deadline:
                    break
                time.sleep(1)
        assert not server.errors, server.errors
    return before, after


def visit(site, server, prefix, visits):
    shares = {f"{prefix}{n}x": len(range(n, visits, AT_ONCE)) for n in range(AT_ONCE)}
    with ExitStack() as running:
        queues = [
            running.enter_context(
                Gopher(None, name, on=site.client, nethernet=site.address, visits=share)
            )
            for name, share in shares.items()
        ]
        for queue in queues:
            queue.wait_for_exit(timeout=60 + 2 * visits)

    def all_have_left():
        return sum(bool(re.match(rf"{prefix}\S+ left", text)) for text in server.messages) == visits

    server.wait_until(all_have_left, f"{visits} players leaving")


def census(server, host):
    server.command("save", expect=r"^Saved\.$")  # until then, departed players' records are held
    since = server.mark()
    host.write("chat census")
    figures = server.wait_for_log(r"census (\{.*)", since=since)[1]
    return json.loads(figures) | {"time": time.monotonic()}


def left_behind(before, after, visits):
    """What has grown. Kinds of object count if there is one more for every other visit."""
    allowed = {"tasks": 0, "files": 0, "threads": 0, "megabytes": MAX_MEGABYTES}
    allowed |= SWEPT_LATER
    grown = {name: after[name] - before[name] for name in TOTALS}
    grown |= {kind: n - before["objects"].get(kind, 0) for kind, n in after["objects"].items()}
    return {name: n for name, n in grown.items() if n > allowed.get(name, visits / 2)}


if __name__ == "__main__":
    main()
