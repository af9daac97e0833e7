"""Points are tuples, whose own `+` would join them end to end."""

import pytest

from wildrock.world import BlockPos, Vec3

BLOCK, POINT = BlockPos(1, -61, 2), Vec3(0.5, 1, 0.5)


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        (lambda: BLOCK + (0, 1, 0), BlockPos(1, -60, 2)),
        (lambda: (0, 1, 0) + BLOCK, BlockPos(1, -60, 2)),
        (lambda: BLOCK - (0, 1, 0), BlockPos(1, -62, 2)),
        (lambda: BLOCK + BLOCK, BlockPos(2, -122, 4)),
        (lambda: BLOCK + POINT, Vec3(1.5, -60, 2.5)),
        (lambda: BLOCK - POINT, Vec3(0.5, -62, 1.5)),
        (lambda: POINT + BLOCK, Vec3(1.5, -60, 2.5)),
        (lambda: (0, 1, 0) + POINT, Vec3(0.5, 2, 0.5)),
    ],
)
def test_points_add_by_their_coordinates_and_whole_steps_from_a_block_lead_to_a_block(
    result, expected
):
    assert (result(), type(result())) == (expected, type(expected))
