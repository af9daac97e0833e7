"""What a custom form can ask for."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic, TypeVar, cast, overload

from wildrock.plugins.checks import LONGEST_LABEL, checked_text, checked_whole

MOST_CHOICES = 256

_LONGEST_INPUT = 1000
_FLOAT32_ERROR = 1e-6
_STEP_DIGITS = 10

_T = TypeVar("_T")
_Number = TypeVar("_Number", bound=float)


class Field(ABC, Generic[_T]):
    """One question of a CustomForm. Keep it: it is the key to its answer."""

    label: str

    @abstractmethod
    def _describe(self) -> dict[str, object]:
        """As the game's JSON has it."""

    @abstractmethod
    def _read(self, answer: object) -> _T:
        """Raises ValueError or TypeError unless the field could have given this."""


@dataclass(frozen=True, eq=False)
class TextInput(Field[str]):
    label: str
    _: KW_ONLY
    default: str = ""
    placeholder: str = ""

    def __post_init__(self) -> None:
        checked_text(self.label, "a label")
        checked_text(self.default, "a default", _LONGEST_INPUT)
        checked_text(self.placeholder, "a placeholder", LONGEST_LABEL)

    def _describe(self) -> dict[str, object]:
        return {"type": "input", "default": self.default, "placeholder": self.placeholder}

    def _read(self, answer: object) -> str:
        # A line break would let a player write a line that seems to be another's.
        return " ".join(checked_text(answer, "the answer", _LONGEST_INPUT).splitlines())


@dataclass(frozen=True, eq=False)
class Toggle(Field[bool]):
    label: str
    _: KW_ONLY
    default: bool = False

    def __post_init__(self) -> None:
        checked_text(self.label, "a label")
        read_bool(self.default)

    def _describe(self) -> dict[str, object]:
        return {"type": "toggle", "default": self.default}

    def _read(self, answer: object) -> bool:
        return read_bool(answer)


class Slider(Field[_Number]):
    """The answer is an int if the ends and the step are."""

    def __init__(
        self,
        label: str,
        minimum: _Number,
        maximum: _Number,
        *,
        step: _Number | None = None,
        default: _Number | None = None,
    ) -> None:
        self.label = checked_text(label, "a label")
        self._minimum, self._maximum = minimum, maximum
        self._step: float = 1 if step is None else step
        if not (-math.inf < minimum < maximum < math.inf and 0 < self._step <= maximum - minimum):
            raise ValueError("a slider needs minimum < maximum, and a step that fits between them")
        self._default = minimum if default is None else self._read(default)

    def _describe(self) -> dict[str, object]:
        ends = {"min": self._minimum, "max": self._maximum}
        return {"type": "slider", **ends, "step": self._step, "default": self._default}

    def _read(self, answer: object) -> _Number:
        least, most = self._minimum, self._maximum
        slack = _FLOAT32_ERROR * max(abs(least), abs(most))
        if isinstance(answer, bool) or not isinstance(answer, int | float):
            raise TypeError(f"expected a number, not {answer!r}")
        if not least - slack <= answer <= most + slack:
            raise ValueError(f"{answer} is not from {least} to {most}")
        # The game counts in 32-bit floats, so the nearest stop is what the player meant.
        stop = least + round((answer - least) / self._step) * self._step
        is_the_end = answer >= most - slack or stop > most
        return most if is_the_end else cast(_Number, max(least, round(stop, _STEP_DIGITS)))


class Dropdown(Field[_T]):
    """Options are values, shown as `str` shows them, or a dict from label to value."""

    @overload
    def __init__(
        self, label: str, options: Mapping[str, _T], *, default: _T | None = None
    ) -> None: ...
    @overload
    def __init__(self, label: str, options: Iterable[_T], *, default: _T | None = None) -> None: ...
    def __init__(self, label: str, options: Iterable[Any], *, default: _T | None = None) -> None:
        if isinstance(options, str):
            raise TypeError(f"options must be a list or a dict, such as [{options!r}]")
        pairs = options.items() if isinstance(options, Mapping) else ((str(o), o) for o in options)
        listed = list(pairs)
        checked_whole(len(listed), "the number of options", 1, MOST_CHOICES)
        self.label = checked_text(label, "a label")
        self._labels = [checked_text(shown, "an option", LONGEST_LABEL) for shown, _ in listed]
        self._values: list[_T] = [value for _, value in listed]
        if default is not None and default not in self._values:
            raise ValueError(f"the default {default!r} is not among the options")
        self._default = 0 if default is None else self._values.index(default)

    def _describe(self) -> dict[str, object]:
        return {"type": "dropdown", "options": self._labels, "default": self._default}

    def _read(self, answer: object) -> _T:
        return self._values[read_index(answer, len(self._values))]


def read_bool(answer: object) -> bool:
    if not isinstance(answer, bool):
        raise TypeError(f"expected True or False, not {answer!r}")
    return answer


def read_index(answer: object, choices: int) -> int:
    if isinstance(answer, bool):
        raise TypeError(f"expected a number, not {answer}")
    return checked_whole(answer, "the choice", 0, choices - 1)
