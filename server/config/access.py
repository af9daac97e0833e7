"""The lists that say who may join, and as what."""

import os
from pathlib import Path

from wildrock.server.config.allowlist import AllowList
from wildrock.server.config.bans import Bans
from wildrock.server.config.known_players import KnownPlayers
from wildrock.server.config.list_file import Write
from wildrock.server.config.permissions import Permissions
from wildrock.server.config.player_list import Identity


class AccessLists:
    def __init__(self, folder: Path | None = None) -> None:
        """Read them from the data folder. With none, nothing is saved. Raises ConfigError."""
        self.permissions = Permissions(folder and folder / "permissions.json")
        self.allow_list = AllowList(folder and _allow_list_in(folder))
        self.bans = Bans(folder and folder / "bans.json")
        self.known_players = KnownPlayers(folder and folder / "known-players.json")

    def recognise(self, account: Identity) -> list[Write]:
        """Bring every list up to date with a verified player who has come to the door."""
        writes = (
            self.permissions.pin(account),
            self.bans.pin(account),
            self.allow_list.pin(account),
            self.known_players.remember(account),
        )
        return [write for write in writes if write is not None]


def _allow_list_in(folder: Path) -> Path:
    """Folders from older dedicated servers have it under its old name."""
    path, old = folder / "allowlist.json", folder / "whitelist.json"
    return old if os.path.exists(old) and not os.path.exists(path) else path
