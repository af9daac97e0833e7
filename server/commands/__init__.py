"""Commands from the console and from chat."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from wildrock.protocol import packets

if TYPE_CHECKING:
    from wildrock.server.game import Game
    from wildrock.server.players.player import Player


class Commands:
    def __init__(self, game: Game) -> None:
        self._game = game

    def run_console(self, line: str, reply: Callable[[str], object]) -> None:
        if line == "stop":
            self._game.stopping = True

    def handle_request(self, player: Player, request: packets.CommandRequest) -> None: ...

    def handle_settings_screen(
        self, player: Player, packet: packets.SetPlayerGameType | packets.SetDifficulty
    ) -> None: ...

    def available_to(self, player: Player) -> packets.AvailableCommands:
        return packets.AvailableCommands()
