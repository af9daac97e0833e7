"""On a long flight, parrots fall into a V.

In a V, the farther a bird is behind the foremost, the farther it is to one side of it.
"""

import numpy as np

from tests.experiments._groups import headings, places, scatter, world
from tests.experiments.support import OFF, ON, SEEDS, Check, Result, listed

BIRDS, TICKS = 11, 650


def fly(seed, settings, birds=BIRDS, ticks=TICKS, radius=15):
    """Each bird's place from the foremost: to the side, and ahead."""
    sim = world(seed, "parrot", "flocking", {"rest_time": 0} | settings, radius)
    flock = scatter(sim, "parrot", birds, 8)
    sim.run(ticks)
    x, _, z = headings(sim, flock).mean(axis=0)
    seen = places(flock)[:, ::2] @ np.array([[-z, x], [x, z]]) / np.hypot(x, z)
    return seen - seen[seen[:, 1].argmax()]


def likeness(shape):
    return np.corrcoef(np.abs(shape[:, 0]), -shape[:, 1])[0, 1]


def shorter_wing(shape):
    return min((shape[:, 0] < -1).sum(), (shape[:, 0] > 1).sum())


def run():
    on, off = ([fly(seed, each) for seed in SEEDS] for each in ({}, {"formation": 0}))
    alike, unlike = ([likeness(shape) for shape in shapes] for shapes in (on, off))
    wings = [shorter_wing(shape) for shape in on]
    checks = (
        Check("behind and aside correlate above 0.95", min(alike) > 0.95, listed(alike)),
        Check("there are birds on both wings", min(wings) > 0, f"shorter: {listed(wings, 0)}"),
        Check("control, no formation: below 0.8", max(unlike) < 0.8, listed(unlike)),
    )
    return Result(checks, (on, off))


def plot(data, figure):
    rows = figure.subplots(2, len(SEEDS), sharex=True, sharey=True)
    for row, shapes, colour, name in zip(rows, data, (ON, OFF), ("On", "Off"), strict=True):
        for axes, shape in zip(row, shapes, strict=True):
            axes.scatter(*shape.T, color=colour, marker="^", s=14)
            axes.set_aspect("equal")
        row[0].set_ylabel(f"{name}: blocks ahead")
    for axes, seed in zip(rows[0], SEEDS, strict=True):
        axes.set_title(f"Seed {seed}")
    figure.supxlabel(f"Blocks to the side of the foremost, after {TICKS} ticks", fontsize=9)
