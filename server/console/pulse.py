"""`wildrock health`: a file whose time changes for as long as the world ticks.

Whoever asks only looks, so a health check needs no right to write and leaves nothing in the log.
"""

import time
from contextlib import suppress
from pathlib import Path

from wildrock.server.console.letters import POLL_SECONDS

_NAME = ".pulse"
_BEAT_SECONDS = 1.0


class Pulse:
    def __init__(self, data: Path) -> None:
        self._path = data / _NAME
        self._next_at = 0.0
        self.ticked = False
        """Set by the world thread, which leaves the disk to whoever calls `beat`."""

    def beat(self) -> None:
        # A tick that came too early for a beat is forgotten, or it would hide a stall after it.
        ticked, self.ticked = self.ticked, False
        if ticked and (now := time.monotonic()) >= self._next_at:
            self._next_at = now + _BEAT_SECONDS
            with suppress(OSError):
                self._path.touch()

    def stop(self) -> None:
        with suppress(OSError):
            self._path.unlink()


def trouble(data: Path, timeout: float) -> str | None:
    """None as soon as the server in this folder is seen to tick."""
    path, deadline = data / _NAME, time.monotonic() + timeout
    try:
        first = _last_beat(path)
        while time.monotonic() < deadline:
            time.sleep(POLL_SECONDS)
            if _last_beat(path) not in (first, None):
                return None
    except OSError as error:
        return f"Cannot look into {data}: {error.strerror}"
    if not path.exists():
        return f"No server is running in {data}, or it is still starting."
    return f"The world has not ticked for {timeout:g} s."


def _last_beat(path: Path) -> int | None:
    try:
        return path.stat().st_mtime_ns
    except FileNotFoundError:
        return None
