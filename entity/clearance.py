"""Whether there is room to put a body, for the rare moments when Python must ask."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import product
from typing import TYPE_CHECKING

from wildrock.world import BlockPos, BlockState, Trait
from wildrock.world.geometry import Box

if TYPE_CHECKING:
    from wildrock.entity.host import BlockHost

DANGEROUS = Trait.LAVA | Trait.FIRE | Trait.HARMFUL

_SKIN = 1e-6
_FENCE_OVERHANG = 0.5


def blocks_in(host: BlockHost, box: Box) -> Iterator[tuple[BlockPos, BlockState]]:
    ends = ((box.min_x, box.max_x), (box.min_y, box.max_y), (box.min_z, box.max_z))
    spans = (range(math.floor(low + _SKIN), math.ceil(high - _SKIN)) for low, high in ends)
    for x, y, z in product(*spans):
        yield BlockPos(x, y, z), host.get_block((x, y, z))


def obstacles_in(host: BlockHost, box: Box) -> Iterator[Box]:
    """The collision shapes that reach into a box."""
    inside = box.grown(-_SKIN, -_SKIN, -_SKIN)
    for pos, block in blocks_in(host, box._replace(min_y=box.min_y - _FENCE_OVERHANG)):
        yield from filter(inside.intersects, (shape.moved(pos) for shape in block.boxes))


def is_clear(host: BlockHost, box: Box, shunned: Trait = DANGEROUS) -> bool:
    """Whether a box meets no shape, and no block with one of these traits."""
    if any(block.traits & shunned for _, block in blocks_in(host, box)):
        return False
    return next(obstacles_in(host, box), None) is None
