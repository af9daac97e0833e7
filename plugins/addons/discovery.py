"""Finding the packs at a path, and those that a server's world uses."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from uuid import UUID

from wildrock.plugins.addons.files import Pack
from wildrock.plugins.addons.manifest import Version, read_manifest, read_uuid, read_version
from wildrock.plugins.addons.report import Report
from wildrock.plugins.addons.unpacking import (
    MANIFEST,
    ZIP_SUFFIXES,
    files_under,
    is_litter,
    pack_roots,
    unpack,
)
from wildrock.world.pack_json import parse_pack_json

PACK_FOLDERS = ("behavior_packs", "resource_packs")
MAX_PACKS = 256
"""In one folder or zip."""
BEHAVIOUR_LIST, RESOURCE_LIST = "world_behavior_packs.json", "world_resource_packs.json"


def packs_at(path: Path, report: Report, place: str = "") -> list[Pack]:
    """In a folder or zip, at any depth. It is a ValueError if that cannot be read at all."""
    found = unpack(path)
    report.errors += (f"{place}{name}: left out, as {why}" for name, why in found.left_out.items())
    if not (roots := pack_roots(found.files)):
        raise ValueError(f"it has no {MANIFEST}")
    if len(roots) > MAX_PACKS:
        raise ValueError(f"it holds {len(roots):,} packs, and the limit is {MAX_PACKS}")
    packs = []
    for root in roots:
        files = files_under(root, found.files)
        try:
            packs.append(Pack(place + root, read_manifest(files[MANIFEST]), files))
        except ValueError as error:
            report.errors.append(f"{place}{root}{MANIFEST}: {error}")
    return packs


def active_packs(data: Path, world: Path, report: Report) -> tuple[list[Pack], list[Pack]]:
    """The behaviour packs and the resource packs, each with the top one first."""
    found = [pack for home in (world, data) for pack in _installed(home, data, report)]
    behaviour = [pack for pack in found if pack.manifest.is_behaviour]
    resources = [pack for pack in found if pack.manifest.is_resources]
    behaviour = choose(behaviour, report, world / BEHAVIOUR_LIST)
    resources = choose(resources, report, world / RESOURCE_LIST)
    active = {pack.manifest.uuid for pack in (*behaviour, *resources)}
    for pack in dict.fromkeys((*behaviour, *resources)):
        missing = (uuid for uuid in pack.manifest.needs if uuid not in active)
        report.notes += (f"{pack.title} needs the pack {u}, which is not active" for u in missing)
    return behaviour, resources


def choose(packs: Sequence[Pack], report: Report, listing: Path | None = None) -> list[Pack]:
    """One copy of each that is listed: of the listed version, else the newest, else the first."""
    copies: dict[UUID, list[Pack]] = {}
    for pack in packs:
        copies.setdefault(pack.manifest.uuid, []).append(pack)
    listed = _read_list(listing, report) if listing else None
    where = listing.name if listing else ""
    chosen = []
    for uuid, version in (dict.fromkeys(copies, ()) if listed is None else listed).items():
        if not (rivals := copies.pop(uuid, None)):
            report.errors.append(f"{where}: the pack {uuid} is not installed")
            continue
        best = max(rivals, key=lambda p: (p.manifest.version == version, p.manifest.version))
        chosen.append(best)
        losers = (pack for pack in rivals if pack is not best)
        report.notes += (f"{p.title} is not used: {best.title} has the same uuid" for p in losers)
    for uuid, (pack, *_) in copies.items():
        entry = f'{{"pack_id": "{uuid}", "version": {list(pack.manifest.version)}}}'
        report.notes.append(f"{pack.title} is not used. To use it, add {entry} to {where}")
    return chosen


def _installed(home: Path, data: Path, report: Report) -> Iterator[Pack]:
    """Either folder may hold either kind, as an .mcaddon has both."""
    for folder in (home / name for name in PACK_FOLDERS):
        try:
            paths = sorted(folder.iterdir()) if folder.is_dir() else []
        except OSError as error:
            report.errors.append(f"{folder}: {error.strerror}")
            continue
        for path in paths:
            place = (path.relative_to(data) if path.is_relative_to(data) else path).as_posix()
            if is_litter(path.name):
                continue
            try:
                if path.is_dir() or path.suffix.lower() in ZIP_SUFFIXES:
                    yield from packs_at(path, report, f"{place}/")
                else:
                    report.notes.append(f"{place} is not a folder, .mcaddon, .mcpack or .zip")
            except OSError as error:
                report.errors.append(f"{place}: {error.strerror}")
            except ValueError as error:
                report.errors.append(f"{place}: {error}")


def _read_list(path: Path, report: Report) -> dict[UUID, Version] | None:
    """None if there is no list to go by."""
    try:
        entries = parse_pack_json(path.read_bytes())
        if entries is None:
            return None
        if not (isinstance(entries, list) and all(isinstance(each, dict) for each in entries)):
            raise ValueError('expected a list of {"pack_id": ..., "version": ...}')
        return {
            read_uuid(each.get("pack_id"), "pack_id"): read_version(each.get("version"))
            for each in entries
        }
    except FileNotFoundError:
        return None
    except (OSError, ValueError) as error:
        report.errors.append(f"{path.name}: {error}. Until it is mended, every pack is active")
        return None
