"""The scene that every side plays, and what comes of it."""

import math
import time
from collections import Counter
from dataclasses import dataclass

from tests.benchmarks.scenes.figures import Figures
from tests.benchmarks.scenes.land import SPACING
from tests.benchmarks.scenes.scenes import MIXTURE, SCATTER_RADIUS

SPECIES = tuple(kind for kind in MIXTURE if kind != "spider")
"""PowerNukkitX's spider has no AI."""

_ROUTE_RADIUS, _ROUTE_CORNERS = 12, 5
_LEAST_CHUNKS = 280
"""A view of 10 chunks has about 314."""
_QUIET_SECONDS = 2


@dataclass(frozen=True)
class Scene:
    mobs: int
    players: int
    ticks: int
    jvm_warm_up: float


@dataclass(frozen=True)
class Gait:
    share: float
    """Of the ticks of all mobs, those in which one went anywhere."""
    stride: float
    """Blocks in each of those."""
    ticked: float
    """Of the ticks of all mobs, those that the server really ran."""


@dataclass(frozen=True)
class Outcome:
    full: Figures
    empty: Figures
    gait: Gait
    compiling: float
    """The share of a core that a JIT compiler took meanwhile. It is not in the figures."""

    @property
    def all_in(self):
        return self.full.cpu_per_mob

    @property
    def above_none(self):
        return (self.full.cpu_per_tick - self.empty.cpu_per_tick) / self.full.simulated


def play(side, scene, gait=None):
    """A side whose mobs do not think is given the `gait` to walk with."""
    columns = math.ceil(math.sqrt(scene.players))
    sites = [
        (SPACING * (2 + number % columns), side.floor, SPACING * (2 + number // columns))
        for number in range(scene.players)
    ]
    half = scene.ticks // 2
    with side.open() as stage:
        _set_players_walking(stage, sites)
        if not side.compiles_as_it_runs:
            empty = _measure_empty(stage, half)

        if not side.thinks:
            stage.do("set_gait", gait.share, gait.stride)
        for number, site in enumerate(sites):
            count = len(range(number, scene.mobs, len(sites)))
            stage.do("scatter", SPECIES, count, site, SCATTER_RADIUS)
        warm_at = time.monotonic() + (scene.jvm_warm_up if side.compiles_as_it_runs else 0)
        stage.wait_ticks(half)
        stage.wait_until(lambda: time.monotonic() >= warm_at)
        start = stage.do("clock")
        full = stage.measure(ticks=scene.ticks)
        compiling = _share_compiling(start, stage.do("clock"))
        gait = _watch_gait(stage, half // 2)

        if side.compiles_as_it_runs:  # Earlier, this would have measured its compiler.
            stage.do("clear")
            empty = _measure_empty(stage, half)
    return Outcome(full, empty, gait, compiling)


def _measure_empty(stage, ticks):
    stage.wait_ticks(ticks // 2)
    return stage.measure(ticks=ticks)


def _set_players_walking(stage, sites):
    names = stage.admit(len(sites))
    stage.swarm.wait_for_all(names)
    routes = dict(zip(names, map(_route_round, sites), strict=True))
    for name in names:
        stage.protect(name)
    stage.swarm.report()  # Forget the chunks around the spawn.
    for name, route in routes.items():
        stage.teleport(name, route[0])
    _wait_for_land(stage)
    for name, route in routes.items():
        stage.swarm.run(name, route)


def _route_round(site):
    x, y, z = site
    angles = (math.tau * corner / _ROUTE_CORNERS for corner in range(_ROUTE_CORNERS))
    return [
        (round(x + _ROUTE_RADIUS * math.cos(a)), y, round(z + _ROUTE_RADIUS * math.sin(a)))
        for a in angles
    ]


def _wait_for_land(stage):
    """Until each player has been sent its view, and no more come."""
    chunks = Counter()

    def all_sent():
        time.sleep(_QUIET_SECONDS)
        new = {name: seen["chunks"] for name, seen in stage.swarm.report().items()}
        chunks.update(new)
        return not any(new.values()) and min(chunks.values()) >= _LEAST_CHUNKS

    stage.wait_until(all_sent)


def _watch_gait(stage, ticks):
    stage.do("count_steps")
    stage.wait_ticks(ticks)
    counts = Counter(stage.do("steps"))
    steps, mob_ticks = counts["steps"], counts["mob_ticks"]
    assert steps, "no mob took a step"
    return Gait(steps / mob_ticks, counts["blocks"] / steps, counts["ticked"] / mob_ticks)


def _share_compiling(start, end):
    return (end.get("compiling", 0) - start.get("compiling", 0)) / (end["time"] - start["time"])
