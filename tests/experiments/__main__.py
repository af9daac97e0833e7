"""Rerun the ecology experiments, print their figures and draw their plots."""

import logging
import pkgutil
import sys
from importlib import import_module
from importlib.util import find_spec
from logging.handlers import BufferingHandler
from pathlib import Path

import click

from tests.experiments.support import ACCENTS, OFF, ON

_HERE = Path(__file__).parent
_NAMES = [
    module.name
    for module in pkgutil.iter_modules([str(_HERE)])
    if module.name != "support" and not module.name.startswith(("_", "test_"))
]
_STYLE = {
    "figure.figsize": (8, 3.2),
    "figure.constrained_layout.use": True,
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}
_DOTS_PER_INCH = 100
_PALETTE_SIZE = 96
"""A palette makes the file a third of the size."""


def draw(experiment, data, path):
    import matplotlib
    from matplotlib.figure import Figure
    from PIL import Image

    colours = matplotlib.cycler(color=(ON, OFF, *ACCENTS))
    with matplotlib.rc_context({**_STYLE, "axes.prop_cycle": colours}):
        figure = Figure()
        experiment.plot(data, figure)
        path.parent.mkdir(parents=True, exist_ok=True)
        figure.savefig(path, dpi=_DOTS_PER_INCH)
    with Image.open(path) as image:
        small = image.convert("RGB").quantize(_PALETTE_SIZE, Image.Quantize.FASTOCTREE)
    small.save(path, optimize=True)


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(_NAMES))
@click.option("--images", type=click.Path(path_type=Path), default=_HERE.parents[1] / "docs/images")
@click.option("--plots/--no-plots", default=True)
def main(names, images, plots):
    if plots and find_spec("matplotlib") is None:
        raise click.UsageError("plots need matplotlib: install '.[plots]', or pass --no-plots")
    # The game survives a fault by leaving a goal or a handle out, which would spoil an experiment.
    faults = BufferingHandler(sys.maxsize)
    faults.setLevel(logging.ERROR)
    logging.basicConfig(handlers=[logging.StreamHandler(), faults])
    missed = []
    for name in names or _NAMES:
        experiment = import_module(f"tests.experiments.{name}")
        click.echo(f"{name}: {(experiment.__doc__ or '').strip().splitlines()[0]}")
        result = experiment.run()
        for check in result.checks:
            click.echo(f"  {'ok  ' if check.passed else 'MISS'} {check.claim}: {check.figures}")
        if faults.buffer:
            click.echo(f"  MISS no error is logged: {faults.buffer[0].getMessage()}")
        if faults.buffer or not (result.checks and all(check.passed for check in result.checks)):
            missed.append(name)
        faults.flush()
        if plots:
            draw(experiment, result.data, images / f"ecology-{name.replace('_', '-')}.png")
    if missed:
        sys.exit(f"Missed: {', '.join(missed)}")


if __name__ == "__main__":
    main()
