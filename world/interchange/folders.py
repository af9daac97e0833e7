"""What a world's folder holds besides its records: an icon, packs, and lists of packs."""

import os
from collections.abc import Iterator
from pathlib import Path

from wildrock.world.interchange import level_dat
from wildrock.world.storage.store import DATABASE_NAME, LOCK_NAME

LEVELDB_NAME = "db"

_NOT_CARRIED = (LEVELDB_NAME, level_dat.NAME, f"{level_dat.NAME}_old", LOCK_NAME)


def other_files(folder: Path, links: list[str]) -> Iterator[Path]:
    """Relative to the folder. A link could lead to anything, so it is only added to `links`."""
    waiting = [
        path
        for path in sorted(folder.iterdir(), reverse=True)
        if path.name.lower() not in _NOT_CARRIED and not path.name.lower().startswith(DATABASE_NAME)
    ]
    while waiting:
        path = waiting.pop()
        if path.is_symlink():
            links.append(path.relative_to(folder).as_posix())
        elif path.is_dir():
            waiting += sorted(path.iterdir(), reverse=True)
        elif path.is_file():
            yield path.relative_to(folder)


def flush(path: Path) -> None:
    """Wait until a file is on the disk, so that a rename cannot get there before it."""
    with path.open("r+b") as file:
        os.fsync(file.fileno())
