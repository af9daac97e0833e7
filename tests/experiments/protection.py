"""A mother puts herself between wolf and lamb.

The wolf runs at the lamb from 20 blocks, and the ewe begins 3 blocks behind the lamb, so only
overtaking it can put her between. Both flee in the control too: only parenting is off.
"""

import math
from typing import NamedTuple

from tests.entity.ecology.chases import around, ewe_and_lamb, is_between, set_on
from tests.entity.support import at, record
from tests.experiments.support import ACCENTS, OFF, ON, SEEDS, Check, Result, listed
from wildrock.server.testing import Simulation

_TICKS = 400
_DANGER = 10
"""The share is counted while the wolf is within this of the lamb, until somebody is hurt."""


class Chase(NamedTuple):
    share_between: float
    lamb_hurt_first: bool
    trails: list
    """Where wolf, ewe and lamb were in each tick that counts."""


def chase(seed, parenting):
    sim = Simulation(seed=seed, ecology=True, pinned_radius=6)
    sim.set_profile("sheep", only=("fleeing", "parenting"), parenting=parenting)
    bearing, blows = sim.game.random.uniform(0, math.tau), record(sim)
    ewe, lamb = ewe_and_lamb(sim, around(-3, bearing), at(0, 0))
    wolf = set_on(sim, lamb, around(20, bearing))
    between, trails = [], []
    while not blows and sim.entities.now < _TICKS:
        sim.run()
        if wolf.distance_to(lamb) <= _DANGER:
            between.append(is_between(ewe, lamb, wolf))
            trails.append((wolf.position, ewe.position, lamb.position))
    lamb_first = bool(blows) and blows[0][1].victim is lamb
    return Chase(sum(between) / len(between), lamb_first, trails)


def run():
    on, off = ([chase(seed, parenting) for seed in SEEDS] for parenting in (True, False))
    shares, control = ([each.share_between for each in chases] for chases in (on, off))
    bitten, bitten_alone = (sum(each.lamb_hurt_first for each in chases) for chases in (on, off))
    checks = [
        Check(
            "she is between them for most of the chase, and without parenting under a tenth",
            min(shares) > 0.5 and max(control) < 0.1,
            f"{listed(shares)} (control {listed(control)})",
        ),
        Check(
            "the first blow falls on the lamb less often",
            bitten < bitten_alone,
            f"{bitten} of {len(SEEDS)} (control {bitten_alone})",
        ),
    ]
    return Result(checks, (on, off))


def plot(data, figure):
    for axes, chases, title in zip(
        figure.subplots(1, 2, sharey=True), data, ("Parenting on", "Parenting off"), strict=True
    ):
        colour = ON if chases is data[0] else OFF
        for number, each in enumerate(chases):
            wolf = [math.dist(wolf, lamb) for wolf, _, lamb in each.trails]
            ewe = [_towards(lamb, ewe, wolf) for wolf, ewe, lamb in each.trails]
            axes.plot(wolf, color=ACCENTS[0], linewidth=1, label=None if number else "wolf")
            axes.plot(ewe, color=colour, linewidth=1, label=None if number else "mother")
        axes.axhline(0, color="black", linewidth=0.8, label="lamb")
        axes.set(title=f"{title}, 5 seeds", xlabel="Ticks with the wolf within 10 blocks")
        axes.legend(loc="upper right", ncols=3)
    figure.axes[0].set(ylabel="Blocks from the lamb, towards the wolf", ylim=(-8, 13))


def _towards(origin, place, aim):
    return sum(a * b for a, b in zip(place - origin, (aim - origin).normalized(), strict=True))
