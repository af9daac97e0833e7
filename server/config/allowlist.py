"""allowlist.json: who may join when `allow-list` is on. The server never writes it."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from wildrock.server.config.files import ConfigError, read_json_list, text_field


@dataclass(frozen=True, slots=True)
class _Entry:
    name: str
    xuid: str
    ignores_player_limit: bool

    def matches(self, name: str, xuid: str) -> bool:
        # A gamertag can pass to someone else, so the XUID decides where both sides have one.
        if self.xuid and xuid:
            return self.xuid == xuid
        return bool(name) and self.name.lower() == name.lower()


class AllowList:
    def __init__(self, entries: Iterable[_Entry] = ()) -> None:
        self._entries = tuple(entries)

    @classmethod
    def load(cls, path: Path) -> Self:
        """A missing file lists nobody. Raises ConfigError."""
        return cls(
            _parse(entry, f"{path}, entry {number}")
            for number, entry in enumerate(read_json_list(path), start=1)
        )

    def allows(self, name: str, xuid: str) -> bool:
        return any(entry.matches(name, xuid) for entry in self._entries)

    def ignores_player_limit(self, name: str, xuid: str) -> bool:
        """Whether this player may join a full server."""
        return any(
            entry.ignores_player_limit and entry.matches(name, xuid) for entry in self._entries
        )


def _parse(entry: object, origin: str) -> _Entry:
    if not isinstance(entry, dict) or not entry.keys() & {"name", "xuid"}:
        raise ConfigError(f'{origin}: expected an entry such as {{"name": "Steve"}}')
    ignores_limit = str(entry.get("ignoresPlayerLimit") or False).lower()
    if ignores_limit not in ("true", "false"):
        raise ConfigError(f"{origin}: expected ignoresPlayerLimit to be true or false")
    return _Entry(text_field(entry, "name"), text_field(entry, "xuid"), ignores_limit == "true")
