"""Between a cube's 4096 values and a palette's words. No index straddles two words."""

import numpy as np
from numpy.typing import NDArray

from wildrock.world.jit import kernel

_CELLS = 16 * 16 * 16
WORD_BITS = 32
BIT_WIDTHS = (0, 1, 2, 3, 4, 5, 6, 8, 16)
MOST_WORDS = _CELLS * BIT_WIDTHS[-1] // WORD_BITS


@kernel
def unpack_cube(
    words: NDArray[np.uint32], bits: int, values: NDArray[np.int32], cells: NDArray[np.int32]
) -> None:
    """Every index must be within `values`."""
    position = 0
    for word in words:
        for shift in range(0, WORD_BITS - bits + 1, bits):
            if position < _CELLS:
                cells[position] = values[word >> shift & (1 << bits) - 1]
                position += 1


@kernel
def pack_cubes(
    columns: NDArray[np.uint16],
    places: NDArray[np.uint16],
    counts: NDArray[np.int32],
    values: NDArray[np.uint16],
    words: NDArray[np.uint32],
) -> None:
    """Cut `columns`, by x << 4 | z and then y, into cubes, and fill a row of the rest for each.

    `places` is scratch space: a zero for every possible value.
    """
    for cube in range(len(counts)):
        count = 0
        for position in range(_CELLS):
            value = columns[position >> 4, cube << 4 | position & 15]
            if not places[value]:
                values[cube, count] = value
                count += 1
                places[value] = count
        counts[cube] = count
        bits = 0
        for bits in BIT_WIDTHS:
            if count <= 1 << bits:
                break
        word = shift = written = 0
        for position in range(_CELLS if bits else 0):
            word |= (places[columns[position >> 4, cube << 4 | position & 15]] - 1) << shift
            shift += bits
            if shift + bits > WORD_BITS or position == _CELLS - 1:
                words[cube, written] = word
                word, shift, written = 0, 0, written + 1
        for index in range(count):
            places[values[cube, index]] = 0
