"""Deciding together with nobody in charge: when to close up, and when to set off.

An animal that has rested long enough, or knows of somewhere better, is restless. It sets off only
once a quorum of its neighbours are restless too, or already going, and the same holds on the far
side of the group. A march lasts as long as the first to go meant it to, and longer while word keeps
coming from an animal that knows the way.
"""

from wildrock.entity.kernels.body import (
    BY_PATH,
    HERD_LEAVING,
    NO_ROW,
    STRAYED,
    TRAVELLING,
    Array,
    Body,
    fraction,
    level_length,
    set_signal,
)
from wildrock.entity.kernels.company import (
    Company,
    find_company,
    influence,
    is_marching,
    is_sociable,
    neighbour_row,
    offset_to_centre,
)
from wildrock.entity.kernels.steering import pace
from wildrock.world.grid import int64
from wildrock.world.jit import kernel

LOOK_INTERVAL = 10
SHORTEST_MARCH = 40
LONGEST_WALK = 600
SHORTEST_JOURNEY = 5.0
"""An animal that is going no farther than this is not leaving."""
LEADERS_WORD = 80
"""For how many ticks a leader's resolve holds others. It passes one neighbour on with each look."""
LEADERS_PATIENCE = 600
"""It gives up a place that it has come no nearer to in this many ticks of marching."""
STILL_ENOUGH = 0.8
"""It stops when less than this share of a quorum is with it."""
AGREEMENT_LASTS = 60
LOOKS_TO_BE_SURE = 2
"""That its neighbours are walking off, and that a few are not just passing by."""
REST_JITTER = 0.5


@kernel
def look_round(bodies: Array, buckets: Array, companies: Array, now: int) -> None:
    """Find the neighbours of each social animal whose turn it is, and see what they are doing."""
    for row in range(now % LOOK_INTERVAL, len(bodies), LOOK_INTERVAL):
        body, company = bodies[row], companies[row]
        if body.species == 0 or not body.simulated:
            continue
        body.signals &= ~(STRAYED | HERD_LEAVING)
        if not is_sociable(body):
            company.neighbour_count = company.neighbour_ids[0] = 0
            continue
        find_company(bodies, buckets, companies, row)
        x, _, z = offset_to_centre(bodies, body, company)
        homeless = body.home_radius == 0
        set_signal(body, STRAYED, homeless and level_length(x, z) > company.spread)
        for index in range(company.neighbour_count):
            heard = companies[company.neighbour_rows[index]].led_until
            company.led_until = max(company.led_until, heard)
        if company.restless_at == 0:
            _rest(body, company, now)
        if is_marching(body, company):
            _lead(body, company, now)
            if now - company.started_at < SHORTEST_MARCH:
                continue
            if _poll(bodies, companies, company, STILL_ENOUGH * company.quorum, now)[0]:
                company.agrees_until = now + LOOK_INTERVAL + 1
                _rest(body, company, now)
            else:
                company.ends_at = company.led_until = 0
        elif company.neighbour_count > 0:
            until, after_leavers = _poll(bodies, companies, company, 1.0 * company.quorum, now)
            company.looks_at_leavers = company.looks_at_leavers + 1 if after_leavers else 0
            if until:
                company.agrees_until = now + AGREEMENT_LASTS
            unsure = after_leavers and company.looks_at_leavers < LOOKS_TO_BE_SURE
            stays = unsure or not (homeless and _far_side_agrees(bodies, companies, company, now))
            company.could_march_until = 0 if stays else until
            set_signal(body, HERD_LEAVING, company.could_march_until >= now + SHORTEST_MARCH)


@kernel
def _far_side_agrees(bodies: Array, companies: Array, company: Company, now: int) -> bool:
    row = neighbour_row(bodies, company, int64(company.neighbour_count))
    return row == NO_ROW or company.outlier_weight == 0 or companies[row].agrees_until > now


@kernel
def _rest(body: Body, company: Company, now: int) -> None:
    ticks = company.rest_time * (1.0 + REST_JITTER * (fraction(body) - 0.5))
    company.restless_at = now + 1 + int(ticks)


@kernel
def _lead(body: Body, company: Company, now: int) -> None:
    if company.informed_until <= now:
        return
    distance = level_length(company.aim_x - body.x, company.aim_z - body.z)
    if distance < company.nearest_yet - 1.0:
        company.nearest_yet, company.neared_at = distance, now
    in_vain = now - max(company.neared_at, company.started_at) > LEADERS_PATIENCE
    if in_vain or distance <= company.spread + LOOK_INTERVAL * pace(body):
        company.informed_until = 0
    else:
        company.led_until = now + LEADERS_WORD


@kernel
def _poll(
    bodies: Array, companies: Array, company: Company, quorum: float, now: int
) -> tuple[int, bool]:
    """The tick until which it would march if it set off now, or 0 if there is no quorum; and
    whether that rests on leavers.

    Leavers walk off on errands of their own, and count only so far as they go the same way.
    """
    voters, willing, walk_x, walk_z = 0.0, 0.0, 0.0, 0.0
    marching_until, walking_until = 0, 0
    # In a small group the outlier is one of the neighbours, and must not vote twice.
    is_large = company.neighbour_count == company.most_neighbours
    for index in range(company.neighbour_count + is_large):
        row = neighbour_row(bodies, company, index)
        if row == NO_ROW:
            continue
        other, theirs, vote = bodies[row], companies[row], influence(company, index)
        voters += vote
        if is_marching(other, theirs):
            willing += vote
            marching_until = max(marching_until, theirs.ends_at, theirs.led_until)
        elif 0 < theirs.restless_at <= now or theirs.informed_until > now:
            willing += vote
        elif other.journey == TRAVELLING and other.guide == BY_PATH and other.leader_id == 0:
            x, z = other.destination_x - other.x, other.destination_z - other.z
            distance = level_length(x, z)
            if distance > SHORTEST_JOURNEY:
                walk_x, walk_z = walk_x + vote * x / distance, walk_z + vote * z / distance
                ticks = min(distance / pace(other), LONGEST_WALK)
                walking_until = max(walking_until, now + int(ticks))
    walking = level_length(walk_x, walk_z)
    # Rounding must not deny a quorum that is exactly met.
    needed = quorum * voters - 0.01
    if willing + walking < needed:
        return 0, False
    if walking > willing:
        return max(walking_until, marching_until), True
    return marching_until if marching_until else now + company.march_time, willing < needed
