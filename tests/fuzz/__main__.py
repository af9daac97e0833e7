"""`make fuzz`: runs targets one after another, and reports what each reached or found."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import click

from tests.fuzz.catalogue import TARGETS

LONGEST_INPUT = 16 * 1024
MEMORY_MEGABYTES = 2048
BLOCKED_SECONDS = 1200  # by the clock, for an input that waits for ever and so uses no CPU
_COVERAGE = re.compile(r"^#\d+\s+(?:INITED|NEW)\s+cov: (\d+)", re.MULTILINE)
_TOTALS = re.compile(r"Finished (\d+) inputs in (\d+) s")
_SHOWN_LINES = 25


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(TARGETS)))
@click.option("--seconds", type=click.IntRange(1), default=300, help="Of CPU, for each target.")
@click.option("--out", type=click.Path(path_type=Path), default="build/fuzz")
def main(names, seconds, out):
    """Fuzz these parsers, or all. Corpora, logs and findings are kept in --out."""
    failed = [name for name in names or TARGETS if not fuzz(name, seconds, out / name)]
    if failed:
        raise click.ClickException(f"these did not pass: {', '.join(failed)}")


def fuzz(name, seconds, folder):
    corpus, log = folder / "corpus", folder / "log.txt"
    corpus.mkdir(parents=True, exist_ok=True)
    flags = [
        f"-max_len={LONGEST_INPUT}",
        f"-timeout={BLOCKED_SECONDS}",
        f"-rss_limit_mb={MEMORY_MEGABYTES}",
        f"-artifact_prefix={folder}/",
    ]
    with tempfile.TemporaryDirectory() as scratch, log.open("wb") as output:
        engine = [sys.executable, "-m", "tests.fuzz.engine", name, scratch, str(seconds)]
        status = subprocess.call(
            [*engine, *flags, corpus],
            stdout=output,
            stderr=output,
            env=os.environ | {"NUMBA_BOUNDSCHECK": "1"},
        )
    text = log.read_text(errors="replace")
    totals = _TOTALS.search(text)
    if status or not totals:
        click.echo(f"{name:<11} FAILED ({status}); see {log}")
        click.echo("\n".join(f"    {line[:200]}" for line in text.splitlines()[-_SHOWN_LINES:]))
        return False
    (inputs, spent), coverage = totals.groups(), _COVERAGE.findall(text) or ["?"]
    reached = f"coverage {coverage[0]} to {coverage[-1]}"
    click.echo(f"{name:<11} {int(inputs):>11,} inputs in {spent} s of CPU, {reached}")
    return True


if __name__ == "__main__":
    main()
