"""Sheep that are scattered 10 blocks apart gather, with nothing to frighten them."""

import numpy as np

from tests.entity.support import at
from tests.experiments._groups import gaps, lines, places, world
from tests.experiments.support import OFF, ON, SEEDS, Check, Result, listed

ROWS, APART, TICKS, EVERY = 5, 10, 3000, 50


def graze(seed, settings, rows=ROWS, ticks=TICKS, radius=7):
    """The mean distance to the nearest sheep as time goes on, and where they all end up."""
    sim = world(seed, "sheep", "herding", settings, radius)
    line = [APART * (number - rows // 2) for number in range(rows)]
    flock = [sim.spawn("sheep", at(x, z)) for x in line for z in line]
    spacing = [gaps(places(flock)).mean()]
    for _ in range(ticks // EVERY):
        sim.run(EVERY)
        spacing.append(gaps(places(flock)).mean())
    return np.array(spacing), places(flock)


def run():
    on, off = ([graze(seed, each) for seed in SEEDS] for each in ({}, False))
    herded, loose = (np.array([spacing[-1] for spacing, _ in runs]) for runs in (on, off))
    claim = f"after {TICKS} ticks, half the control's spacing or less"
    figures = f"{listed(herded, 1)} blocks, against {listed(loose, 1)}"
    return Result([Check(claim, all(herded <= loose / 2), figures)], (on, off))


def plot(data, figure):
    left, right = figure.subplots(1, 2, width_ratios=(3, 2))
    for runs, colour, name in zip(data, (ON, OFF), ("herding", "herding off"), strict=True):
        lines(left, range(0, TICKS + 1, EVERY), [spacing for spacing, _ in runs], colour, name)
        right.scatter(*runs[0][1][:, ::2].T, color=colour, s=12)
    left.set(title=f"{ROWS**2} sheep, five seeds", xlabel="Ticks", ylim=(0, None))
    left.set_ylabel("Blocks to the nearest sheep")
    left.legend(loc="lower left", ncols=2)
    right.set(title="Seed 1 at the end", xlabel="x", ylabel="z", aspect="equal")
