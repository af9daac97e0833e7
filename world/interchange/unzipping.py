"""Unpacks a zip that anyone may have made."""

import shutil
import stat
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from wildrock.world.interchange import level_dat
from wildrock.world.interchange.progress import Progress, Step
from wildrock.world.storage import StorageError
from wildrock.world.zips import open_zip

MAX_FILES = 200_000
MAX_INFLATION = 100
"""Most of a world is compressed already, so a real one inflates to less than thrice its zip."""
ALWAYS_ALLOWED = 64 << 20

_PIECE = 1 << 20
_ENCRYPTED = 1
_PLAIN_KINDS = (0, stat.S_IFREG, stat.S_IFDIR)
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""With these, zipfile stops at the size that an entry declares."""


def unzip_world(path: Path, folder: Path, progress: Progress) -> None:
    """The world's files go straight into the folder, even if the zip has them further down."""
    try:
        with path.open("rb") as file, open_zip(file) as archive:
            files = _world_files(archive.infolist())
            size = sum(entry.file_size for _, entry in files)
            if size > ALWAYS_ALLOWED + MAX_INFLATION * path.stat().st_size:
                raise StorageError(f"it would inflate to {size >> 20:,} MiB, as no real world does")
            if size > shutil.disk_usage(folder).free:
                raise StorageError(f"the disk has no room to unpack its {size >> 20:,} MiB")
            step = Step(progress, "Unpacking", size)
            for name, entry in files:
                _extract(archive, entry, folder / name, step)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise StorageError(f"it is not a zip, or a damaged one ({error})") from error


def _world_files(entries: list[zipfile.ZipInfo]) -> list[tuple[PurePosixPath, zipfile.ZipInfo]]:
    if len(entries) > MAX_FILES:
        raise StorageError(f"it holds more than {MAX_FILES:,} files")
    named = [(_checked_name(entry), entry) for entry in entries]
    files = [(name, entry) for name, entry in named if not entry.filename.endswith(("/", "\\"))]
    roots = sorted({name.parent for name, _ in files if name.name == level_dat.NAME})
    if not roots:
        raise StorageError(f"it holds no {level_dat.NAME}, so it is not a world")
    if not all(other.is_relative_to(roots[0]) for other in roots):
        raise StorageError("it holds more than one world; unpack it and import one of them")
    return [(n.relative_to(roots[0]), entry) for n, entry in files if roots[0] in n.parents]


def _checked_name(entry: zipfile.ZipInfo) -> PurePosixPath:
    # Windows' rules apply everywhere: either slash, drive letters, and ".. " meaning "..".
    name = PurePosixPath(entry.filename.replace("\\", "/"))
    if name.is_absolute() or any(":" in part or not part.strip(". ") for part in name.parts):
        raise StorageError(f"its entry {entry.filename!r} leads outside its folder")
    if stat.S_IFMT(entry.external_attr >> 16) not in _PLAIN_KINDS:
        raise StorageError(f"its entry {entry.filename!r} is a link or a device")
    if entry.flag_bits & _ENCRYPTED or entry.compress_type not in _BOUNDED_METHODS:
        raise StorageError(f"its entry {entry.filename!r} is encrypted, or not packed by deflate")
    return name


def _extract(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, path: Path, step: Step) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with archive.open(entry) as source, path.open("xb") as file:
            while piece := source.read(_PIECE):
                step.advance(file.write(piece))
    except (FileExistsError, NotADirectoryError):
        raise StorageError(f"its entry {entry.filename!r} clashes with another") from None
