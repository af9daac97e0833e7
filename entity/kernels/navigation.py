"""Journeys: planning paths under a budget, and turning each into a wanted velocity."""

import math

from wildrock.entity.kernels.body import (
    ARRIVED,
    GAVE_UP,
    IN_LAVA,
    IN_WATER,
    MAX_WAYPOINTS,
    PATH_ENDED,
    TRAVELLING,
    Array,
    Body,
    has_footing,
    roll,
)
from wildrock.entity.kernels.collision import MISS, bounds_of, rise_to_clear, shifted
from wildrock.entity.kernels.pathfinding import (
    HEIGHT_TOLERANCE,
    JUMP_HEIGHT,
    LEVEL_ENOUGH,
    Scratch,
    Walker,
    footprint,
    search,
)
from wildrock.entity.kernels.spatial import distance_squared
from wildrock.world.grid import BlockGrid
from wildrock.world.jit import kernel

NODE_BUDGET = 6000
"""How many nodes all searches may expand in one tick. The rest wait their turn."""
SPEED_FACTOR = 2.2
"""Blocks per tick are this times the square of the movement attribute."""
WAYPOINT_RADIUS = 0.3
STUCK_TICKS = 40
MAX_FAILURES = 3
REPATH_TICKS, REPATH_JITTER = 4, 8
BACKOFF_TICKS, MAX_BACKOFF_TICKS = 15, 60
CHASE_TOLERANCE = 0.8
"""A leader may stand this far from the middle of any block that can be stood on."""


@kernel
def plan_paths(
    grid: BlockGrid, bodies: Array, paths: Array, scratch: Scratch, now: int, first_row: int
) -> int:
    """Serve waiting searches from `first_row` round. Returns where to begin next tick."""
    budget = NODE_BUDGET
    for offset in range(len(bodies)):
        row = (first_row + offset) % len(bodies)
        body = bodies[row]
        # A path from mid-air would find no floor, so a falling mob waits until it lands.
        if body.wants_path and body.simulated and has_footing(body):
            if budget <= 0:
                return row
            budget -= _plan(grid, body, paths[row], scratch, now)
    return 0


@kernel
def _plan(grid: BlockGrid, body: Body, path: Array, scratch: Scratch, now: int) -> int:
    walker = Walker(body.half_width, body.height, float(body.water_cost))
    goal = (body.destination_x, body.destination_y, body.destination_z)
    within = CHASE_TOLERANCE if body.leader_id else 0.5
    last, complete, work = search(grid, scratch, walker, (body.x, body.y, body.z), goal, within)

    length, index = 0, last
    while index != 0:
        length, index = length + 1, scratch.nodes[index].parent
    index = last
    for step in range(length - 1, -1, -1):
        node = scratch.nodes[index]
        if step < MAX_WAYPOINTS:
            waypoint = path[step]
            waypoint.x, waypoint.y, waypoint.z = math.floor(node.x), node.y, math.floor(node.z)
        index = node.parent

    body.wants_path = False
    body.path_index, body.path_length = 0, min(length, MAX_WAYPOINTS)
    body.path_complete = complete and length <= MAX_WAYPOINTS
    body.closest_yet, body.stalled_ticks = math.inf, 0
    if body.leader_id:
        body.failures = 0 if complete else body.failures + 1
        backoff = min(BACKOFF_TICKS * body.failures, MAX_BACKOFF_TICKS)
        body.repath_at = now + REPATH_TICKS + roll(body, REPATH_JITTER) + backoff
    return work


