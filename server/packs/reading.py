"""From a folder, .mcpack or .zip to the bytes that clients download."""

import io
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from wildrock.plugins.addons.unpacking import MANIFEST, files_under, pack_roots, unpack
from wildrock.protocol.login import OfferedPack
from wildrock.server.packs.manifest import read_manifest
from wildrock.world.pack_json import parse_pack_json

_UNIX, _READABLE = 3, 0o100644 << 16


@dataclass(frozen=True, slots=True)
class ResourcePack:
    path: Path
    offer: OfferedPack
    entities: frozenset[str]
    """The ids of its client entities."""


def read_pack(path: Path, *, required: bool) -> ResourcePack:
    """A plugin's. Raises ValueError, naming the pack and the file that is at fault."""
    faults: list[str] = []
    try:
        files = unpack(path, trust_links=True).files
        if len(roots := pack_roots(files)) != 1:
            several = "it holds several packs; add each by itself"
            raise ValueError(several if roots else f"it has no {MANIFEST}")
        pack = pack_of(path, files_under(roots[0], files), faults.append, required=required)
        if faults:
            raise ValueError(faults[0])
    except ValueError as error:
        raise ValueError(f"resource pack {path}: {error}") from None
    return pack


def pack_of(
    path: Path, files: dict[str, bytes], complain: Callable[[str], object], *, required: bool
) -> ResourcePack:
    """A bad manifest is a ValueError, and a bad client entity only a complaint."""
    try:
        uuid, version = read_manifest(files[MANIFEST])
    except ValueError as error:
        raise ValueError(f"{MANIFEST}: {error}") from None
    entities = frozenset(_client_entities(files, complain))
    return ResourcePack(path, OfferedPack(uuid, version, _zip(files), required), entities)


def _client_entities(files: dict[str, bytes], complain: Callable[[str], object]) -> Iterator[str]:
    for name, data in files.items():
        path = PurePosixPath(name)
        if path.parts[0] != "entity" or path.suffix != ".json":
            continue
        try:
            document = parse_pack_json(data)
        except ValueError as error:
            complain(f"{name}: {error}")
            continue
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
