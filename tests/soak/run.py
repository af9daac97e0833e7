"""One soak, from an empty folder to a stopped server."""

import json
import os
import re
import shutil
import statistics
import time
from contextlib import ExitStack
from pathlib import Path
from random import Random

import click

from tests.benchmarks.scenes import land
from tests.benchmarks.scenes.scenes import MIXTURE, SPARES
from tests.benchmarks.scenes.stage import Stage
from tests.e2e.harness import ServerProcess, network
from tests.soak import hoppers, keeper, saboteur, views
from tests.soak.bots import Bots
from tests.soak.traffic import Traffic
from tests.soak.verdict import WINDOWS
from tests.soak.watch import Watch
from wildrock.world.items import full_name

LOSS, ROUND_TRIP = 0.02, 0.08

_ROOT = Path(__file__).parents[2]
_SETTINGS = {
    "level-type": "default",
    "level-seed": land.SEED,
    "difficulty": "normal",
    "mob-spawning": "true",
    "view-distance": views.VIEW_DISTANCE,
    "tick-distance": 5,
    "enable-lan-visibility": "false",
}
# Or the time of day would make one window dearer than another.
_RULES = ("gamerule dodaylightcycle false", "gamerule doweathercycle false", "time set midnight")
_KINDS = [*map(full_name, MIXTURE * 2), hoppers.HOPPER]
_SAMPLES_PER_PERIOD = 6
_LEAST_SECONDS_BETWEEN_COMPARISONS = 90
_GATHERING_SECONDS = 180
_AGREEING_SECONDS = 30
_PAUSE = 0.1


def soak(record, folder, seed, sabotage):
    """Fill in the record. An AssertionError means that the run could not go on."""
    data, random = folder / "data", Random(seed)
    (data / "plugins").mkdir(parents=True)
    for plugin in (keeper, hoppers, *[saboteur] * sabotage):
        shutil.copy(plugin.__file__, data / "plugins")
    settings = _SETTINGS | {"max-players": record.bots, "autosave-interval": round(record.period)}
    with ExitStack() as running:
        site = running.enter_context(network.far_apart(LOSS, ROUND_TRIP))
        bots = running.enter_context(Bots(site.client))
        server = running.enter_context(LoggedServer(data, settings, site.server))
        server.wait_until_started()
        traffic = Traffic(bots, site, record.bots, random)
        record.drops, record.bad_packets = traffic.drops, bots.faults
        stage = Stage(server, bots, None)
        run = Run(stage, traffic, record, folder)
        try:
            run.set_the_scene(seed)
            run.play()
            server.stop()
            record.finished = True
        finally:
            run.watch.read_log()
            click.echo(
                f"The wire carried {site.wire.carried:,} packets and lost {site.wire.lost:,}. "
                f"Its longest wait for a core was {site.wire.longest_pause:.1f} s."
            )


class LoggedServer(ServerProcess):
    def __init__(self, data, settings, machine):
        self._log = (data.parent / "server.log").open("w", buffering=1, encoding="utf-8")
        # The keeper borrows from the benchmarks.
        path = os.pathsep.join(filter(None, (os.environ.get("PYTHONPATH"), str(_ROOT))))
        super().__init__(data, settings, env={"PYTHONPATH": path}, on=machine)

    def kill(self):
        super().kill()
        self._log.close()

    def _take(self, line):
        super()._take(line)
        print(line, file=self._log)


