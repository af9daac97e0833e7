"""The game mode and difficulty pickers in a client's settings, which stand for commands."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from wildrock.protocol.packets import SetDifficulty
from wildrock.server.clock import TICKS_PER_SECOND
from wildrock.server.players.abilities import announce_game_mode
from wildrock.server.players.player import Player

if TYPE_CHECKING:
    from wildrock.server.game import Game

ECHO_TICKS = 2 * TICKS_PER_SECOND
"""How long a client's echo of a game mode may take to come back."""


class SettingsScreen:
    """The client shows its choice before it asks, so a refusal must send the true value."""

    def __init__(self, game: Game, run: Callable[[Player, str], None]) -> None:
        self._game = game
        self._run = run
        self._echo_deadlines: WeakKeyDictionary[Player, dict[int, int]] = WeakKeyDictionary()

    def expect_echo(self, player: Player) -> None:
        """Note that they were just told their game mode, which a client repeats back.

        After two quick changes the first echo names a mode that they have left. Obeying it would
        cause another echo, and the two modes would take turns for ever.
        """
        deadlines = self._echo_deadlines.setdefault(player, {})
        deadlines[player.game_mode] = self._game.ticks + ECHO_TICKS

    def ask_for_game_mode(self, player: Player, mode: int) -> None:
        if mode == player.game_mode:
            return
        if self._game.ticks >= self._echo_deadlines.get(player, {}).get(mode, 0):
            self._run(player, f"/gamemode {mode}")
        if mode != player.game_mode:
            announce_game_mode(player)

    def ask_for_difficulty(self, player: Player, difficulty: int) -> None:
        if difficulty == self._game.difficulty:
            return
        self._run(player, f"/difficulty {difficulty}")
        if difficulty != self._game.difficulty:
            player.send(SetDifficulty(self._game.difficulty))
