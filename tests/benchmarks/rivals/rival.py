"""Another server on the stage, on a machine that has no way out.

Its stagehand is typed `stage METHOD WORD...`, and prints `stage [RESULT, ERROR]` as ours does.
"""

import json
import math
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil

from tests.benchmarks.scenes.stage import PATIENCE, Stage
from tests.benchmarks.swarm import Swarm
from tests.e2e.harness import network
from tests.e2e.harness.child import Child
from tests.e2e.harness.server import ServerLog


@contextmanager
def open_rival(label, command, *, swarm_program=None, furnish=lambda folder: None):
    with ExitStack() as running:
        folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
        furnish(folder)
        site = running.enter_context(network.lan())
        server = running.enter_context(RivalProcess(label, command, on=site.server, cwd=folder))
        server.wait_for_log("^The stage is ready", timeout=PATIENCE)
        swarm = running.enter_context(Swarm(site.client, site.address, swarm_program))
        yield RivalStage(server, swarm, while_measuring=None)
        assert not server.errors, server.errors


class RivalProcess(ServerLog, Child):
    @property
    def errors(self):
        return [line for line in self.lines if "ERROR" in line or "FATAL" in line]

    def seconds_compiling(self):
        """The CPU of a JVM's compilers, which a server that has run for days no longer spends."""
        seconds = 0
        for thread in psutil.Process(self.process.pid).threads():
            with suppress(FileNotFoundError, ProcessLookupError):
                name = Path(f"/proc/{self.process.pid}/task/{thread.id}/comm").read_text()
                if name.startswith(("C1 Compiler", "C2 Compiler")):
                    seconds += thread.user_time + thread.system_time
        return seconds


class RivalStage(Stage):
    def do(self, method, *arguments):
        order = " ".join(["stage", method, *map(_words, arguments)])
        reply = self.server.command(order, expect=r"^stage (\[.*\])", timeout=PATIENCE)
        result, error = json.loads(reply[1])
        assert error is None, error
        if method == "clock":
            result["compiling"] = self.server.seconds_compiling()
            result["cpu"] -= result["compiling"]
            result["tick_seconds"] = [math.nan] * 3  # They do not time their ticks as we do.
        return result

    def protect(self, name):
        """Their stagehands do it unasked."""
        self.server.wait_for_log(f"^{name} joined")

    def teleport(self, name, place):
        since = self.swarm.mark()
        self.do("teleport", name, place)
        self.swarm.expect("moved", name.__eq__, since=since)


def _words(argument):
    """Species are joined by commas, and a place is three words."""
    if not isinstance(argument, tuple | list):
        return str(argument)
    return ("," if isinstance(argument[0], str) else " ").join(map(str, argument))
