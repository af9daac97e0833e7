"""What a mob from a pack costs, against the same mob built in.

python -m tests.benchmarks.addons [--mobs 1000] [--rounds 20]

Two worlds with the same seed take turns. Only the entities' tick is timed, by the CPU: what else
a tick does costs both alike, and would flatter the ratio.
"""

import gc
import random
import sys
import time

import click

from tests.benchmarks.addon_mobs import FILES
from tests.benchmarks.support import somewhere
from tests.plugins.addons.support import read
from wildrock.server.testing import Simulation

MOST_RATIO = 1.2
SCATTER_RADIUS = 44
SETTLING_TICKS = 100
TICKS_PER_ROUND = 20


class Scene:
    """A crowd around a player, whom monsters hunt but cannot kill."""

    def __init__(self, name, mobs, *, from_pack):
        self.sim = sim = Simulation(seed=1, pinned_radius=4, ecology=False)
        if from_pack:
            definition = read(sim, FILES[name])
            assert not definition.unsupported, (definition.unsupported, definition.errors)
            sim.entities.registry.register_mob(definition.type)
            name = definition.id
        sim.join("Alex")
        for line in ("effect Alex resistance infinite 4 true", "gamerule dodaylightcycle false"):
            sim.command(line)
        dice = random.Random(1)
        self.mobs = [sim.entities.spawn(name, somewhere(dice, SCATTER_RADIUS)) for _ in range(mobs)]
        sim.run(SETTLING_TICKS)
        self.starts = [mob.position for mob in self.mobs]
        self.seconds = 0.0
        self._tick, sim.entities._tick = sim.entities._tick, self._timed_tick

    def _timed_tick(self):
        began = time.thread_time()
        self._tick()
        self.seconds += time.thread_time() - began

    def activity(self):
        moved = sum(m.distance_to(s) > 1 for m, s in zip(self.mobs, self.starts, strict=True))
        hunting = sum(mob.target is not None for mob in self.mobs)
        return f"{moved / len(self.mobs):.0%} moved, {hunting / len(self.mobs):.0%} hunting"


def compare(name, mobs, rounds):
    scenes = [Scene(name, mobs, from_pack=from_pack) for from_pack in (False, True)]
    gc.collect()
    gc.freeze()
    for number in range(rounds):
        for scene in scenes[:: 1 if number % 2 else -1]:
            scene.sim.run(TICKS_PER_ROUND)
    for label, scene in zip(("built in", "from a pack"), scenes, strict=True):
        cost = scene.seconds / (mobs * rounds * TICKS_PER_ROUND) * 1e6
        click.echo(f"{name:8}{label:13}{cost:5.2f} us per mob per tick; {scene.activity()}")
    return scenes[1].seconds / scenes[0].seconds


@click.command()
@click.option("--mobs", default=1000, type=click.IntRange(1, 20_000))
@click.option("--rounds", default=20, type=click.IntRange(1, 1000))
def main(mobs, rounds):
    """Print the figures, and exit with 1 if the target is missed."""
    ratios = {name: compare(name, mobs, rounds) for name in FILES}
    for name, ratio in ratios.items():
        verdict = "Met" if ratio <= MOST_RATIO else "MISSED"
        click.echo(f"{verdict}: a {name} from a pack costs {ratio:.2f} times, of {MOST_RATIO}")
    sys.exit(0 if max(ratios.values()) <= MOST_RATIO else 1)


if __name__ == "__main__":
    main()
