"""The part of a plugin's handle that puts things on players' screens."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from wildrock.entity import BossBar, BossBarColour
from wildrock.plugins.checks import checked_text
from wildrock.plugins.displays import Bar, BoardSlot, Display, Scoreboard, checked_player
from wildrock.plugins.forms import Dismissal, Form
from wildrock.plugins.handle import Handle, require_callback
from wildrock.plugins.interfaces import Player
from wildrock.plugins.screen_host import Enquiry

_T = TypeVar("_T")
_D = TypeVar("_D", bound=Display)


class ScreenPart(Handle):
    _has_shown_forms = False

    def show_form(
        self,
        player: Player,
        form: Form[_T],
        on_answer: Callable[[Player, _T], object],
        on_close: Callable[[Player, Dismissal], object] | None = None,
    ) -> bool:
        """One of the two is called, once and later, unless the plugin is unloaded first.

        Returns False, and calls neither, if the player has left already.
        """
        self._require_loaded()
        if not isinstance(form, Form):
            raise TypeError(f"expected a Menu, a Question or a CustomForm, not {form!r}")
        require_callback(on_answer, "player", "answer")
        if on_close is not None:
            require_callback(on_close, "player", "reason")
        screens, what = self._services.screens, "A form's callback"
        closed = None if on_close is None else self._guard(on_close, what)
        enquiry = Enquiry(self, form, self._guard(on_answer, what), closed)
        if not self._has_shown_forms:
            self._has_shown_forms = True
            self._undo_later(self._drop_forms)
        return screens.ask(checked_player(player), enquiry)

    def boss_bar(
        self,
        title: str,
        *,
        colour: BossBarColour = BossBarColour.PURPLE,
        progress: float = 1.0,
        players: Iterable[Player] | None = None,
    ) -> Bar:
        """Show a bar to these players, or to everyone, including those who join later."""
        self._require_loaded()
        look = BossBar(title=checked_text(title, "a title"), colour=colour)
        bar = Bar(look, players, self._services.screens.note_change)
        bar.progress = progress
        return self._put_up(bar)

    def scoreboard(
        self,
        title: str,
        *,
        slot: BoardSlot = "sidebar",
        lowest_first: bool = False,
        players: Iterable[Player] | None = None,
    ) -> Scoreboard:
        """Show an empty scoreboard. Of those that a player has in one slot, they see the newest."""
        self._require_loaded()
        note_change = self._services.screens.note_change
        return self._put_up(Scoreboard(title, slot, lowest_first, players, note_change))

    def _put_up(self, display: _D) -> _D:
        screens = self._services.screens
        screens.add(display)
        forget = self._undo_later(display.remove)
        display._when_removed += [forget, partial(screens.remove, display)]
        return display

    def _drop_forms(self) -> None:
        self._has_shown_forms = False  # An `on_unload` function that runs later may show another.
        self._services.screens.drop_forms(self)
