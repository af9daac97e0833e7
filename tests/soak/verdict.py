"""Judging what a soak has recorded."""

import statistics
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from tests.soak.traffic import TRANSPORTS

WINDOWS = 6
"""The first is the warm-up. The last is compared with the second."""
LEAST_STRENGTH = 0.98

LEAST_PER_BOT_HOUR = {
    "join": 5,
    "leave": 2,
    "vanish": 1,
    "step": 10_000,
    "wound a mob": 200,
    "kill a mob": 50,
    "wound a player": 20,
    "die": 5,
    "respawn": 5,
    "place a block": 20,
    "break a block": 20,
}
"""On each transport, and again in the last window alone."""


def _lower_quartile(values):
    return sorted(values)[len(values) // 4]


class Gauge(NamedTuple):
    """It is level if it rises by no more than `share` of its early value plus `slack`."""

    title: str
    key: str
    share: float = 0.0
    slack: float = 0.0
    summary: object = statistics.median


GAUGES = (
    Gauge("Resident memory, MB", "megabytes", share=0.10),
    # Other work on the machine only ever adds to these, so the quieter samples are the truer.
    Gauge("World thread's CPU, ms a tick", "world_cpu_ms", share=0.25, summary=_lower_quartile),
    Gauge("Wall time, ms a tick", "tick_ms", share=0.50, summary=_lower_quartile),
    Gauge("Threads", "threads", slack=4),
    Gauge("Open files", "files", slack=4),
)
OBJECTS = Gauge("Live Python objects", "objects", share=0.10)


@dataclass
class Record:
    """A sample's `deeds` are running totals, by transport."""

    seconds: float
    bots: int
    mobs: int
    period: float
    """Between saves, and between reloads."""
    samples: list = field(default_factory=list)
    errors: list = field(default_factory=list)
    drops: list = field(default_factory=list)
    bad_packets: list = field(default_factory=list)
    reloads: int = 0
    bad_reloads: list = field(default_factory=list)
    objects: list = field(default_factory=list)
    """Counts by type: after the warm-up, and at the end."""
    actors_compared: list = field(default_factory=list)
    disagreements: list = field(default_factory=list)
    finished: bool = False

    def window(self, number):
        length = self.seconds / WINDOWS
        return [each for each in self.samples if each["seconds"] // length == number]


class Check(NamedTuple):
    title: str
    passed: bool
    found: str


def judge(record):
    yield Check("Ran to its end", record.finished, f"{record.seconds / 60:g} minutes were asked")
    yield _none("Errors in the log", record.errors)
    yield _none("Bots dropped", record.drops)
    yield _none("Undecodable or senseless packets", record.bad_packets)
    yield _views(record)
    early, late = record.window(1), record.window(WINDOWS - 1)
    if not (early and len(late) > 1 and len(record.objects) == 2):
        yield Check("Samples", False, "too few to judge the rest")
        return
    for gauge in GAUGES:
        before, after = ([each[gauge.key] for each in window] for window in (early, late))
        yield _level(gauge, gauge.summary(before), gauge.summary(after))
    yield _objects(*record.objects)
    yield from _upkeep(record, early, late)
    yield from (_deed(record, deed, late) for deed in LEAST_PER_BOT_HOUR)


def _none(title, faults):
    return Check(title, not faults, f"{len(faults)}, first: {faults[0]}" if faults else "none")


def _views(record):
    compared, title = record.actors_compared, "Views agree"
    if record.disagreements:
        return _none(title, record.disagreements)
    found = f"{len(compared)} times, {sum(compared):,} sightings in all"
    return Check(title, bool(compared) and all(compared), found)


def _level(gauge, early, late):
    most = early * (1 + gauge.share) + gauge.slack
    figures = (f"{n:,.0f}" if early > 100 else f"{n:.3g}" for n in (early, late, most))
    return Check(gauge.title, late <= most, "{} early, {} late; at most {}".format(*figures))


def _objects(early, late):
    check = _level(OBJECTS, sum(early.values()), sum(late.values()))
    growth = (Counter(late) - Counter(early)).most_common(3)
    return check._replace(found=f"{check.found} ({', '.join(f'{k} +{n}' for k, n in growth)})")


def _upkeep(record, early, late):
    mobs = [statistics.median(each["mobs"] for each in window) for window in (early, late)]
    found = "{:,.0f} early, {:,.0f} late".format(*mobs)
    yield Check("Mobs", min(mobs) >= LEAST_STRENGTH * record.mobs, found)
    least = record.seconds / record.period / 2
    saves = record.samples[-1]["saves"] - len(record.objects)  # Each count asked for one.
    yield Check("Autosaves", saves >= least, str(saves))
    if record.bad_reloads:
        yield _none("Reloads", record.bad_reloads)
    else:
        yield Check("Reloads", record.reloads >= least, str(record.reloads))


def _deed(record, deed, late):
    def done_by(sample):
        return [sample["deeds"].get(transport, {}).get(deed, 0) for transport in TRANSPORTS]

    def least(seconds):
        return int(LEAST_PER_BOT_HOUR[deed] * record.bots * seconds / 3600)

    totals = done_by(record.samples[-1])
    lately = sum(done_by(late[-1])) - sum(done_by(late[0]))
    passed = min(totals) >= max(1, least(record.seconds / len(TRANSPORTS))) and lately >= least(
        late[-1]["seconds"] - late[0]["seconds"]
    )
    found = ", ".join(f"{n:,} on {name}" for n, name in zip(totals, TRANSPORTS, strict=True))
    return Check(deed.capitalize(), passed, f"{found}; {lately:,} late")
