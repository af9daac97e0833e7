"""Putting right what a client has predicted, when its allowance left no room to act on it."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from wildrock.world import BlockPos, Face

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

_MOST_PLACES = 512
_PLACES_PER_TICK = 4


class Undoing:
    """It is done a little in each tick, or being ignored would cost more than being heard."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self._items = False
        self._places: dict[BlockPos, None] = {}

    def note_ignored(self, pos: BlockPos | None = None) -> None:
        """`pos` is the block that they clicked or broke, if any."""
        self._items = True
        if pos is not None and len(self._places) < _MOST_PLACES:
            self._places[pos] = None

    def flush(self) -> None:
        player = self._player
        if self._items:
            self._items = False
            player.screen.send_all()
        if self._places:
            for pos in list(islice(self._places, _PLACES_PER_TICK)):
                del self._places[pos]
                for place in (pos, *map(pos.beside, Face)):
                    player.game.level_sync.resend(player, place)
