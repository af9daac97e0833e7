"""Boss bars and scoreboards. They hold what should be seen, and the server makes it so."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, MutableMapping
from dataclasses import replace
from typing import Literal, get_args

from wildrock.entity import BossBar, BossBarColour, PlayerActor
from wildrock.plugins.checks import LONGEST_LABEL, checked_text, checked_whole
from wildrock.plugins.interfaces import Player

BoardSlot = Literal["sidebar", "list", "below_name"]

_SIDEBAR_LINES = 15
_MOST_SCORES = 1000
_LEAST_SCORE, _GREATEST_SCORE = -(2**31), 2**31 - 1
_UNSEEN = "§r"
"""A formatting code that shows nothing, and so tells equal lines apart."""


class Display:
    """Something that stays on the screens of all players, or of some."""

    def __init__(self, players: Iterable[Player] | None, before_change: Callable[[], None]) -> None:
        self._before_change = before_change
        self._when_removed: list[Callable[[], object]] = []
        self._for_everyone = players is None
        self._exceptions = set(map(checked_player, players or ()))
        """Those who do not see what is for everyone, or who do see what is not."""

    def show_to(self, player: Player) -> None:
        self._set_shown(player, True)

    def hide_from(self, player: Player) -> None:
        """Until `show_to`, or until they leave."""
        self._set_shown(player, False)

    def remove(self) -> None:
        """Take it off every screen for good. Later changes to it show nothing."""
        self._before_change()
        while self._when_removed:
            self._when_removed.pop()()

    def _is_for(self, player: Player) -> bool:
        return self._for_everyone != (player in self._exceptions)

    def _forget(self, player: Player) -> None:
        self._exceptions.discard(player)

    def _set_shown(self, player: Player, shown: bool) -> None:
        self._before_change()
        if shown == self._for_everyone:
            self._exceptions.discard(checked_player(player))
        else:
            self._exceptions.add(checked_player(player))


class Bar(Display):
    """A boss bar with no boss: `progress` stands for the health. From `plugin.boss_bar`."""

    def __init__(
        self, look: BossBar, players: Iterable[Player] | None, before_change: Callable[[], None]
    ) -> None:
        super().__init__(players, before_change)
        self._look = look
        self._progress = 1.0

    @property
    def title(self) -> str:
        return self._look.title

    @title.setter
    def title(self, title: str) -> None:
        self._before_change()
        self._look = replace(self._look, title=checked_text(title, "a title"))

    @property
    def colour(self) -> BossBarColour:
        return self._look.colour

    @colour.setter
    def colour(self, colour: BossBarColour) -> None:
        self._before_change()
        self._look = replace(self._look, colour=colour)

    @property
    def progress(self) -> float:
        """How full it is, from 0 to 1."""
        return self._progress

    @progress.setter
    def progress(self, progress: float) -> None:
        self._before_change()
        if not 0 <= progress <= 1:
            raise ValueError(f"progress must be from 0 to 1, not {progress}")
        self._progress = float(progress)


class Scoreboard(Display, MutableMapping["str | Player", int]):
    """A dict of scores, by text or by player. From `plugin.scoreboard`."""

    def __init__(
        self,
        title: str,
        slot: BoardSlot,
        lowest_first: bool,
        players: Iterable[Player] | None,
        before_change: Callable[[], None],
    ) -> None:
        super().__init__(players, before_change)
        if slot not in get_args(BoardSlot):
            raise ValueError(f"slot must be one of {get_args(BoardSlot)}, not {slot!r}")
        self._slot = slot
        self._lowest_first = lowest_first
        self._scores: dict[str | Player, int] = {}
        self.title = title

    @property
    def title(self) -> str:
        return self._title

    @title.setter
    def title(self, title: str) -> None:
        self._before_change()
        self._title = checked_text(title, "a title", LONGEST_LABEL)

    def set_lines(self, lines: Iterable[str]) -> None:
        """Replace the scores with up to 15 lines of text, numbered so as to keep their order."""
        self._before_change()
        if isinstance(lines, str):
            raise TypeError(f"expected a list of lines, such as [{lines!r}]")
        keys: list[str] = []
        for line in lines:
            key = checked_text(line, "a line", LONGEST_LABEL) or _UNSEEN
            while key in keys:
                key += _UNSEEN
            keys.append(key)
            checked_whole(len(keys), "the number of lines", 0, _SIDEBAR_LINES)
        ranked = keys if self._lowest_first else reversed(keys)
        self._scores = {key: score for score, key in enumerate(ranked, 1)}

    def __getitem__(self, key: str | Player) -> int:
        return self._scores[key]

    def __setitem__(self, key: str | Player, score: int) -> None:
        self._before_change()
        if not isinstance(key, str):
            checked_player(key)
        elif not checked_text(key, "a name", LONGEST_LABEL):
            raise ValueError('a name cannot be empty: use " " for a blank line')
        if key not in self._scores and len(self._scores) >= _MOST_SCORES:
            raise ValueError(f"a scoreboard holds at most {_MOST_SCORES} scores")
        self._scores[key] = checked_whole(score, "a score", _LEAST_SCORE, _GREATEST_SCORE)

    def __delitem__(self, key: str | Player) -> None:
        self._before_change()
        del self._scores[key]

    def __iter__(self) -> Iterator[str | Player]:
        return iter(self._scores)

    def __len__(self) -> int:
        return len(self._scores)

    def _forget(self, player: Player) -> None:
        super()._forget(player)
        self._scores.pop(player, None)


def checked_player(player: Player) -> Player:
    given: object = player
    if not isinstance(given, PlayerActor):
        raise TypeError(f"expected a Player, not {player!r}; `server.find_player` takes a name")
    return player
