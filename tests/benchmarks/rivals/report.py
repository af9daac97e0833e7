"""The sides' figures in columns, and the verdicts."""

import math

import click

from tests.benchmarks.scenes.figures import MIN_MOVED, MIN_TPS
from tests.benchmarks.swarm import WALK

_LEAST_PACE = 0.8 * WALK * 20
_LEAST_SIMULATED = 0.9
_GAIT_TOLERANCE = 0.15

_ROWS = {
    "CPU a mob a tick, all-in (us)": lambda side: f"{side.all_in * 1e6:.2f}",
    "CPU a mob a tick, above none (us)": lambda side: f"{side.above_none * 1e6:.2f}",
    "CPU a tick (ms)": lambda side: f"{side.full.cpu_per_tick * 1e3:.2f}",
    "CPU a tick with no mobs (ms)": lambda side: f"{side.empty.cpu_per_tick * 1e3:.2f}",
    "Ticks a second": lambda side: f"{side.full.tps:.2f}",
    "Resident memory (MB)": lambda side: f"{side.full.megabytes:.0f}",
    "Mobs simulated": lambda side: side.full.simulated,
    "Mobs ticked in any one tick": lambda side: f"{side.gait.ticked:.0%}",
    "Mobs that moved over a block": lambda side: f"{side.full.moved:.0%}",
    "Mobs walking in any one tick": lambda side: f"{side.gait.share:.0%}",
    "Their speed (blocks a tick)": lambda side: f"{side.gait.stride:.3f}",
    "Moves a witness sees a tick": lambda side: f"{side.full.moves_per_witness_tick:.0f}",
    "Sent to a client (kB/s)": lambda side: f"{side.full.bytes_per_client_second / 1e3:.1f}",
    "Players' pace (blocks a second)": lambda side: f"{side.full.pace:.1f}",
    "Clients' own CPU a tick (ms)": lambda side: f"{side.full.clients_cpu_per_tick * 1e3:.2f}",
    "JIT, not charged (of a core)": lambda side: f"{side.compiling:.0%}",
}


def show(outcomes):
    click.echo(f"\n{'':36}" + "".join(f"{side.name:>20}" for side in outcomes))
    for title, cell in _ROWS.items():
        click.echo(f"{title:36}" + "".join(f"{cell(each):>20}" for each in outcomes.values()))
    click.echo()


def verdicts(scene, rival, ours, theirs):
    """Each target, met or not."""
    targets = {
        "Wildrock keeps 20 TPS": ours.full.tps >= MIN_TPS,
        "half of Wildrock's mobs move": ours.full.moved >= MIN_MOVED,
        "on both sides the players walked and the mobs were simulated": all(
            _was_played(scene, each.full) for each in (ours, theirs)
        ),
    }
    if not rival.thinks:
        alike = abs(theirs.gait.share / ours.gait.share - 1) <= _GAIT_TOLERANCE
        targets["its mobs walk as often as ours"] = alike
    for measure, our_cpu, their_cpu in (
        ("all-in", ours.all_in, theirs.all_in),
        ("above none", ours.above_none, theirs.above_none),
    ):
        # In a tiny scene, noise can outweigh the mobs.
        ratio = our_cpu / their_cpu if min(our_cpu, their_cpu) > 0 else math.nan
        most = rival.most_of_its_cpu
        targets[f"{measure}, our CPU a mob is {ratio:.2f} of its (at most {most:g})"] = (
            ratio <= most
        )
    return targets


def _was_played(scene, figures):
    return (
        figures.players == scene.players
        and figures.pace >= _LEAST_PACE
        and figures.simulated >= _LEAST_SIMULATED * scene.mobs
    )
