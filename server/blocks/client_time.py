"""How much time a client has lived through, whatever the network did to its packets.

A client sends one input for each of its ticks. After a stall they arrive in a heap, so counting
them tells more than our clock does. Only as many count as we have been kept waiting for.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from wildrock.server.game import Game

LONGEST_STALL_TICKS = 600


class Moment(NamedTuple):
    real_ticks: int
    inputs: int


class ClientTime:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._inputs = 0
        self._overdue = 0
        self._counted_at = game.real_ticks

    def count_input(self) -> None:
        now = self._game.real_ticks
        self._overdue = min(self._overdue + now - self._counted_at, LONGEST_STALL_TICKS)
        self._counted_at = now
        if self._overdue > 0:
            self._overdue -= 1
            self._inputs += 1

    @property
    def now(self) -> Moment:
        return Moment(self._game.real_ticks, self._inputs)

    def ticks_since(self, then: Moment) -> int:
        return max(self._game.real_ticks - then.real_ticks, self._inputs - then.inputs)
