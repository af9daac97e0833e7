"""Forms: what they ask, and what counts as an answer. One form may be shown any number of times."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from typing import Any, Generic, TypeVar, cast

from wildrock.plugins.checks import LONGEST_LABEL, checked_text, checked_whole
from wildrock.plugins.form_fields import MOST_CHOICES, Field, read_bool, read_index

_MOST_FIELDS = 64
_LONGEST_ICON = 1024

_T = TypeVar("_T")
_T_co = TypeVar("_T_co", covariant=True)


class Dismissal(Enum):
    """Why a form was not answered."""

    CLOSED = auto()
    BUSY = auto()
    """The game did not show it, since another screen, such as the chat, was open."""
    INVALID = auto()
    """The answer did not fit the form."""
    WITHDRAWN = auto()
    """By `close_forms`, or because the player has too many newer ones."""
    LEFT = auto()


class Form(ABC, Generic[_T_co]):
    """A Menu, a Question or a CustomForm, by the type of its answer."""

    @abstractmethod
    def _describe(self) -> dict[str, object]:
        """As the game's JSON has it."""

    @abstractmethod
    def _read(self, answer: object) -> _T_co:
        """Raises ValueError or TypeError unless the form could have given this."""


@dataclass(frozen=True)
class Button(Generic[_T_co]):
    label: str
    value: _T_co
    """The menu's answer if this is pressed."""
    _: KW_ONLY
    icon: str | None = None
    """A texture, such as "textures/items/apple", or an https address."""

    def __post_init__(self) -> None:
        checked_text(self.label, "a label", LONGEST_LABEL)
        if self.icon is not None:
            checked_text(self.icon, "an icon", _LONGEST_ICON)

    def _describe(self) -> dict[str, object]:
        if self.icon is None:
            return {"type": "button", "text": self.label}
        kind = "url" if "://" in self.icon else "path"
        return {"type": "button", "text": self.label, "image": {"type": kind, "data": self.icon}}


class Menu(Form[_T]):
    """A list of buttons. The answer is the value of the one that is pressed."""

    def __init__(self, title: str, buttons: Iterable[Button[_T]], *, text: str = "") -> None:
        self._title = checked_text(title, "a title", LONGEST_LABEL)
        self._text = checked_text(text, "the text")
        self._buttons = tuple(buttons)
        checked_whole(len(self._buttons), "the number of buttons", 0, MOST_CHOICES)
        for button in self._buttons:
            if not isinstance(button, Button):
                raise TypeError(f"expected Button(label, value), not {button!r}")

    def _describe(self) -> dict[str, object]:
        buttons = [button._describe() for button in self._buttons]
        return {"type": "form", "title": self._title, "content": self._text, "elements": buttons}

    def _read(self, answer: object) -> _T:
        return self._buttons[read_index(answer, len(self._buttons))].value


class Question(Form[bool]):
    """A message with two buttons. The answer is True for the first."""

    def __init__(self, title: str, text: str, *, yes: str = "Yes", no: str = "No") -> None:
        self._description: dict[str, object] = {
            "type": "modal",
            "title": checked_text(title, "a title", LONGEST_LABEL),
            "content": checked_text(text, "the text"),
            "button1": checked_text(yes, "a label", LONGEST_LABEL),
            "button2": checked_text(no, "a label", LONGEST_LABEL),
        }

    def _describe(self) -> dict[str, object]:
        return self._description

    def _read(self, answer: object) -> bool:
        return read_bool(answer)


class Answers:
    """What was entered in a CustomForm. `answers[field]` has that field's type."""

    def __init__(self, values: Mapping[Field[Any], object]) -> None:
        self._values = values

    def __getitem__(self, field: Field[_T]) -> _T:
        if field not in self._values:
            raise KeyError(f"{field!r} is not one of the field objects that the form was made of")
        return cast(_T, self._values[field])

    def __repr__(self) -> str:
        return f"Answers({ {field.label: value for field, value in self._values.items()} })"


class CustomForm(Form[Answers]):
    """Fields to fill in, and plain text between them."""

    def __init__(self, title: str, parts: Iterable[Field[Any] | str]) -> None:
        self._title = checked_text(title, "a title", LONGEST_LABEL)
        self._parts = tuple(
            part if isinstance(part, Field) else checked_text(part, "a part that is no field")
            for part in parts
        )
        self._fields = [part for part in self._parts if isinstance(part, Field)]
        checked_whole(len(self._parts), "the number of parts", 1, _MOST_FIELDS)
        if len(set(self._fields)) < len(self._fields):
            raise ValueError("a field can be in a form only once: make a second one")

    def _describe(self) -> dict[str, object]:
        content = [
            {"type": "label", "text": part}
            if isinstance(part, str)
            else {**part._describe(), "text": part.label}
            for part in self._parts
        ]
        return {"type": "custom_form", "title": self._title, "content": content}

    def _read(self, answer: object) -> Answers:
        if not isinstance(answer, list):
            raise TypeError(f"expected a list, not {type(answer).__name__}")
        # Plain text is answered with null, or by some versions of the game not at all.
        given = (value for value in answer if value is not None)
        return Answers({f: f._read(value) for f, value in zip(self._fields, given, strict=True)})
