"""Patterns of cells, wherever in a grid they lie."""

from collections.abc import Callable, Sequence
from typing import TypeVar

_A = TypeVar("_A")
_B = TypeVar("_B")

Shape = dict[tuple[int, int], _A]
"""The filled cells by column and row, pushed into the top left corner."""


def shape_of(cells: Sequence[_A | None], width: int) -> Shape[_A]:
    filled = {(n % width, n // width): cell for n, cell in enumerate(cells) if cell is not None}
    left = min((column for column, _ in filled), default=0)
    top = min((row for _, row in filled), default=0)
    return {(column - left, row - top): cell for (column, row), cell in filled.items()}


def mirrored(shape: Shape[_A]) -> Shape[_A]:
    right = max(column for column, _ in shape)
    return {(right - column, row): cell for (column, row), cell in shape.items()}


def fits_within(shape: Shape[_A], side: int) -> bool:
    return all(max(place) < side for place in shape)


def coincide(first: Shape[_A], second: Shape[_B], agree: Callable[[_A, _B], bool]) -> bool:
    return first.keys() == second.keys() and all(agree(first[at], second[at]) for at in first)
