"""Lines from a standard input that has no prompt: a pipe, a file or a plain terminal."""

import os
import sys
import threading
import time
from collections.abc import Callable

_READ_SIZE = 4096
_POLL_SECONDS = 0.05


def read_lines(take: Callable[[str], object]) -> None:
    """Returns at once. A thread calls `take` with each line, until the input ends."""
    if sys.stdin is not None:
        threading.Thread(target=_read, args=(take,), name="console", daemon=True).start()


def _read(take: Callable[[str], object]) -> None:
    # Not through sys.stdin, whose lock a thread that is still reading would hold at exit.
    unfinished = b""
    while data := _read_some():
        *lines, unfinished = (unfinished + data).split(b"\n")
        for line in lines:
            take(line.decode("utf-8-sig", "replace"))
    take(unfinished.decode("utf-8-sig", "replace"))


def _read_some() -> bytes:
    while True:
        try:
            return os.read(sys.stdin.fileno(), _READ_SIZE)
        except BlockingIOError:  # Another program has left the input in non-blocking mode.
            time.sleep(_POLL_SECONDS)
        except OSError:  # Such as after the terminal has gone. We carry on without it.
            return b""
