"""python -m tests.benchmarks.scenes [SCENE...] [--profile FILE]"""

import os
import platform
import signal
import subprocess
import sys
from contextlib import contextmanager
from functools import partial

import click

from tests.benchmarks.scenes.scenes import SCENES
from tests.benchmarks.scenes.stage import open_stage
from tests.e2e.harness.install import require


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(SCENES)))
@click.option("--profile", metavar="PREFIX", help="Have py-spy write PREFIX-N.txt of each window.")
def main(names, profile):
    """Print the figures of each scene, and exit with 1 if a target is missed."""
    click.echo(f"{os.cpu_count()} cores, Python {platform.python_version()}")
    windows = iter(range(1000))
    watch = profile and (lambda server: profiling(server, f"{profile}-{next(windows)}.txt"))
    all_met = True
    for name in names or SCENES:
        for target, met in SCENES[name](partial(open_stage, while_measuring=watch)).items():
            click.echo(f"{'Met' if met else 'MISSED'}: {name}: {target}")
            all_met &= bool(met)
    sys.exit(0 if all_met else 1)


@contextmanager
def profiling(server, file):
    record = [require("py-spy"), "record", "--format=raw", "--threads", "--nonblocking"]
    options = ["--rate=250", f"--pid={server.process.pid}", f"--output={file}"]
    with subprocess.Popen([*record, *options], stdout=subprocess.DEVNULL) as spy:
        try:
            yield
        finally:
            spy.send_signal(signal.SIGINT)


if __name__ == "__main__":
    main()
