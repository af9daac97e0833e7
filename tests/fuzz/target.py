"""What a fuzz target is, and what counts as a fault in one."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

SEPARATOR = b"\n--\n"
"""Between the parts of one input. Unlike a length, it survives what is inserted before it."""


@dataclass(frozen=True)
class Target:
    feed: Callable[[bytes], object]
    seeds: Sequence[bytes]
    """Sound inputs: none is refused."""
    refusals: tuple[type[Exception], ...]
    """The errors that the parser declares."""
    words: Sequence[str] = ()
    """Worth inserting."""
    reshape: Callable[[bytes, Sequence[str], Random], bytes] | None = None
    """Changes one value and keeps the form whole, which random bytes seldom do."""
    complaints: tuple[str, ...] = ()
    """Parts of the logged errors by which it refuses."""
    rounds: int = 40
    """How many mutations CI tries."""

    def accepts(self, data):
        """Raises whatever the parser should not have, even if the server caught and logged it."""
        logger, alarm = logging.getLogger("wildrock"), _Alarm(logging.ERROR)
        logger.addHandler(alarm)
        try:
            self.feed(data)
        except self.refusals:
            return False
        else:
            return not alarm.errors
        finally:
            logger.removeHandler(alarm)
            for error in alarm.errors:
                assert any(part in error for part in self.complaints), error


class _Alarm(logging.Handler):
    def __init__(self, level):
        super().__init__(level)
        self.errors = []

    def emit(self, record):
        self.errors.append(self.format(record))


def joined(*parts):
    return SEPARATOR.join(parts)


def parts_of(data, count):
    """Exactly so many, the missing ones empty."""
    return (data.split(SEPARATOR, count - 1) + [b""] * count)[:count]


def text_of(data):
    return data.decode(errors="replace")


def must_not_fail(function, *arguments):
    """For a step after parsing, where even the parser's own error is a fault."""
    try:
        return function(*arguments)
    except Exception as error:
        raise AssertionError(f"what was accepted cannot be used: {error!r}") from error


def put(path, data):
    """As a new file: some file systems wait for the disk when an old one is overwritten."""
    path.unlink(missing_ok=True)
    path.write_bytes(data)
