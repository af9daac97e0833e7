"""Asking for memory a few bodies before it is needed.

A crowd's records, and the blocks that it stands among, are far larger than the cache. The processor
cannot guess which come next, so a pass over them would mostly wait. These hints change no result.
"""

import math
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from wildrock.entity.kernels.body import BODY, CACHE_LINE, Array, Body
from wildrock.world.grid import FLOOR_Y, SECTIONS, BlockGrid, chunk_row
from wildrock.world.jit import inlined

ROWS_AHEAD = 8
_BODY_BYTES = BODY.itemsize


def lines_through(field: str) -> int:
    """How many cache lines of a body reach as far as this field."""
    return int(BODY[[field]].fields[field][1]) // CACHE_LINE + 1  # type: ignore[index]


@intrinsic  # type: ignore[untyped-decorator]
def prefetch(typing_context: Any, array: Any, byte_offset: Any) -> Any:
    """The processor's own instruction. It ignores an offset that is out of bounds."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer, word = ir.IntType(8).as_pointer(), ir.IntType(32)
        start = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.gep(builder.bitcast(start, pointer), [arguments[1]])
        kind = ir.FunctionType(ir.VoidType(), [pointer, word, word, word])
        to_read, keep_nearest, as_data = word(0), word(3), word(1)
        instruction = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
        builder.call(instruction, [address, to_read, keep_nearest, as_data])

    return types.void(array, types.intp), build


@inlined
def prefetch_body(bodies: Array, row: int, lines: int) -> None:
    """The first lines of the body that a pass at `row` will soon come to."""
    for line in range(lines):
        prefetch(bodies, (row + ROWS_AHEAD) * _BODY_BYTES + line * CACHE_LINE)


@inlined
def prefetch_ground(grid: BlockGrid, bodies: Array, row: int) -> None:
    """The blocks at the feet of a body half as far ahead, whose own record has come by now."""
    body = _halfway(bodies, row)
    x, z = math.floor(body.x), math.floor(body.z)
    chunk, section = chunk_row(grid, x >> 4, z >> 4), (math.floor(body.y) - FLOOR_Y) >> 4
    if chunk >= 0 and 0 <= section < SECTIONS:
        slot = grid.slots[np.uint64(chunk * SECTIONS + section)]
        for side in (body.x - body.half_width, body.x + body.half_width):
            cell = slot << 12 | (math.floor(side) & 15) << 8 | (z & 15) << 4
            prefetch(grid.cells, cell * grid.cells.itemsize)


@inlined
def prefetch_neighbours(bodies: Array, buckets: Array, row: int) -> None:
    """The bucket of the same body, and the one before it there, whom it may be pushing."""
    body = _halfway(bodies, row)
    prefetch(buckets, body.bucket * buckets.itemsize)
    prefetch(bodies, body.previous_in_bucket * _BODY_BYTES)


@inlined
def _halfway(bodies: Array, row: int) -> Body:
    return bodies[min(row + ROWS_AHEAD // 2, len(bodies) - 1)]
