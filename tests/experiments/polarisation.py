"""Parrots that set off every way come to fly one way, without piling up.

Polarisation is the length of the mean of their unit velocities: 1 if all agree, and near 0 if not.
Only its level part counts, or birds that all flutter down would seem to agree.
Pile-ups count in the second half only: birds that start head-on do touch as they sort themselves.
"""

import numpy as np

from tests.experiments._groups import gaps, headings, lines, places, scatter, world
from tests.experiments.support import ACCENTS, OFF, ON, SEEDS, Check, Result, listed
from wildrock.world import Vec3

BIRDS, SIDE, TICKS, EVERY = 40, 16, 600, 10
WIDTH = 0.5
"""Of a parrot. Two that are nearer than this have piled up."""
ALOFT = {"rest_time": 0, "travel_time": 10_000, "formation": 0}


def fly(seed, settings, side=SIDE, birds=BIRDS, ticks=TICKS, radius=15):
    """The polarisation, and the least distance between any two, at every tenth tick."""
    sim = world(seed, "parrot", "flocking", settings, radius)
    flock = scatter(sim, "parrot", birds, side, up=(8, 12))
    ways = np.array([Vec3.from_angles(bird.yaw, 0) for bird in flock])
    order, least = [], []
    for _ in range(ticks // EVERY):
        order.append(np.linalg.norm(ways.mean(axis=0)[::2]))
        least.append(gaps(places(flock)).min())
        sim.run(EVERY - 1)
        ways = headings(sim, flock)
    return np.array(order), np.array(least)


def late(runs):
    return runs[:, runs.shape[1] // 2 :]


def run():
    trials = {
        "flocking": (ALOFT, SIDE),
        "a quarter of the density": (ALOFT, 2 * SIDE),
        "no alignment": (ALOFT | {"alignment": 0}, SIDE),
        "no separation": (ALOFT | {"separation": 0}, SIDE),
        "flocking off": (False, SIDE),
    }
    data = {
        name: np.array([fly(seed, *trial) for seed in SEEDS]).swapaxes(0, 1)
        for name, trial in trials.items()
    }
    checks = []
    for name in ("flocking", "a quarter of the density"):
        order, least = data[name]
        lowest, closest = late(order).min(axis=1), late(least).min(axis=1)
        figures = f"from {listed(order[:, 0])} to at least {listed(lowest)}"
        checks += [
            Check(f"{name}: above 0.9 all through the second half", all(lowest > 0.9), figures),
            Check(f"{name}: no two within {WIDTH} then", all(closest > WIDTH), listed(closest)),
        ]
    for name in ("no alignment", "flocking off"):
        mean = late(data[name][0]).mean(axis=1)
        checks.append(Check(f"control, {name}: below 0.5", all(mean < 0.5), listed(mean)))
    closest = late(data["no separation"][1]).min(axis=1)
    checks.append(Check("control, no separation: pile-ups", all(closest < WIDTH), listed(closest)))
    return Result(checks, data)


def plot(data, figure):
    left, right = figure.subplots(1, 2)
    ticks = np.arange(0, TICKS, EVERY)
    colours = dict(zip(data, (ON, ACCENTS[1], ACCENTS[2], ACCENTS[0], OFF), strict=True))
    for name, (order, least) in data.items():
        if name != "no separation":
            lines(left, ticks, order, colours[name], name)
        if name not in ("no alignment", "flocking off"):
            lines(right, ticks, least, colours[name], name if name == "no separation" else None)
    left.axhline(0.9, color="black", linewidth=0.6, linestyle=":")
    right.axhline(WIDTH, color="black", linewidth=0.6, linestyle=":")
    left.set(title=f"{BIRDS} parrots, five seeds", xlabel="Ticks", ylabel="Polarisation")
    right.set(title="The closest two", xlabel="Ticks", ylabel="Blocks apart", ylim=(0, None))
    figure.legend(loc="outside lower center", ncols=5)
