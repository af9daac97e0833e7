"""Three sheep in thirty are told where food is, and the whole herd ends up there."""

import numpy as np

from tests.entity.support import at
from tests.experiments._groups import lines, places, scatter, world
from tests.experiments.support import ACCENTS, OFF, ON, SEEDS, Check, Result, listed
from wildrock.entity.ecology.leading import inform

SHEEP, INFORMED, TICKS, EVERY = 30, 3, 3000, 50
FOOD, THERE = at(60, 0), 15


def travel(seed, settings, informed, sheep=SHEEP, ticks=TICKS, food=FOOD, radius=7):
    """How far from the food each uninformed sheep is, as time goes on."""
    sim = world(seed, "sheep", "herding", settings, radius)
    herd = scatter(sim, "sheep", sheep, 12)
    for leader in herd[:informed]:
        inform(leader, food)
    distances = []
    for _ in range(ticks // EVERY):
        sim.run(EVERY)
        distances.append(np.linalg.norm(places(herd[informed:]) - food, axis=1))
    return np.array(distances)


def arrived(distances):
    """The largest share that is there at one time."""
    return (distances < THERE).mean(axis=1).max()


def run():
    trials = {
        f"{INFORMED} informed": ({}, INFORMED),
        "none informed": ({}, 0),
        "herding off": (False, INFORMED),
    }
    data = {name: [travel(seed, *trial) for seed in SEEDS] for name, trial in trials.items()}
    led, *controls = ([arrived(run) for run in runs] for runs in data.values())
    claim = f"over four fifths of the uninformed come within {THERE} blocks of the food"
    checks = [Check(claim, min(led) > 0.8, listed(led))]
    for name, shares in zip(list(data)[1:], controls, strict=True):
        checks.append(Check(f"control, {name}: under a fifth", max(shares) < 0.2, listed(shares)))
    return Result(checks, data)


def plot(data, figure):
    axes = figure.subplots()
    for (name, runs), colour in zip(data.items(), (ON, ACCENTS[0], OFF), strict=True):
        means = [run.mean(axis=1) for run in runs]
        lines(axes, range(EVERY, TICKS + 1, EVERY), means, colour, name)
    axes.set(title=f"{SHEEP} sheep, five seeds", xlabel="Ticks", ylim=(0, None))
    axes.set_ylabel("Blocks from the uninformed to the food")
    axes.legend(loc="lower left")
