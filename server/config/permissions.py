"""permissions.json: who is an operator, a member or a visitor.

A player with a verified XUID is known by that alone. A player without one is known by name.
"""

import json
import logging
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Self

from wildrock.server.config.files import read_json_list, replace_file, text_field

log = logging.getLogger(__name__)


class PermissionLevel(IntEnum):
    """Numbered as the game sends them."""

    VISITOR = 0
    MEMBER = 1
    OPERATOR = 2


@dataclass(frozen=True, slots=True)
class PermissionChange:
    """A change still to be written. Any thread may write it; write them singly and in order."""

    path: Path | None
    name: str
    xuid: str
    level: PermissionLevel

    def write(self) -> None:
        """Raises ConfigError, and leaves the file alone, if it is malformed or unwritable."""
        if self.path is None:
            return
        # Read afresh, to keep what the owner has edited since the server started.
        entries = read_json_list(self.path)
        _apply(self, entries)
        replace_file(self.path, json.dumps(entries, indent=2) + "\n")


class Permissions:
    def __init__(self, path: Path | None, entries: list[object]) -> None:
        self._path = path
        self._entries = entries

    @classmethod
    def load(cls, path: Path) -> Self:
        """A missing file lists nobody. Raises ConfigError."""
        entries = read_json_list(path)
        unclear = [str(n) for n, entry in enumerate(entries, start=1) if _level(entry) is None]
        if unclear:
            log.warning(
                "%s: ignoring entry %s; expected a permission of operator, member or visitor",
                path,
                ", ".join(unclear),
            )
        return cls(path, entries)

    @classmethod
    def unsaved(cls) -> Self:
        """Nobody is listed, and changes are written nowhere."""
        return cls(None, [])

    def level_of(self, name: str, xuid: str) -> PermissionLevel | None:
        """The player's level, or None if the file does not give one."""
        levels = map(_level, _entries_of(name, xuid, self._entries))
        return next((level for level in levels if level is not None), None)

    def set_level(self, name: str, xuid: str, level: PermissionLevel) -> PermissionChange:
        """Takes effect at once and touches no file: call `write` on the result for that."""
        if not (name or xuid):
            raise ValueError("a player needs a name or an XUID")
        change = PermissionChange(self._path, name, xuid, level)
        _apply(change, self._entries)
        return change


def _level(entry: object) -> PermissionLevel | None:
    if not isinstance(entry, dict):
        return None
    return PermissionLevel.__members__.get(text_field(entry, "permission").upper())


def _identity(name: str, xuid: str) -> tuple[str, str]:
    """The field that identifies this player, and its value."""
    return ("xuid", xuid) if xuid else ("name", name)


def _entries_of(name: str, xuid: str, entries: list[object]) -> list[dict[str, object]]:
    field, value = _identity(name, xuid)
    return [
        entry
        for entry in entries
        if value and isinstance(entry, dict) and text_field(entry, field).lower() == value.lower()
    ]


def _apply(change: PermissionChange, entries: list[object]) -> None:
    permission = change.level.name.lower()
    existing = _entries_of(change.name, change.xuid, entries)
    for entry in existing:
        entry["permission"] = permission
    if not existing:
        field, value = _identity(change.name, change.xuid)
        entries.append({"permission": permission, field: value})
