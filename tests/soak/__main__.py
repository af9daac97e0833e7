"""python -m tests.soak [--minutes 60] [--seed N]"""

import json
import shutil
import signal
import sys
from pathlib import Path

import click

from tests.soak.run import soak
from tests.soak.verdict import WINDOWS, Record, judge

_FOLDER = Path(__file__).parents[2] / "build" / "soak"
_PERIOD = 60


@click.command(context_settings={"show_default": True})
@click.option("--minutes", default=60.0, type=click.FloatRange(min=1))
@click.option("--seed", default=1)
@click.option("--bots", default=30, type=click.IntRange(2, 90))
@click.option("--mobs", default=5000, type=click.IntRange(min=100))
@click.option("--sabotage", is_flag=True, help="Spoil the server, to see the checks fail.")
def main(minutes, seed, bots, mobs, sabotage):
    """Play for a long time over a bad link, and exit with 1 if a check fails."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    shutil.rmtree(_FOLDER, ignore_errors=True)
    seconds = 60 * minutes
    record = Record(seconds, bots, mobs, period=min(_PERIOD, seconds / WINDOWS))
    try:
        soak(record, _FOLDER, seed, sabotage)
    except (AssertionError, BrokenPipeError, KeyboardInterrupt) as error:
        click.echo(f"The soak ended early: {str(error) or 'it was interrupted'}")
    (_FOLDER / "record.json").write_text(json.dumps(vars(record)))
    checks = list(judge(record))
    table = "\n".join(
        f"{'ok' if passed else 'FAILED':7}{title:34}{found}" for title, passed, found in checks
    )
    (_FOLDER / "verdict.txt").write_text(f"{table}\n")
    click.echo(f"\n{table}\n\nThe log and the samples are in {_FOLDER}.")
    sys.exit(0 if all(check.passed for check in checks) else 1)


if __name__ == "__main__":
    main()
