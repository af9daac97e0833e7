"""What LevelDB's tables, logs and manifests have in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import google_crc32c

DELETION, VALUE = 0, 1
"""The kinds of entry."""
TRAILER_SIZE = 8
"""In tables and manifests, a key ends with its sequence number and kind."""

_CRC_OFFSET = 0xA282EAD8


class DatabaseError(Exception):
    """A file is missing or damaged. The message names it."""


class Entry(NamedTuple):
    """One write. Entries sort by key, and then newest first."""

    key: bytes
    negated_sequence: int
    value: bytes | None
    """None is a deletion."""


def checksum(data: bytes) -> int:
    """CRC-32C, rotated and offset so that data which holds checksums gets a good one too."""
    crc: int = google_crc32c.value(data)
    return ((crc >> 15 | crc << 17) + _CRC_OFFSET) & 0xFFFFFFFF


def stored_key(key: bytes, sequence: int) -> bytes:
    return key + (sequence << 8 | VALUE).to_bytes(TRAILER_SIZE, "little")


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Put the file's name on whatever goes wrong."""
    name = f"{path.parent.name}/{path.name}"
    try:
        yield
    except FileNotFoundError:
        raise DatabaseError(f"{name} is missing") from None
    except OSError as error:
        raise DatabaseError(f"{name} cannot be read: {error.strerror}") from error
    except ValueError as error:
        raise DatabaseError(f"{name} is damaged: {error}") from error
