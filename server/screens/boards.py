"""Keeping one player's scoreboards equal to the plugins'."""

from __future__ import annotations

import itertools
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from wildrock.plugins.displays import Scoreboard
from wildrock.protocol.packets import (
    NameScore,
    PlayerScore,
    RemoveObjective,
    SetDisplayObjective,
    SetScore,
)

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

_FIRST_NAME_ID = 2**40
"""A player's entry goes by their runtime id, which is far below this."""


@dataclass(slots=True)
class _Shown:
    heading: SetDisplayObjective
    scores: dict[str | int, int] = field(default_factory=dict)
    """By name, or by a player's runtime id."""
    name_ids: dict[str, int] = field(default_factory=dict)


class PlayerBoards:
    def __init__(self, player: Player) -> None:
        self._player = player
        self._shown: dict[str, _Shown] = {}
        self._name_ids = itertools.count(_FIRST_NAME_ID)

    def show(self, boards: Mapping[str, Scoreboard]) -> None:
        """These, by slot, and no others."""
        for slot in [slot for slot in self._shown if slot not in boards]:
            self._take_down(slot)
        for slot, board in boards.items():
            self._refresh(slot, board)

    def _refresh(self, slot: str, board: Scoreboard) -> None:
        order = int(not board._lowest_first)
        heading = SetDisplayObjective(slot.replace("_", ""), slot, board.title, sort_order=order)
        scores = {
            key if isinstance(key, str) else key.actor.runtime_id: score
            for key, score in board._scores.items()
            if isinstance(key, str) or key.is_online
        }
        shown = self._shown.get(slot)
        # Starting afresh works in every version of the game, which removing one score does not.
        if shown is None or shown.heading != heading or not shown.scores.keys() <= scores.keys():
            self._take_down(slot)
            shown = self._shown[slot] = _Shown(heading)
            self._player.send(heading)
        changed = [(key, score) for key, score in scores.items() if shown.scores.get(key) != score]
        shown.scores = scores
        if changed:
            self._player.send(SetScore(tuple(self._entry(shown, *each) for each in changed)))

    def _entry(self, shown: _Shown, key: str | int, score: int) -> NameScore | PlayerScore:
        objective = shown.heading.objective
        if isinstance(key, int):
            return PlayerScore(key, objective, score, key)
        if key not in shown.name_ids:
            shown.name_ids[key] = next(self._name_ids)
        return NameScore(shown.name_ids[key], objective, score, key)

    def _take_down(self, slot: str) -> None:
        if shown := self._shown.pop(slot, None):
            self._player.send(RemoveObjective(shown.heading.objective))