class Run:
    def __init__(self, stage, traffic, record, folder):
        self._stage, self._traffic, self._record, self._folder = stage, traffic, record, folder
        self._server, self._bots = stage.server, stage.swarm
        self.watch = Watch(stage, traffic, record, folder)
        self._edition = 0
        self._began = self._reloaded_at = time.monotonic()

    def set_the_scene(self, seed):
        stage, parties = self._stage, self._traffic.parties
        sites = land.dry_sites(len(parties))
        for rule in _RULES:
            self._server.write(rule)
        stage.do("seed", seed)
        for names, site in zip(parties, sites, strict=True):
            stage.do("expect", names, site)
        self._gather()
        stage.wait_until(lambda: stage.do("loaded", sites, keeper.LOADED_RADIUS))
        for names, site in zip(parties, sites, strict=True):
            self._traffic.assign(stage.do("lay_out", names, site))
        count = round(self._record.mobs * SPARES / len(sites))
        for number, site in enumerate(sites):
            stage.do("keep", _KINDS, count, site, number / len(sites))

    def play(self):
        record = self._record
        comparisons = max(2, min(WINDOWS, record.seconds // _LEAST_SECONDS_BETWEEN_COMPARISONS))
        chores = {
            self._sample: record.period / _SAMPLES_PER_PERIOD,
            self._reload: record.period,
            self._compare_views: record.seconds / comparisons,
            self._show_progress: 60,
        }
        due = dict(chores)
        self._began = time.monotonic()
        while (seconds := self._seconds) < record.seconds:
            self._direct(may_leave=True)
            for chore, interval in chores.items():
                if seconds >= due[chore]:
                    chore()
                    due[chore] = (self._seconds // interval + 1) * interval
        self._compare_views(last=True)
        self._sample()
        self._show_progress()

    @property
    def _seconds(self):
        return time.monotonic() - self._began

    def _direct(self, *, may_leave):
        assert self._bots.process.poll() is None, f"The bots ended: {self._bots.faults}"
        self._traffic.direct(time.monotonic(), may_leave=may_leave)
        time.sleep(_PAUSE)

    def _gather(self):
        """Play goes on, but nobody leaves, until all are in."""
        deadline = time.monotonic() + _GATHERING_SECONDS
        while not (self._traffic.all_are_in and self._server_has_everybody()):
            assert time.monotonic() < deadline, "Some bots cannot get in."
            self._direct(may_leave=False)

    def _server_has_everybody(self):
        present = sorted(self._stage.do("names")) == sorted(self._traffic.visitors)
        return present and self._stage.do("land_is_sent")

    def _sample(self):
        self.watch.sample(self._seconds)

    def _count_objects(self):
        """With all the land loaded and no save under way, so that two counts are alike."""
        self._server.command("save", expect=r"^Sav(ed\.|ing failed)")
        self._record.objects.append(self._stage.do("live_objects"))

    def _reload(self):
        """Check that all of the last edition has run, and swap in the next."""
        if time.monotonic() < self._reloaded_at + self._record.period / 2:
            return  # A comparison has held the last one up.
        reply = self._server.command("hoppers", expect=r"^Edition (\d+) ran (.*)")
        if int(reply[1]) == self._edition and all(json.loads(reply[2]).values()):
            self._record.reloads += self._edition > 0
        else:
            self._record.bad_reloads.append(f"{reply[0]}, and {self._edition} was due")
        self._edition += 1
        file = self._server.data / "plugins" / "hoppers.py"
        file.write_text(re.sub(r"EDITION = \d+", f"EDITION = {self._edition}", file.read_text()))
        self._server.command("reload hoppers", expect="(?i)hoppers")
        self._reloaded_at = time.monotonic()

    def _compare_views(self, *, last=False):
        """Nothing changes in a frozen world, so waiting mends only what is still on the wire."""
        paused_at = time.monotonic()
        self._gather()
        self._bots.order("hold")
        self._server.command("tick freeze", expect="frozen")
        file, frozen_at = self._folder / "truth.json", time.monotonic()
        while True:
            for _ in range(round(1 / _PAUSE)):
                self._direct(may_leave=False)
            self._stage.do("write_truth", str(file))
            shown = self._bots.views()
            faults = list(views.disagreements(json.loads(file.read_text()), shown))
            if not faults or time.monotonic() > frozen_at + _AGREEING_SECONDS:
                break
        if last or not self._record.objects:
            self._count_objects()
        self._server.command("tick unfreeze", expect="running")
        self._bots.order("resume")
        self._reloaded_at += time.monotonic() - frozen_at
        self._began += time.monotonic() - paused_at  # Or a window could be left without samples.
        self._record.actors_compared.append(sum(map(len, shown.values())))
        self._record.disagreements += faults
        click.echo(
            f"Compared {self._record.actors_compared[-1]:,} sightings, in a freeze of "
            f"{time.monotonic() - frozen_at:.1f} s: {len(faults)} disagree."
        )

    def _show_progress(self):
        record = self._record
        recent, last = record.samples[-_SAMPLES_PER_PERIOD:], record.samples[-1]
        tps, wall, cpu, yardstick = (
            statistics.median(each[key] for each in recent)
            for key in ("tps", "tick_ms", "world_cpu_ms", "yardstick_us")
        )
        cores = ", ".join(
            f"{who} {statistics.mean(each['cores'][who] for each in recent):.2f}"
            for who in last["cores"]
        )
        faults = (record.errors, record.drops, record.bad_packets, record.bad_reloads)
        click.echo(
            f"{self._seconds / 60:4.1f} min: {last['players']} players, {last['mobs']} mobs, "
            f"{last['entities'] - last['mobs']} others; {tps:.1f} TPS, tick {wall:.1f} ms, "
            f"CPU {cpu:.1f} ms, yardstick {yardstick:.0f} µs; {last['megabytes']:.0f} MB; "
            f"cores: {cores}; {sum(map(len, faults))} faults"
        )
