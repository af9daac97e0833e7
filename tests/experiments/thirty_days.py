"""Sheep, wolves and grass in a walled meadow for 30 game days, with starvation on.

Every other parameter is as shipped, and nothing spawns. The control has the plain goals.
Only the wolves' survival is in doubt: `scarce_at` shelters the last sheep, and `giving_up_density`
the grass.
A seed takes several minutes of CPU, so each has its own process. With THIRTY_DAYS_DATA set to a
folder, each finished run is kept there and is not run again.
"""

import json
import os
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.experiments.support import ACCENTS, OFF, ON, SEEDS, Check, Result, listed
from wildrock.entity import Cause, EntityDeath, Mob
from wildrock.entity.events import EntityBreed
from wildrock.entity.mobs import SHEEP, WOLF
from wildrock.server.testing import Simulation

DAYS, DAY_TICKS, SAMPLES_A_DAY = 30, 24_000, 4
HALF_WIDTH, FEET = 48, -60
FLOCKS, FLOCK_SIZE, PACK_SIZE = ((-28, -28), (28, -28), (0, 28)), 8, 4


def meadow(seed, *, ecology=True, half_width=HALF_WIDTH):
    sim = Simulation(seed=seed, pinned_radius=4, ecology=ecology)
    low, high = -half_width, half_width - 1
    for edge in (low, high):
        sim.fill((edge, FEET, low), (edge, FEET + 2, high), "glass")
        sim.fill((low, FEET, edge), (high, FEET + 2, edge), "glass")
    if ecology:
        for kind in ("sheep", "wolf"):
            sim.set_profile(kind, hunger={"starvation": True})
    return sim


def release(sim, kind, count, x, z):
    for _ in range(count):
        dx, dz = (sim.game.random.uniform(-4, 4) for _ in "xz")
        sim.spawn(kind, (x + dx, FEET, z + dz))


def tally_events(sim):
    tally = Counter()

    def born(event):
        tally[f"{event.mother.identifier.partition(':')[2]} born"] += 1

    def died(event):
        cause, killer = event.damage.cause, event.damage.attacker
        hunted = killer is not None and killer.identifier == WOLF.id
        how = "starved" if cause is Cause.STARVE else "killed" if hunted else f"died of {cause}"
        tally[f"{event.victim.identifier.partition(':')[2]} {how}"] += 1

    sim.game.events.subscribe(EntityBreed, born)
    sim.game.events.subscribe(EntityDeath, died)
    return tally


def census(sim):
    """Sheep, wolves, and the share of the ground that is grass."""
    living = Counter(
        e.identifier for e in sim.entities.snapshot() if isinstance(e, Mob) and e.alive
    )
    grass = sim.entities.blocks_near((0, FEET - 1, 0), "grass_block", HALF_WIDTH, 0)
    inside = sum(min(x, z) > -HALF_WIDTH and max(x, z) < HALF_WIDTH - 1 for x, _, z in grass)
    return living[SHEEP.id], living[WOLF.id], inside / (2 * HALF_WIDTH - 2) ** 2


def sprint(sim, ticks):
    sim.game.sprint(ticks, lambda: None)
    sim.run()


def live(seed, ecology, days=DAYS):
    """It ends early if a species dies out."""
    sim = meadow(seed, ecology=ecology)
    for x, z in FLOCKS:
        release(sim, SHEEP, FLOCK_SIZE, x, z)
    release(sim, WOLF, PACK_SIZE, 0, 0)
    tally, counts = tally_events(sim), [census(sim)]
    while len(counts) <= days * SAMPLES_A_DAY and all(counts[-1]):
        sprint(sim, DAY_TICKS // SAMPLES_A_DAY)
        counts.append(census(sim))
        sheep, wolves, grass = counts[-1]
        if (day := (len(counts) - 1) / SAMPLES_A_DAY).is_integer() or not (sheep and wolves):
            name = f"seed {seed}" if ecology else f"control {seed}"
            state = f"{sheep} sheep, {wolves} wolves, {grass:.0%} grass"
            print(f"    {name}, day {day:g}: {state}, {dict(sorted(tally.items()))}", flush=True)
    return {"counts": counts, "tally": dict(tally)}


def live_or_recall(seed, ecology):
    if not (folder := os.environ.get("THIRTY_DAYS_DATA")):
        return live(seed, ecology)
    path = Path(folder, f"{'seed' if ecology else 'control'}-{seed}.json")
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(live(seed, ecology)))
    return json.loads(path.read_text())


def run():
    with ProcessPoolExecutor(len(SEEDS)) as pool:
        controls = list(pool.map(live_or_recall, SEEDS, [False] * len(SEEDS)))
        runs = list(pool.map(live_or_recall, SEEDS, [True] * len(SEEDS)))
    checks = []
    for index, name in enumerate(("sheep", "wolves", "grass")):
        least = [min(sample[index] for sample in each["counts"]) for each in runs]
        lasted = all(_days(each) == DAYS for each in runs) and all(least)
        figures = f"never below {listed(least, 2 if name == 'grass' else 0)}"
        checks.append(Check(f"{name} last {DAYS} days", lasted, figures))
    for word, claim in (("born", "births"), ("killed", "kills"), ("starved", "starvations")):
        totals = [sum(n for key, n in each["tally"].items() if word in key) for each in runs]
        checks.append(Check(f"{claim} above zero", all(totals), listed(totals, 0)))
    ends = [_days(each) for each in controls]
    figures = f"by day {listed(ends)}"
    checks.append(Check("in the control a species dies out", max(ends) < DAYS, figures))
    return Result(checks, (runs, controls))


def plot(data, figure):
    figure.set_size_inches(8, 6.4)
    panels = figure.subplots(len(SEEDS), sharex=True, sharey=True)
    for seed, axes, lived, control in zip(SEEDS, panels, *data, strict=True):
        sheep, wolves, grass = zip(*lived["counts"], strict=True)
        days = [sample / SAMPLES_A_DAY for sample in range(len(sheep))]
        axes.plot(days, sheep, color=ACCENTS[1], label="sheep")
        axes.plot(days, wolves, color=ACCENTS[0], label="wolves")
        plain = [sample[0] for sample in control["counts"]]
        axes.plot(days[: len(plain)], plain[: len(days)], color=OFF, label="sheep, ecology off")
        axes.set(ylabel=f"seed {seed}", xlim=(0, DAYS))
        share = axes.twinx()
        share.plot(days, [100 * each for each in grass], color=ON, linewidth=1)
        share.set_ylim(0, 105)
        share.set_ylabel("grass, %", color=ON)
    panels[0].set_ylim(bottom=0)
    panels[-1].set_xlabel("game days")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=3)


def _days(lived):
    return (len(lived["counts"]) - 1) / SAMPLES_A_DAY
