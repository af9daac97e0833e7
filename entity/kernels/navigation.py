"""Journeys: planning paths under a budget, and following them."""

import math

from wildrock.entity.kernels.body import (
    ARRIVED,
    BY_CAREFUL_HEADING,
    BY_HEADING,
    BY_LINE,
    DOOR_AHEAD,
    FLIES,
    GAVE_UP,
    MAX_WAYPOINTS,
    ON_FIRE,
    PATH_ENDED,
    TRAVELLING,
    Array,
    Body,
    has_footing,
    level_length,
    roll,
)
from wildrock.entity.kernels.doors import Doors, feel_for_door
from wildrock.entity.kernels.pathfinding import HEIGHT_TOLERANCE, MAX_EXPANDED, Scratch, search
from wildrock.entity.kernels.spatial import distance_squared
from wildrock.entity.kernels.steering import head_for, keep_heading
from wildrock.entity.kernels.steps import footprint, walker_of
from wildrock.world.grid import FIRE, LAVA, BlockGrid, block_at, int64
from wildrock.world.jit import inlined, kernel

NODE_BUDGET = 6000
"""How many nodes all searches may expand in one tick, or one for each body if that is more. The
rest wait their turn."""
STUCK_TICKS = 40
DOOR_PATIENCE = 300
"""Long enough to break one."""
MAX_FAILURES = 3
REPATH_TICKS, REPATH_JITTER = 4, 8
BACKOFF_TICKS, MAX_BACKOFF_TICKS = 15, 60
CHASE_TOLERANCE = 0.8
"""A leader may stand this far from the middle of any block that can be stood on."""
GOOD_ENOUGH_AIM = 0.25
"""A path is kept until the leader has strayed from its end by this share of their distance."""
SCOUT_INTERVAL = 10
GLANCE = 16
"""The nodes that a search gets when the crowd's scout is doing the real looking."""


@kernel
def plan_paths(
    grid: BlockGrid,
    doors: Doors,
    bodies: Array,
    paths: Array,
    scratch: Scratch,
    now: int,
    first_row: int,
) -> int:
    """Serve waiting searches from `first_row` round. Returns where to begin next tick."""
    budget = max(NODE_BUDGET, len(bodies))
    for turn in range(first_row, first_row + len(bodies)):
        row = turn if turn < len(bodies) else turn - len(bodies)
        body = bodies[row]
        # A path from mid-air would find no floor, so a falling mob waits until it lands.
        if not (body.wants_path and body.simulated and has_footing(body)):
            continue
        if budget <= 0:
            return row
        leader = bodies[body.leader_row]
        chasing = body.leader_id != 0 and leader.runtime_id == body.leader_id
        limit = _effort(body, leader, now) if chasing else MAX_EXPANDED
        start = (body.x, body.y, body.z)
        goal = (body.destination_x, body.destination_y, body.destination_z)
        within = CHASE_TOLERANCE if body.leader_id else max(0.5, body.stop_within)
        walker = walker_of(bodies, row)
        last, complete, work = search(grid, doors, scratch, walker, start, goal, within, limit)
        budget -= work
        _take_path(body, paths[row], scratch.nodes, last, complete)
        if chasing:
            _note_outcome(body, leader, complete, limit == MAX_EXPANDED, now)
    return 0


@kernel
def _effort(body: Body, leader: Body, now: int) -> int:
    """How many nodes a chaser's search gets.

    A search that fails is the dearest kind. Of those who have failed to reach one leader, only one
    at a time looks properly, and the rest just draw near until one of them finds a way.
    """
    if body.thwarted_by == body.leader_id and body.searched_at > leader.exposed_at:
        if now < leader.sought_at + SCOUT_INTERVAL:
            return GLANCE
        leader.sought_at = now
    return MAX_EXPANDED


@kernel
def _note_outcome(body: Body, leader: Body, complete: bool, thorough: bool, now: int) -> None:
    if thorough:
        if complete and body.thwarted_by == body.leader_id and body.searched_at > leader.exposed_at:
            leader.exposed_at = now
        body.searched_at = now
    body.thwarted_by = 0 if complete else body.leader_id
    body.failures = 0 if complete else body.failures + 1
    backoff = min(BACKOFF_TICKS * body.failures, MAX_BACKOFF_TICKS)
    body.repath_at = now + REPATH_TICKS + roll(body, int64(REPATH_JITTER)) + backoff


