"""Setting out groups of animals, and measuring them from outside."""

from random import Random

import numpy as np

from tests.entity.support import GROUND
from wildrock.server.testing import Simulation


def world(seed, species, section, settings, radius):
    """Flat land on which a species has this one section of its profile, or none for False."""
    sim = Simulation(seed=seed, ecology=True, pinned_radius=radius)
    sim.set_profile(species, only=(section,), **{section: settings})
    return sim


def scatter(sim, species, count, side, *, up=(0, 0)):
    """At random in a square about the origin, facing every way."""
    dice = Random(sim.game.random.random())
    return [
        sim.entities.spawn(
            species,
            (
                side * (dice.random() - 0.5),
                GROUND + dice.uniform(*up),
                side * (dice.random() - 0.5),
            ),
            yaw=dice.uniform(-180, 180),
            states=(),
        )
        for _ in range(count)
    ]


def places(mobs):
    return np.array([mob.position for mob in mobs])


def gaps(points):
    """From each to its nearest neighbour."""
    apart = np.linalg.norm(points[:, None] - points, axis=2)
    np.fill_diagonal(apart, np.inf)
    return apart.min(axis=1)


def headings(sim, mobs):
    """The way that each moves in the next tick: a unit vector, or nothing if it stands still."""
    before = places(mobs)
    sim.run()
    moves = places(mobs) - before
    return moves / np.maximum(np.linalg.norm(moves, axis=1, keepdims=True), 1e-9)


def lines(axes, xs, runs, colour, label, **style):
    """One for each seed, under one label."""
    for number, run in enumerate(runs):
        axes.plot(xs, run, color=colour, linewidth=1, label=None if number else label, **style)
