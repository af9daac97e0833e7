"""How low a player's head is, which decides whether they have air."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.protocol.packets import ActorFlag, InputFlag
from wildrock.server.players.movement import EYE_HEIGHT
from wildrock.server.players.movement_check import wears_elytra

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

_SNEAKING_HEIGHT, _PRONE_HEIGHT, _SLEEPING_HEIGHT = 1.27, 0.4, 0.2
_PRONE = {
    ActorFlag.SWIMMING: (InputFlag.START_SWIMMING, InputFlag.STOP_SWIMMING),
    ActorFlag.CRAWLING: (InputFlag.START_CRAWLING, InputFlag.STOP_CRAWLING),
    ActorFlag.GLIDING: (InputFlag.START_GLIDING, InputFlag.STOP_GLIDING),
}
_CHANGES = frozenset(flag for pair in _PRONE.values() for flag in pair)


class Posture:
    def __init__(self, player: Player) -> None:
        self.prone: set[ActorFlag] = set()
        """The ways in which their client says that they are lying flat."""
        self._player = player

    def handle_input(self, flags: frozenset[InputFlag]) -> None:
        for pose, (start, stop) in () if flags.isdisjoint(_CHANGES) else _PRONE.items():
            starts = start in flags
            if starts == (stop in flags) or starts == (pose in self.prone):
                continue
            if not (starts and pose is ActorFlag.GLIDING) or wears_elytra(self._player):
                self.prone ^= {pose}
                self._player.movement.stance_is_news = True
        self.refresh()

    def stand(self) -> None:
        self.prone.clear()
        self._player.movement.set_stance(sneaking=False, sprinting=False)
        self.refresh()

    def refresh(self) -> None:
        player = self._player
        if player.sleep.bed is not None:
            height = _SLEEPING_HEIGHT
        elif self.prone:
            height = _PRONE_HEIGHT
        else:
            height = _SNEAKING_HEIGHT if player.movement.sneaking else EYE_HEIGHT
        player._columns.breath_height[player._row] = height
