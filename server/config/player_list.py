"""A list whose entries start from a name, and follow the account once its XUID is known."""

from typing import NamedTuple

from wildrock.server.config.files import ConfigError, text_field
from wildrock.server.config.list_file import Entry, ListFile, Write, same_name


class Identity(NamedTuple):
    """Either field may be empty. A player has an XUID only if their sign-in was verified."""

    name: str
    xuid: str = ""

    def __str__(self) -> str:
        if not self.xuid:
            return self.name
        return f"{self.name} (XUID {self.xuid})" if self.name else f"XUID {self.xuid}"

    def matches(self, other: "Identity") -> bool:
        # A gamertag can pass to someone else, so the XUID decides where both sides have one.
        if self.xuid and other.xuid:
            return self.xuid == other.xuid
        return same_name(self.name, other.name)

    def as_entry(self) -> Entry:
        return {field: value for field, value in self._asdict().items() if value}


def identity_in(entry: Entry) -> Identity:
    return Identity(text_field(entry, "name"), text_field(entry, "xuid"))


def entries_of(who: Identity, entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if identity_in(entry).matches(who)]


class PlayerList(ListFile):
    def __contains__(self, who: Identity) -> bool:
        return bool(entries_of(who, self.entries))

    @property
    def listed(self) -> list[Identity]:
        return [who for who in map(identity_in, self.entries) if any(who)]

    def called(self, text: str) -> list[Identity]:
        """The entries that have this as their name or their XUID."""
        return [who for who in self.listed if who.xuid == text or same_name(who.name, text)]

    def remove(self, listed: list[Identity]) -> Write:
        """Take out these entries, and any other for the same accounts."""

        def edit(entries: list[Entry]) -> None:
            doomed = [entry for who in listed for entry in entries_of(who, entries)]
            entries[:] = [entry for entry in entries if entry not in doomed]

        return self._edit(edit)

    def pin(self, account: Identity) -> Write | None:
        """Tie a verified player's entries to their XUID and present name. None if they are."""

        def outdated(entries: list[Entry]) -> list[Entry]:
            return [e for e in entries_of(account, entries) if identity_in(e) != account]

        def edit(entries: list[Entry]) -> None:
            for entry in outdated(entries):
                entry.update(account.as_entry())

        return self._edit(edit) if outdated(self.entries) else None

    def _check(self, entry: object, origin: str) -> None:
        if not isinstance(entry, dict) or not entry.keys() & {"name", "xuid"}:
            raise ConfigError(f'{origin}: expected an entry such as {{"name": "Steve"}}')
        for field in ("name", "xuid"):
            if isinstance(entry.get(field), list | dict):
                raise ConfigError(f"{origin}: expected one {field}; give each player an entry")
