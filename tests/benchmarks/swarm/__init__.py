"""The benchmarks' players: gophertunnel, by the hundred, in one Go process."""

import json
from pathlib import Path

from tests.e2e.harness.child import GameClientProcess
from tests.e2e.harness.install import build_go

WALK, SPRINT = 0.215, 0.28
"""Blocks a tick."""
JOIN_PATIENCE = 180


class Swarm(GameClientProcess):
    """`address` is HOST:PORT for RakNet, or a URL for NetherNet."""

    def __init__(self, machine, address, program=None):
        program = program or build_go("swarm", Path(__file__).parent)
        super().__init__("The swarm", [program, address], on=machine)

    def join(self, name, *, witness=False):
        """Returns at once. Only a witness goes on reading once it has a route."""
        self._order("join", name=name, witness=witness)

    def wait_for_all(self, names):
        def all_in():
            return self.faults or set(names) <= set(self.received("spawned"))

        self.wait_until(all_in, "everybody spawning", JOIN_PATIENCE)
        assert not self.faults, self.faults

    def run(self, name, route, speed=WALK):
        """Go round and round these places for the feet. With none, stand still."""
        self._order("run", name=name, route=route, speed=speed)

    def report(self):
        """By name, since the last report: `moves`, `chunks`, times `put_back`, `ping_seconds`."""
        since = self.mark()
        self._order("report")
        return self.expect("report", lambda _: True, since=since)

    def _order(self, order, **details):
        self.write(json.dumps({"order": order, **details}))
