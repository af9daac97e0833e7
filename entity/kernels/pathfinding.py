"""A* for walkers, over real collision shapes.

A node is a place to stand: the middle of a square of ceil(width) blocks, at the height of its
floor. A step is possible if the box swept from one node to the next can be lifted clear within a
jump and then finds a floor within a safe drop. That one test covers width, headroom, slabs,
fences, doors and corners.
"""

import math
from typing import NamedTuple

import numpy as np

from wildrock.entity.kernels.body import Array, Body
from wildrock.entity.kernels.collision import (
    MISS,
    Bounds,
    Triple,
    Y,
    bounds_at,
    clip,
    grown,
    is_free,
    is_simulated,
    rise_to_clear,
    shifted,
    state_at,
    traits_felt,
    traits_in,
)
from wildrock.world.grid import HARMFUL, WATER, BlockGrid
from wildrock.world.jit import kernel

SEARCH_RADIUS = 32
MAX_EXPANDED = 400
JUMP_HEIGHT = 1.2
MAX_DROP = 3.0
LEVEL_ENOUGH = 0.3
DROP_COST = 0.5
JUMP_COST = 0.5
HAZARD_COST, NEAR_HAZARD_COST = 16.0, 4.0
HAZARD_MARGIN = 0.5
SWIMMING_HEIGHT = 0.5
"""Where a swimmer's feet are in the top block of water."""
HEIGHT_TOLERANCE = 1.3
"""A destination may be this far above or below the floor, as a jumping player is."""
WORTHWHILE_GAIN = 0.75
"""A partial path must end this much nearer, or a mob would shuffle at a wall for ever."""

_SPAN = 2 * SEARCH_RADIUS + 1
_MAX_NODES = 9 * MAX_EXPANDED + 1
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


class Walker(NamedTuple):
    half_width: float
    height: float
    water_cost: float


def new_scratch() -> Scratch:
    return Scratch(
        np.zeros(_MAX_NODES, NODE),
        np.zeros(_SPAN**3, np.int16),
        np.zeros(_MAX_NODES, np.int32),
        np.zeros(_MAX_NODES, np.float64),
    )


@kernel
def footprint(half_width: float) -> int:
    """The side, in blocks, of the square that a walker stands in."""
    return max(1, math.ceil(2 * half_width))


@kernel
def _centred(coordinate: float, side: int) -> float:
    return math.floor(coordinate - side / 2 + 0.5) + side / 2


