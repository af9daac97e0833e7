"""bans.json: who may not join, and why."""

from wildrock.server.config.files import text_field
from wildrock.server.config.list_file import Entry, Write
from wildrock.server.config.player_list import Identity, PlayerList, entries_of, identity_in


class Bans(PlayerList):
    SECTION = "bans"

    @property
    def reasons(self) -> list[tuple[Identity, str]]:
        return [(identity_in(entry), text_field(entry, "reason")) for entry in self.entries]

    def reason_for(self, who: Identity) -> str | None:
        """None if they are not banned, and empty if no reason was given."""
        return next((text_field(entry, "reason") for entry in entries_of(who, self.entries)), None)

    def add(self, who: Identity, reason: str) -> Write:
        """Banning someone again changes the reason."""

        def edit(entries: list[Entry]) -> None:
            existing = entries_of(who, entries)
            for entry in existing:
                entry.update(who.as_entry(), reason=reason)
            if not existing:
                entries.append({**who.as_entry(), "reason": reason})

        return self._edit(edit)
