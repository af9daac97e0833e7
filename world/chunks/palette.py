"""A 16 x 16 x 16 cube of numbers, kept as a short list of values and an index into it per cell."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wildrock.protocol.binary import Reader

CELLS = 16 * 16 * 16
SAME_AS_BELOW = 0xFF
"""Takes the place of a whole cube of biomes, in saves and packets alike."""

_BIT_WIDTHS = (0, 1, 2, 3, 4, 5, 6, 8, 16)
_WORD_BITS = 32
_BYTE_VALUES = 256
_ALL_FIRST = np.zeros(CELLS, np.uint8)
_ALL_FIRST.flags.writeable = False

Indices = NDArray[np.uint8] | NDArray[np.uint16]


def cell(x: int, y: int, z: int) -> int:
    """Where the block at these world coordinates is within its cube, in the game's order."""
    return (x & 15) << 8 | (z & 15) << 4 | y & 15


class Palette:
    """Values may repeat or be unused; `compact` leaves those out. A uniform cube takes no room."""

    __slots__ = ("indices", "values")

    def __init__(self, values: list[int], indices: Indices = _ALL_FIRST) -> None:
        self.values = values
        self.indices = indices

    @classmethod
    def of(cls, cells: NDArray[np.integer[Any]]) -> Palette:
        """The smallest palette for a cube with these 4096 values."""
        values, indices = np.unique(cells, return_inverse=True)
        return cls._narrowed(values.tolist(), indices)

    @classmethod
    def _narrowed(cls, values: list[int], indices: NDArray[np.integer[Any]]) -> Palette:
        if len(values) == 1:
            return cls(values)
        if len(values) < _BYTE_VALUES:
            return cls(values, indices.astype(np.uint8))
        return cls(values, indices.astype(np.uint16))

    @classmethod
    def unpack(cls, words: NDArray[np.uint32], bits: int, values: list[int]) -> Palette:
        """The reverse of `pack`, for what `read_words` read."""
        indices = (
            (words[:, None] >> _shifts(bits) & (1 << bits) - 1).ravel() if bits else _ALL_FIRST
        )
        indices = indices[:CELLS]
        if indices.max() >= len(values):
            raise ValueError(f"a cell refers past the end of its palette of {len(values)}")
        return cls._narrowed(values, indices)

    def __getitem__(self, position: int) -> int:
        return self.values[self.indices.item(position)]

    def __setitem__(self, position: int, value: int) -> None:
        try:
            index = self.values.index(value)
        except ValueError:
            index = self._add(value)
        if index or self.indices is not _ALL_FIRST:
            self.indices[position] = index

    @property
    def only_value(self) -> int | None:
        """The value of every cell, if the palette has just the one."""
        return self.values[0] if len(self.values) == 1 else None

    @property
    def bits(self) -> int:
        """The width of a packed index."""
        return next(bits for bits in _BIT_WIDTHS if len(self.values) <= 1 << bits)

    def copy(self) -> Palette:
        indices = self.indices if self.indices is _ALL_FIRST else self.indices.copy()
        return Palette(self.values.copy(), indices)

    def cells(self) -> NDArray[np.int32]:
        return np.array(self.values, np.int32)[self.indices]

    def compact(self) -> Palette:
        return self.translated(self.values)

    def translated(self, values: Iterable[int]) -> Palette:
        """A compact palette of the same cube, with each of its values swapped for one of these."""
        swapped = Palette(list(values), self.indices)
        return swapped if len(swapped.values) == 1 else Palette.of(swapped.cells())

    def pack(self) -> bytes:
        """The indices in 32-bit words, from the low end. No index straddles two words."""
        if not self.bits:
            return b""
        shifts = _shifts(self.bits)
        padded = np.zeros((_word_count(self.bits), len(shifts)), np.uint32)
        padded.ravel()[:CELLS] = self.indices
        words: NDArray[np.uint32] = np.bitwise_or.reduce(padded << shifts, axis=1)
        return words.astype("<u4").tobytes()

    def _add(self, value: int) -> int:
        if len(self.values) % _BYTE_VALUES == 0:
            # Sheds what has been overwritten, and widens the indices if that frees nothing.
            compact = self.compact()
            self.values, self.indices = compact.values, compact.indices
        if self.indices is _ALL_FIRST:
            self.indices = _ALL_FIRST.copy()
        self.values.append(value)
        return len(self.values) - 1


def read_words(reader: Reader, bits: int) -> NDArray[np.uint32]:
    if bits not in _BIT_WIDTHS:
        raise ValueError(f"{bits} bits is not a width that a palette can have")
    return np.frombuffer(reader.take(4 * _word_count(bits) if bits else 0), "<u4")


def _shifts(bits: int) -> NDArray[np.uint32]:
    return np.arange(0, _WORD_BITS - bits + 1, bits, dtype=np.uint32)


def _word_count(bits: int) -> int:
    return -(-CELLS // (_WORD_BITS // bits))
