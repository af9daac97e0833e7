"""The urges that steering sums, after Reynolds. Each is at most about one long, and may be nothing.

None is scaled up to a fixed size, so a faint urge stays faint.
"""

import math

from wildrock.entity.kernels.body import FLIES, NO_ROW, TRAVELLING, Array, Body, fraction
from wildrock.entity.kernels.collision import Triple
from wildrock.entity.kernels.company import (
    Company,
    Weights,
    influence,
    is_marching,
    is_steering,
    neighbour_row,
    offset_to_centre,
)
from wildrock.world.jit import kernel

TINY = 1e-6
FULL_PULL = 4.0
"""Cohesion is at its strongest this many personal spaces from the middle."""
LONGEST_RUN = 50.0
"""In shortest runs."""
WANDER_CLIMB = 0.6
COPIED_CLIMB = 0.5
"""If neighbours copied all of each other's climb, a flock would never level off."""
FORMATION_REACH = 2.0
"""A flyer this many gaps out of its place makes for it as hard as it can."""


@kernel
def plus(total: Triple, weight: float, urge: Triple) -> Triple:
    return total[0] + weight * urge[0], total[1] + weight * urge[1], total[2] + weight * urge[2]


@kernel
def capped(x: float, y: float, z: float, full: float) -> Triple:
    """The vector in units of `full`, and no longer than one."""
    scale = 1.0 / max(math.sqrt(x * x + y * y + z * z), full)
    return x * scale, y * scale, z * scale


@kernel
def towards(body: Body, x: float, y: float, z: float) -> Triple:
    """Seeking. Fleeing is its opposite."""
    return capped(x - body.x, y - body.y if body.gait >= FLIES else 0.0, z - body.z, TINY)


@kernel
def separation(bodies: Array, body: Body, company: Company, space: float) -> Triple:
    total = (0.0, 0.0, 0.0)
    for index in range(company.neighbour_count):
        row = neighbour_row(bodies, company, index)
        if row != NO_ROW:
            other = bodies[row]
            x, y, z = body.x - other.x, body.y - other.y, body.z - other.z
            squared = x * x + y * y + z * z
            if TINY < squared < space * space:
                distance = math.sqrt(squared)
                total = plus(total, (1.0 - distance / space) / distance, (x, y, z))
    return capped(total[0], total[1], total[2], 1.0)


@kernel
def alignment(bodies: Array, companies: Array, company: Company) -> Triple:
    """The mean course of the neighbours who are going somewhere."""
    total, count = (0.0, 0.0, 0.0), 0.0
    for index in range(company.neighbour_count + 1):
        row = neighbour_row(bodies, company, index)
        if row == NO_ROW or bodies[row].journey != TRAVELLING:
            continue
        other, theirs = bodies[row], companies[row]
        if is_steering(other):
            course = (theirs.course_x, COPIED_CLIMB * theirs.climb, theirs.course_z)
        else:
            course = capped(other.wanted_vx, other.wanted_vy, other.wanted_vz, TINY)
        share = influence(company, index)
        total, count = plus(total, share, course), count + share
    return plus((0.0, 0.0, 0.0), 1.0 / max(count, 1.0), total)


@kernel
def cohesion(bodies: Array, body: Body, company: Company, space: float) -> Triple:
    x, y, z = offset_to_centre(bodies, body, company)
    return capped(x, y if body.gait >= FLIES else 0.0, z, max(FULL_PULL * space, TINY))


@kernel
def levy_wander(body: Body, company: Company, weights: Weights, now: int) -> Triple:
    """Runs in random directions, with lengths from a power law: many short, and a few very long."""
    if now >= company.wander_until:
        length = (1.0 - fraction(body)) ** (-1.0 / (weights.levy_exponent - 1.0))
        company.wander_until = now + int(weights.shortest_run * min(length, LONGEST_RUN))
        bearing = 2 * math.pi * fraction(body)
        company.wander_x, company.wander_z = math.cos(bearing), math.sin(bearing)
        company.wander_climb = WANDER_CLIMB * (2 * fraction(body) - 1)
    return company.wander_x, company.wander_climb, company.wander_z


@kernel
def upwash(bodies: Array, companies: Array, body: Body, company: Company, gap: float) -> Triple:
    """Towards the rising air behind the outer wingtip of the next flyer ahead on its own side.

    Its side is the one that it is on of the foremost flyer that it sees. Nobody is given a place.
    """
    forward_x, forward_z = company.course_x, company.course_z
    foremost, point = 0.0, 0.0
    for index in range(company.neighbour_count):
        ahead, aside, _ = _bearing(bodies, companies, body, company, index)
        if ahead > foremost:
            foremost, point = ahead, aside
    if foremost == 0.0:
        return 0.0, 0.0, 0.0
    outwards = -1.0 if point > 0.0 else 1.0
    nearest, beside, above = math.inf, 0.0, 0.0
    for index in range(company.neighbour_count):
        ahead, aside, up = _bearing(bodies, companies, body, company, index)
        if 0.0 < ahead < nearest and (aside - point) * outwards >= 0.0:
            nearest, beside, above = ahead, aside, up
    along, across = nearest - gap, beside + outwards * gap
    x, z = along * forward_x - across * forward_z, along * forward_z + across * forward_x
    return capped(x, above, z, FORMATION_REACH * gap)


@kernel
def _bearing(bodies: Array, companies: Array, body: Body, company: Company, index: int) -> Triple:
    """How far ahead, aside and above a neighbour is, if it is in the same flight."""
    row = neighbour_row(bodies, company, index)
    if row == NO_ROW or not is_marching(bodies[row], companies[row]):
        return 0.0, 0.0, 0.0
    other = bodies[row]
    x, z = other.x - body.x, other.z - body.z
    ahead = x * company.course_x + z * company.course_z
    return ahead, z * company.course_x - x * company.course_z, other.y - body.y
