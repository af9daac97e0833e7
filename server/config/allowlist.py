"""allowlist.json: who may join when the allow list is on, and who may join a full server."""

from wildrock.server.config.files import ConfigError
from wildrock.server.config.list_file import Entry, Write
from wildrock.server.config.player_list import Identity, PlayerList, entries_of, identity_in

_EXEMPT = "ignoresPlayerLimit"


class AllowList(PlayerList):
    def ignores_player_limit(self, who: Identity) -> bool:
        return any(_exemption(entry) == "true" for entry in entries_of(who, self.entries))

    @property
    def exempts_anyone(self) -> bool:
        return any(_exemption(entry) == "true" for entry in self.entries if entry.get(_EXEMPT))

    def add(self, who: Identity) -> Write:
        def edit(entries: list[Entry]) -> None:
            if who not in map(identity_in, entries):
                entries.append({_EXEMPT: False, **who.as_entry()})

        return self._edit(edit)

    def restrict(self, players: list[Identity]) -> Write:
        """List these and nobody else. Those who stay keep their entries."""

        def edit(entries: list[Entry]) -> None:
            entries[:] = [e for e in entries if any(map(identity_in(e).matches, players))]
            for who in players:
                if not entries_of(who, entries):
                    entries.append({_EXEMPT: False, **who.as_entry()})
                for entry in entries_of(who, entries):
                    entry.update(who.as_entry())

        return self._edit(edit)

    def _check(self, entry: object, origin: str) -> None:
        super()._check(entry, origin)
        if isinstance(entry, dict) and _exemption(entry) not in ("true", "false"):
            raise ConfigError(f"{origin}: expected {_EXEMPT} to be true or false")


def _exemption(entry: Entry) -> str:
    return str(entry.get(_EXEMPT) or False).lower()
