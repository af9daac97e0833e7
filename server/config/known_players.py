"""known-players.json: the gamertag that each verified account last came with.

It lets a command name someone who is away, and still reach their account.
"""

import re

from wildrock.server.config.list_file import Entry, Write, same_name
from wildrock.server.config.player_list import Identity, PlayerList, identity_in

MAX_KNOWN_PLAYERS = 5000

XUID = re.compile(r"[0-9]{10,20}")  # no gamertag looks like this


class KnownPlayers(PlayerList):
    SECTION = "players"

    def identify(self, text: str) -> Identity:
        """Who has this gamertag or XUID, as far as is known."""
        unknown = Identity("", text) if XUID.fullmatch(text) else Identity(text)
        return next(iter(self.called(text)), unknown)

    def remember(self, account: Identity) -> Write | None:
        """A name belongs to the last account that came with it. None if nothing is new."""

        def superseded(known: Identity) -> bool:
            return known.xuid == account.xuid or same_name(known.name, account.name)

        def edit(entries: list[Entry]) -> None:
            others = [entry for entry in entries if not superseded(identity_in(entry))]
            entries[:] = [*others, account.as_entry()][-MAX_KNOWN_PLAYERS:]

        return None if account.as_entry() in self.entries else self._edit(edit)
