"""The log, on standard output and in files. Nothing that a player typed can begin a line."""

import logging
import queue
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import QueueHandler, QueueListener, RotatingFileHandler
from pathlib import Path

log = logging.getLogger(__name__)

FILE_BYTES = 10_000_000
OLD_FILES = 5

_BACKLOG = 10_000
"""Lines on their way to the file. If the disk stalls, later ones reach standard output alone."""
# Controls, line separators, what reverses the direction of text, and halves of surrogate pairs.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_FORMATTING_CODE = re.compile(r"§.")
_TRACEBACK_MARGIN = "  | "


class Verbatim(str):
    """A message for scripts, which keeps its line breaks and any §. Never a player's text."""


def printable(text: str) -> str:
    """Without the game's colour codes, and with control characters spelled out."""
    if isinstance(text, Verbatim):
        return "\n".join(map(_spelled_out, text.split("\n")))
    return _spelled_out(_FORMATTING_CODE.sub("", text))


def _spelled_out(text: str) -> str:
    return _UNPRINTABLE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


class _Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        time = self.formatTime(record, "%Y-%m-%d %H:%M:%S")
        message = record.msg if isinstance(record.msg, Verbatim) else record.getMessage()
        lines = [f"[{time} {record.levelname}] {printable(message)}"]
        # An exception may quote a player.
        for trace in (record.exc_info and self.formatException(record.exc_info), record.stack_info):
            if trace:
                lines += (_TRACEBACK_MARGIN + printable(line) for line in trace.split("\n"))
        return "\n".join(lines)


class _StandardOutput(logging.Handler):
    """Looks the stream up each time, since the terminal's prompt puts its own in its place."""

    def emit(self, record: logging.LogRecord) -> None:
        try:
            sys.stdout.write(f"{self.format(record)}\n")
            sys.stdout.flush()
        except Exception:
            self.handleError(record)


class LogFiles(QueueHandler):
    """Gathers lines from the moment that it is added, and has a thread of its own write them."""

    def __init__(self) -> None:
        self._lines: queue.Queue[logging.LogRecord] = queue.Queue()
        super().__init__(self._lines)
        self.setFormatter(_Formatter())

    def enqueue(self, record: logging.LogRecord) -> None:
        if self._lines.qsize() < _BACKLOG:
            self._lines.put(record)

    @contextmanager
    def writing(self, folder: Path) -> Iterator[None]:
        """A log that cannot be written is no reason to keep players out."""
        files = []
        try:
            folder.mkdir(exist_ok=True)
            path = folder / "server.log"
            files.append(RotatingFileHandler(path, "a", FILE_BYTES, OLD_FILES, "utf-8"))
        except OSError as error:
            log.warning("There will be no log file in %s: %s", folder, error.strerror)
        writer = QueueListener(self._lines, *files)
        writer.start()
        try:
            yield
        except Exception as error:  # It is the caller's to show, but belongs in the file too.
            last_words = {"msg": f"The server failed: {error}", "levelname": "ERROR"}
            self.handle(logging.makeLogRecord(last_words))
            raise
        finally:
            writer.stop()
            for file in files:
                with suppress(OSError):
                    file.close()


def set_up_logging() -> LogFiles:
    """The result keeps what is logged, until it is told where to write it."""
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")
    screen, files = _StandardOutput(), LogFiles()
    screen.setFormatter(_Formatter())
    logging.basicConfig(level=logging.INFO, handlers=[screen, files])
    logging.getLogger("httpx").setLevel(logging.WARNING)  # It reports every request.
    return files
