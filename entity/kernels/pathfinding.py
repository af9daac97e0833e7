"""A* for every gait, over real collision shapes.

A node is a place to be: the middle of a square of ceil(width) blocks, at the height of its floor
or, in air and water, of a block. `steps` says which moves between nodes are possible.

Testing a move is what costs, and most lead nowhere useful. So each is queued at the least that it
could cost, and tested only if it comes to the front.
"""

import math
from typing import NamedTuple

import numpy as np

from wildrock.entity.kernels.body import FLIES, Array, Body, level_length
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
from wildrock.world.jit import inlined, kernel

SEARCH_RADIUS = 32
MAX_EXPANDED = 400
HEIGHT_TOLERANCE = 1.3
"""A destination may be this far above or below the floor, as a jumping player is."""
WORTHWHILE_GAIN = 0.75
"""A partial path must end this much nearer, or a mob would shuffle at a wall for ever."""
LINE_STRIDE = 0.4
GREED = 1.05
"""The slight weight breaks ties towards the goal, which keeps open ground cheap."""

_LEVEL_MOVES, _ALL_MOVES = 9, 11
"""Three by three, and then down and up."""
_STAY = 15
"""The queue holds a node and a move. This one means that the node itself is to be expanded."""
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
    origin = (origin_x, origin_y, origin_z)
    queued = _push(scratch, int64(0), int64(_STAY), 0.0)
    node_count, expanded, best = 1, 0, _START

    while queued > 0 and expanded < limit:
        current, move = divmod(_pop(scratch, queued), _STAY + 1)
        queued -= 1
        node = nodes[current]
        base = origin if current == _START else (node.x, node.y, node.z)
        if move == _STAY:
            if node.closed:
                continue
            node.closed = True
            expanded += 1
            if _is_at(node, goal, within):
                return current, True, expanded
            if node.remaining < min(nodes[best].remaining, first.remaining - WORTHWHILE_GAIN):
                best = current
            for onward in range(_ALL_MOVES if afloat else _LEVEL_MOVES):
                to = _moved(base, onward)
                hoped = node.cost + _least_toll(node, to)
                if hoped > node.cost and _is_better(scratch, node_count, _key(origin, to), hoped):
                    score = hoped + GREED * _estimate(to, goal, afloat)
                    queued = _push(scratch, queued, current * (_STAY + 1) + onward, score)
            continue

        x, y, z = to = _moved(base, move)
        toll, in_hazard = _least_toll(node, to), False
        if not _is_better(scratch, node_count, _key(origin, to), node.cost + toll):
            continue
        if not afloat:
            diagonal = x != base[0] and z != base[2]
            y, toll, in_hazard = step_on_foot(grid, walker, node, x, z, diagonal)
        elif not fits_afloat(grid, walker, (node.x, node.y, node.z), to):
            continue
        if toll == MISS or (shy and is_under_sky(grid, x, y + eye_level, z)):
            continue
        key, cost = _key(origin, (x, y, z)), node.cost + toll
        if not _is_better(scratch, node_count, key, cost):
            continue
        index = _node_at(scratch, node_count, key)
        if index == _START:
            index = scratch.node_of_key[key] = node_count
            node_count += 1
        found = nodes[index]
        found.x, found.y, found.z, found.key, found.parent = x, y, z, key, current
        found.cost, found.remaining = cost, _estimate((x, y, z), goal, afloat)
        found.closed, found.in_hazard = False, in_hazard
        queued = _push(scratch, queued, index * (_STAY + 1) + _STAY, cost + GREED * found.remaining)
    return best, False, expanded


@kernel
def _moved(place: Triple, move: int) -> Triple:
    x, y, z = place
    if move < _LEVEL_MOVES:
        return x + (move // 3 - 1), y, z + (move % 3 - 1)
    return x, y + (2 * (move - _LEVEL_MOVES) - 1), z


@kernel
def _least_toll(node: Body, to: Triple) -> float:
    return level_length(to[0] - node.x, to[2] - node.z) + abs(to[Y] - node.y)


@inlined
def _node_at(scratch: Scratch, node_count: int, key: int) -> int:
    """The start has no key, so it stands for none."""
    index = int64(scratch.node_of_key[key])
    return index if index < node_count and scratch.nodes[index].key == key else _START


@inlined
def _is_better(scratch: Scratch, node_count: int, key: int, cost: float) -> bool:
    """Whether a place is in range, and this is the cheapest way to it yet."""
    if key < 0:
        return False
    index = _node_at(scratch, node_count, key)
    known = scratch.nodes[index]
    return index == _START or (not known.closed and cost < known.cost)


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


@inlined
def _key(origin: Triple, place: Triple) -> int:
    """A node's number from its offset to the start, or -1 beyond the search radius."""
    x, y, z = place[0] - origin[0], place[1] - origin[1], place[2] - origin[2]
    if max(abs(x), abs(y), abs(z)) > SEARCH_RADIUS:
        return -1
    column = int(x + SEARCH_RADIUS) * _SPAN + int(z + SEARCH_RADIUS)
    return column * _SPAN + int(y + SEARCH_RADIUS + 0.01)


@inlined
def _push(scratch: Scratch, size: int, node: int, score: float) -> int:
    nodes, scores = scratch.heap_nodes, scratch.heap_scores
    hole = size
    while hole > 0 and scores[(hole - 1) // 2] > score:
        parent = (hole - 1) // 2
        nodes[hole], scores[hole] = nodes[parent], scores[parent]
        hole = parent
    nodes[hole], scores[hole] = node, score
    return size + 1


@inlined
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