@kernel
def search(
    grid: BlockGrid, scratch: Scratch, walker: Walker, start: Triple, goal: Triple, within: float
) -> tuple[int, bool, int]:
    """Return the last node of the best path, whether it reaches the goal, and the work done.

    Follow `parent` from that node back to node 0, the start.
    """
    nodes = scratch.nodes
    side = footprint(walker.half_width)
    origin_x, origin_z = _centred(start[0], side), _centred(start[2], side)
    first = nodes[_START]
    # The start is the true position: the middle of its block may be inside a fence post.
    first.x, first.y, first.z = start
    first.cost, first.remaining, first.key, first.closed = 0.0, _estimate(start, goal), -1, False
    first.in_hazard = traits_felt(grid, _box(walker, start)) & HARMFUL != 0
    queued = _push(scratch, 0, _START, 0.0)
    node_count, expanded, best = 1, 0, _START

    while queued > 0 and expanded < MAX_EXPANDED:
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
        from_x, from_z = (origin_x, origin_z) if current == _START else (node.x, node.z)
        for direction in range(9):
            x, z = from_x + (direction // 3 - 1), from_z + (direction % 3 - 1)
            if x == node.x and z == node.z:
                continue
            y, toll, in_hazard = _step(grid, walker, node, x, z, x != from_x and z != from_z)
            key = _key(x - origin_x, y - start[Y], z - origin_z) if toll != MISS else -1
            if key < 0:
                continue
            cost = node.cost + toll
            index = scratch.node_of_key[key]
            if index >= node_count or nodes[index].key != key:
                index = scratch.node_of_key[key] = node_count
                node_count += 1
            elif nodes[index].closed or nodes[index].cost <= cost:
                continue
            found = nodes[index]
            found.x, found.y, found.z, found.key, found.parent = x, y, z, key, current
            found.cost, found.remaining = cost, _estimate((x, y, z), goal)
            found.closed, found.in_hazard = False, in_hazard
            # The slight weight breaks ties towards the goal, which keeps open ground cheap.
            queued = _push(scratch, queued, index, cost + 1.05 * found.remaining)
    return best, False, expanded


@kernel
def find_footing(grid: BlockGrid, walker: Walker, near: Triple, reach: int) -> Triple:
    """The safe, dry place to stand nearest in height to `near`. Its y is MISS if there is none."""
    side = footprint(walker.half_width)
    x, z = _centred(near[0], side), _centred(near[2], side)
    if is_simulated(grid, x, z):
        for attempt in range(2 * reach + 1):
            offset = (attempt + 1) // 2 if attempt % 2 else -(attempt // 2)
            box = _box(walker, (x, float(math.floor(near[Y]) + offset + 1), z))
            drop = clip(grid, box, Y, -1.01)
            if drop == -1.01:
                continue
            box = shifted(box, 0.0, drop, 0.0)
            if is_free(grid, box) and not traits_in(grid, _with_floor(box)) & (HARMFUL | WATER):
                return x, box[1], z
    return x, MISS, z


@kernel
def _step(
    grid: BlockGrid, walker: Walker, node: Body, x: float, z: float, diagonal: bool
) -> tuple[float, float, bool]:
    """Where one step lands, what it costs (MISS if it cannot be made) and whether that hurts."""
    impossible = (0.0, MISS, False)
    if not is_simulated(grid, x, z):
        return impossible
    half = walker.half_width
    swept = (
        min(x, node.x) - half, node.y, min(z, node.z) - half,
        max(x, node.x) + half, node.y + walker.height, max(z, node.z) + half,
    )  # fmt: skip
    # Jumping or dropping across a corner would slide the mob into the block beside it.
    rise = rise_to_clear(grid, swept, LEVEL_ENOUGH if diagonal else JUMP_HEIGHT)
    if rise == MISS:
        return impossible
    top = node.y + rise
    drop = clip(grid, _box(walker, (x, top, z)), Y, -MAX_DROP - 0.01)
    y = top + drop
    toll = math.hypot(x - node.x, z - node.z) + JUMP_COST * rise
    # Everything that the body may pass through, and a margin.
    passage = (swept[0], y, swept[2], swept[3], top + walker.height, swept[5])
    around = traits_in(grid, grown(_with_floor(passage), HAZARD_MARGIN, 0.0, HAZARD_MARGIN))
    surface = _water_surface(grid, x, y, top, z) if around & WATER else MISS
    if surface != MISS:
        y = max(y, surface)
        toll += walker.water_cost
    if top - y > (LEVEL_ENOUGH if diagonal else MAX_DROP):
        return impossible

    in_hazard = False
    if around & HARMFUL:
        column = bounds_at(x, y, z, half, top - y + walker.height)
        in_hazard = traits_in(grid, _with_floor(column)) & HARMFUL != 0
        brushes = traits_felt(grid, shifted(swept, 0.0, rise, 0.0)) & HARMFUL != 0
        if (in_hazard or brushes) and not node.in_hazard:
            return impossible
        toll += HAZARD_COST if in_hazard else NEAR_HAZARD_COST
    return y, toll + DROP_COST * (top - y), in_hazard


@kernel
def _water_surface(grid: BlockGrid, x: float, bottom: float, top: float, z: float) -> float:
    for y in range(math.floor(top), math.floor(bottom) - 1, -1):
        if grid.traits[state_at(grid, x, float(y), z)] & WATER:
            return y + SWIMMING_HEIGHT
    return MISS


@kernel
def _box(walker: Walker, feet: Triple) -> Bounds:
    return bounds_at(feet[0], feet[1], feet[2], walker.half_width, walker.height)


@kernel
def _with_floor(box: Bounds) -> Bounds:
    return (box[0], box[1] - 0.1, box[2], box[3], box[4], box[5])


@kernel
def _is_at(node: Body, goal: Triple, within: float) -> bool:
    across = max(abs(node.x - goal[0]), abs(node.z - goal[2]))
    return across <= within and abs(node.y - goal[Y]) <= HEIGHT_TOLERANCE


@kernel
def _estimate(point: Triple, goal: Triple) -> float:
    across, along = abs(point[0] - goal[0]), abs(point[2] - goal[2])
    level = max(across, along) + (math.sqrt(2.0) - 1.0) * min(across, along)
    return level + DROP_COST * abs(point[Y] - goal[Y])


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
    return best
