"""What a pack's manifest.json says of it."""

import re
from typing import Any, NamedTuple
from uuid import UUID

from wildrock.world.pack_json import parse_pack_json

Version = tuple[int, ...]

_BEHAVIOUR_MODULES = frozenset({"data", "script", "javascript", "client_data"})
_SCRIPT_MODULES = frozenset({"script", "javascript"})


class Manifest(NamedTuple):
    uuid: UUID
    version: Version
    modules: frozenset[str]
    """Their types."""
    needs: tuple[UUID, ...]
    """Other packs."""

    @property
    def is_behaviour(self) -> bool:
        return bool(self.modules & _BEHAVIOUR_MODULES)

    @property
    def is_resources(self) -> bool:
        return "resources" in self.modules

    @property
    def has_scripts(self) -> bool:
        return bool(self.modules & _SCRIPT_MODULES)


def read_manifest(data: bytes) -> Manifest:
    """Only what the server needs is demanded. Raises ValueError."""
    document = parse_pack_json(data)
    if not (isinstance(document, dict) and isinstance(header := document.get("header"), dict)):
        raise ValueError('it needs a "header" object')
    modules = frozenset(str(each.get("type")).lower() for each in _objects(document, "modules"))
    needed = (each["uuid"] for each in _objects(document, "dependencies") if each.get("uuid"))
    manifest = Manifest(
        read_uuid(header.get("uuid"), "header.uuid"),
        read_version(header.get("version")),
        modules,
        tuple(read_uuid(uuid, "a dependency's uuid") for uuid in needed),
    )
    if not (manifest.is_behaviour or manifest.is_resources):
        raise ValueError('no module has "type": "data" or "resources"')
    return manifest


def read_uuid(value: Any, what: str) -> UUID:
    try:
        return UUID(str(value))
    except ValueError:
        raise ValueError(f"{what} must be a UUID, not {value!r}") from None


def read_version(value: Any) -> Version:
    """From [1, 2, 3] or "1.2.3-beta". It only chooses between copies, so anything will do."""
    return tuple(map(int, re.findall(r"[0-9]{1,9}", str(value))[:3]))


def _objects(document: dict[str, Any], key: str) -> list[dict[str, Any]]:
    value = document.get(key)
    return [e for e in (value if isinstance(value, list) else [value]) if isinstance(e, dict)]
