"""`wildrock serve` as an owner runs it, on a free loopback port."""

import os
import re
import sys

from tests.e2e.harness.child import PATIENCE, Child

HOST = "127.0.0.1"
START_PATIENCE = 600.0
"""A first start compiles the kernels."""

_SETTINGS = {"spawn-delay": 0, "level-type": "flat", "mob-spawning": "false"}
_ON_LOOPBACK = {"server-ip": HOST, "server-port": 0}
# The server outlives its input, so if we are killed, this process notices and ends it.
_WATCHDOG = "import os, signal, sys; sys.stdin.read(); os.kill(int(sys.argv[1]), signal.SIGTERM)"
_LOG_PREFIX = re.compile(r"^\[[\d :-]+ [A-Z]+\] ")
_TROUBLE = re.compile(r"^\[[\d :-]+ (ERROR|CRITICAL)\]|^Traceback")


class ServerLog:
    """Reading what a Child that runs the server prints, and typing in its console."""

    @property
    def messages(self):
        """Its lines, without their times and levels."""
        return [_LOG_PREFIX.sub("", line) for line in self.lines]

    @property
    def errors(self):
        return [line for line in self.lines if _TROUBLE.search(line)]

    def wait_until_started(self):
        self.wait_for_log(r"^Server started\.$", timeout=START_PATIENCE)
        self.port = int(self.wait_for_log(r"^Listening on UDP [\d.]+:(\d+)")[1])
        return self

    def mark(self):
        """A value for `since`, which then leaves out all that has been logged so far."""
        return len(self.lines)

    def wait_for_log(self, pattern, *, since=0, timeout=PATIENCE):
        """The match of a regular expression in the first message that has one."""

        def first_match():
            messages = (_LOG_PREFIX.sub("", line) for line in self.lines[since:])
            return next(filter(None, (re.search(pattern, text) for text in messages)), None)

        return self.wait_until(first_match, f"logging {pattern!r}", timeout)

    def command(self, line, *, expect, timeout=PATIENCE):
        """Type a command, and return the match of `expect` in its reply."""
        since = self.mark()
        self.write(line)
        return self.wait_for_log(expect, since=since, timeout=timeout)


class ServerProcess(ServerLog, Child):
    """Starts at once. `settings` become --set flags, and `env` adds to the environment.

    `on` a Machine of its own, it listens where it would by default.
    """

    def __init__(self, data, settings=None, *, offline=True, env=None, on=None):
        self.data = data
        self.port = None
        settings = _SETTINGS | ({} if on else _ON_LOOPBACK) | (settings or {})
        assert offline or "auth-discovery-url" in settings, "it would call Microsoft's service"
        flags = [f"--set={key}={value}" for key, value in settings.items()]
        flags += ["--offline"] if offline else []
        super().__init__(
            "The server",
            [sys.executable, "-m", "wildrock.server", "serve", "--data", data, *flags],
            on=on,
            cwd=data.parent,
            env=os.environ | {"PYTHONIOENCODING": "utf-8"} | (env or {}),
        )
        self._watchdog = Child("Watchdog", [sys.executable, "-c", _WATCHDOG, str(self.process.pid)])

    def kill(self):
        self._watchdog.kill()
        super().kill()

    def stop(self):
        self.write("stop")
        assert self.wait_for_exit() == 0, self.lines
