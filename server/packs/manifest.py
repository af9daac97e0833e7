"""Checking a resource pack's manifest.json, since the game only says that a pack is invalid."""

import re
from typing import Any, NamedTuple
from uuid import UUID

from wildrock.world.pack_json import parse_pack_json

_FORMATS = (1, 2, 3)
_VERSION = re.compile(r"[0-9]+\.[0-9]+\.[0-9]+([-+][0-9A-Za-z.+-]+)?")
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)


class Manifest(NamedTuple):
    uuid: UUID
    version: str


def read_manifest(data: bytes) -> Manifest:
    """Raises ValueError."""
    match parse_pack_json(data):
        case {"format_version": format_version, "header": dict(header), "modules": list(modules)}:
            pass
        case _:
            raise ValueError('it needs "format_version", a "header" object and a "modules" list')
    if format_version not in _FORMATS:
        raise ValueError(f"format_version must be 1, 2 or 3, not {format_version!r}")
    if not isinstance(header.get("name"), str):
        raise ValueError('header needs a "name"')
    if format_version != 1:
        _version(header.get("min_engine_version"), "header.min_engine_version")
    uuid = _uuid(header.get("uuid"), "header.uuid")
    if not any(isinstance(each, dict) and each.get("type") == "resources" for each in modules):
        raise ValueError('no module has "type": "resources", so this is not a resource pack')
    for module in modules:
        if isinstance(module, dict) and _uuid(module.get("uuid"), "a module's uuid") == uuid:
            raise ValueError("a module needs a uuid of its own, not the header's")
    return Manifest(uuid, _version(header.get("version"), "header.version"))


def _uuid(value: Any, what: str) -> UUID:
    if not (isinstance(value, str) and _UUID.fullmatch(value)):
        raise ValueError(f"{what} must be a UUID, such as uuid.uuid4() gives, not {value!r}")
    return UUID(value)


def _version(value: Any, what: str) -> str:
    text = ".".join(map(repr, value)) if isinstance(value, list) else value
    if not (isinstance(text, str) and _VERSION.fullmatch(text)):
        raise ValueError(f"{what} must be three numbers, such as [1, 0, 0], not {value!r}")
    return text
