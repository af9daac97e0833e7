"""Creating a world's database, and vetting one before anything is written to it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from wildrock.protocol.nbt import Flavour, decode_nbt
from wildrock.world.storage.errors import StorageError
from wildrock.world.storage.formats import DATABASE_FORMAT, refuse_newer, refuse_newer_level

APPLICATION_ID = int.from_bytes(b"Wldr")

SCHEMA = f"""
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {DATABASE_FORMAT};
    CREATE TABLE records (
        key BLOB PRIMARY KEY NOT NULL, value BLOB NOT NULL, deflated INTEGER NOT NULL
    );
    CREATE TABLE level (id INTEGER PRIMARY KEY CHECK (id = 0), nbt BLOB NOT NULL);
"""

_MAGIC = b"SQLite format 3\0"
_HEADER_SIZE = 100
_FORMAT_FIELD = slice(60, 64)
_APPLICATION_ID_FIELD = slice(68, 72)


def create_database(path: Path) -> None:
    with new_database(path):
        pass


@contextmanager
def new_database(path: Path) -> Iterator[sqlite3.Connection]:
    """The file appears whole or not at all, so an empty one is always a sign of damage."""
    log = _log_of(path)
    if log.exists() and log.stat().st_size:
        raise StorageError(f"{path} is missing, though its log {log.name} is there")
    draft = path.with_name(f"{path.name}.new")
    draft.unlink(missing_ok=True)
    try:
        with closing(sqlite3.connect(draft)) as connection:
            # A draft that fails is thrown away, so it needs no journal.
            connection.executescript(f"PRAGMA journal_mode = OFF; {SCHEMA}")
            yield connection
            connection.commit()
            connection.execute("PRAGMA journal_mode = WAL")
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def read_only(path: Path, *, immutable: bool = False) -> sqlite3.Connection:
    address = f"{path.resolve().as_uri()}?mode=ro&immutable={immutable:d}"
    return sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)


def check_database(path: Path, *, writable: bool = True) -> None:
    with path.open("r+b" if writable else "rb") as file:  # Fails early if we could not save.
        header = file.read(_HEADER_SIZE)
    if len(header) < _HEADER_SIZE and _MAGIC.startswith(header[: len(_MAGIC)]):
        raise damaged(path, "it has been truncated")
    if not header.startswith(_MAGIC) or header[_APPLICATION_ID_FIELD] != APPLICATION_ID.to_bytes(4):
        raise StorageError(f"{path} is not a Wildrock world")
    # Before SQLite sees it, since even a reader makes or changes files beside the database.
    refuse_newer(path, int.from_bytes(header[_FORMAT_FIELD]), DATABASE_FORMAT)
    _refuse_newer_save(path)

    # Read-only: on closing, any other connection would copy the log into a damaged file.
    with closing(read_only(path)) as connection:
        # SQLite would take the missing end of a last page for zeros.
        (page_size,) = connection.execute("PRAGMA page_size").fetchone()
        if path.stat().st_size % page_size:
            raise damaged(path, "it has been truncated")
        (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise damaged(path, verdict.splitlines()[-1])


def _refuse_newer_save(path: Path) -> None:
    """After a crash, the version and the level data that count are those in the log."""
    with closing(read_only(path, immutable=not _log_of(path).exists())) as connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        refuse_newer(path, version, DATABASE_FORMAT)
        with suppress(sqlite3.Error, ValueError):  # Damage is found and explained later.
            for (nbt,) in connection.execute("SELECT CAST(nbt AS BLOB) FROM level").fetchall():
                refuse_newer_level(path, decode_nbt(nbt, Flavour.LITTLE_ENDIAN))


def _log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def damaged(path: Path, cause: object) -> StorageError:
    return StorageError(f"{path} is damaged ({cause}); restore it from a backup")
