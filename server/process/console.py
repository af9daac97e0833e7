"""Commands from standard input, be it a terminal or a pipe."""

import os
import queue
import sys
import threading
import time

_BACKLOG = 1024
"""When this many lines are waiting, the reader waits too. None is ever dropped."""
_READ_SIZE = 4096
_POLL_SECONDS = 0.05


class Console:
    def __init__(self) -> None:
        self._lines: queue.Queue[str] = queue.Queue(_BACKLOG)

    def start(self) -> None:
        if sys.stdin is not None:
            threading.Thread(target=self._read, name="console", daemon=True).start()

    def next_line(self) -> str | None:
        try:
            return self._lines.get_nowait()
        except queue.Empty:
            return None

    def _read(self) -> None:
        # Not through sys.stdin, whose lock a thread that is still reading would hold at exit.
        unfinished = b""
        while data := self._read_some():
            *lines, unfinished = (unfinished + data).split(b"\n")
            for line in lines:
                self._put(line)
        self._put(unfinished)

    def _read_some(self) -> bytes:
        while True:
            try:
                return os.read(sys.stdin.fileno(), _READ_SIZE)
            except BlockingIOError:  # Another program has left the input in non-blocking mode.
                time.sleep(_POLL_SECONDS)
            except OSError:  # Such as after the terminal has gone. We carry on without it.
                return b""

    def _put(self, line: bytes) -> None:
        if text := line.decode("utf-8-sig", "replace").strip():
            self._lines.put(text)
