"""A mother puts herself between wolf and lamb.

The wolf runs at the lamb from 20 blocks, and the ewe begins 3 blocks behind the lamb, so only
overtaking it can put her between. Both flee in the control too: only parenting is off.
"""

import math
from statistics import median
from typing import NamedTuple

from tests.entity.ecology.chases import around, ewe_and_lamb, is_between, set_on
from tests.entity.support import at
from tests.experiments.support import ACCENTS, OFF, ON, SEEDS, Check, Result, listed
from wildrock.server.testing import Simulation

_TICKS = 600
_DANGER = 10
"""The share is counted while the wolf is within this of the lamb, until it bites or dies."""


class Chase(NamedTuple):
    share_between: float
    bitten_at: float
    """The tick of the first bite on the lamb, or infinity."""
    trails: list
    """Where wolf, ewe and lamb were in each tick that counts."""


def chase(seed, parenting):
    sim = Simulation(seed=seed, ecology=True, pinned_radius=6)
    sim.set_profile("sheep", only=("fleeing", "parenting"), parenting=parenting)
    bearing = sim.game.random.uniform(0, math.tau)
    ewe, lamb = ewe_and_lamb(sim, around(-3, bearing), at(0, 0))
    wolf = set_on(sim, lamb, around(20, bearing))
    between, trails = [], []
    while lamb.health == lamb.max_health and wolf.alive and sim.entities.now < _TICKS:
        sim.run()
        if wolf.distance_to(lamb) <= _DANGER:
            between.append(is_between(ewe, lamb, wolf))
            trails.append((wolf.position, ewe.position, lamb.position))
    bitten_at = sim.entities.now if lamb.health < lamb.max_health else math.inf
    return Chase(sum(between) / len(between), bitten_at, trails)


def run():
    on, off = ([chase(seed, parenting) for seed in SEEDS] for parenting in (True, False))
    shares, control = ([each.share_between for each in chases] for chases in (on, off))
    bitten, bitten_alone = ([each.bitten_at for each in chases] for chases in (on, off))
    checks = [
        Check(
            "she is between them for most of the chase, and without parenting under a tenth",
            min(shares) > 0.5 and max(control) < 0.1,
            f"{listed(shares)} (control {listed(control)})",
        ),
        Check(
            "the lamb is bitten later, if at all",
            median(bitten) > median(bitten_alone),
            f"in tick {listed(bitten, 0)} (control {listed(bitten_alone, 0)})",
        ),
    ]
    return Result(checks, (on, off))


def plot(data, figure):
    panels = figure.subplots(1, 2, sharex=True, sharey=True)
    for axes, chases, colour, state in zip(panels, data, (ON, OFF), ("on", "off"), strict=True):
        moments = [moment for each in chases for moment in each.trails]
        wolves = [_seen_from(lamb, wolf, wolf) for wolf, _, lamb in moments]
        ewes = [_seen_from(lamb, ewe, wolf) for wolf, ewe, lamb in moments]
        axes.scatter(*zip(*wolves, strict=True), color=ACCENTS[0], s=4, label="wolf")
        axes.scatter(*zip(*ewes, strict=True), color=colour, s=10, label="mother")
        axes.scatter(0, 0, color="black", s=30, marker="x", label="lamb")
        axes.set(title=f"Parenting {state}: each tick of 5 chases")
        axes.set(xlabel="Blocks from the lamb, towards the wolf")
        axes.legend(loc="upper right")
    panels[0].set(ylabel="Blocks to one side")


def _seen_from(origin, place, aim):
    """Along the line to `aim`, and across it."""
    (x, _, z), (to_x, _, to_z) = place - origin, (aim - origin).normalized()
    return x * to_x + z * to_z, x * to_z - z * to_x