@kernel
def _take_path(body: Body, path: Array, nodes: Array, last: int, complete: bool) -> None:
    length, index = 0, last
    while index != 0:
        length, index = length + 1, nodes[index].parent
    index = last
    for step in range(length - 1, -1, -1):
        node = nodes[index]
        if step < MAX_WAYPOINTS:
            waypoint = path[step]
            waypoint.x, waypoint.y, waypoint.z = math.floor(node.x), node.y, math.floor(node.z)
        index = node.parent
    body.wants_path = False
    body.path_index, body.path_length = 0, min(length, MAX_WAYPOINTS)
    body.path_complete = complete and length <= MAX_WAYPOINTS
    body.closest_yet, body.stalled_ticks = math.inf, 0


@kernel
def follow_paths(grid: BlockGrid, doors: Doors, bodies: Array, paths: Array, now: int) -> None:
    for row in range(len(bodies)):
        body = bodies[row]
        body.wanted_vx = body.wanted_vy = body.wanted_vz = 0.0
        body.signals &= ~DOOR_AHEAD
        if body.journey != TRAVELLING or not body.simulated:
            continue
        if body.guide >= BY_HEADING:
            keep_heading(grid, body, body.guide == BY_CAREFUL_HEADING)
            if body.stalled_ticks > STUCK_TICKS:
                end_journey(body, int64(GAVE_UP))
            continue
        if body.guide == BY_LINE:
            y = body.destination_y if body.gait >= FLIES else math.inf
            arrived = head_for(grid, body, body.destination_x, y, body.destination_z)
            if arrived or body.stalled_ticks > STUCK_TICKS:
                end_journey(body, ARRIVED if arrived else GAVE_UP)
            continue
        leader = bodies[body.leader_row]
        if body.leader_id != 0:
            if leader.runtime_id != body.leader_id:
                end_journey(body, int64(GAVE_UP))
                continue
            _chase(body, leader, now)
        _walk_path(grid, body, paths[row])
        ended = body.path_index >= body.path_length
        if body.can_pass_doors and (body.can_open_doors or body.can_break_doors):
            x, z = body.wanted_vx, body.wanted_vz
            if ended and body.leader_id != 0:
                x, z = leader.x - body.x, leader.z - body.z
            feel_for_door(grid, doors, body, x, z)
        body.door_ticks = body.door_ticks + 1 if body.signals & DOOR_AHEAD else 0
        if 0 < body.door_ticks <= DOOR_PATIENCE:
            body.stalled_ticks = 0
        elif body.stalled_ticks > STUCK_TICKS:
            body.stalled_ticks = 0
            body.failures += MAX_FAILURES if body.door_ticks else 1
            body.path_index, body.path_complete = body.path_length, False
        if ended and body.leader_id == 0 and not body.wants_path:
            _finish_path(body)


@inlined
def _chase(body: Body, leader: Body, now: int) -> None:
    y = leader.y + body.stay_above
    level = abs(y - body.y) <= HEIGHT_TOLERANCE
    if level and level_length(leader.x - body.x, leader.z - body.z) <= body.stop_within:
        body.path_length = 0
        return
    strayed = distance_squared(
        leader, body.destination_x, body.destination_y - body.stay_above, body.destination_z
    )
    slack = max(1.0, GOOD_ENOUGH_AIM**2 * distance_squared(leader, body.x, body.y, body.z))
    if now >= body.repath_at and (strayed >= slack or body.path_index >= body.path_length):
        body.destination_x, body.destination_y, body.destination_z = leader.x, y, leader.z
        body.wants_path = True


@inlined
def _walk_path(grid: BlockGrid, body: Body, path: Array) -> None:
    middle = footprint(body.half_width) % 2 / 2
    while body.path_index < body.path_length:
        waypoint = path[body.path_index]
        if not head_for(grid, body, waypoint.x + middle, 1.0 * waypoint.y, waypoint.z + middle):
            break
        body.path_index += 1
        body.closest_yet, body.stalled_ticks = math.inf, 0
        if body.path_index < body.path_length and not body.signals & ON_FIRE:
            ahead = path[body.path_index]
            state = block_at(grid, int64(ahead.x), math.floor(ahead.y), int64(ahead.z))
            if grid.traits[state] & (LAVA | FIRE) and not body.fireproof:  # It has spread since.
                body.path_index, body.path_complete = body.path_length, False


@kernel
def _finish_path(body: Body) -> None:
    """At the end of a path, arrive, plan the next leg, or give up."""
    if body.path_complete:
        if abs(body.y - body.destination_y) <= HEIGHT_TOLERANCE + 0.5:
            end_journey(body, int64(ARRIVED))
            return
        body.failures += 1
    if body.path_length == 0 or body.failures >= MAX_FAILURES:
        end_journey(body, int64(GAVE_UP))
    else:
        body.wants_path = True


@kernel
def end_journey(body: Body, outcome: int) -> None:
    body.journey, body.wants_path = outcome, False
    body.signals |= PATH_ENDED
