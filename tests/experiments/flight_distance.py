"""Prey starts to flee at the configured distance.

A wolf runs at a lone sheep from 28 blocks. The figure is how far apart they are when the sheep
first moves, which does not depend on knowing which goal moved it.
"""

import math
from statistics import mean

from tests.entity.ecology.chases import around, set_on, standing
from tests.entity.support import at
from tests.experiments.support import OFF, ON, SEEDS, Check, Result, listed
from wildrock.server.testing import Simulation

DISTANCES = (4, 8, 12, 16, 20)
TOLERANCE = 1.5
"""Blocks. The wolf covers this in 8 ticks."""
_START, _A_STEP = 28, 0.05


def first_move(seed, distance):
    """With None for a distance, fleeing is off."""
    sim = Simulation(seed=seed, ecology=True)
    fleeing = distance is not None and {"flight_distance": distance}
    sim.set_profile("sheep", only=("fleeing",), fleeing=fleeing)
    sheep = standing(sim, "sheep", at(0, 0))
    wolf = set_on(sim, sheep, around(_START, sim.game.random.uniform(0, math.tau)))
    sim.run_until(lambda: sheep.distance_to(at(0, 0)) > _A_STEP)
    return sheep.distance_to(wolf)


def run():
    measured = {each: [first_move(seed, each) for seed in SEEDS] for each in (*DISTANCES, None)}
    checks = [
        Check(
            f"set to {distance}, it starts within {TOLERANCE} blocks of that",
            all(abs(each - distance) <= TOLERANCE for each in measured[distance]),
            listed(measured[distance], 1),
        )
        for distance in DISTANCES
    ]
    control = measured[None]
    checks.append(Check("off, it stands until bitten", max(control) < 2, listed(control, 1)))
    return Result(checks, measured)


def plot(measured, figure):
    figure.set_size_inches(5, 3.2)
    axes = figure.subplots()
    axes.plot((0, 22), (0, 22), color="black", linewidth=0.6, label="as configured")
    points = [(distance, each) for distance in DISTANCES for each in measured[distance]]
    axes.scatter(*zip(*points, strict=True), color=ON, s=18, alpha=0.6, label="fleeing on, 5 seeds")
    axes.axhline(mean(measured[None]), color=OFF, linestyle="--", label="fleeing off")
    axes.set(xlabel="flight_distance (blocks)", ylabel="Distance to the wolf at the first step")
    axes.set(xticks=(0, *DISTANCES), yticks=(0, *DISTANCES), title="Flight initiation distance")
    axes.legend()
