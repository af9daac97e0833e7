"""Whom an animal keeps company with: the nearest few of its species, however far apart they are.

Eight animals who are each other's nearest would be blind to all the rest, and any flock would
break into eights. So each also keeps one outlier in view, on the far side of the group.

What only social and steering animals need is kept in two tables beside the bodies, row for row.
"""

import math

import numpy as np

from wildrock.entity.kernels.body import (
    BY_STEERING,
    HAS_RIDER,
    NO_ROW,
    RIDING,
    TRAVELLING,
    Array,
    Body,
    fields,
    roll,
)
from wildrock.entity.kernels.collision import Triple
from wildrock.entity.kernels.spatial import (
    CELL_SIDE,
    bucket_of,
    cell_of,
    distance_squared,
    entry_of,
    species_bit,
)
from wildrock.world.grid import int64
from wildrock.world.jit import inlined, kernel

Company = Body
"""One COMPANY record."""
Weights = Body
"""One WEIGHTS record."""

MOST_NEIGHBOURS = 7
CANDIDATES_IN_A_CELL = 32
"""The limit keeps a packed pen linear."""

# Why it steers.
ON_ITS_OWN, REGROUPING, MARCHING = range(3)

WEIGHTS = np.dtype(
    fields("f4", "separation alignment cohesion seek flee wander zigzag formation agility")
    + fields("f4", "personal_space cruise_height max_drop formation_after formation_gap")
    + fields("f4", "shortest_run levy_exponent")
)

COMPANY = np.dtype(
    [
        # Nearest first, and after the last of them its outlier.
        ("neighbour_rows", "i4", MOST_NEIGHBOURS + 1),
        ("neighbour_count", "i4"),
        ("neighbour_ids", "i8", MOST_NEIGHBOURS + 1),
        # Where it means to go: a level unit vector, and the rise for each block along it.
        *fields("f8", "course_x course_z climb"),
        *fields("u1", "purpose"),
        *fields("?", "seeks flees veers_left"),
        *fields("i8", "steer_at started_at ends_at"),
        *fields("f8", "wander_x wander_z wander_climb"),
        ("wander_until", "i8"),
        *fields("f8", "flee_x flee_y flee_z safe_distance"),
        *fields("i8", "flee_id flee_row"),
        # Its species' habits.
        *fields("i4", "most_neighbours rest_time march_time"),
        *fields("f4", "sight spread quorum outlier_weight"),
        # Deciding together. Each is a tick.
        *fields("i8", "restless_at could_march_until led_until agrees_until"),
        ("looks_at_leavers", "i4"),
        # What an informed animal knows, and how it is getting on.
        *fields("i8", "informed_until neared_at"),
        *fields("f8", "aim_x aim_z nearest_yet"),
        ("neighbour_distances", "f4", MOST_NEIGHBOURS),
    ],
    align=True,
)


@kernel
def is_sociable(body: Body) -> bool:
    """One that has an owner or a rider has other things to do than keep with its kind."""
    return body.hittable and body.keeper_id == 0 and not body.signals & (HAS_RIDER | RIDING)


@kernel
def is_steering(body: Body) -> bool:
    return body.journey == TRAVELLING and body.guide == BY_STEERING


@kernel
def is_marching(body: Body, company: Company) -> bool:
    return is_steering(body) and company.purpose == MARCHING


@inlined
def neighbour_row(bodies: Array, company: Company, index: int) -> int:
    """NO_ROW if that neighbour has died or left since it was found."""
    row = int64(company.neighbour_rows[index])
    other = bodies[row]  # A free row, whose id is 0 too, is not hittable.
    return row if other.runtime_id == company.neighbour_ids[index] and other.hittable else NO_ROW


@kernel
def influence(company: Company, index: int) -> float:
    return 1.0 if index < company.neighbour_count else 1.0 * company.outlier_weight


@kernel
def offset_to_centre(bodies: Array, body: Body, company: Company) -> Triple:
    """From an animal to the middle of its neighbours, or nothing if it has none."""
    x, y, z, count = 0.0, 0.0, 0.0, 0.0
    for index in range(company.neighbour_count + 1):
        row = neighbour_row(bodies, company, index)
        if row != NO_ROW:
            other, share = bodies[row], influence(company, index)
            x += share * (other.x - body.x)
            y += share * (other.y - body.y)
            z += share * (other.z - body.z)
            count += share
    count = max(count, 1.0)
    return x / count, y / count, z / count


