"""A* for every gait, over real collision shapes.

A node is a place to be: the middle of a square of ceil(width) blocks, at the height of its floor
or, in air and water, of a block. `steps` says which moves between nodes are possible.
"""

import math
from typing import NamedTuple

import numpy as np

from wildrock.entity.kernels.body import FLIES, Array, Body
from wildrock.entity.kernels.collision import MISS, Triple, Y, is_under_sky, traits_felt
from wildrock.entity.kernels.doors import Doors, as_seen_by
from wildrock.entity.kernels.steps import (
    DROP_COST,
    Walker,
    box_at,
    centred,
    fits_afloat,
    footprint,
    step_on_foot,
)
from wildrock.world.grid import HARMFUL, BlockGrid, int64
from wildrock.world.jit import kernel

SEARCH_RADIUS = 32
MAX_EXPANDED = 400
HEIGHT_TOLERANCE = 1.3
"""A destination may be this far above or below the floor, as a jumping player is."""
WORTHWHILE_GAIN = 0.75
"""A partial path must end this much nearer, or a mob would shuffle at a wall for ever."""
LINE_STRIDE = 0.4

_LEVEL_MOVES, _ALL_MOVES = 9, 11
"""Three by three, and then down and up."""
_SPAN = 2 * SEARCH_RADIUS + 1
_MAX_NODES = _ALL_MOVES * MAX_EXPANDED + 1
_START = 0

NODE = np.dtype(
    [
        *[(name, "f8") for name in ("x", "y", "z", "cost", "remaining")],
        *[(name, "i4") for name in ("key", "parent")],
        *[(name, "?") for name in ("closed", "in_hazard")],
    ],
    align=True,
)


class Scratch(NamedTuple):
    """Working memory that every search reuses."""

    nodes: Array
    node_of_key: Array
    """Never cleared: an entry counts only if the node that it names has that key."""
    heap_nodes: Array
    heap_scores: Array


def new_scratch() -> Scratch:
    return Scratch(
        np.zeros(_MAX_NODES, NODE),
        np.zeros(_SPAN**3, np.int16),
        np.zeros(_MAX_NODES, np.int32),
        np.zeros(_MAX_NODES, np.float64),
    )


