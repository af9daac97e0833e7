"""A stampede spreads from neighbour to neighbour, and dies out.

A wolf that is after a sheep stands still at one end of a herd 36 blocks long, for 100 ticks.
Only the nearest sheep are within their flight distance. In the control `stampede_radius` is 0.
"""

from statistics import correlation
from typing import NamedTuple

from tests.entity.ecology.chases import STATUE, is_fleeing, set_on, standing
from tests.entity.support import at
from tests.experiments.support import OFF, ON, SEEDS, Check, Result, listed
from wildrock.server.testing import Simulation

FLIGHT_DISTANCE = 10
_SPACING, _JITTER = 3, 0.8
_WOLF_TICKS, _TICKS = 100, 300
_A_DASH = 3


class Stampede(NamedTuple):
    starts: list[tuple[float, int]]
    """For each that ran: how far from the wolf it had stood, and the tick in which it bolted."""
    far_share: float
    """Of those beyond the flight distance, how many ran at least 3 blocks away."""
    running: list[int]


def stampede(seed, *, spreads, rows=12):
    sim = Simulation(seed=seed, ecology=True, pinned_radius=4)
    fleeing = {"flight_distance": FLIGHT_DISTANCE} | ({} if spreads else {"stampede_radius": 0})
    sim.set_profile("sheep", only=("fleeing",), fleeing=fleeing)

    def place(step):
        return step * _SPACING + sim.game.random.uniform(-_JITTER, _JITTER)

    herd = [
        standing(sim, "sheep", at(place(x) - 20, place(z))) for x in range(rows) for z in (-1, 0, 1)
    ]
    wolf = set_on(sim, herd[0], at(-27, 0), STATUE)
    stood, first_steps, running = {sheep: wolf.distance_to(sheep) for sheep in herd}, {}, []
    for tick in range(_TICKS):
        if tick == _WOLF_TICKS:
            ran = [each for each in herd if wolf.distance_to(each) > stood[each] + _A_DASH]
            wolf.remove()
        sim.run()
        fleeing_now = list(filter(is_fleeing, herd))
        running.append(len(fleeing_now))
        first_steps = dict.fromkeys(fleeing_now, tick) | first_steps
    far = {sheep for sheep in herd if stood[sheep] > FLIGHT_DISTANCE + 1}
    starts = [(stood[sheep], tick) for sheep, tick in first_steps.items()]
    return Stampede(starts, len(far.intersection(ran)) / len(far), running)


def run():
    on, off = ([stampede(seed, spreads=spreads) for seed in SEEDS] for spreads in (True, False))
    shares, control = ([each.far_share for each in runs] for runs in (on, off))
    waves = [correlation(*zip(*each.starts, strict=True)) for each in on]
    left = [each.running[-1] for each in on]
    checks = [
        Check(
            "over 0.8 of the sheep beyond the flight distance run, and under 0.1 in the control",
            min(shares) > 0.8 and max(control) < 0.1,
            f"{listed(shares)} (control {listed(control)})",
        ),
        Check("farther ones start later: correlation above 0.9", min(waves) > 0.9, listed(waves)),
        Check("none still runs 200 ticks after the wolf has gone", not any(left), listed(left, 0)),
    ]
    return Result(checks, (on, off))


def plot(data, figure):
    wave, count = figure.subplots(1, 2)
    for runs, colour, label in zip(data, (ON, OFF), ("stampedes on", "off"), strict=True):
        starts = [start for each in runs for start in each.starts]
        wave.scatter(*zip(*starts, strict=True), color=colour, s=10, alpha=0.7, label=label)
        for each in runs:
            count.plot(each.running[:200], color=colour, linewidth=1)
    wave.axvline(FLIGHT_DISTANCE, color="black", linewidth=0.6, label="flight distance")
    wave.set(xlabel="Blocks from the wolf", ylabel="Tick in which it bolts", title="It spreads")
    wave.legend(loc="lower right")
    count.set(xlabel="Tick", ylabel="Sheep running, of 36", title="It dies out")
