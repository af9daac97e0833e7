"""What a client is shown of a type whose model came after it had joined."""

from __future__ import annotations

from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from wildrock.entity import Actor

if TYPE_CHECKING:
    from wildrock.server.players.player import Player


class StandInNotices:
    """Tells each player once for each type."""

    def __init__(self) -> None:
        self._told: WeakKeyDictionary[Player, set[str]] = WeakKeyDictionary()

    def shown(self, player: Player, actor: Actor) -> None:
        told = self._told.setdefault(player, set())
        if actor.identifier not in told:
            told.add(actor.identifier)
            player.send_message(
                f"Your game has no model for {actor.identifier} yet, so it shows a stand-in. "
                "Leave and join again to get it."
            )