@kernel
def search(
    real: BlockGrid,
    doors: Doors,
    scratch: Scratch,
    walker: Walker,
    start: Triple,
    goal: Triple,
    within: float,
    limit: int,
) -> tuple[int, bool, int]:
    """Return the last node of the best path, whether it reaches the goal, and the work done.

    Follow `parent` from that node back to node 0, the start. At most `limit` nodes are expanded.
    """
    nodes, afloat = scratch.nodes, walker.gait >= FLIES
    grid = as_seen_by(real, doors, walker.doors, start)
    side = footprint(walker.half_width)
    origin_x, origin_z = centred(start[0], side), centred(start[2], side)
    if afloat:
        straight = nodes[1]
        straight.x, straight.y, straight.z = centred(goal[0], side), goal[Y], centred(goal[2], side)
        straight.parent = _START
        if _is_clear_between(grid, walker, start, (straight.x, straight.y, straight.z)):
            return 1, True, 1
    origin_y = math.floor(start[Y]) + -walker.height % 1 / 2 if afloat else start[Y]
    eye_level = 0.85 * walker.height
    shy = walker.avoids_sun and not is_under_sky(grid, start[0], start[Y] + eye_level, start[2])
    first = nodes[_START]
    # The start is the true position: the middle of its block may be inside a fence post.
    first.x, first.y, first.z = start
    first.cost, first.remaining, first.key = 0.0, _estimate(start, goal, afloat), -1
    first.closed, first.in_hazard = False, traits_felt(grid, box_at(walker, start)) & HARMFUL != 0
    queued = _push(scratch, int64(0), int64(_START), 0.0)
    node_count, expanded, best = 1, 0, _START

    while queued > 0 and expanded < limit:
        current = _pop(scratch, queued)
        queued -= 1
        node = nodes[current]
        if node.closed:
            continue
        node.closed = True
        expanded += 1
        if _is_at(node, goal, within):
            return current, True, expanded
        if node.remaining < min(nodes[best].remaining, first.remaining - WORTHWHILE_GAIN):
            best = current
        at_start = current == _START
        from_x, from_y, from_z = (
            (origin_x, origin_y, origin_z) if at_start else (node.x, node.y, node.z)
        )
        for move in range(_ALL_MOVES if afloat else _LEVEL_MOVES):
            x, y, z = from_x, from_y, from_z
            if move < _LEVEL_MOVES:
                x, z = x + (move // 3 - 1), z + (move % 3 - 1)
                if x == node.x and z == node.z:
                    continue
            else:
                y += 2 * (move - _LEVEL_MOVES) - 1
            if afloat:
                fits = fits_afloat(grid, walker, (node.x, node.y, node.z), (x, y, z))
                toll = math.hypot(x - node.x, z - node.z) + abs(y - node.y) if fits else MISS
                in_hazard = False
            else:
                diagonal = x != from_x and z != from_z
                y, toll, in_hazard = step_on_foot(grid, walker, node, x, z, diagonal)
            key = _key(x - origin_x, y - origin_y, z - origin_z) if toll != MISS else -1
            if key < 0 or (shy and is_under_sky(grid, x, y + eye_level, z)):
                continue
            cost = node.cost + toll
            index = int64(scratch.node_of_key[key])
            if index >= node_count or nodes[index].key != key:
                index = scratch.node_of_key[key] = node_count
                node_count += 1
            elif nodes[index].closed or nodes[index].cost <= cost:
                continue
            found = nodes[index]
            found.x, found.y, found.z, found.key, found.parent = x, y, z, key, current
            found.cost, found.remaining = cost, _estimate((x, y, z), goal, afloat)
            found.closed, found.in_hazard = False, in_hazard
            # The slight weight breaks ties towards the goal, which keeps open ground cheap.
            queued = _push(scratch, queued, index, cost + 1.05 * found.remaining)
    return best, False, expanded


@kernel
def _is_clear_between(grid: BlockGrid, walker: Walker, start: Triple, end: Triple) -> bool:
    x, y, z = end[0] - start[0], end[1] - start[1], end[2] - start[2]
    if max(abs(x), abs(y), abs(z)) > SEARCH_RADIUS:
        return False
    strides = int(math.sqrt(x * x + y * y + z * z) / LINE_STRIDE) + 1
    here = start
    for _ in range(strides):
        there = (here[0] + x / strides, here[1] + y / strides, here[2] + z / strides)
        if not fits_afloat(grid, walker, here, there):
            return False
        here = there
    return True


@kernel
def _is_at(node: Body, goal: Triple, within: float) -> bool:
    across = max(abs(node.x - goal[0]), abs(node.z - goal[2]))
    return across <= within and abs(node.y - goal[Y]) <= HEIGHT_TOLERANCE


@kernel
def _estimate(point: Triple, goal: Triple, afloat: bool) -> float:
    across, along = abs(point[0] - goal[0]), abs(point[2] - goal[2])
    level = max(across, along) + (math.sqrt(2.0) - 1.0) * min(across, along)
    return level + (1.0 if afloat else DROP_COST) * abs(point[Y] - goal[Y])


@kernel
def _key(x: float, y: float, z: float) -> int:
    """A node's number from its offset to the start, or -1 beyond the search radius."""
    if max(abs(x), abs(y), abs(z)) > SEARCH_RADIUS:
        return -1
    column = int(x + SEARCH_RADIUS) * _SPAN + int(z + SEARCH_RADIUS)
    return column * _SPAN + int(y + SEARCH_RADIUS + 0.01)


@kernel
def _push(scratch: Scratch, size: int, node: int, score: float) -> int:
    nodes, scores = scratch.heap_nodes, scratch.heap_scores
    hole = size
    while hole > 0 and scores[(hole - 1) // 2] > score:
        parent = (hole - 1) // 2
        nodes[hole], scores[hole] = nodes[parent], scores[parent]
        hole = parent
    nodes[hole], scores[hole] = node, score
    return size + 1


@kernel
def _pop(scratch: Scratch, size: int) -> int:
    nodes, scores = scratch.heap_nodes, scratch.heap_scores
    best, last = nodes[0], size - 1
    hole = 0
    while 2 * hole + 1 < last:
        child = 2 * hole + 1
        if child + 1 < last and scores[child + 1] < scores[child]:
            child += 1
        if scores[child] >= scores[last]:
            break
        nodes[hole], scores[hole] = nodes[child], scores[child]
        hole = child
    nodes[hole], scores[hole] = nodes[last], scores[last]
    return int64(best)
