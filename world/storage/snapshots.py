"""Whole copies of a database that a server goes on writing to.

Nothing here opens the live file but through SQLite: closing any other handle to it would drop
the process's POSIX locks.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from wildrock.world.storage.database import check_database, read_only
from wildrock.world.storage.errors import StorageError


def copy_database(path: Path, copy: Path) -> None:
    """Write the last save to a new file, and vet that. Saves need not wait for it."""
    try:
        with closing(read_only(path)) as source, closing(sqlite3.connect(copy)) as target:
            source.backup(target)  # In one step, and so of one moment.
        check_database(copy)
    except sqlite3.Error as error:
        raise StorageError(f"cannot copy {path}: {error}") from error


def pin_file(writer: sqlite3.Connection, path: Path) -> sqlite3.Connection | None:
    """Move every save into the file itself, and keep it so until the result is closed.

    SQLite changes no page that a reader may need, so later saves stay in the write-ahead log.
    None if somebody is still reading an earlier save.
    """
    (patience,) = writer.execute("PRAGMA busy_timeout").fetchone()
    writer.execute("PRAGMA busy_timeout = 0")  # Chunks cannot load while we have the writer.
    try:
        busy, _, _ = writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    finally:
        writer.execute(f"PRAGMA busy_timeout = {patience}")
    if busy:
        return None
    reader = read_only(path)
    reader.execute("BEGIN")
    reader.execute("SELECT count(*) FROM level").fetchone()
    return reader