@kernel
def follow_paths(grid: BlockGrid, bodies: Array, paths: Array, now: int) -> None:
    for row in range(len(bodies)):
        body = bodies[row]
        body.wanted_vx = body.wanted_vz = 0.0
        if body.journey != TRAVELLING or not body.simulated:
            continue
        if body.goes_straight:
            if _head_for(grid, body, body.destination_x, math.inf, body.destination_z):
                _end_journey(body, ARRIVED)
            elif body.stalled_ticks > STUCK_TICKS:
                _end_journey(body, GAVE_UP)
        elif body.leader_id == 0:
            _walk_path(grid, body, paths[row])
            if body.path_index >= body.path_length and not body.wants_path:
                _finish_path(body)
        elif bodies[body.leader_row].runtime_id == body.leader_id:
            _chase(grid, body, bodies[body.leader_row], paths[row], now)
        else:
            _end_journey(body, GAVE_UP)


@kernel
def _chase(grid: BlockGrid, body: Body, leader: Body, path: Array, now: int) -> None:
    level = abs(leader.y - body.y) <= HEIGHT_TOLERANCE
    if level and math.hypot(leader.x - body.x, leader.z - body.z) <= body.stop_within:
        body.path_length = 0
        return
    strayed = distance_squared(leader, body.destination_x, body.destination_y, body.destination_z)
    if now >= body.repath_at and (strayed >= 1.0 or body.path_index >= body.path_length):
        body.destination_x, body.destination_y, body.destination_z = leader.x, leader.y, leader.z
        body.wants_path = True
    _walk_path(grid, body, path)


@kernel
def _walk_path(grid: BlockGrid, body: Body, path: Array) -> None:
    middle = footprint(body.half_width) % 2 / 2
    while body.path_index < body.path_length:
        waypoint = path[body.path_index]
        if not _head_for(grid, body, waypoint.x + middle, float(waypoint.y), waypoint.z + middle):
            break
        body.path_index += 1
        body.closest_yet, body.stalled_ticks = math.inf, 0
    if body.stalled_ticks > STUCK_TICKS:
        body.stalled_ticks = 0
        body.failures += 1
        body.path_index, body.path_complete = body.path_length, False


@kernel
def _finish_path(body: Body) -> None:
    """At the end of a path, arrive, plan the next leg, or give up."""
    if body.path_complete:
        if abs(body.y - body.destination_y) <= HEIGHT_TOLERANCE + 0.5:
            _end_journey(body, ARRIVED)
            return
        body.failures += 1
    if body.path_length == 0 or body.failures >= MAX_FAILURES:
        _end_journey(body, GAVE_UP)
    else:
        body.wants_path = True


@kernel
def _end_journey(body: Body, outcome: int) -> None:
    body.journey, body.wants_path = outcome, False
    body.signals |= PATH_ENDED


@kernel
def _head_for(grid: BlockGrid, body: Body, x: float, floor: float, z: float) -> bool:
    """The move control: want the velocity that leads to a point. Returns True once there."""
    speed = SPEED_FACTOR * (body.speed * body.speed_factor * body.speed_multiplier) ** 2
    distance = math.hypot(x - body.x, z - body.z)
    # A mob that fills its corridor must line up well before it turns into it.
    room = footprint(body.half_width) / 2 - body.half_width
    # Going on before it has come down could carry it over the ledge that it meant to land on.
    is_down = body.signals & (IN_WATER | IN_LAVA) or (
        has_footing(body) and body.y <= floor + LEVEL_ENOUGH
    )
    if distance <= max(0.05, speed, min(room, WAYPOINT_RADIUS)):
        if is_down:
            return True
        speed = min(speed, distance / 2)
    if distance < body.closest_yet - 0.02:
        body.closest_yet, body.stalled_ticks = distance, 0
    else:
        body.stalled_ticks += 1
    distance = max(distance, 1e-9)
    towards_x, towards_z = (x - body.x) / distance, (z - body.z) / distance
    body.wanted_vx, body.wanted_vz = towards_x * speed, towards_z * speed
    if body.hit_block and has_footing(body):
        ahead = shifted(bounds_of(body), 0.2 * towards_x, 0.0, 0.2 * towards_z)
        if 0.0 < rise_to_clear(grid, ahead, JUMP_HEIGHT) < MISS:
            body.wants_jump = True
    return False
