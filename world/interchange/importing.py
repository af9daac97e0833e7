"""Copies a game world's records into a new database. The game's files are only read."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock
from nbtlib import Compound, Long

from wildrock.protocol.nbt import Flavour, decode_nbt, encode_nbt
from wildrock.world.interchange import level_dat
from wildrock.world.interchange.folders import LEVELDB_NAME, flush, other_files
from wildrock.world.interchange.progress import Progress, Step, Summary, unwatched
from wildrock.world.interchange.unzipping import unzip_world
from wildrock.world.leveldb import Database, DatabaseError
from wildrock.world.storage import StorageError, keys
from wildrock.world.storage.database import new_database
from wildrock.world.storage.formats import refuse_newer_level
from wildrock.world.storage.packing import Row, pack
from wildrock.world.storage.store import DATABASE_NAME, lock_of

MAX_INFLATION = 500
"""Of the records, against what was handed to us. Even a flat world stays far below it."""
ALWAYS_ALLOWED = 256 << 20

_OUR_IDS = keys.actor_key(bytes(4))
"""The game's own ids are negative, so their keys never begin like this."""


def import_world(source: Path, folder: Path, progress: Progress = unwatched) -> Summary:
    """Make a new world of a folder or a zip. It appears whole or not at all."""
    with _explaining_failure(source):
        if folder.exists() and any(folder.iterdir()):
            raise StorageError(f"{folder} already exists; move it away, or set another level-name")
        if not source.exists():
            raise StorageError("there is no such file or folder")
        if folder.resolve().is_relative_to(source.resolve()):
            raise StorageError("the new world would be inside it")
        with _scratch_beside(folder) as scratch:
            draft, zip_size = scratch / "world", None
            draft.mkdir()
            if not source.is_dir():
                (unpacked := scratch / "unpacked").mkdir()
                unzip_world(source, unpacked, progress)
                source, zip_size = unpacked, source.stat().st_size
            summary = _convert(source, draft, progress, zip_size)
            for name in other_files(source, summary.links):
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                flush(shutil.copyfile(source / name, draft / name))
            if folder.exists():
                folder.rmdir()
            draft.rename(folder)
        return summary


def awaits_import(folder: Path) -> bool:
    return (folder / LEVELDB_NAME).is_dir() and not (folder / DATABASE_NAME).exists()


def import_in_place(folder: Path, progress: Progress = unwatched) -> Summary:
    """Add our database to a game world's own folder."""
    with _explaining_failure(folder), lock_of(folder):
        if not awaits_import(folder):
            raise StorageError("it has been imported already")
        return _convert(folder, folder, progress)


def _convert(
    source: Path, folder: Path, progress: Progress, zip_size: int | None = None
) -> Summary:
    if not (source / level_dat.NAME).is_file():
        raise StorageError(f"it holds no {level_dat.NAME}, so it is not a world")
    nbt = level_dat.read_level(source / level_dat.NAME)
    if not (source / LEVELDB_NAME).is_dir():
        raise StorageError(f"it has no {LEVELDB_NAME} folder")
    summary = Summary(decode_nbt(nbt, Flavour.LITTLE_ENDIAN))
    refuse_newer_level("it", summary.level)
    database = Database(source / LEVELDB_NAME)
    step = Step(progress, "Importing", database.size)

    def counted() -> Iterator[Row]:
        room = ALWAYS_ALLOWED + MAX_INFLATION * (zip_size or database.size)
        for key, value in database.records(step.advance):
            room -= len(key) + len(value)
            if room < 0:
                raise StorageError("its records inflate as no real world's do")
            summary.count(key, value)
            yield pack(key, value)

    with new_database(folder / DATABASE_NAME) as connection:
        connection.executemany("INSERT INTO records VALUES (?, ?, ?)", counted())
        if _recall_last_id(connection, summary.level):
            nbt = encode_nbt(summary.level, Flavour.LITTLE_ENDIAN)
        connection.execute("INSERT INTO level VALUES (0, ?)", (nbt,))
    return summary


def _recall_last_id(connection: sqlite3.Connection, level: Compound) -> bool:
    """The game keeps the actors of a world that we exported, but drops our count of their ids."""
    query = "SELECT max(key) FROM records WHERE key BETWEEN ? AND ?"
    (key,) = connection.execute(query, (_OUR_IDS, _OUR_IDS + b"\xff" * 4)).fetchone()
    if key is None or "wildrock" in level:
        return False
    level["wildrock"] = Compound(last_unique_id=Long(int.from_bytes(key[-4:])))
    return True


@contextmanager
def _scratch_beside(folder: Path) -> Iterator[Path]:
    """On the same disk, so that a rename can finish the job. What a killed import left goes."""
    scratch = folder.with_name(f".{folder.name}.importing")
    scratch.mkdir(parents=True, exist_ok=True)
    lock, work = lock_of(scratch), scratch / "work"
    lock.acquire()
    try:
        shutil.rmtree(work, ignore_errors=True)
        work.mkdir()
        yield work
    finally:
        shutil.rmtree(work, ignore_errors=True)
        lock.release()
        shutil.rmtree(scratch, ignore_errors=True)


@contextmanager
def _explaining_failure(source: Path) -> Iterator[None]:
    try:
        yield
    except filelock.Timeout:
        raise StorageError(f"cannot import {source}: another process is importing it") from None
    except (StorageError, DatabaseError, OSError, sqlite3.Error) as error:
        raise StorageError(f"cannot import {source}: {error}") from error
