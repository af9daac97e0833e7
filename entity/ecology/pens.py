"""Telling whether an animal is shut in."""

from functools import lru_cache

import numpy as np

from wildrock.entity.ecology.pasture import find_columns
from wildrock.entity.kernels.pathfinding import MAX_EXPANDED, SEARCH_RADIUS, search
from wildrock.entity.kernels.steps import walker_of
from wildrock.entity.mob import Mob
from wildrock.world.tables import BlockTable

_FENCE_REACH, _FENCE_SLOPE = 32, 5
_SIDE = 2 * _FENCE_REACH + 1
_FENCING = ("_fence", "fence_gate", "_wall")


def is_penned(mob: Mob) -> bool:
    """In under 400 blocks of floor of any make, or with fences all round within 32 blocks."""
    return _is_cramped(mob) or _is_fenced_in(mob)


def _is_cramped(mob: Mob) -> bool:
    """A search for a way out runs out of places before it runs out of patience."""
    entities, (x, y, z) = mob.host.entities, mob.position
    walker, far = walker_of(mob._columns.records, mob._row), (x + SEARCH_RADIUS - 2, y, z)
    _, escaped, searched = search(
        mob.host._grid,
        entities._doors,
        entities._scratch,
        walker,
        (x, y, z),
        far,
        2.0,
        MAX_EXPANDED,
    )
    return not escaped and searched < MAX_EXPANDED


def _is_fenced_in(mob: Mob) -> bool:
    centre = mob.position.block
    posts = find_columns(mob, _fencing(mob.host._block_table), centre, _FENCE_REACH, _FENCE_SLOPE)
    if not len(posts):
        return False
    clear = np.ones((_SIDE, _SIDE), np.bool_)
    clear[posts[:, 0] - centre.x + _FENCE_REACH, posts[:, 2] - centre.z + _FENCE_REACH] = False
    # One that leans on a fence is in the fence's block, and on either side for all we can tell.
    if not clear[_FENCE_REACH, _FENCE_REACH]:
        return True
    reached = np.zeros_like(clear)
    reached[_FENCE_REACH, _FENCE_REACH] = True
    while not (reached[[0, -1]].any() or reached[:, [0, -1]].any()):
        spread = reached.copy()
        spread[1:] |= reached[:-1]
        spread[:-1] |= reached[1:]
        spread[:, 1:] |= reached[:, :-1]
        spread[:, :-1] |= reached[:, 1:]
        spread &= clear
        if np.array_equal(spread, reached):
            return True
        reached = spread
    return False


@lru_cache(maxsize=2)
def _fencing(blocks: BlockTable) -> frozenset[str]:
    return frozenset(name for name in blocks.names if name.endswith(_FENCING))
