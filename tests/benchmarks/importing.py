"""Does importing take time in proportion to the world, and memory that does not grow with it?

python -m tests.benchmarks.importing [SCALE]...     (1 is 6.2 MB of LevelDB; Linux and macOS)
"""

import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import click

from tests.world.game_worlds import level_dat, old_block, write_database
from wildrock.world.leveldb import Database

CHUNKS_AT_SCALE_1 = 1090
SUB_CHUNKS = 8
MAX_GROWTH_MEGABYTES = 10
MAX_SLOWDOWN = 1.5
"""Of the time for each megabyte, start-up aside, from the first size to the last."""

_PALETTE = b"".join(old_block(f"block_{n}") for n in range(12))
_PEAK_UNIT = 1 if sys.platform == "darwin" else 1024
# A process inherits its parent's peak, so the command needs a small parent.
_METER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""


@click.command()
@click.argument("scales", nargs=-1, type=click.IntRange(1, 1000))
def main(scales):
    """Print the figures of the real commands, and exit with 1 if they do not scale."""
    print("scale  LevelDB MB   records | import s  CPU s  peak MB | export s  CPU s  peak MB")
    rows = [measure(scale) for scale in (0, *sorted(scales or (1, 2, 5, 10, 20)))]
    (_, start_up, _), *_ = rows
    costs = [(cpu - start_up) / size for size, cpu, _ in rows[1:] if cpu > 2 * start_up]
    if rows[-1][2] - rows[1][2] > MAX_GROWTH_MEGABYTES:
        sys.exit("Memory grows with the world")
    if costs and costs[-1] > MAX_SLOWDOWN * costs[0]:
        sys.exit("Time grows faster than the world")


def measure(scale):
    with tempfile.TemporaryDirectory() as folder:
        world, data, chunks = Path(folder, "world"), Path(folder, "data"), scale * CHUNKS_AT_SCALE_1
        size = Database(write_database(world / "db", terrain(chunks))).size / 1e6
        (world / "level.dat").write_bytes(level_dat())
        importing = run("import", world, "--data", data)
        exporting = run("export", Path(folder, "out.mcworld"), "--data", data)
    figures = ["{:8.1f} {:6.1f} {:8.0f}".format(*f) for f in (importing, exporting)]
    print(f"{scale:5} {size:11.1f} {chunks * (SUB_CHUNKS + 3):9} |", " | ".join(figures))
    return size, *importing[1:]


def terrain(chunks):
    """Records in the order of their keys, which compress about as real ones do."""
    rng = Random(0)
    for number in range(chunks):
        prefix = struct.pack(">I", number) + bytes(4)
        yield prefix + b"\x2b", rng.randbytes(128) + bytes(900)
        yield prefix + b"\x2c", b"\x2a"
        for y in range(SUB_CHUNKS):
            cells = b"".join(rng.randbytes(8) + bytes(24) for _ in range(64))
            yield prefix + bytes([0x2F, y]), bytes([9, 1, y, 8]) + cells + _PALETTE
        yield prefix + b"\x36", b"\2\0\0\0"


def run(*arguments):
    """Seconds, CPU seconds and peak megabytes."""
    started = time.monotonic()
    command = [sys.executable, "-c", _METER, sys.executable, "-m", "wildrock.server", *arguments]
    cpu, peak = map(float, subprocess.check_output(command).split())
    return time.monotonic() - started, cpu, peak * _PEAK_UNIT / 1e6


if __name__ == "__main__":
    main()
