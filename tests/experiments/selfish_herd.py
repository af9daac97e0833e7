"""Sheep that flee from a wolf bunch up, as each tries to put the others round itself."""

import numpy as np

from tests.entity.support import at, still
from tests.experiments._groups import lines, places, scatter
from tests.experiments.support import OFF, ON, SEEDS, Check, Result, listed
from wildrock.entity.mobs import WOLF
from wildrock.server.testing import Simulation

SHEEP, SIDE, TICKS, EVERY = 24, 16, 120, 5


def crowding(points):
    """The mean distance to the nearest three, which measures each one's domain of danger."""
    return np.sort(np.linalg.norm(points[:, None] - points, axis=2))[:, 1:4].mean()


def chase(seed, herding, sheep=SHEEP):
    """How crowded they are as a wolf comes after one of them, and where they end up."""
    sim = Simulation(seed=seed, ecology=True, pinned_radius=5)
    sim.set_profile("sheep", only=("herding", "fleeing"), herding=herding)
    herd = scatter(sim, "sheep", sheep, SIDE)
    wolf = sim.spawn(still(WOLF, states={}, follow_range=64), at(-SIDE / 2 - 6, 0))
    wolf.target = herd[0]
    wolf.move_control.steer((1, 0, 0), 0.9)
    spacing = [crowding(places(herd))]
    for _ in range(TICKS // EVERY):
        sim.run(EVERY)
        spacing.append(crowding(places(herd)))
    return np.array(spacing), places(herd) - wolf.position


def run():
    on, off = ([chase(seed, each) for seed in SEEDS] for each in ({}, {"selfishness": 0}))
    first, last, control = (
        np.array([spacing[index] for spacing, _ in runs])
        for runs, index in ((on, 0), (on, -1), (off, -1))
    )
    checks = (
        Check("they close up", all(last < first), f"from {listed(first)} to {listed(last)}"),
        Check("to under 3/4 of the control's", all(last < 0.75 * control), listed(control)),
    )
    return Result(checks, (on, off))


def plot(data, figure):
    left, right = figure.subplots(1, 2)
    for runs, colour, name in zip(data, (ON, OFF), ("selfish", "selfishness 0"), strict=True):
        lines(left, range(0, TICKS + 1, EVERY), [spacing for spacing, _ in runs], colour, name)
        right.scatter(*runs[0][1][:, ::2].T, color=colour, s=12)
    right.scatter(0, 0, color="black", marker=">")
    right.annotate("wolf", (0, 1.5))
    left.set(title=f"{SHEEP} sheep, five seeds", xlabel="Ticks", ylim=(0, None))
    left.set_ylabel("Blocks to the nearest three")
    right.set(title="Seed 1 at the end", xlabel="x", ylabel="z", aspect="equal")
    left.legend(loc="lower left")