@kernel
def find_company(bodies: Array, buckets: Array, companies: Array, row: int) -> None:
    """The outlier takes no search: it is the farthest of those whom its company keep in view."""
    body, company = bodies[row], companies[row]
    outlier = neighbour_row(bodies, company, int64(company.neighbour_count))
    _find_neighbours(bodies, buckets, row, company)
    count, farthest = int64(company.neighbour_count), 0.0
    company.neighbour_ids[count] = 0
    if count == 0:
        return
    for source in (row, int64(company.neighbour_rows[roll(body, count)]), outlier):
        if source == NO_ROW:
            continue
        theirs = companies[source]
        for index in range(-1, theirs.neighbour_count + 1):
            seen = source if index < 0 else neighbour_row(bodies, theirs, index)
            if seen != NO_ROW:
                other = bodies[seen]
                distance = distance_squared(other, body.x, body.y, body.z)
                if distance > farthest and _is_in_view(body, company, other):
                    company.neighbour_rows[count], farthest = seen, distance
                    company.neighbour_ids[count] = other.runtime_id


@kernel
def _is_in_view(body: Body, company: Company, other: Body) -> bool:
    near = distance_squared(other, body.x, body.y, body.z) <= company.sight**2
    return near and other.species == body.species and other.simulated and is_sociable(other)


@kernel
def _find_neighbours(bodies: Array, buckets: Array, row: int, company: Company) -> None:
    """Search rings of cells outwards, until none could hold anybody nearer."""
    body = bodies[row]
    company.neighbour_count, most, kin = 0, company.most_neighbours, species_bit(body)
    home_x, home_z = cell_of(body.x), cell_of(body.z)
    farthest = company.sight**2
    for ring in range(math.ceil(company.sight / CELL_SIDE) + 1):
        if max(ring - 1, 0) ** 2 * CELL_SIDE**2 >= farthest:
            return
        for across in range(-ring, ring + 1):
            for along in range(-ring, ring + 1, 1 if abs(across) == ring else 2 * ring):
                cell_x, cell_z = home_x + across, home_z + along
                if _gap(body.x, cell_x) ** 2 + _gap(body.z, cell_z) ** 2 > farthest:
                    continue
                bucket = buckets[bucket_of(cell_x, cell_z)]
                if bucket.species & kin:
                    _search_cell(bodies, buckets, row, company, int64(bucket.next), ring == 0)
                    if company.neighbour_count == most:
                        farthest = company.neighbour_distances[most - 1]


@kernel
def _gap(coordinate: float, cell: int) -> float:
    return max(abs(coordinate - (cell + 0.5) * CELL_SIDE) - CELL_SIDE / 2, 0.0)


@inlined
def _search_cell(
    bodies: Array, buckets: Array, own_row: int, company: Company, first: int, home: bool
) -> None:
    body, own_entry = bodies[own_row], entry_of(buckets, own_row)
    # In its own cell it starts from itself and goes round, so that not all pick the same few.
    row = int64(own_entry.next) if home else first
    for _ in range(CANDIDATES_IN_A_CELL):
        if row == NO_ROW:
            if not home:
                return
            row = first
        if row == own_row:
            return
        other, entry = bodies[row], entry_of(buckets, row)
        if entry.species == own_entry.species and other.species == body.species:
            distance = distance_squared(other, body.x, body.y, body.z)
            if _would_rank(company, distance) and _is_in_view(body, company, other):
                _rank(company, row, other.runtime_id, distance)
        row = int64(entry.next)


@kernel
def _would_rank(company: Company, distance: float) -> bool:
    count = company.neighbour_count
    return count < company.most_neighbours or distance < company.neighbour_distances[count - 1]


@kernel
def _rank(company: Company, row: int, runtime_id: int, distance: float) -> None:
    rows, ids, distances = (
        company.neighbour_rows,
        company.neighbour_ids,
        company.neighbour_distances,
    )
    company.neighbour_count = min(company.neighbour_count + 1, company.most_neighbours)
    place = company.neighbour_count - 1
    while place > 0 and distance < distances[place - 1]:
        rows[place], ids[place] = rows[place - 1], ids[place - 1]
        distances[place] = distances[place - 1]
        place -= 1
    rows[place], ids[place], distances[place] = row, runtime_id, distance
