"""A 16 x 16 x 16 cube of numbers, kept as a short list of values and an index into it per cell.

The indices stay packed as the game packs them, so saving or sending a cube is mostly a copy.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray

from wildrock.protocol.binary import Reader
from wildrock.world.chunks.packing import (
    BIT_WIDTHS,
    MOST_WORDS,
    WORD_BITS,
    pack_cubes,
    unpack_cube,
)
from wildrock.world.tables.states import STATE_ID_COUNT

CELLS = 16 * 16 * 16
SAME_AS_BELOW = 0xFF
"""Takes the place of a whole cube of biomes, in saves and packets alike."""

_NO_WORDS = np.zeros(0, np.uint32)
_SHARED_INTS = np.arange(STATE_ID_COUNT).astype(object)
"""Ints of its own would be a fifth of a chunk's memory."""


def cell(x: int, y: int, z: int) -> int:
    """Where the block at these world coordinates is within its cube, in the game's order."""
    return (x & 15) << 8 | (z & 15) << 4 | y & 15


class Palette:
    """Values may repeat or be unused; `compact` leaves those out. A uniform cube takes no room."""

    __slots__ = ("_deflated", "_edited", "_words", "bits", "values")

    def __init__(self, values: list[int], words: NDArray[np.uint32] = _NO_WORDS) -> None:
        self.values = values
        self.bits = _bits_for(len(values))
        """The width of an index."""
        self._words: NDArray[np.uint32] | None = words
        self._deflated = b""
        """The words, in place of which it may be kept until a single cell is read."""
        self._edited = False

    @classmethod
    def of(cls, cells: NDArray[np.integer[Any]]) -> Palette:
        """The smallest palette for a cube with these 4096 values."""
        values, indices = np.unique(cells, return_inverse=True)
        return cls(values.tolist(), _packed(indices, _bits_for(len(values))))

    @classmethod
    def stack_of(cls, columns: NDArray[np.uint16]) -> list[Palette]:
        """The cubes of an array by [x, z, y], from the bottom up. Mostly without the GIL."""
        cubes = columns.shape[2] // 16
        counts, values = np.empty(cubes, np.int32), np.empty((cubes, CELLS), np.uint16)
        words = np.empty((cubes, MOST_WORDS), np.uint32)
        places = np.zeros(STATE_ID_COUNT, np.uint16)
        pack_cubes(columns.reshape(16 * 16, -1), places, counts, values, words)
        return [
            cls(
                _SHARED_INTS[values[cube, :count]].tolist(),
                words[cube, : _word_count(_bits_for(count))].copy(),
            )
            for cube, count in enumerate(counts.tolist())
        ]

    @classmethod
    def unpack(cls, words: NDArray[np.uint32], bits: int, values: list[int]) -> Palette:
        """The reverse of `pack`, for what `read_words` read."""
        indices = _indices(words, bits)
        if indices.max() >= len(values):
            raise ValueError(f"a cell refers past the end of its palette of {len(values)}")
        width = _bits_for(len(values))
        return cls(values, words.copy() if width == bits else _packed(indices, width))

    def __getitem__(self, position: int) -> int:
        bits = self.bits
        if not bits:
            return self.values[0]
        words = self._words
        if words is None:
            words = self._words = self._whole_words()
        word, place = divmod(position, WORD_BITS // bits)
        return self.values[words.item(word) >> place * bits & (1 << bits) - 1]

    def __setitem__(self, position: int, value: int) -> None:
        try:
            index = self.values.index(value)
        except ValueError:
            index = self._add(value)
        if bits := self.bits:
            words = self._words = self._whole_words()
            word, place = divmod(position, WORD_BITS // bits)
            others = words.item(word) & ~((1 << bits) - 1 << place * bits)
            words[word] = others | index << place * bits
            self._edited = True

    @property
    def only_value(self) -> int | None:
        """The value of every cell, if the palette has just the one."""
        return None if self.bits else self.values[0]

    def shrink(self) -> None:
        """Take a third of the room. Only for one that no other thread has yet."""
        if self.bits and self._words is not None:
            self._deflated, self._words = isal_zlib.compress(self._words.data), None

    def copy(self) -> Palette:
        copy = Palette(self.values.copy(), self._whole_words().copy())
        copy._edited = self._edited
        return copy

    def cells(self) -> NDArray[np.int32]:
        if not self.bits:
            return np.full(CELLS, self.values[0], np.int32)
        cells = np.empty(CELLS, np.int32)
        unpack_cube(self._whole_words(), self.bits, np.array(self.values, np.int32), cells)
        return cells

    def compact(self) -> Palette:
        return self.translated(self.values)

    def translated(self, values: Iterable[int]) -> Palette:
        """A compact palette of the same cube, with each of its values swapped for one of these.

        It may share this one's indices, so copy it before changing either.
        """
        swapped = Palette(list(values), self._whole_words())
        if self._edited or len(set(swapped.values)) < len(swapped.values):
            return Palette.of(swapped.cells())
        return swapped

    def pack(self) -> bytes:
        """The indices in little-endian 32-bit words, from the low end."""
        return self._whole_words().astype("<u4", copy=False).tobytes()

    def _whole_words(self) -> NDArray[np.uint32]:
        if self._words is not None:
            return self._words
        # Writable, or the kernel would be compiled a second time.
        return np.frombuffer(bytearray(isal_zlib.decompress(self._deflated)), np.uint32)

    def _add(self, value: int) -> int:
        if len(self.values) >= 1 << self.bits:
            # Sheds what has been overwritten, and widens the indices if that frees nothing.
            values, indices = np.unique(self.cells(), return_inverse=True)
            self.values, self.bits = values.tolist(), _bits_for(len(values) + 1)
            self._words = _packed(indices, self.bits)
        self.values.append(value)
        return len(self.values) - 1


def read_words(reader: Reader, bits: int) -> NDArray[np.uint32]:
    if bits not in BIT_WIDTHS:
        raise ValueError(f"{bits} bits is not a width that a palette can have")
    return np.frombuffer(reader.take(4 * _word_count(bits)), "<u4")


def _bits_for(count: int) -> int:
    needed = (count - 1).bit_length()
    return needed if needed in BIT_WIDTHS else min(bits for bits in BIT_WIDTHS if bits > needed)


def _packed(indices: NDArray[np.integer[Any]], bits: int) -> NDArray[np.uint32]:
    if not bits:
        return _NO_WORDS
    shifts = _shifts(bits)
    padded = np.zeros((_word_count(bits), len(shifts)), np.uint32)
    padded.ravel()[:CELLS] = indices
    words: NDArray[np.uint32] = np.bitwise_or.reduce(padded << shifts, axis=1)
    return words


def _indices(words: NDArray[np.uint32], bits: int) -> NDArray[np.uint32]:
    """Not by the kernel, which must never see words that have not been checked."""
    if not bits:
        return np.zeros(CELLS, np.uint32)
    return (words[:, None] >> _shifts(bits) & np.uint32((1 << bits) - 1)).ravel()[:CELLS]


def _shifts(bits: int) -> NDArray[np.uint32]:
    return np.arange(0, WORD_BITS - bits + 1, bits, dtype=np.uint32)


def _word_count(bits: int) -> int:
    return -(-CELLS // (WORD_BITS // bits)) if bits else 0
