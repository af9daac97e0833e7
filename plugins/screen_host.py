"""What the server does with plugins' forms, bars and scoreboards."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from wildrock.plugins.displays import Display
from wildrock.plugins.forms import Dismissal, Form
from wildrock.plugins.interfaces import Player


@dataclass(frozen=True, slots=True)
class Enquiry:
    """A form that waits for one player's answer."""

    owner: object
    form: Form[Any]
    on_answer: Callable[[Player, Any], object]
    on_close: Callable[[Player, Dismissal], object] | None


class ScreenHost(Protocol):
    def ask(self, player: Player, enquiry: Enquiry) -> bool:
        """False if they have left."""

    def drop_forms(self, owner: object) -> None:
        """Forget its enquiries, calling nothing back."""

    def add(self, display: Display) -> None: ...

    def remove(self, display: Display) -> None: ...

    def note_change(self) -> None:
        """A display is about to change."""
