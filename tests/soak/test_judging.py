"""Each of the soak's checks passes on a sound record, and fails on one that is spoilt."""

import pytest

from tests.soak.traffic import NETHERNET, TRANSPORTS
from tests.soak.verdict import LEAST_PER_BOT_HOUR, Record, judge
from tests.soak.views import PLAYER, disagreements

HOUR, BOTS = 3600, 30


def sound_hour():
    record = Record(HOUR, BOTS, 5000, period=60, reloads=58, finished=True)
    record.objects = [{"Mob": 5000}, {"Mob": 5100}]
    record.actors_compared = [15_000] * 6
    for seconds in range(10, HOUR + 11, 10):
        deeds = {deed: rate * BOTS * seconds // HOUR for deed, rate in LEAST_PER_BOT_HOUR.items()}
        gauges = {"megabytes": 400, "world_cpu_ms": 10, "tick_ms": 12, "threads": 9, "files": 20}
        counts = {"seconds": seconds, "mobs": 5050, "saves": seconds // 60}
        record.samples.append(gauges | counts | {"deeds": {t: dict(deeds) for t in TRANSPORTS}})
    return record


def failures(record):
    return [check.title for check in judge(record) if not check.passed]


def test_a_sound_hour_passes_despite_its_warm_up_and_a_busy_neighbour():
    record = sound_hour()
    for sample in record.window(0):
        sample.update(megabytes=200, world_cpu_ms=2)
    for sample in record.window(5)[::2]:
        sample.update(tick_ms=80)

    assert failures(record) == []


@pytest.mark.parametrize(
    ("key", "change_in_an_hour", "title"),
    [
        ("megabytes", 70, "Resident memory, MB"),
        ("world_cpu_ms", 5, "World thread's CPU, ms a tick"),
        ("tick_ms", 12, "Wall time, ms a tick"),
        ("threads", 10, "Threads"),
        ("files", 10, "Open files"),
        ("mobs", -500, "Mobs"),
        ("saves", -40, "Autosaves"),
    ],
)
def test_a_steady_drift_fails(key, change_in_an_hour, title):
    record = sound_hour()
    for sample in record.samples:
        sample[key] += change_in_an_hour * sample["seconds"] / HOUR

    assert failures(record) == [title]


@pytest.mark.parametrize(
    ("field", "value", "title"),
    [
        ("finished", False, "Ran to its end"),
        ("errors", ["Traceback"], "Errors in the log"),
        ("drops", ["Bot3"], "Bots dropped"),
        ("bad_packets", ["Bot3"], "Undecodable or senseless packets"),
        ("disagreements", ["Bot3 shows a ghost"], "Views agree"),
        ("actors_compared", [], "Views agree"),
        ("actors_compared", [15_000, 0], "Views agree"),
        ("objects", [{"Mob": 5000}, {"Mob": 6000}], "Live Python objects"),
        ("reloads", 3, "Reloads"),
        ("bad_reloads", ["Edition 3"], "Reloads"),
        ("samples", [], "Samples"),
    ],
)
def test_a_fault_fails(field, value, title):
    record = sound_hour()
    setattr(record, field, value)

    assert failures(record) == [title]


def test_a_deed_must_be_done_on_each_transport_and_to_the_end():
    record = sound_hour()
    for sample in record.samples:
        del sample["deeds"][NETHERNET]["vanish"]
        for deeds in sample["deeds"].values():
            deeds["respawn"] = min(deeds["respawn"], 100)

    assert failures(record) == ["Vanish", "Respawn"]


TRUTH = {
    "players": {"Alex": [1, 0, 64, 0], "Sam": [2, 500, 64, 0]},
    "entities": [[3, "cow", 10, 64, 0], [4, "pig", 70, 64, 0], [5, "pig", 80, 64, 0]],
}
COW = {3: ("minecraft:cow", [10, 64, 0])}


@pytest.mark.parametrize("view", [COW, COW | {4: ("minecraft:pig", [70, 64, 0])}])
def test_an_actor_at_the_edge_may_be_shown_or_not(view):
    assert list(disagreements(TRUTH, {"Alex": view, "Sam": {}})) == []


@pytest.mark.parametrize(
    ("view", "fault"),
    [
        ({}, "misses minecraft:cow 3, 10.0 blocks away"),
        (COW | {9: ("minecraft:pig", [0, 64, 0])}, "shows a ghost: minecraft:pig 9"),
        (COW | {2: (PLAYER, [9, 64, 0])}, "still shows minecraft:player 2, 500.0 blocks away"),
        (
            COW | {5: ("minecraft:pig", [80, 64, 0])},
            "still shows minecraft:pig 5, 80.0 blocks away",
        ),
        ({3: ("minecraft:pig", [10, 64, 0])}, "shows minecraft:cow 3 as minecraft:pig"),
        (
            {3: ("minecraft:cow", [10, 64.1, 0])},
            "shows minecraft:cow 3 0.10 blocks from where it is",
        ),
    ],
)
def test_a_wrong_view_is_described(view, fault):
    assert list(disagreements(TRUTH, {"Alex": view, "Sam": {}})) == [f"Alex {fault}"]


@pytest.mark.parametrize(("x", "faults"), [(111, 2), (114, 0)])
def test_players_must_see_each_other_only_within_the_land_that_they_have(x, faults):
    truth = {"players": {"Alex": [1, 15, 64, 0], "Sam": [2, x, 64, 0]}, "entities": []}

    assert len(list(disagreements(truth, {"Alex": {}, "Sam": {}}))) == faults


def test_a_player_whom_no_bot_plays_is_noticed():
    assert list(disagreements(TRUTH, {"Alex": COW})) == [
        "Sam is playing according to only one side"
    ]
