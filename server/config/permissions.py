"""permissions.json: who is an operator, a member or a visitor.

A player with a verified XUID is known by that alone. A player without one is known by name.
"""

import logging
from enum import IntEnum

from wildrock.server.config.files import text_field
from wildrock.server.config.list_file import Entry, ListFile, Write, same_name
from wildrock.server.config.player_list import Identity, entries_of, identity_in

log = logging.getLogger(__name__)

_AWAITED = "awaitsXuid"


class PermissionLevel(IntEnum):
    """Numbered as the game sends them."""

    VISITOR = 0
    MEMBER = 1
    OPERATOR = 2


class Permissions(ListFile):
    @property
    def listed(self) -> list[tuple[Identity, PermissionLevel]]:
        levels = ((entry, _level(entry)) for entry in self.entries)
        return [(identity_in(entry), level) for entry, level in levels if level is not None]

    def level_of(self, name: str, xuid: str) -> PermissionLevel | None:
        """The player's level, or None if the file does not give one."""
        levels = map(_level, _entries_of(name, xuid, self.entries))
        return next((level for level in levels if level is not None), None)

    def grants_of(self, name: str, xuid: str) -> frozenset[str]:
        """The permissions, named by plugins, that the owner has listed for the player."""
        return frozenset(
            g for entry in _entries_of(name, xuid, self.entries) for g in _grants(entry)
        )

    def set_level(self, name: str, xuid: str, level: PermissionLevel) -> Write:
        if not (name or xuid):
            raise ValueError("a player needs a name or an XUID")
        permission = level.name.lower()

        def edit(entries: list[object]) -> None:
            existing = _entries_of(name, xuid, entries)
            for entry in existing:
                entry["permission"] = permission
            if not existing:
                key = {"xuid": xuid} if xuid else {"name": name}
                entries.append({"permission": permission, **key})

        return self._edit(edit)

    def restrict(self, level: PermissionLevel, players: list[Identity]) -> Write:
        """Give the level to these and nobody else. One with no XUID is pinned when they come."""
        permission = level.name.lower()

        def edit(entries: list[object]) -> None:
            for entry in [e for e in entries if isinstance(e, dict) and _level(e) is level]:
                if not any(map(identity_in(entry).matches, players)):
                    del entry["permission"]
                    if not _grants(entry):
                        entries.remove(entry)
            for who in players:
                theirs = entries_of(who, [entry for entry in entries if isinstance(entry, dict)])
                if not theirs:
                    entries.append(entry := {})
                    theirs = [entry]
                for entry in theirs:
                    entry.update(who.as_entry(), permission=permission)
                    if not identity_in(entry).xuid:
                        entry[_AWAITED] = True

        return self._edit(edit)

    def pin(self, account: Identity) -> Write | None:
        """Tie the entries that await this gamertag to its account. None if there are none."""

        def awaiting(entries: list[object]) -> list[Entry]:
            named = _entries_of(account.name, "", entries)
            return [e for e in named if e.get(_AWAITED) is True and not identity_in(e).xuid]

        def edit(entries: list[object]) -> None:
            for entry in awaiting(entries):
                del entry[_AWAITED]
                entry["xuid"] = account.xuid
                # An earlier entry that has only the XUID would otherwise outrank this one.
                for other in _entries_of("", account.xuid, entries):
                    if _level(other) is not None and _level(entry) is not None:
                        other.update(name=entry["name"], permission=entry["permission"])

        return self._edit(edit) if awaiting(self.entries) else None

    def _warn_of_oddities(self, entries: list[object]) -> None:
        for number, entry in enumerate(entries, start=1):
            if isinstance(entry, dict) and _grants(entry) != entry.get("grants", []):
                log.warning(
                    '%s, entry %d: expected "grants" to be a list such as ["arena.start"]',
                    self._path,
                    number,
                )
        unclear = [str(n) for n, entry in enumerate(entries, start=1) if _is_unclear(entry)]
        if unclear:
            log.warning(
                "%s: ignoring entry %s; expected a permission of operator, member or visitor",
                self._path,
                ", ".join(unclear),
            )


def _level(entry: object) -> PermissionLevel | None:
    if not isinstance(entry, dict):
        return None
    return PermissionLevel.__members__.get(text_field(entry, "permission").upper())


def _is_unclear(entry: object) -> bool:
    only_grants = isinstance(entry, dict) and "permission" not in entry and _grants(entry)
    return _level(entry) is None and not only_grants


def _grants(entry: Entry) -> list[str]:
    listed = entry.get("grants")
    return [name for name in listed if isinstance(name, str)] if isinstance(listed, list) else []


def _entries_of(name: str, xuid: str, entries: list[object]) -> list[Entry]:
    def is_theirs(listed: Identity) -> bool:
        return listed.xuid == xuid if xuid else same_name(name, listed.name)

    return [entry for entry in entries if isinstance(entry, dict) and is_theirs(identity_in(entry))]
