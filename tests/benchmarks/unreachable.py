"""What a crowd costs when it cannot reach its target, against when it can.

python -m tests.benchmarks.unreachable [--zombies 200] [--ticks 1200]
"""

import math
import random
import sys
import time

import click

from tests.entity.support import GROUND, at, build, enclose
from wildrock.entity import EntityHurt
from wildrock.entity.mobs import ZOMBIE
from wildrock.server.process.warm_up import warm_up
from wildrock.server.testing import Simulation

MAX_RATIO = 2.0
PACE_RADIUS, PACE_TICKS = 2.0, 80
NEAREST, FARTHEST = 7, 13


def in_the_open(sim):
    return 0


def behind_a_fence(sim):
    enclose(sim, (-4, -4), (4, 4), "oak_fence", height=1)
    return 0


def on_a_tower(sim):
    build(sim, (-3, 3, -3), (3, 3, 3), "glass")
    return 4


@click.command()
@click.option("--zombies", default=200, type=click.IntRange(1, 5000))
@click.option("--ticks", default=1200, type=click.IntRange(100, 100_000))
def main(zombies, ticks):
    """Print the figures, and exit with 1 if being thwarted costs over twice as much."""
    warm_up()
    reachable, worst = None, 0.0
    for stage in (in_the_open, behind_a_fence, on_a_tower):
        seconds, hunting, struck = measure(stage, zombies, ticks)
        assert struck is (stage is in_the_open), "the stage does not hold"
        reachable = reachable or seconds
        worst = max(worst, seconds / reachable)
        click.echo(
            f"{stage.__name__.replace('_', ' '):16}{seconds * 1e3:.3f} ms of CPU a tick, "
            f"x{seconds / reachable:.2f}, {hunting} hunting"
        )
    click.echo(f"{'Met' if worst <= MAX_RATIO else 'MISSED'}: at most x{MAX_RATIO:g}")
    sys.exit(0 if worst <= MAX_RATIO else 1)


def measure(stage, count, ticks):
    """Only the entities' share of each tick is timed, from the moment that they appear."""
    sim, rng, blows = Simulation(seed=1, view_distance=3), random.Random(1), []
    height = stage(sim)
    player = sim.join(at=at(0, 0, up=height)).player
    sim.game.events.subscribe(EntityHurt, lambda event: (blows.append(event), event.cancel()))
    crowd = []
    for _ in range(count):
        angle, distance = rng.uniform(0, math.tau), rng.uniform(NEAREST, FARTHEST)
        place = (distance * math.cos(angle), GROUND, distance * math.sin(angle))
        crowd.append(sim.entities.spawn(ZOMBIE, place, states=()))
        crowd[-1].target = player

    began = time.process_time()
    for tick in range(ticks):
        # The player paces about, which keeps every path going stale.
        angle = math.tau * tick / PACE_TICKS
        feet = at(PACE_RADIUS * math.cos(angle), PACE_RADIUS * math.sin(angle), up=height)
        sim.entities._follow_client(player, feet)
        sim.entities._tick()
    seconds = (time.process_time() - began) / ticks
    hunting = sum(zombie.target is player for zombie in crowd)
    return seconds, hunting, any(blow.victim is player for blow in blows)


if __name__ == "__main__":
    main()
