"""When Python's garbage collector runs.

A full collection stops every thread for a third of a second with 10,000 mobs, and finds next to
nothing: chunks and entities are freed by their reference counts. So only young objects are
collected as a matter of course, and the old ones when nobody will notice or there is reason to.
"""

import gc
import sys

from wildrock.server.game import Game

_YOUNG_ONLY = (2000, 1, 2**31 - 1)
_YOUNG_TICKS = 5
"""Python counts objects made less those freed, so in a steady world the young would pile up."""
_CHECK_TICKS = 200
_BLOCKS_EACH = 250
"""About how many of Python's memory blocks a chunk or a mob takes."""
MOST_DEPARTURES = 500
"""A player who has left is garbage that only a full collection frees."""


def collect_only_the_young() -> None:
    """What has been made so far is there for good, and is never looked at again."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(*_YOUNG_ONLY)


class Collector:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._departures = 0
        self._blocks_at_start = self._blocks_in_use = sys.getallocatedblocks()
        game.hooks.player_leaving.append(self._note_departure)

    def tick(self) -> None:
        if self._game.ticks % _CHECK_TICKS == 0 and self._is_due():
            gc.collect()
            self._departures, self._blocks_in_use = 0, sys.getallocatedblocks()
        elif self._game.ticks % _YOUNG_TICKS == 0:
            gc.collect(1)

    def _is_due(self) -> bool:
        game = self._game
        if self._departures >= (MOST_DEPARTURES if game.roster.players else 1):
            return True
        things = game.world.chunk_count + len(game.entities.all_actors())
        explained = max(self._blocks_in_use, self._blocks_at_start + _BLOCKS_EACH * things)
        return sys.getallocatedblocks() > 2 * explained

    def _note_departure(self, player: object) -> None:
        self._departures += 1
