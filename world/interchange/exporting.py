"""Writes a world's last save as a .mcworld. A server may go on running meanwhile."""

import os
import sqlite3
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import closing
from itertools import starmap
from pathlib import Path

from wildrock.protocol.nbt import Flavour, decode_nbt
from wildrock.world.interchange import level_dat
from wildrock.world.interchange.folders import LEVELDB_NAME, flush, other_files
from wildrock.world.interchange.progress import Progress, Step, Summary, unwatched
from wildrock.world.leveldb import database_files
from wildrock.world.storage import StorageError
from wildrock.world.storage.database import check_database, read_only
from wildrock.world.storage.packing import unpack
from wildrock.world.storage.store import DATABASE_NAME

_LEVEL_NAME_FILE = Path("levelname.txt")


def export_world(
    folder: Path, out: Path, progress: Progress = unwatched, *, overwrite: bool = False
) -> Summary:
    """The file appears whole or not at all."""
    path = folder / DATABASE_NAME
    try:
        if not path.is_file():
            raise StorageError("there is no Wildrock world there")
        if out.resolve().is_relative_to(folder.resolve()):
            raise StorageError(f"{out} would be inside it")
        _check_free(out, overwrite)
        check_database(path, writable=False)
        out.parent.mkdir(parents=True, exist_ok=True)
        with (
            closing(read_only(path)) as connection,
            tempfile.TemporaryDirectory(prefix=".exporting-", dir=out.parent) as scratch,
        ):
            draft = Path(scratch, "draft")
            connection.execute("BEGIN")  # Every read from here on sees the same save.
            with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zip_:
                summary = _write(zip_, connection, folder, progress)
            flush(draft)
            _check_free(out, overwrite)
            os.replace(draft, out)
    except (StorageError, OSError, ValueError, sqlite3.Error) as error:
        raise StorageError(f"cannot export {folder}: {error}") from error
    return summary


def _check_free(out: Path, overwrite: bool) -> None:
    if os.path.lexists(out) and not overwrite:
        raise StorageError(f"{out} already exists; give --force to replace it")


def _write(
    archive: zipfile.ZipFile, connection: sqlite3.Connection, folder: Path, progress: Progress
) -> Summary:
    row = connection.execute("SELECT nbt FROM level").fetchone()
    if row is None:
        raise StorageError("it has never been saved")
    summary = Summary(decode_nbt(row[0], Flavour.LITTLE_ENDIAN))
    archive.writestr(level_dat.NAME, level_dat.level_file(row[0]))
    others = list(other_files(folder, summary.links))
    for name in others:
        archive.write(folder / name, name.as_posix())
    if _LEVEL_NAME_FILE not in others:
        level_name = str(summary.level.get("LevelName", folder.name))
        archive.writestr(_LEVEL_NAME_FILE.name, level_name.encode(errors="surrogateescape"))

    (total,) = connection.execute("SELECT count(*) FROM records").fetchone()
    step = Step(progress, "Exporting", total)

    def counted() -> Iterator[tuple[bytes, bytes]]:
        for key, value in starmap(unpack, connection.execute("SELECT * FROM records ORDER BY key")):
            summary.count(key, value)
            step.advance(1)
            yield key, value

    for file_name, data in database_files(counted()):
        archive.writestr(f"{LEVELDB_NAME}/{file_name}", data, compresslevel=1)
    return summary
