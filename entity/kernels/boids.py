"""Steering: summing each animal's urges into the heading that its move control keeps."""

import math

from wildrock.entity.kernels.body import (
    ARRIVED,
    FLIES,
    GAVE_UP,
    HERD_LEAVING,
    STRAYED,
    Array,
    Body,
    level_length,
)
from wildrock.entity.kernels.collision import Triple
from wildrock.entity.kernels.company import (
    MARCHING,
    REGROUPING,
    Company,
    Weights,
    is_steering,
    offset_to_centre,
)
from wildrock.entity.kernels.feelers import STEEPEST, find_way, height_above_ground
from wildrock.entity.kernels.forces import (
    alignment,
    cohesion,
    levy_wander,
    plus,
    separation,
    towards,
    upwash,
)
from wildrock.entity.kernels.navigation import end_journey
from wildrock.entity.kernels.spatial import distance_squared
from wildrock.entity.kernels.steering import pace
from wildrock.entity.kernels.steps import walker_of
from wildrock.world.grid import BlockGrid, int64
from wildrock.world.jit import kernel

STEER_INTERVAL, FLEEING_INTERVAL = 3, 2
ZIGZAG_TICKS = 10
LOOKAHEAD_TICKS = 6
"""Until it next steers, and then long enough to stop or turn."""
SHORTEST_LOOKAHEAD = 0.5
SETTLED = 0.6
"""A stray stops at this share of the spread, or it would stop and start at the boundary."""
HURRY = 0.4
"""By how much it may speed up or slow down to keep its place."""
STEADINESS = 0.25
"""The share of its wandering that is left to a flyer in formation."""
OUT_OF_TOUCH = 2.0
"""A flyer this many gaps from the nearest makes for the flock again."""
GROUND_LOOKAHEAD = 8.0
HEIGHT_SLACK = 8.0
"""A flyer this far from its cruising height makes for it as steeply as it can."""

_NOTHING = (0.0, 0.0, 0.0)


@kernel
def steer_bodies(
    grid: BlockGrid, bodies: Array, companies: Array, all_weights: Array, now: int
) -> None:
    for row in range(len(bodies)):
        body = bodies[row]
        if not (is_steering(body) and body.simulated) or now < companies[row].steer_at:
            continue
        company, weights = companies[row], all_weights[row]
        interval = FLEEING_INTERVAL if company.flees else STEER_INTERVAL
        company.steer_at = now + interval - (now + row) % interval
        if not _track(bodies, body, company):
            end_journey(body, int64(GAVE_UP))
            continue
        if _is_over(bodies, body, company, now):
            body.signals &= ~(STRAYED | HERD_LEAVING)
            end_journey(body, int64(ARRIVED))
            continue
        urge, spacing, shift = _urges(grid, bodies, companies, body, company, weights, now)
        _turn(body, company, plus(urge, 1.0, spacing), 1.0 * weights.agility)
        forwards = spacing[0] * company.course_x + spacing[2] * company.course_z
        throttle = 1.0 + HURRY * max(-1.0, min(forwards, 1.0))
        reach = body.half_width + max(LOOKAHEAD_TICKS * pace(body) * throttle, SHORTEST_LOOKAHEAD)
        x, z = company.course_x, company.course_z
        if not find_way(grid, walker_of(bodies, row), body, company, reach, 1.0 * weights.max_drop):
            throttle = 0.0
        if throttle == 0.0 or (x, z) != (company.course_x, company.course_z):
            shift = _NOTHING
        course = (company.course_x, company.climb, company.course_z)
        heading = plus(shift, throttle / math.sqrt(1.0 + company.climb**2), course)
        body.heading_x, body.heading_y, body.heading_z = heading


@kernel
def _track(bodies: Array, body: Body, company: Company) -> bool:
    """Note where the actors are that it seeks and flees. False if the one it seeks is gone."""
    threat, sought = bodies[company.flee_row], bodies[body.leader_row]
    if company.flee_id != 0 and threat.runtime_id == company.flee_id:
        company.flee_x, company.flee_y, company.flee_z = threat.x, threat.y, threat.z
    if body.leader_id != 0:
        if sought.runtime_id != body.leader_id:
            return False
        body.destination_x, body.destination_y, body.destination_z = sought.x, sought.y, sought.z
    return True


