"""What a settled world, a flood, a forest fire and a chain of TNT cost in each tick.

Run it with `python -m tests.benchmarks.nature`. Times are of the CPU, in milliseconds.
"""

import gc
import statistics
import time

from wildrock.server.testing import Simulation

SETTLED_RADIUS = 22
"""About 1,600 chunks."""
BIG_BOX = "-16 -50 -16 15 -19 15"


def timed(action):
    began = time.thread_time()
    action()
    return 1000 * (time.thread_time() - began)


def report(label, step, until, max_ticks):
    gc.collect()
    gc.freeze()
    times = [timed(step)]
    while len(times) < max_ticks and not until():
        times.append(timed(step))
    median = statistics.median(times)
    print(f"{label:34} {len(times):4} ticks, median {median:5.2f}, longest {max(times):5.1f}")


def flat_world(*commands):
    sim = Simulation(pinned_radius=4)
    sim.spawn("minecraft:cow", (0, 50, 0))
    sim.game.nature.explosions.explode((0, 51, 0), 4)  # So that the kernels are loaded.
    sim.run(40)
    for command in commands:
        sim.game.commands.run_console(command, lambda _: None)
    return sim


def settled_terrain():
    sim = Simulation(level_type="default", pinned_radius=SETTLED_RADIUS)
    sim.run_until(lambda: sim.game.world.light_is_settled, 20_000)
    for sky in ("clear", "rain"):
        sim.command(f"weather {sky}")
        label = f"Nature in {len(sim.game.world.simulated_chunks)} chunks, {sky}"
        report(label, lambda: (sim.game.level.tick(), sim.game.nature.tick()), bool, 400)


def after(label, *commands):
    sim = flat_world(*commands)
    report(label, sim.run, lambda: not sim.game.block_updates.pending, 300)


def chain_of_tnt():
    sim = flat_world("fill 0 -60 0 4 -57 4 tnt")
    sim.game.nature.explosions.explode((2, -58, 2), 4)

    def is_over():
        return all(entity.identifier != "minecraft:tnt" for entity in sim.entities.snapshot())

    report("100 TNT", sim.run, is_over, 300)


if __name__ == "__main__":
    settled_terrain()
    for block in ("stone", "water", "sand"):
        after(f"32,768 blocks of {block}", f"fill {BIG_BOX} {block}")
    after("3,721 fires", "fill -30 -60 -30 30 -59 30 oak_leaves", "fill -30 -58 -30 30 -58 30 fire")
    chain_of_tnt()
