"""A server and its players on two machines of the benchmark's own, joined by a cable."""

import json
import shutil
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
import psutil

from tests.benchmarks.scenes import land
from tests.benchmarks.scenes.figures import Figures
from tests.benchmarks.swarm import WALK, Swarm
from tests.e2e.harness import ServerProcess, network

TICKS = 400
"""Twenty seconds, and all that the server's clock remembers."""
SETTLING_TICKS = 200
CATCH_UP_TICKS = 100
ON_TIME = 0.01
"""In seconds, from when a tick is due."""
WITNESSES = 2
PATIENCE = 600

_SETTINGS = {
    "level-type": "default",
    "level-seed": land.SEED,
    "max-players": 200,
    "difficulty": "normal",
    "tick-distance": 5,
    "autosave-interval": 3600,
    "enable-lan-visibility": "false",
}
_SIMULATED_RADIUS = 56
_RULES = (
    "gamerule dodaylightcycle false",
    "gamerule doweathercycle false",
    "time set midnight",
)
# Monsters hunt and strike them as usual, but they must live to keep walking.
_PROTECTIONS = ("resistance infinite 3", "regeneration infinite 5", "saturation infinite 0")


@contextmanager
def open_stage(transport="raknet", while_measuring=None, settings=None):
    with ExitStack() as running:
        data = Path(running.enter_context(tempfile.TemporaryDirectory()), "data")
        (data / "plugins").mkdir(parents=True)
        shutil.copy(Path(__file__).with_name("stagehand.py"), data / "plugins")
        site = running.enter_context(network.lan())
        settings = _SETTINGS | (settings or {})
        server = running.enter_context(ServerProcess(data, settings, on=site.server))
        server.wait_until_started()
        for rule in _RULES:
            server.write(rule)
        address = site.address if transport == "raknet" else f"http://{site.address}"
        swarm = running.enter_context(Swarm(site.client, address))
        yield Stage(server, swarm, while_measuring)
        assert not server.errors, server.errors


class Stage:
    def __init__(self, server, swarm, while_measuring):
        self.server, self.swarm = server, swarm
        self.names = []
        self._while_measuring = while_measuring

    def do(self, method, *arguments):
        """Call a method of the stagehand."""
        order = f"stage {json.dumps([method, *arguments])}"
        reply = self.server.command(order, expect="^stage (.*)", timeout=PATIENCE)
        result, error = json.loads(reply[1])
        assert error is None, error
        return result

    def admit(self, count):
        """Begin to log in this many more players, ten a second, and return their names."""
        names = [f"Bot{len(self.names) + number}" for number in range(count)]
        for name in names:
            self.swarm.join(name, witness=len(self.names) < WITNESSES)
            self.names.append(name)
            time.sleep(0.095)
        return names

    def send_players_to(self, sites):
        """A new player to each, and wait for its land."""
        names = self.admit(len(sites))
        self.swarm.wait_for_all(names)
        for name, site in zip(names, sites, strict=True):
            self.protect(name)
            self.teleport(name, site)
        self.wait_until(lambda: self.do("loaded", sorted(set(sites)), _SIMULATED_RADIUS))

    def protect(self, name):
        self.server.wait_for_log(f"^{name} joined")
        for effect in _PROTECTIONS:
            self.server.write(f"effect {name} {effect} true")

    def set_walking(self, sites, radius=12, speed=WALK):
        for name, site in zip(self.names, sites, strict=True):
            route = self.do("route", site, radius)
            self.teleport(name, route[0])
            self.swarm.run(name, route, speed)

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, "the scene never became ready"
            assert not self.swarm.faults, self.swarm.faults
            time.sleep(0.25)

    def wait_ticks(self, ticks, since=None):
        end = ticks + (self.do("clock")["tick"] if since is None else since)
        while (left := end - self.do("clock")["tick"]) > 0:
            assert not self.swarm.faults, self.swarm.faults
            time.sleep(left / 20)

    def settle(self):
        """Until the land has all been made and sent, and the mobs have found things to do."""
        self.wait_until(lambda: self.do("land_is_sent"))
        self.wait_ticks(SETTLING_TICKS)

    def measure(self, meanwhile=lambda: None, ticks=TICKS):
        self.do("census")
        self._wait_to_catch_up()
        before = self._sample()
        with self._while_measuring(self.server) if self._while_measuring else ExitStack():
            meanwhile()
            self.wait_ticks(ticks, since=before["tick"])
            after = self._sample()
        change = {key: after[key] - before[key] for key in before.keys() & _COUNTERS}
        ticks, seconds, players = change["tick"], change["time"], after["players"]
        witnesses = [after["clients"][name] for name in self.names[:WITNESSES]]
        pings = [each for witness in witnesses for each in witness["ping_seconds"] or ()]
        return Figures(
            self.do("census"),
            players,
            ticks / seconds,
            *after["tick_seconds"],
            cpu_per_tick=change["cpu"] / ticks,
            entities_cpu_per_tick=change.get("entities_cpu", 0) / ticks,
            clients_cpu_per_tick=change["clients_cpu"] / ticks,
            megabytes=psutil.Process(self.server.process.pid).memory_info().rss / 1e6,
            bytes_per_client_second=change["bytes"] / seconds / players,
            moves_per_witness_tick=np.mean([witness["moves"] for witness in witnesses]) / ticks,
            pace=change["walked"] / seconds / before["players"],
            ping_p99=np.quantile(pings, 0.99) if pings else np.nan,
        )

    def _wait_to_catch_up(self):
        """Ticks that the census held up run back to back. A server that is too slow never stops."""
        end = self.do("clock")["tick"] + CATCH_UP_TICKS
        self.wait_ticks(20)
        # Other servers do not say how late they are.
        while (clock := self.do("clock")).get("late", 0) > ON_TIME and clock["tick"] < end:
            time.sleep(0.1)

    def _sample(self):
        return self.do("clock") | {
            "clients": self.swarm.report(),
            "clients_cpu": sum(psutil.Process(self.swarm.process.pid).cpu_times()[:2]),
            "bytes": bytes_sent_by(self.server.process.pid),
        }

    def teleport(self, name, place):
        since = self.swarm.mark()
        self.server.write(f"tp {name} {' '.join(map(str, place))}")
        self.swarm.expect("moved", name.__eq__, since=since)


_COUNTERS = {"tick", "time", "cpu", "entities_cpu", "clients_cpu", "bytes", "walked"}


def bytes_sent_by(pid):
    """All that has left a process's machine by its cable, headers included."""
    for line in Path(f"/proc/{pid}/net/dev").read_text().splitlines():
        device, _, counters = line.partition(":")
        if device.strip() == "eth0":
            return int(counters.split()[8])
    raise LookupError("the machine has no cable")
