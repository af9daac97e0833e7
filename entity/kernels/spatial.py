"""The one spatial index: columns of 4 x 4 blocks, hashed into buckets of linked bodies.

A body is relinked only when it crosses into another cell, so the index is never stale and never
rebuilt. Each cell has a second bucket for litter, such as items and arrows, which nothing bumps
into or hits. A bucket also knows which families and species may be in it, so that a search passes
over most of a crowd without reading it.

After the buckets, the same table has an entry for each body: its own masks, and who comes next in
its bucket. These lie close together, so walking a list waits far less for memory than it would
among the bodies.
"""

import math

import numpy as np

from wildrock.entity.kernels.body import (
    NO_ROW,
    PREY_WATCH,
    SWEEPING,
    TUMBLING,
    WATCHED,
    Array,
    Body,
    set_signal,
)
from wildrock.entity.kernels.collision import MISS, Triple, bounds_of, grown, ray_enters
from wildrock.world.grid import int64
from wildrock.world.jit import brief_kernel, inlined, kernel

BUCKET = np.dtype([("families", "i8"), ("species", "u4"), ("next", "i4")])
"""The masks hold a bit for everybody in it, and perhaps for some who have lately left. `next` is
the row of the first of them."""

_TILE_SIDE = 227
"""Cells this far apart share buckets. It is prime, so that places on a round grid do not."""
_LITTER = _TILE_SIDE**2
"""How far after a cell's bucket its litter's is."""
_ALL_LITTER = 2 * _LITTER
"""The last bucket is empty, and has the families of all the litter that there has been."""
_CELL_SHIFT = 2
CELL_SIDE = 1 << _CELL_SHIFT
WIDEST_HALF = 4.0
"""Half the width of the widest body that hit tests are sure to find."""
_ENTRIES = _ALL_LITTER + 1
SCAN_INTERVAL = 8
MOST_SORTED = 48
_SHORT_REACHES, _ENOUGH = (2.0, 4.0, 8.0, 16.0), 8


def new_buckets(rows: int) -> Array:
    buckets = np.zeros(_ENTRIES + rows, BUCKET)
    buckets["next"] = NO_ROW
    return buckets


@inlined
def entry_of(buckets: Array, row: int) -> Body:
    return buckets[np.uint64(_ENTRIES + row)]


@kernel
def cell_of(coordinate: float) -> int:
    return math.floor(coordinate) >> _CELL_SHIFT


@kernel
def bucket_of(cell_x: int, cell_z: int) -> int:
    # Tiling keeps the cells of one search in different buckets.
    return cell_x % _TILE_SIDE * _TILE_SIDE + cell_z % _TILE_SIDE


@kernel
def species_bit(body: Body) -> int:
    return 1 << int64(body.species) % 31


@inlined
def _bucket_for(body: Body) -> int:
    is_litter = not body.hittable and body.motion in (TUMBLING, SWEEPING)
    return bucket_of(cell_of(body.x), cell_of(body.z)) + is_litter * _LITTER


@brief_kernel
def link(bodies: Array, buckets: Array, row: int) -> None:
    body = bodies[row]
    body.bucket = _bucket_for(body)
    bucket = buckets[body.bucket]
    body.previous_in_bucket, entry_of(buckets, row).next = NO_ROW, bucket.next
    if bucket.next != NO_ROW:
        bodies[bucket.next].previous_in_bucket = row
    bucket.next = row
    declare(bodies, buckets, row)


@inlined
def declare(bodies: Array, buckets: Array, row: int) -> None:
    """Tell a body's bucket its families and species, as must be done whenever they change."""
    body = bodies[row]
    bucket, entry = buckets[body.bucket], entry_of(buckets, row)
    entry.families, entry.species = body.families, species_bit(body)
    bucket.families |= entry.families
    bucket.species |= entry.species
    if body.bucket >= _LITTER:
        buckets[_ALL_LITTER].families |= body.families


@brief_kernel
def unlink(bodies: Array, buckets: Array, row: int) -> None:
    body, following = bodies[row], entry_of(buckets, row).next
    if body.previous_in_bucket == NO_ROW:
        bucket = buckets[body.bucket]
        bucket.next = following
        if bucket.next == NO_ROW:
            bucket.families = bucket.species = 0
    else:
        entry_of(buckets, int64(body.previous_in_bucket)).next = following
    if following != NO_ROW:
        bodies[following].previous_in_bucket = body.previous_in_bucket


@inlined
def relink(bodies: Array, buckets: Array, row: int) -> None:
    body = bodies[row]
    if _bucket_for(body) != body.bucket:
        unlink(bodies, buckets, row)
        link(bodies, buckets, row)


@inlined
def _forget_leavers(bodies: Array, buckets: Array, row: int) -> None:
    """Make exact the masks of the bucket that this body is first in."""
    bucket = buckets[bodies[row].bucket]
    if bucket.next == row:
        bucket.families = bucket.species = 0
        while row != NO_ROW:
            entry = entry_of(buckets, row)
            bucket.families |= entry.families
            bucket.species |= entry.species
            row = int64(entry.next)


@kernel
def cells_between(low: float, high: float) -> range:
    """The cells that a span covers, each bucket at most once however wide the span is."""
    first = cell_of(low)
    return range(first, min(cell_of(high) + 1, first + _TILE_SIDE))


