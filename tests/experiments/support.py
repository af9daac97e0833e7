"""What every experiment shares.

An experiment is a module of this package with `run() -> Result` and `plot(data, figure)`.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

SEEDS = (1, 2, 3, 4, 5)
"""Never chosen or dropped: a seed that fails is a miss."""

ON, OFF = "#1b7f5c", "#8a8a8a"
"""The colours of the behaviour and of its control."""
ACCENTS = ("#c8552b", "#2b6cb0", "#b58900", "#7b4fa3")


class Check(NamedTuple):
    claim: str
    passed: bool
    figures: str


class Result(NamedTuple):
    checks: Sequence[Check]
    data: Any
    """What `plot` is given."""


def listed(numbers: Iterable[float], digits: int = 2) -> str:
    return " ".join(f"{number:.{digits}f}" for number in numbers)
