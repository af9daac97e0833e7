"""How much of the tick one player may use up.

The network limits packets and bytes, but a few bytes can ask for much work, or be passed on to a
whole crowd. Each rate is far above an honest game's, and what is not used is saved for a burst.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from wildrock.server.game import Game


class Rate(NamedTuple):
    per_tick: float
    burst: int


INPUTS = Rate(4, 1200)
"""The game sends one a tick, and after a stall all that it has kept back."""
ACTIONS = Rate(32, 1500)
"""Clicks, blows and steps of digging. A click that each frame reports again counts once a tick."""
SPAWNS = Rate(2, 1024)
"""Stacks dropped and spawn eggs used, of which creative mode has no end."""
SWINGS = Rate(1, 2)
LINES = Rate(0.25, 50)
"""Of chat and commands."""


class Allowance:
    def __init__(self, game: Game, rate: Rate) -> None:
        self._game = game
        self._per_tick, self._burst = rate
        self._left = float(rate.burst)
        self._counted_at = game.real_ticks

    def spend(self) -> bool:
        """Use one, if there is one left."""
        now = self._game.real_ticks
        left = self._left + (now - self._counted_at) * self._per_tick
        if left > self._burst:
            left = self._burst
        self._left, self._counted_at = left - 1 if left >= 1 else left, now
        return left >= 1


class Allowances:
    def __init__(self, game: Game) -> None:
        self.inputs = Allowance(game, INPUTS)
        self.actions = Allowance(game, ACTIONS)
        self.spawns = Allowance(game, SPAWNS)
        self.swings = Allowance(game, SWINGS)
        self.lines = Allowance(game, LINES)
