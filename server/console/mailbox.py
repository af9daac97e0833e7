"""The server's side of `wildrock send` and `health`. A thread of its own touches the files."""

import logging
import os
import queue
import threading
import time
from collections import deque
from contextlib import suppress
from pathlib import Path

import msgspec

from wildrock.server.console import letters
from wildrock.server.console.letters import End, Line
from wildrock.server.console.pulse import Pulse
from wildrock.server.process.logs import printable

log = logging.getLogger(__name__)

MAX_OPEN_REQUESTS = 64
_HEARTBEAT_SECONDS = 1.0
_MOST_BYTES = 65_536
"""Far more than a command may have, so one that is cut short is still refused."""


class Request:
    """Any thread may answer it."""

    def __init__(self, command: str, reply: Path) -> None:
        self.command = command
        self.ended = False
        self._reply = reply
        self._unsent: deque[Line | End] = deque()
        self._written_at = time.monotonic()

    def say(self, text: str, success: bool) -> None:
        if not self.ended:
            self._unsent.append(Line(printable(text), success))

    def end(self) -> None:
        self._unsent.append(End())
        self.ended = True

    def flush(self) -> bool:
        """Whether there is more to come, and somebody to read it."""
        ended, now = self.ended, time.monotonic()
        messages = [self._unsent.popleft() for _ in range(len(self._unsent))]
        if messages or now - self._written_at > _HEARTBEAT_SECONDS:
            self._written_at = now
            try:
                with self._reply.open("r+b") as file:  # Never made anew, once the sender has left.
                    file.seek(0, os.SEEK_END)
                    file.write(msgspec.json.Encoder().encode_lines(messages) or b"\n")
            except OSError:
                self.ended = ended = True
        return not ended


class Mailbox:
    def __init__(self, data: Path) -> None:
        self._data = data
        self.pulse = Pulse(data)
        self._waiting: queue.SimpleQueue[Request] = queue.SimpleQueue()
        self._open: list[Request] = []
        self._refused: set[Path] = set()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="mailbox", daemon=True)

    def start(self) -> None:
        for path in self._data.glob(f"{letters.PREFIX}*"):  # Meant for an earlier server.
            with suppress(OSError):
                path.unlink()
        self._thread.start()

    def next_request(self) -> Request | None:
        return None if self._waiting.empty() else self._waiting.get()

    def stop(self) -> None:
        if self._thread.is_alive():
            self._closing.set()
            self._thread.join()
            self.pulse.stop()
        for request in self._open:
            if not request.ended:
                request.say("The server stopped before it had answered.", success=False)
                request.end()
            request.flush()

    def poll(self) -> None:
        """One round of its thread's work."""
        for path in self._requests()[: MAX_OPEN_REQUESTS - len(self._open)]:
            self._take(path)
        self._open = [request for request in self._open if request.flush()]

    def _run(self) -> None:
        while not self._closing.wait(letters.POLL_SECONDS):
            self.pulse.beat()
            self.poll()

    def _requests(self) -> list[Path]:
        try:
            names = [name for name in os.listdir(self._data) if name.startswith(letters.PREFIX)]
        except OSError:
            return []
        paths = {self._data / name for name in names if name.endswith(letters.REQUEST)}
        self._refused &= paths
        return sorted(paths - self._refused)

    def _take(self, path: Path) -> None:
        reply = path.with_suffix(letters.REPLY)
        try:
            with path.open("rb") as file:
                command = file.read(_MOST_BYTES).decode(errors="replace")
            letters.create(reply)
            path.unlink()
        except OSError as error:
            with suppress(OSError):
                reply.unlink()
            if not isinstance(error, FileNotFoundError):  # Or else the sender has given up.
                self._refused.add(path)
                log.warning("A command from wildrock send cannot be taken: %s", error)
        else:
            request = Request(command, reply)
            self._open.append(request)
            self._waiting.put(request)