@kernel
def _is_over(bodies: Array, body: Body, company: Company, now: int) -> bool:
    if now >= company.ends_at and not (company.purpose == MARCHING and now < company.led_until):
        return True
    if company.purpose == REGROUPING:
        x, _, z = offset_to_centre(bodies, body, company)
        return level_length(x, z) <= SETTLED * company.spread
    if company.flees:
        from_threat = distance_squared(body, company.flee_x, company.flee_y, company.flee_z)
        if from_threat >= company.safe_distance**2:
            return True
    y = body.destination_y if body.gait >= FLIES else body.y
    to_go = distance_squared(body, body.destination_x, y, body.destination_z)
    return company.seeks and to_go <= max(body.stop_within, STEER_INTERVAL * pace(body)) ** 2


@kernel
def _urges(
    grid: BlockGrid,
    bodies: Array,
    companies: Array,
    body: Body,
    company: Company,
    weights: Weights,
    now: int,
) -> tuple[Triple, Triple, Triple]:
    """What only turns it; what also hurries or slows it; and what moves it without turning it."""
    space, wander = 1.0 * weights.personal_space, 1.0 * weights.wander
    pull = shift = _NOTHING
    gap, aloft = 1.0 * weights.formation_gap, now - company.started_at
    in_touch = company.neighbour_distances[0] <= (OUT_OF_TOUCH * gap) ** 2
    if weights.formation > 0 and aloft >= weights.formation_after and in_touch:
        place = upwash(bodies, companies, body, company, gap)
        shift, wander = plus(shift, 1.0 * weights.formation, place), wander * STEADINESS
    else:
        pull = cohesion(bodies, body, company, space)

    urge = plus(_NOTHING, 1.0 * weights.alignment, alignment(bodies, companies, company))
    urge = plus(urge, wander, levy_wander(body, company, weights, now))
    if company.seeks:
        goal = towards(body, body.destination_x, body.destination_y, body.destination_z)
        urge = plus(urge, 1.0 * weights.seek, goal)
    elif company.purpose == MARCHING and company.informed_until > now:
        urge = plus(urge, 1.0 * weights.seek, towards(body, company.aim_x, body.y, company.aim_z))
    if company.flees:
        threat = towards(body, company.flee_x, company.flee_y, company.flee_z)
        side = 1.0 if (now - company.started_at) // ZIGZAG_TICKS % 2 else -1.0
        urge = plus(urge, -1.0 * weights.flee, threat)
        urge = plus(urge, side * weights.zigzag, (-threat[2], 0.0, threat[0]))
        # It makes for the middle of the herd, but never by way of the threat.
        closing = pull[0] * threat[0] + pull[1] * threat[1] + pull[2] * threat[2]
        pull = plus(pull, -max(closing, 0.0), threat)
    if weights.cruise_height > 0 and body.gait == FLIES:
        deepest = int64(weights.cruise_height + HEIGHT_SLACK)
        x = body.x + GROUND_LOOKAHEAD * company.course_x
        z = body.z + GROUND_LOOKAHEAD * company.course_z
        height = min(
            height_above_ground(grid, body.x, body.y, body.z, deepest),
            height_above_ground(grid, x, body.y, z, deepest),
        )
        urge = plus(urge, (weights.cruise_height - height) / HEIGHT_SLACK, (0.0, 1.0, 0.0))

    spacing = plus(_NOTHING, 1.0 * weights.separation, separation(bodies, body, company, space))
    return urge, plus(spacing, 1.0 * weights.cohesion, pull), shift


@kernel
def _turn(body: Body, company: Company, urge: Triple, agility: float) -> None:
    """Bring the course part of the way round to an urge, and less far for a weak one."""
    x, z = company.course_x, company.course_z
    strength = level_length(urge[0], urge[2])
    error = math.atan2(x * urge[2] - z * urge[0], x * urge[0] + z * urge[2])
    angle = error * agility * min(strength, 1.0)
    sine, cosine = math.sin(angle), math.cos(angle)
    company.course_x, company.course_z = x * cosine - z * sine, x * sine + z * cosine
    if body.gait >= FLIES:
        slope = max(-STEEPEST, min(urge[1] / max(strength, 1.0), STEEPEST))
        company.climb += agility * (slope - company.climb)
