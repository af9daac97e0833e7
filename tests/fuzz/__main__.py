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
HANG_SECONDS = 30
START_UP_SECONDS = 600  # the kernels may have to be compiled
_PROGRESS = re.compile(r"^#(\d+)\s+(?:INITED|DONE)\s+cov: (\d+)", re.MULTILINE)
_SHOWN_LINES = 25


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(TARGETS)))
@click.option("--seconds", type=click.IntRange(1), default=300, help="For each target.")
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
        f"-max_total_time={seconds}",
        f"-max_len={LONGEST_INPUT}",
        f"-timeout={HANG_SECONDS}",
        f"-rss_limit_mb={MEMORY_MEGABYTES}",
        f"-artifact_prefix={folder}/",
    ]
    with tempfile.TemporaryDirectory() as scratch, log.open("wb") as output:
        command = [sys.executable, "-m", "tests.fuzz.engine", name, scratch, *flags, corpus]
        try:
            status = subprocess.call(
                command,
                stdout=output,
                stderr=output,
                env=os.environ | {"NUMBA_BOUNDSCHECK": "1"},
                timeout=seconds + START_UP_SECONDS,
            )
        except subprocess.TimeoutExpired:
            status = "no end"
    text = log.read_text(errors="replace")
    if status:
        click.echo(f"{name:<11} FAILED ({status}); see {log}")
        click.echo("\n".join(f"    {line[:200]}" for line in text.splitlines()[-_SHOWN_LINES:]))
        return False
    (_, before), (inputs, after) = _PROGRESS.findall(text)
    click.echo(f"{name:<11} {int(inputs):>11,} inputs, coverage {before} to {after}")
    return True


if __name__ == "__main__":
    main()
