"""A world's records by key, and its level data."""

from __future__ import annotations

import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import filelock
from nbtlib import Compound

from wildrock.protocol.nbt import Flavour, decode_nbt
from wildrock.world.storage.database import SCHEMA, check_database, create_database, damaged
from wildrock.world.storage.errors import StorageError
from wildrock.world.storage.packing import Row, pack, unpack
from wildrock.world.storage.snapshots import pin_file

DATABASE_NAME = "world.sqlite"
LOCK_NAME = "world.lock"

_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_PRIMARY_CODE = 0xFF
# A thread that calls SQLite gives up the GIL and may wait long to get it back, so a statement
# handles as many keys as SQLite's oldest limit of 999 parameters allows.
_PARAMETERS_PER_STATEMENT = 900


class WorldStore:
    """Bytes by key. Every method waits for the disk, and any thread may call them."""

    def __init__(
        self, connection: sqlite3.Connection, path: Path | None, resources: ExitStack
    ) -> None:
        """Use `open` or `in_memory`. Takes over the resources, unless it raises."""
        self._connection = connection
        self.path = path
        """Of the database. None for a world in memory."""
        self._name = str(path or "the world in memory")
        self._pin: sqlite3.Connection | None = None
        self._lock = threading.Lock()
        row = connection.execute("SELECT nbt FROM level").fetchone()
        self.level: Compound = decode_nbt(row[0], Flavour.LITTLE_ENDIAN) if row else Compound()
        """What the game keeps in level.dat, as last saved. Empty for a new world."""
        self._resources = resources.pop_all()

    @classmethod
    def open(cls, folder: Path) -> WorldStore:
        """Open the world in this folder for one server alone, creating it if there is none."""
        path = folder / DATABASE_NAME
        with _explaining_failure(path), ExitStack() as resources:
            if (folder / "db").is_dir() and not path.exists():
                raise StorageError(
                    f"{folder} holds a world in the game's own LevelDB format, which has to be "
                    "imported first"
                )
            folder.mkdir(parents=True, exist_ok=True)
            resources.enter_context(lock_of(folder))
            if not path.exists():
                create_database(path)
            check_database(path)
            connection = resources.enter_context(closing(_connect(path)))
            connection.execute("PRAGMA synchronous = FULL")
            # A write that changes nothing, to learn now and not at the first save that we cannot.
            connection.executescript("BEGIN IMMEDIATE; DELETE FROM level WHERE 0; ROLLBACK;")
            return cls(connection, path, resources)

    @classmethod
    def in_memory(cls) -> WorldStore:
        """A new world that is gone once closed."""
        resources = ExitStack()
        connection = resources.enter_context(closing(_connect(":memory:")))
        connection.executescript(SCHEMA)
        return cls(connection, None, resources)

    def read(self, keys: Iterable[bytes]) -> dict[bytes, bytes]:
        """The records that exist under these keys."""
        query = "SELECT * FROM records WHERE key IN (VALUES {})"
        with self._using("read"):
            rows = self._execute(query, [(key,) for key in keys])
        return dict(map(_unpacked, rows))

    def read_prefixed(self, prefixes: Iterable[bytes], *, up_to: int) -> dict[bytes, bytes]:
        """The records whose key is one of these prefixes and `up_to` more bytes."""
        query = (
            "WITH spans (low, high) AS (VALUES {}) SELECT records.* FROM spans CROSS JOIN records"
            " ON key BETWEEN low AND high AND length(key) <= length(high)"
        )
        with self._using("read"):
            rows = self._execute(query, [(p, p + b"\xff" * up_to) for p in prefixes])
        return dict(map(_unpacked, rows))

    def write(
        self,
        records: Mapping[bytes, bytes | None],
        level: bytes | None = None,
        *,
        pace: Callable[[Iterable[bytes]], Iterable[bytes]] = iter,
    ) -> None:
        """Put all of this on disk, or none. None deletes a record; `level` is little-endian NBT.

        The keys are taken from `pace` as their records are packed, before anything is locked.
        """
        deleted = [(key,) for key, value in records.items() if value is None]
        written = [pack(key, value) for key in pace(records) if (value := records[key]) is not None]
        new_level = self.level if level is None else decode_nbt(level, Flavour.LITTLE_ENDIAN)
        with self._using("save"), self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            self._execute("DELETE FROM records WHERE key IN (VALUES {})", deleted)
            self._execute("INSERT OR REPLACE INTO records VALUES {}", written)
            if level is not None:
                self._connection.execute("INSERT OR REPLACE INTO level VALUES (0, ?)", (level,))
        self.level = new_level

    def hold(self) -> bool:
        """Make the database file whole by itself, and leave it untouched until `resume`.

        Saves go on, into the write-ahead log. False if a reader is in the way for now.
        """
        assert self.path is not None, "a world in memory has no file"
        with self._using("hold"):
            self._pin = self._pin or pin_file(self._connection, self.path)
            return self._pin is not None

    def resume(self) -> None:
        with self._using("resume"):
            pin, self._pin = self._pin, None
            if pin is not None:
                pin.close()

    def close(self) -> None:
        """Let go of the world. It is not saved first. Closing twice does no harm."""
        with self._using("close"):
            self._resources.close()
        self.resume()  # Last, so that a file that is being copied stays as it is even now.

    def _execute(self, statement: str, rows: Sequence[Sequence[object]]) -> list[Row]:
        """Run the statement with these rows in place of its {}, a batch at a time."""
        found: list[Row] = []
        if rows:
            marks = f"({','.join('?' * len(rows[0]))})"
            batch_size = _PARAMETERS_PER_STATEMENT // len(rows[0])
            for start in range(0, len(rows), batch_size):
                batch = rows[start : start + batch_size]
                sql = statement.format(",".join([marks] * len(batch)))
                found += self._connection.execute(sql, [value for row in batch for value in row])
        return found

    @contextmanager
    def _using(self, action: str) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except sqlite3.Error as error:
                raise StorageError(f"cannot {action} {self._name}: {error}") from error


def lock_of(folder: Path) -> filelock.BaseFileLock:
    """Entering it raises filelock.Timeout if another process has the world."""
    return filelock.FileLock(folder / LOCK_NAME, timeout=0, thread_local=False)


def _unpacked(row: Row) -> tuple[bytes, bytes]:
    """Damaged terrain reads as empty, which fails its own chunk and no other."""
    try:
        return unpack(*row)
    except ValueError:
        return row[0], b""


def _connect(path: Path | str) -> sqlite3.Connection:
    # Ours differ in length, so a cache would fill with them and with the records bound to each.
    return sqlite3.connect(path, isolation_level=None, check_same_thread=False, cached_statements=0)


@contextmanager
def _explaining_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except filelock.Timeout:
        raise StorageError(f"the world in {path.parent} is in use by another server") from None
    except OSError as error:
        raise StorageError(f"cannot write to the world folder {path.parent}: {error}") from error
    except sqlite3.Error as error:
        if error.sqlite_errorcode & _PRIMARY_CODE in _DAMAGE_CODES:
            raise damaged(path, error) from error
        raise StorageError(f"cannot open {path} for writing: {error}") from error
    except ValueError as error:
        raise damaged(path, f"its level data cannot be read: {error}") from error
