"""How many moves a client is sent in a tick: fewer while a crowd leaves the server short of time.

Compressing, sealing and sending moves is most of what a crowd costs. A far mob that is shown less
often is better than a slow tick, or than inputs that wait.
"""

from wildrock.server.clock import TICK_SECONDS
from wildrock.server.viewers.sight_kernels import MOVES_PER_TICK

CROWD = 40
"""Up to this many players always get the full share. More get at least as many moves in all."""
FEWEST_MOVES = 50

_STRAINED_SECONDS = 0.8 * TICK_SECONDS
_CUT, _RECOVERY = 0.97, 1.01


class MoveShare:
    def __init__(self) -> None:
        self._moves = float(MOVES_PER_TICK)

    def for_each_of(self, players: int) -> int:
        return int(max(self._moves, min(MOVES_PER_TICK, MOVES_PER_TICK * CROWD / max(1, players))))

    def note_tick(self, seconds: float) -> None:
        """How long it was from a tick's start until its output had been sent."""
        factor = _CUT if seconds > _STRAINED_SECONDS else _RECOVERY
        self._moves = max(FEWEST_MOVES, min(self._moves * factor, MOVES_PER_TICK))
