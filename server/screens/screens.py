"""Every plugin's forms, bars and scoreboards, and who sees which."""

from __future__ import annotations

import itertools
from typing import TYPE_CHECKING, cast

from wildrock import plugins
from wildrock.plugins.displays import Bar, Display, Scoreboard
from wildrock.plugins.screen_host import Enquiry
from wildrock.server.screens.bars import FIRST_ANCHOR_ID, PlayerBars
from wildrock.server.screens.boards import PlayerBoards
from wildrock.server.screens.forms import Forms

if TYPE_CHECKING:
    from wildrock.server.game import Game
    from wildrock.server.players.player import Player


class Screens:
    """However often a display changes within a tick, clients are sent only the outcome."""

    def __init__(self, game: Game) -> None:
        self.forms = Forms()
        self._game = game
        self._numbers = itertools.count(FIRST_ANCHOR_ID)
        self._displays: dict[int, Display] = {}
        """The oldest first. A bar's number is also its anchor's id."""
        self._viewers: dict[Player, tuple[PlayerBars, PlayerBoards]] = {}
        self._changed = False
        game.hooks.player_leaving.append(self._see_off)

    def admit(self, player: Player) -> None:
        """They have finished loading."""
        self.forms.admit(player)
        self._viewers[player] = PlayerBars(player), PlayerBoards(player)
        self._changed = True

    def ask(self, player: plugins.Player, enquiry: Enquiry) -> bool:
        return self.forms.ask(cast("Player", player), enquiry)

    def drop_forms(self, owner: object) -> None:
        self.forms.drop(owner)

    def add(self, display: Display) -> None:
        self.note_change()
        self._displays[next(self._numbers)] = display

    def remove(self, display: Display) -> None:
        self.note_change()
        self._displays = {n: other for n, other in self._displays.items() if other is not display}

    def note_change(self) -> None:
        self._game._check_thread()
        self._changed = True

    def tick(self) -> None:
        self.forms.tick()
        changed, self._changed = self._changed, False
        for player, (bars, boards) in self._viewers.items():
            if changed:
                theirs = {n: each for n, each in self._displays.items() if each._is_for(player)}
                bars.wanted = {n: each for n, each in theirs.items() if isinstance(each, Bar)}
                boards.show({b._slot: b for b in theirs.values() if isinstance(b, Scoreboard)})
            bars.tick()

    def _see_off(self, player: Player) -> None:
        self.forms.see_off(player)
        if player in self._viewers:
            bars, _ = self._viewers.pop(player)
            bars.clear()
        for display in self._displays.values():
            display._forget(player)
        self._changed = True
