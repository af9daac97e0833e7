"""Sampling the server and what has been done on it, into the record and into files."""

import json
import re
import time
from collections import Counter, defaultdict

import psutil

_LEFT = re.compile(r"\] (Bot\d+) left the game: (.*)")
_WAYS_OUT = {
    "the client disconnected": "leave",
    "timed out": "vanish",
    "You logged in from another place.": "vanish",
}
"""A farewell that the wire loses makes a vanishing too."""


class Watch:
    def __init__(self, stage, traffic, record, folder):
        self._stage, self._traffic, self._record, self._folder = stage, traffic, record, folder
        self._server = psutil.Process(stage.server.process.pid)
        self._bots = psutil.Process(stage.swarm.process.pid)
        self._departures = defaultdict(Counter)
        self._lines_read = 0
        self._last = self._read_counters()

    def sample(self, seconds):
        self.read_log()
        last, now = self._last, self._read_counters()
        self._last = now
        ticks, elapsed = max(1, now["tick"] - last["tick"]), now["time"] - last["time"]
        deeds = defaultdict(Counter)
        for name, visitor in self._traffic.visitors.items():
            deeds[visitor.transport].update(now["deeds"].get(name, {}))
            deeds[visitor.transport].update(self._departures[name])
        sample = {
            "seconds": seconds,
            **{key: now[key] for key in ("players", "mobs", "entities", "chunks", "saves")},
            "tps": ticks / elapsed,
            "tick_ms": 1000 * now["tick_seconds"],
            "world_cpu_ms": 1000 * (now["world_cpu"] - last["world_cpu"]) / ticks,
            "yardstick_us": 1e6 * now["yardstick_seconds"],
            "megabytes": _own_megabytes(self._server),
            "python_blocks": now["python_blocks"],
            "threads": self._server.num_threads(),
            "files": self._server.num_fds(),
            "cores": {who: (used - last["cpu"][who]) / elapsed for who, used in now["cpu"].items()},
            "deeds": deeds,
        }
        self._record.samples.append(sample)
        with (self._folder / "samples.jsonl").open("a") as file:
            print(json.dumps(sample), file=file)

    def read_log(self):
        lines = self._stage.server.lines[self._lines_read :]
        self._lines_read += len(lines)
        for name, why in (left.groups() for left in map(_LEFT.search, lines) if left):
            if why in _WAYS_OUT:
                self._departures[name][_WAYS_OUT[why]] += 1
            elif why != "Server closed":
                self._record.drops.append(f"{name}, says the server: {why}")
        self._record.errors = self._stage.server.errors

    def _read_counters(self):
        cpu = {
            "server": sum(self._server.cpu_times()[:2]),
            "bots": sum(self._bots.cpu_times()[:2]),
            "wire": time.process_time(),
        }
        return self._stage.do("sample") | {"time": time.monotonic(), "cpu": cpu}


def _own_megabytes(process):
    """Without the pages of libraries, whose eviction by the system would hide as much growth."""
    memory = process.memory_info()
    return (memory.rss - memory.shared) / 1e6
