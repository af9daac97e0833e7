"""From a folder, .mcpack or .zip to the bytes that clients download."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from wildrock.protocol.login import OfferedPack
from wildrock.server.packs.manifest import read_manifest
from wildrock.world.pack_json import parse_pack_json

MAX_PACK_BYTES = 256 * 1024 * 1024
"""Unpacked. A pack is held in memory."""

_MANIFEST = "manifest.json"
_LITTER = {"__MACOSX", "__pycache__", "Thumbs.db"}
_UNIX, _READABLE = 3, 0o100644 << 16


@dataclass(frozen=True, slots=True)
class ResourcePack:
    path: Path
    offer: OfferedPack
    entities: frozenset[str]
    """The ids of its client entities."""


def read_pack(path: Path, *, required: bool) -> ResourcePack:
    """Raises ValueError, naming the pack and the file that is at fault."""
    try:
        files = _from_manifest_down(_read_folder(path) if path.is_dir() else _read_zip(path))
        try:
            uuid, version = read_manifest(files[_MANIFEST])
        except ValueError as error:
            raise ValueError(f"{_MANIFEST}: {error}") from None
        entities = frozenset(_client_entities(files))
    except (OSError, ValueError) as error:
        raise ValueError(f"resource pack {path}: {error}") from None
    return ResourcePack(path, OfferedPack(uuid, version, _zip(files), required), entities)


def _read_folder(folder: Path) -> dict[str, bytes]:
    found = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    wanted = {name: path for name, path in found.items() if _is_wanted(name) and path.is_file()}
    _check_size(path.stat().st_size for path in wanted.values())
    return {name: path.read_bytes() for name, path in wanted.items()}


def _read_zip(path: Path) -> dict[str, bytes]:
    if not path.exists():
        raise ValueError("there is no such folder or file")
    try:
        with zipfile.ZipFile(path) as archive:
            # Some Windows tools write backslashes.
            found = {entry.filename.replace("\\", "/"): entry for entry in archive.infolist()}
            wanted = {n: e for n, e in found.items() if _is_wanted(n) and not n.endswith("/")}
            _check_size(entry.file_size for entry in wanted.values())
            return {name: archive.read(entry) for name, entry in wanted.items()}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise ValueError(f"it is neither a folder nor a readable zip file ({error})") from None


def _is_wanted(name: str) -> bool:
    """Not hidden files, nor a name that would lead out of the folder that it is unpacked in."""
    return all(part and part[0] != "." and part not in _LITTER for part in name.split("/"))


def _check_size(sizes: Iterable[int]) -> None:
    if (total := sum(sizes)) > MAX_PACK_BYTES:
        raise ValueError(f"it holds {total:,} bytes, and the limit is {MAX_PACK_BYTES:,}")


def _from_manifest_down(files: dict[str, bytes]) -> dict[str, bytes]:
    """People often zip the folder, and not its contents."""
    if _MANIFEST in files:
        return files
    match [name for name in files if name.partition("/")[2] == _MANIFEST]:
        case [only]:
            top = only.removesuffix(_MANIFEST)
            return {n.removeprefix(top): data for n, data in files.items() if n.startswith(top)}
        case []:
            raise ValueError(f"it has no {_MANIFEST}")
    raise ValueError("it holds several packs; add each by itself")


def _client_entities(files: dict[str, bytes]) -> Iterator[str]:
    for name, data in files.items():
        path = PurePosixPath(name)
        if path.parts[0] != "entity" or path.suffix != ".json":
            continue
        try:
            document = parse_pack_json(data)
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
        match document:
            case {"minecraft:client_entity": {"description": {"identifier": str(identifier)}}}:
                yield identifier


def _zip(files: dict[str, bytes]) -> bytes:
    """The same files give the same bytes, whatever their dates, order and operating system."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = _UNIX, _READABLE
            archive.writestr(entry, files[name], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
