"""A process that we talk to in lines of text, and that never outlives its test."""

import atexit
import json
import subprocess
import threading
from contextlib import suppress

PATIENCE = 60.0
"""Seconds to wait for anything. Only a failing test waits this long."""
_LINES_SHOWN = 15
_CHARACTERS_SHOWN = 250


class Child:
    """`lines` holds all that it has printed, on either stream. It may run `on` a Machine."""

    def __init__(self, label, arguments, *, on=None, **popen_options):
        self.label = label
        self.lines = []
        self._ended = False
        self._changed = threading.Condition()
        self.process = subprocess.Popen(
            on.wrap(arguments) if on else arguments,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="backslashreplace",
            **popen_options,
        )
        atexit.register(self.kill)
        self._reader = threading.Thread(target=self._read, name=label, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def write(self, line):
        self.process.stdin.write(f"{line}\n")
        self.process.stdin.flush()

    def end_input(self):
        with suppress(BrokenPipeError):
            self.process.stdin.close()

    def wait_until(self, condition, what, timeout=PATIENCE):
        """The first true result of `condition`, which is tried again after each line."""
        with self._changed:
            self._changed.wait_for(lambda: self._ended or condition(), timeout)
            if result := condition():
                return result
            fate = "ended" if self._ended else f"waited {timeout:g} s"
            tail = "\n".join(line[:_CHARACTERS_SHOWN] for line in self.lines[-_LINES_SHOWN:])
        raise AssertionError(f"{self.label} {fate} without {what}. Its last lines:\n{tail}")

    def wait_for_exit(self, timeout=PATIENCE):
        """Its exit status, once all of its output has been read."""
        self.wait_until(lambda: self._ended, "exiting", timeout)
        return self.process.wait(timeout)

    def kill(self):
        """As `kill -9` does. Harmless if it has ended already."""
        self.process.kill()
        self.process.wait()
        self._reader.join()
        self.end_input()
        atexit.unregister(self.kill)

    def _take(self, line):
        self.lines.append(line)

    def _read(self):
        try:
            with self.process.stdout:
                for line in self.process.stdout:
                    with self._changed:
                        self._take(line.rstrip("\n"))
                        self._changed.notify_all()
        finally:
            with self._changed:
                self._ended = True
                self._changed.notify_all()


class GameClientProcess(Child):
    """A client that prints events as JSON: each packet under its library's name, and a few more.

    `faults` lists what it could not decode, and anything else that it printed.
    """

    def __init__(self, label, arguments, **popen_options):
        self.events = []
        self.faults = []
        super().__init__(label, arguments, **popen_options)

    def __exit__(self, error_type, *_):
        try:
            self.leave()
        finally:
            self.kill()
        assert error_type or not self.faults, f"{self.label}: {self.faults}"

    def leave(self):
        self.end_input()
        self.wait_for_exit()

    def mark(self):
        """A value for `since`, which then leaves out all that has come so far."""
        return len(self.events)

    def received(self, kind, since=0):
        return [data for name, data in self.events[since:] if name == kind]

    def expect(self, kind, where=lambda _: True, *, since=0):
        """Wait for the first event of a kind that passes a test."""
        return self.wait_until(lambda: [*filter(where, self.received(kind, since))], kind)[0]

    def _take(self, line):
        super()._take(line)
        if not (line.startswith("{") and (message := _parsed(line))):
            self.faults.append(line)
            return
        kind, data = message["event"], message.get("data")
        if kind == "fault":
            self.faults.append(data)
        self._note(kind, data)

    def _note(self, kind, data):
        self.events.append((kind, data))


def _parsed(line):
    """None for a line that a dying client left unfinished."""
    try:
        return json.loads(line)
    except json.JSONDecodeError:
        return None
