"""Reading a folder or a zip that anyone may have made. Nothing is ever written to the disk."""

import io
import os
import zipfile
import zlib
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import IO

from wildrock.world.zips import open_zip

MAX_BYTES = 256 * 1024 * 1024
"""Unpacked, and counting the zips within. It is all held in memory."""
MAX_FILES = 50_000
MAX_ZIP_DEPTH = 3
MAX_INFLATION, ALWAYS_ALLOWED = 100, 32 * 1024 * 1024
"""Above that many bytes, a zip may hold only so many times its own size."""

MANIFEST = "manifest.json"
ZIP_SUFFIXES = (".mcaddon", ".mcpack", ".zip")

_LITTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "node_modules"}
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""With these, zipfile inflates no more than it is asked for."""
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)


class _OverLimitError(Exception):
    """Unlike a damaged zip within, this refuses the whole."""


@dataclass
class Unpacked:
    files: dict[str, bytes] = field(default_factory=dict)
    """By names with forward slashes. A zip within counts as a folder."""
    left_out: dict[str, str] = field(default_factory=dict)
    """Names, and why."""


def unpack(path: Path, *, trust_links: bool = False) -> Unpacked:
    """Raises ValueError. A link that leads out of a folder could hand clients any of our files."""
    reader = _Reader()
    try:
        if path.is_dir():
            reader.read_folder(path, trust_links)
        elif path.is_file():
            with path.open("rb") as file:
                reader.read_zip(file, path.stat().st_size, "", 1)
        else:
            raise ValueError("there is no such folder or file")
    except (OSError, _OverLimitError) as error:
        raise ValueError(str(error)) from None
    return reader.found


def is_litter(name: str) -> bool:
    return name.startswith(".") or name in _LITTER


class _Reader:
    def __init__(self) -> None:
        self.found = Unpacked()
        self._bytes = self._files = 0

    def read_folder(self, root: Path, trust_links: bool) -> None:
        files, inside = {}, root.resolve()

        def note(error: OSError) -> None:
            name = Path(error.filename).relative_to(root).as_posix()
            self.found.left_out[name] = f"it cannot be read ({error.strerror})"

        for folder, folders, names in os.walk(root, onerror=note):
            folders[:] = [name for name in folders if not is_litter(name)]
            for path in (Path(folder, n) for n in (*folders, *names) if not is_litter(n)):
                name = path.relative_to(root).as_posix()
                if path.is_symlink() and not (
                    path.is_file() and (trust_links or path.resolve().is_relative_to(inside))
                ):
                    self.found.left_out[name] = "it is a link, and not to a file of this folder"
                elif path.is_file():
                    self._count(1, path.stat().st_size)
                    try:
                        files[name] = path.read_bytes()
                    except OSError as error:
                        note(error)
        self._keep(files, "", 0)

    def read_zip(self, file: IO[bytes], size: int, prefix: str, depth: int) -> None:
        if depth > MAX_ZIP_DEPTH:
            raise _OverLimitError(f"its zips are nested more than {MAX_ZIP_DEPTH} deep")
        try:
            with open_zip(file) as archive:
                entries = archive.infolist()
                total = sum(entry.file_size for entry in entries)
                self._count(len(entries), total)
                if total > max(ALWAYS_ALLOWED, MAX_INFLATION * size):
                    raise _OverLimitError(
                        f"it would inflate to {total:,} bytes, over {MAX_INFLATION} times its size"
                    )
                named = ((self._name_of(entry, prefix), entry) for entry in entries)
                files = {name: _inflate(archive, entry) for name, entry in named if name}
        except _ZIP_FAULTS as error:
            raise ValueError(f"it is neither a folder nor a readable zip file ({error})") from None
        self._keep(files, prefix, depth)

    def _name_of(self, entry: zipfile.ZipInfo, prefix: str) -> str | None:
        name = PureWindowsPath(entry.filename)  # Some tools write backslashes.
        if name.anchor or any(not part.strip(". ") for part in name.parts):
            self.found.left_out[prefix + entry.filename] = "its name leads outside the pack"
        elif not (entry.filename.endswith(("/", "\\")) or any(map(is_litter, name.parts))):
            return name.as_posix()
        return None

    def _keep(self, files: dict[str, bytes], prefix: str, depth: int) -> None:
        """A zip is opened unless it lies in a pack, to which it then belongs."""
        packs = tuple(pack_roots(files))
        for name, data in sorted(files.items()):
            if name.lower().endswith(ZIP_SUFFIXES) and not name.startswith(packs):
                try:
                    self.read_zip(io.BytesIO(data), len(data), f"{prefix}{name}/", depth + 1)
                except ValueError as error:
                    self.found.left_out[prefix + name] = str(error)
            else:
                self.found.files[prefix + name] = data

    def _count(self, files: int, size: int) -> None:
        self._files += files
        self._bytes += size
        if self._files > MAX_FILES:
            raise _OverLimitError(f"it holds more than {MAX_FILES:,} files")
        if self._bytes > MAX_BYTES:
            raise _OverLimitError(f"it holds {self._bytes:,} bytes, and the limit is {MAX_BYTES:,}")


def pack_roots(files: dict[str, bytes]) -> list[str]:
    """The outermost folders that have a manifest, as "" or ending in a slash."""
    roots: list[str] = []
    manifests = (name for name in files if name.rpartition("/")[2].lower() == MANIFEST)
    for root in sorted(name[: -len(MANIFEST)] for name in manifests):
        if not (roots and root.startswith(roots[-1])):
            roots.append(root)
    return roots


def files_under(root: str, files: dict[str, bytes]) -> dict[str, bytes]:
    inner = ((n.removeprefix(root), data) for n, data in files.items() if n.startswith(root))
    return {MANIFEST if name.lower() == MANIFEST else name: data for name, data in inner}


def _inflate(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.compress_type not in _BOUNDED_METHODS:
        raise ValueError(f"{entry.filename} is not packed by deflate")
    with archive.open(entry) as file:
        return file.read(entry.file_size)  # Which it may have lied about.
