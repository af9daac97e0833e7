"""Putting a backup in a world's place. The world that was there is renamed, never deleted."""

import itertools
import os
import shutil
import sys
import tempfile
import zipfile
import zlib
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath

import filelock

from wildrock.server.backups.shelf import STAMP, Shelf
from wildrock.world.interchange.folders import flush, other_files
from wildrock.world.storage import StorageError, WorldStore
from wildrock.world.storage.store import DATABASE_NAME, lock_of

_LOG_SUFFIX = "-wal"
_SQLITE = b"SQLite format 3"
_NO_WORLD = f"it holds no {DATABASE_NAME}; for a world of the game's, use wildrock import"
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError)


def find_backup(wanted: Path, shelf: Shelf) -> Path:
    """A path, or else the name of a file on the shelf, or `latest`."""
    try:
        for path in (wanted, shelf.folder / wanted):
            if path.exists():
                return path
        # A data folder that replaces a lost one has taken none of its own.
        backups = shelf.backups() or shelf.backups_by_anyone()
    except OSError as error:
        raise StorageError(f"cannot look for {wanted}: {error}") from error
    if backups and wanted == Path("latest"):
        if len({backup.server_id for backup in backups}) > 1:
            raise StorageError(
                f"{shelf.folder} has backups by several servers and none by this one; name a file"
            )
        return backups[-1].path
    none = f"{shelf.folder} has none of the world {shelf.level_name}"
    newest = f"the newest is {backups[-1].path}" if backups else none
    raise StorageError(f"there is no backup {wanted}; {newest}")


def restore(backup: Path, folder: Path) -> Path | None:
    """`backup` is a zip, a world's folder or its database. Returns where the old world went."""
    folder = folder.resolve()  # A link to another disk stays a link.
    try:
        _make_folder(folder.parent)
        with (
            tempfile.TemporaryDirectory(prefix=".restoring-", dir=folder.parent) as scratch,
            ExitStack() as locks,
        ):
            if folder.exists():
                locks.enter_context(lock_of(folder))
            draft = _unpack(backup, Path(scratch, "world"))
            _vet(draft)
            _settle(draft, like=folder.parent)
            if sys.platform == "win32":  # It renames no folder that has an open file in it.
                locks.close()
            return _swap(draft, folder)
    except filelock.Timeout:
        raise StorageError(f"a server is using {folder}; stop it first") from None
    except _BAD_ZIP as error:
        raise StorageError(f"cannot restore {backup}: it is not a whole zip ({error})") from error
    except (StorageError, OSError) as error:
        raise StorageError(f"cannot restore {backup}: {error}") from error


def _unpack(source: Path, draft: Path) -> Path:
    if source.is_dir():
        return _copy_folder(source, draft)
    with source.open("rb") as file:
        is_database = file.read(len(_SQLITE)) == _SQLITE
    return _copy_database(source, draft) if is_database else _unzip(source, draft)


def _copy_database(source: Path, draft: Path) -> Path:
    """With its log, which has the last saves after a crash, or after a stop during a hold."""
    draft.mkdir()
    shutil.copyfile(source, draft / DATABASE_NAME)
    if (log := source.with_name(source.name + _LOG_SUFFIX)).exists():
        shutil.copyfile(log, draft / (DATABASE_NAME + _LOG_SUFFIX))
    return draft


def _copy_folder(source: Path, draft: Path) -> Path:
    if not (source / DATABASE_NAME).is_file():
        raise StorageError(_NO_WORLD)
    _copy_database(source / DATABASE_NAME, draft)
    for name in other_files(source, links=[]):
        (draft / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source / name, draft / name)
    return draft


def _unzip(source: Path, into: Path) -> Path:
    """Owners' scripts often zip the world together with the folders above it."""
    with zipfile.ZipFile(source) as archive:
        names = [name for name in archive.namelist() if PurePosixPath(name).name == DATABASE_NAME]
        if DATABASE_NAME in names:
            names = [DATABASE_NAME]
        if len(names) != 1:
            raise StorageError("it holds several worlds; unzip it first" if names else _NO_WORLD)
        prefix = names[0].removesuffix(DATABASE_NAME)
        archive.extractall(into, [name for name in archive.namelist() if name.startswith(prefix)])
    return min(into.rglob(DATABASE_NAME), key=lambda path: len(path.parts)).parent


def _vet(draft: Path) -> None:
    """Open it as the server will."""
    try:
        with closing(WorldStore.open(draft)) as store:
            if not store.level:
                raise StorageError("its world has never been saved")
    except StorageError as error:
        cause = str(error).replace(f"{draft}{os.sep}", "its ").partition("; restore it")[0]
        raise StorageError(cause) from error


def _settle(draft: Path, like: Path) -> None:
    """Put it on the disk."""
    for path in (draft, *draft.rglob("*")):
        if path.is_file():
            flush(path)
        _hand_over(path, like)


def _make_folder(folder: Path) -> None:
    if not folder.exists():
        _make_folder(folder.parent)
        folder.mkdir()
        _hand_over(folder, like=folder.parent)


def _hand_over(path: Path, like: Path) -> None:
    """What root restores must be the server's user's to write."""
    if sys.platform != "win32" and os.geteuid() == 0:
        owner = like.stat()
        os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def _swap(draft: Path, folder: Path) -> Path | None:
    if not folder.exists():
        draft.rename(folder)
        return None
    stem = f"{folder.name}.replaced-{datetime.now(UTC):{STAMP}}"
    names = itertools.chain([stem], (f"{stem}_{number}" for number in itertools.count(2)))
    aside = next(path for path in map(folder.with_name, names) if not path.exists())
    folder.rename(aside)
    try:
        draft.rename(folder)
    except BaseException:
        aside.rename(folder)
        raise
    return aside
