"""One world's backups: zip files in a folder, named for when and by whom they were taken.

All of it waits for the disk.
"""

import re
import secrets
import shutil
import zipfile
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from wildrock.world.interchange.folders import flush, other_files
from wildrock.world.storage import StorageError
from wildrock.world.storage.snapshots import copy_database

STAMP = "%Y%m%d-%H%M%S"
"""Always in UTC, so that the order survives a change of time zone."""
ID_FILE = "backup-id"
"""In the data folder. It tells apart servers that share a level name and a backup folder."""
_ID_BYTES = 4
_ID = f"[0-9a-f]{{{2 * _ID_BYTES}}}"
_QUICKEST = 1
"""Terrain, which is most of a world, is deflated already."""


class Backup(NamedTuple):
    taken: datetime
    number: int
    """Among those of the same second."""
    server_id: str
    path: Path
    size: int

    def __str__(self) -> str:
        return f"{self.path.name} ({self.size / 1e6:,.2f} MB)"


class Shelf:
    def __init__(self, data: Path, folder: Path, level_name: str) -> None:
        self.folder = folder
        self.level_name = level_name
        self._id_file = data / ID_FILE
        self._name = re.compile(
            rf"{re.escape(level_name)}-(\d{{8}}-\d{{6}})(?:_(\d+))?-({_ID})\.zip"
        )

    def backups(self) -> list[Backup]:
        """Oldest first. A file by any other name is not ours to count or delete."""
        ours = self._read_id()
        return [backup for backup in self.backups_by_anyone() if backup.server_id == ours]

    def backups_by_anyone(self) -> list[Backup]:
        paths = self.folder.iterdir() if self.folder.is_dir() else ()
        return sorted(filter(None, map(self._recognise, paths)))

    def add(self, database: Path, now: datetime) -> Backup:
        """Pack the last save and the world's other files. The zip appears whole or not at all."""
        world = database.parent
        if self.folder.resolve().is_relative_to(world.resolve()):
            raise StorageError(f"backup-folder is inside the world's own folder, {world}")
        server_id = self._read_id() or self._make_id()
        scratch = self.folder / f".{self.level_name}-{server_id}.unfinished"
        shutil.rmtree(scratch, ignore_errors=True)  # What a server that was killed left.
        scratch.mkdir(parents=True)
        try:
            copy, draft = scratch / database.name, scratch / "draft"
            copy_database(database, copy)
            with zipfile.ZipFile(
                draft, "w", zipfile.ZIP_DEFLATED, compresslevel=_QUICKEST, strict_timestamps=False
            ) as archive:
                archive.write(copy, copy.name)
                for name in other_files(world, links=[]):
                    archive.write(world / name, name.as_posix())
            flush(draft)
            backup = self._next(now.replace(microsecond=0), server_id, draft.stat().st_size)
            draft.rename(backup.path)
            return backup
        finally:
            shutil.rmtree(scratch, ignore_errors=True)

    def prune(self, keep: int, newest: Backup) -> None:
        """`newest` is among those kept, even if the clock has been set back. 0 keeps all."""
        others = [backup for backup in self.backups() if backup.path != newest.path]
        for backup in [*others, newest][:-keep]:
            backup.path.unlink()

    def _read_id(self) -> str | None:
        if not self._id_file.exists():
            return None
        text = self._id_file.read_text(encoding="ascii", errors="replace").strip()
        return text if re.fullmatch(_ID, text) else None

    def _make_id(self) -> str:
        server_id = secrets.token_hex(_ID_BYTES)
        self._id_file.write_text(f"{server_id}\n", encoding="ascii")
        flush(self._id_file)
        return server_id

    def _next(self, taken: datetime, server_id: str, size: int) -> Backup:
        number = 1 + max((b.number for b in self.backups() if b.taken == taken), default=0)
        when = f"{taken:{STAMP}}_{number}" if number > 1 else f"{taken:{STAMP}}"
        name = f"{self.level_name}-{when}-{server_id}.zip"
        return Backup(taken, number, server_id, self.folder / name, size)

    def _recognise(self, path: Path) -> Backup | None:
        if not (match := self._name.fullmatch(path.name)):
            return None
        try:
            taken = datetime.strptime(match[1], STAMP).replace(tzinfo=UTC)
            return Backup(taken, int(match[2] or 1), match[3], path, path.stat().st_size)
        except (ValueError, FileNotFoundError):
            return None
