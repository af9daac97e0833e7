"""`wildrock serve` on a pseudo-terminal, and the screen that its owner would see."""

import os
import pty
import select
import subprocess
import sys
import termios
import time

import pyte

from tests.e2e.harness.child import PATIENCE
from tests.e2e.harness.server import HOST

_ROWS, _COLUMNS = 40, 160
_SETTINGS = {"server-ip": HOST, "server-port": 0, "level-type": "flat", "mob-spawning": "false"}


class ServerOnTerminal:
    def __init__(self, data):
        self.data = data
        self._ours, self._theirs = pty.openpty()
        termios.tcsetwinsize(self._theirs, (_ROWS, _COLUMNS))
        self._screen = pyte.Screen(_COLUMNS, _ROWS)
        self._screen.write_process_input = self.press  # It answers where the cursor is.
        self._stream = pyte.ByteStream(self._screen)
        flags = [f"--set={key}={value}" for key, value in _SETTINGS.items()]
        self._process = subprocess.Popen(
            [sys.executable, "-m", "wildrock.server", "serve", "--data", data, "--offline", *flags],
            stdin=self._theirs,
            stdout=self._theirs,
            stderr=self._theirs,
            env=os.environ | {"TERM": "xterm"},
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()
        os.close(self._ours)
        os.close(self._theirs)

    @property
    def lines(self):
        return [line.rstrip() for line in self._screen.display if line.strip()]

    @property
    def echoes(self):
        """As it does for a shell, and does not while a prompt has it."""
        _, _, _, local_modes, *_ = termios.tcgetattr(self._theirs)
        return bool(local_modes & termios.ECHO)

    def press(self, keys):
        os.write(self._ours, keys.encode())

    def wait_for(self, text, *, then=None, timeout=PATIENCE):
        """Until `text` is on the screen, and the last line is exactly `then`."""
        deadline = time.monotonic() + timeout
        while not (any(text in line for line in self.lines) and then in (None, self.lines[-1])):
            ready, _, _ = select.select([self._ours], [], [], 1)
            alive = ready or self._process.poll() is None
            assert alive and time.monotonic() < deadline, "\n".join(self.lines)  # noqa: PT018
            if ready:
                self._stream.feed(os.read(self._ours, 65536))

    def wait_for_exit(self):
        return self._process.wait(PATIENCE)
