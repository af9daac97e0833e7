"""The one spatial index: columns of 4 x 4 blocks, hashed into buckets of linked bodies.

A body is relinked only when it crosses into another cell, so the index is never stale and never
rebuilt.
"""

import math

from wildrock.entity.kernels.body import NO_ROW, PREY_WATCH, WATCHED, Array, Body, set_signal
from wildrock.entity.kernels.collision import MISS, Triple, bounds_of, grown, ray_enters
from wildrock.world.grid import int64
from wildrock.world.jit import kernel

BUCKETS = 1 << 14
_CELL_SHIFT = 2
CELL_SIDE = 1 << _CELL_SHIFT
WIDEST_HALF = 4.0
"""Half the width of the widest body that hit tests are sure to find."""
SCAN_INTERVAL = 8


@kernel
def cell_of(coordinate: float) -> int:
    return math.floor(coordinate) >> _CELL_SHIFT


@kernel
def bucket_of(cell_x: int, cell_z: int) -> int:
    # Tiling 128 x 128 cells keeps the cells of one search in different buckets.
    return (cell_x & 127) << 7 | (cell_z & 127)


@kernel
def link(bodies: Array, buckets: Array, row: int) -> None:
    body = bodies[row]
    body.cell_x, body.cell_z = cell_of(body.x), cell_of(body.z)
    bucket = bucket_of(int64(body.cell_x), int64(body.cell_z))
    body.previous_in_bucket, body.next_in_bucket = NO_ROW, buckets[bucket]
    if buckets[bucket] != NO_ROW:
        bodies[buckets[bucket]].previous_in_bucket = row
    buckets[bucket] = row


@kernel
def unlink(bodies: Array, buckets: Array, row: int) -> None:
    body = bodies[row]
    if body.previous_in_bucket == NO_ROW:
        buckets[bucket_of(int64(body.cell_x), int64(body.cell_z))] = body.next_in_bucket
    else:
        bodies[body.previous_in_bucket].next_in_bucket = body.next_in_bucket
    if body.next_in_bucket != NO_ROW:
        bodies[body.next_in_bucket].previous_in_bucket = body.previous_in_bucket


@kernel
def relink(bodies: Array, buckets: Array, row: int) -> None:
    body = bodies[row]
    if cell_of(body.x) != body.cell_x or cell_of(body.z) != body.cell_z:
        unlink(bodies, buckets, row)
        link(bodies, buckets, row)


@kernel
def cells_between(low: float, high: float) -> range:
    """The cells that a span covers, each bucket at most once however wide the span is."""
    first = cell_of(low)
    return range(first, min(cell_of(high) + 1, first + 128))


@kernel
def distance_squared(body: Body, x: float, y: float, z: float) -> float:
    return (body.x - x) ** 2 + (body.y - y) ** 2 + (body.z - z) ** 2


@kernel
def find_near(
    bodies: Array,
    buckets: Array,
    centre: Triple,
    radius: float,
    families: int,
    rows: Array,
    distances: Array,
) -> int:
    """List the bodies within `radius` that share a bit of `families`, in no order."""
    x, y, z = centre
    count = 0
    for cell_x in cells_between(x - radius, x + radius):
        for cell_z in cells_between(z - radius, z + radius):
            row = buckets[bucket_of(cell_x, cell_z)]
            while row != NO_ROW:
                body = bodies[row]
                if body.families & families and not body.unseen:
                    distance = distance_squared(body, x, y, z)
                    if distance <= radius * radius:
                        rows[count], distances[count] = row, distance
                        count += 1
                row = body.next_in_bucket
    return count


@kernel
def scan_for_families(bodies: Array, buckets: Array, families_in: Array, now: int) -> None:
    """Update the signals that tell of families nearby, for the watchers whose turn it is.

    `families_in` is room for each bucket's families together. With it a watcher in a crowd
    passes over every cell that holds nobody of interest.
    """
    families_in[:] = 0
    for row in range(len(bodies)):
        body = bodies[row]
        families_in[bucket_of(int64(body.cell_x), int64(body.cell_z))] |= body.families
    for row in range(len(bodies)):
        body = bodies[row]
        if body.simulated and 0 < body.scan_at <= now:
            body.scan_at = now + SCAN_INTERVAL - (now + row) % SCAN_INTERVAL
            for watch in range(PREY_WATCH, len(WATCHED)):
                found = _finds_watched(bodies, buckets, families_in, body, watch)
                set_signal(body, WATCHED[watch], found)


@kernel
def _finds_watched(
    bodies: Array, buckets: Array, families_in: Array, body: Body, watch: int
) -> bool:
    families, radius = body.watch_mask[watch], body.watch_radius[watch]
    if not families:
        return False
    if watch == PREY_WATCH:
        radius = min(radius, body.notice_range)
    for cell_x in cells_between(body.x - radius, body.x + radius):
        for cell_z in cells_between(body.z - radius, body.z + radius):
            bucket = bucket_of(cell_x, cell_z)
            row = buckets[bucket] if families_in[bucket] & families else NO_ROW
            while row != NO_ROW:
                other = bodies[row]
                if (
                    other.families & families
                    and other.runtime_id != body.runtime_id
                    and (other.targetable if watch == PREY_WATCH else not other.unseen)
                    and distance_squared(other, body.x, body.y, body.z) <= radius * radius
                ):
                    return True
                row = other.next_in_bucket
    return False


@kernel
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
            row = buckets[bucket_of(cell_x, cell_z)]
            while row != NO_ROW:
                body = bodies[row]
                if body.hittable and body.runtime_id != spared_id:
                    along = ray_enters(
                        grown(bounds_of(body), margin, margin, margin), start, travel
                    )
                    if along < nearest:
                        struck_id, nearest = body.runtime_id, along
                row = body.next_in_bucket
    return struck_id, nearest