@kernel
def distance_squared(body: Body, x: float, y: float, z: float) -> float:
    return (body.x - x) ** 2 + (body.y - y) ** 2 + (body.z - z) ** 2


@inlined
def _first_with(buckets: Array, index: int, families: int) -> int:
    bucket = buckets[index]
    return _next_with(buckets, bucket, families) if bucket.families & families else NO_ROW


@inlined
def _next_with(buckets: Array, after: Body, families: int) -> int:
    """The first body of these families that follows a bucket or an entry."""
    row = int64(after.next)
    while row != NO_ROW and not entry_of(buckets, row).families & families:
        row = int64(entry_of(buckets, row).next)
    return row


@kernel
def _layers(buckets: Array, families: int) -> range:
    """What to add to a cell's bucket: nothing, and the way to its litter if that could match."""
    return range(0, _LITTER + (buckets[_ALL_LITTER].families & families != 0), _LITTER)


@brief_kernel
def find_near(
    bodies: Array,
    buckets: Array,
    x: float,
    y: float,
    z: float,
    radius: float,
    families: int,
    rows: Array,
    distances: Array,
) -> int:
    """List the bodies within `radius` that share a bit of `families`.

    If there are no more than MOST_SORTED, the nearest is first.
    """
    count = 0
    for layer in _layers(buckets, families):
        for cell_x in cells_between(x - radius, x + radius):
            for cell_z in cells_between(z - radius, z + radius):
                row = _first_with(buckets, layer + bucket_of(cell_x, cell_z), families)
                while row != NO_ROW:
                    body = bodies[row]
                    distance = distance_squared(body, x, y, z)
                    if distance <= radius**2 and not body.unseen:
                        place = count
                        while 0 < place <= count < MOST_SORTED and distances[place - 1] > distance:
                            rows[place], distances[place] = rows[place - 1], distances[place - 1]
                            place -= 1
                        rows[place], distances[place] = row, distance
                        count += 1
                    row = _next_with(buckets, entry_of(buckets, row), families)
    return count


@brief_kernel
def find_nearest(
    bodies: Array,
    buckets: Array,
    x: float,
    y: float,
    z: float,
    radius: float,
    families: int,
    rows: Array,
    distances: Array,
) -> tuple[int, bool]:
    """As `find_near`, but a crowd close by ends the search. Also returns whether none did."""
    for reach in _SHORT_REACHES:
        if 2 * reach <= radius:
            count = find_near(bodies, buckets, x, y, z, reach, families, rows, distances)
            if count >= _ENOUGH:
                return count, False
    return find_near(bodies, buckets, x, y, z, radius, families, rows, distances), True


@kernel
def scan_for_families(bodies: Array, buckets: Array, now: int) -> None:
    """Update the signals that tell of families nearby, for the watchers whose turn it is."""
    for row in range(len(bodies)):
        body = bodies[row]
        turn = (now + row) % SCAN_INTERVAL
        if turn == 0 and body.runtime_id != 0:
            _forget_leavers(bodies, buckets, row)
        if 0 < body.scan_at <= now and body.simulated:
            body.scan_at = now + SCAN_INTERVAL - turn
            for watch in range(PREY_WATCH, len(WATCHED)):
                found = _finds_watched(bodies, buckets, row, watch)
                set_signal(body, WATCHED[watch], found)


@kernel
def _finds_watched(bodies: Array, buckets: Array, own_row: int, watch: int) -> bool:
    body = bodies[own_row]
    families, radius = body.watch_mask[watch], body.watch_radius[watch]
    if not families:
        return False
    if watch == PREY_WATCH:
        radius = min(radius, body.notice_range)
    for layer in _layers(buckets, families):
        for cell_x in cells_between(body.x - radius, body.x + radius):
            for cell_z in cells_between(body.z - radius, body.z + radius):
                row = _first_with(buckets, layer + bucket_of(cell_x, cell_z), families)
                while row != NO_ROW:
                    other = bodies[row]
                    if (
                        row != own_row
                        and (other.targetable if watch == PREY_WATCH else not other.unseen)
                        and distance_squared(other, body.x, body.y, body.z) <= radius * radius
                    ):
                        return True
                    row = _next_with(buckets, entry_of(buckets, row), families)
    return False


@brief_kernel
def first_struck(
    bodies: Array, buckets: Array, start: Triple, travel: Triple, margin: float, spared_id: int
) -> tuple[int, float]:
    """The runtime id of the first hittable body on a ray, or 0, and how far along it is."""
    struck_id, nearest = 0, MISS
    reach = WIDEST_HALF + margin
    x, _, z = start
    end_x, end_z = x + travel[0], z + travel[2]
    for cell_x in cells_between(min(x, end_x) - reach, max(x, end_x) + reach):
        for cell_z in cells_between(min(z, end_z) - reach, max(z, end_z) + reach):
            row = int64(buckets[bucket_of(cell_x, cell_z)].next)
            while row != NO_ROW:
                body = bodies[row]
                if body.hittable:
                    box = grown(bounds_of(body), margin, margin, margin)
                    along = ray_enters(box, start, travel)
                    if along < nearest and body.runtime_id != spared_id:
                        struck_id, nearest = body.runtime_id, along
                row = int64(entry_of(buckets, row).next)
    return struck_id, nearest
