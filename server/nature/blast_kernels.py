"""The arithmetic of an explosion: which blocks its rays break, and how much of a body it sees."""

import math
from itertools import product

import numpy as np

from wildrock.entity.kernels.body import Array
from wildrock.entity.kernels.collision import MISS, Bounds, Triple, cast_ray
from wildrock.world.grid import AIR, UNLOADED, BlockGrid, block_at
from wildrock.world.jit import kernel

STEP = 0.3
LOSS_PER_STEP = 0.225
BLOCK_TOLL = 0.3
"""What any block takes from a ray, as if it were this much more resistant."""


def _directions() -> Array:
    """Towards each point on the surface of a 16 x 16 x 16 lattice: 1,352 in all."""
    lattice = np.array([p for p in product(range(16), repeat=3) if 0 in p or 15 in p]) - 7.5
    return lattice / np.linalg.norm(lattice, axis=1, keepdims=True)


DIRECTIONS = _directions()


@kernel
def trace_rays(
    grid: BlockGrid,
    resistance: Array,
    centre: Triple,
    directions: Array,
    strengths: Array,
    broken: Array,
) -> None:
    """Mark what breaks in `broken`, a cube whose middle is the centre's block."""
    reach = len(broken) // 2
    low_x, low_y = math.floor(centre[0]) - reach, math.floor(centre[1]) - reach
    low_z = math.floor(centre[2]) - reach
    for ray in range(len(strengths)):
        strength, along = strengths[ray], 0.0
        while strength > 0.0 and along < reach:
            x = math.floor(centre[0] + directions[ray, 0] * along)
            y = math.floor(centre[1] + directions[ray, 1] * along)
            z = math.floor(centre[2] + directions[ray, 2] * along)
            state = block_at(grid, x, y, z)
            if state == UNLOADED:
                break
            if state != AIR:
                strength -= (resistance[state] + BLOCK_TOLL) * STEP
                if strength > 0.0:
                    broken[x - low_x, y - low_y, z - low_z] = True
            strength -= LOSS_PER_STEP
            along += STEP


@kernel
def exposure(grid: BlockGrid, centre: Triple, box: Bounds) -> float:
    """The share of points spread through the box from which nothing hides the centre."""
    width, height, depth = box[3] - box[0], box[4] - box[1], box[5] - box[2]
    across, up = math.ceil(2 * width + 1), math.ceil(2 * height + 1)
    clear = 0
    for i in range(across):
        for j in range(up):
            for k in range(across):
                x = box[0] + width * (i + 0.5) / across
                y = box[1] + height * (j + 0.5) / up
                z = box[2] + depth * (k + 0.5) / across
                # Just short of the centre, which may lie on the face of a block.
                travel = ((centre[0] - x) * 0.999, (centre[1] - y) * 0.999, (centre[2] - z) * 0.999)
                if cast_ray(grid, (x, y, z), travel) == MISS:
                    clear += 1
    return clear / (across * up * across)
