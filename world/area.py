"""Sets of chunk positions in arrays.

Twenty players view some 20,000 chunks. Comparing that many positions in Python's own sets takes
most of a tick, and is needed whenever one of them steps into another chunk.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from wildrock.world.geometry import ChunkPos

WORLD_RADIUS = 1 << 27
"""In chunks. No area reaches this far, where block coordinates no longer fit in 32 bits."""

# A position is the one number x * _STRIDE + z, so moving it is an addition.
_STRIDE = 1 << 32
_NOWHERE = np.iinfo(np.int64).max


class Area:
    """Keeps its positions in order. The result of an operator is ordered as its left side is."""

    def __init__(self, numbers: NDArray[np.int64]) -> None:
        self._numbers = numbers

    @classmethod
    def of(cls, positions: Iterable[ChunkPos]) -> Area:
        if isinstance(positions, Area):
            return positions
        # Floats, so that a position however far out is left out instead of overflowing.
        pairs = np.fromiter(chain.from_iterable(positions), np.float64)
        x, z = pairs[::2], pairs[1::2]
        inside = (abs(x) < WORLD_RADIUS) & (abs(z) < WORLD_RADIUS)
        return cls(x[inside].astype(np.int64) * _STRIDE + z[inside].astype(np.int64))

    @classmethod
    def in_turn(cls, areas: Sequence[Area]) -> Area:
        """The first position of each, then the second of each, and so on."""
        longest = max((len(area._numbers) for area in areas), default=0)
        table = np.full((longest, len(areas)), _NOWHERE, np.int64)
        for column, area in enumerate(areas):
            table[: len(area._numbers), column] = area._numbers
        return cls(table[table != _NOWHERE])

    def moved_to(self, origin: ChunkPos) -> Area:
        """For a small area around 0, 0."""
        return Area(self._numbers + (origin.x * _STRIDE + origin.z))

    def with_ring(self) -> Area:
        """These chunks and all that touch them, in no useful order."""
        numbers = self._sorted[:-1]
        for step in (1, _STRIDE):
            numbers = np.concatenate([numbers - step, numbers, numbers + step])
            numbers.sort(kind="stable")  # That kind merges runs that are in order already.
            numbers = numbers[np.diff(numbers, prepend=numbers[:1] - 1) != 0]
        return Area(numbers)

    def __len__(self) -> int:
        """A position that was given twice counts twice."""
        return len(self._numbers)

    def __iter__(self) -> Iterator[ChunkPos]:
        for number in dict.fromkeys(self._numbers.tolist()):
            x, z = divmod(number + _STRIDE // 2, _STRIDE)
            yield ChunkPos(x, z - _STRIDE // 2)

    def __contains__(self, pos: ChunkPos) -> bool:
        number = pos.x * _STRIDE + pos.z
        return self._sorted.item(self._sorted.searchsorted(number)) == number

    def __or__(self, other: Area) -> Area:
        return Area(np.concatenate([self._numbers, other._numbers]))

    def __and__(self, other: Area) -> Area:
        return Area(self._numbers[other._has(self._numbers)])

    def __sub__(self, other: Area) -> Area:
        return Area(self._numbers[~other._has(self._numbers)])

    def __xor__(self, other: Area) -> Area:
        """In no useful order, since sorted numbers are looked up several times as fast."""
        return (Area(self._sorted[:-1]) - other) | (Area(other._sorted[:-1]) - self)

    def _has(self, numbers: NDArray[np.int64]) -> NDArray[np.bool_]:
        return np.equal(self._sorted[self._sorted.searchsorted(numbers)], numbers)

    @cached_property
    def _sorted(self) -> NDArray[np.int64]:
        """Ends with a number above all others, so that a search always lands on an element."""
        return np.append(np.sort(self._numbers), _NOWHERE)
