"""What a mob can tell about the world around it."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from wildrock.entity.actor import Actor, checked_position
from wildrock.entity.checks import as_names
from wildrock.entity.engine.index import is_living_one_of
from wildrock.entity.kernels import body
from wildrock.entity.kernels.collision import MISS, cast_ray
from wildrock.entity.kernels.places import Wish, random_spot, settle
from wildrock.entity.kernels.steps import walker_of
from wildrock.entity.signals import Signal, Watch
from wildrock.world.geometry import BlockPos, Point, Vec3

if TYPE_CHECKING:
    from wildrock.entity.mob import Mob

_FARTHEST_SPOT = 1024
_KERNEL_SIGNALS = (1 << body.FIRST_RAISED_BIT) - 1
_RING = [(x, 0, z) for x in range(-2, 3) for z in range(-2, 3) if max(abs(x), abs(z)) == 2]
_RING_HEIGHT = 2


class Senses:
    __slots__ = ("_mob", "_seen", "_seen_at", "_watches")

    def __init__(self, mob: Mob) -> None:
        self._mob = mob
        self._seen: dict[int, bool] | None = None
        self._seen_at = -1
        self._watches: tuple[Watch, ...] = ()

    @property
    def target_seen_for(self) -> int:
        """For how many ticks in a row it has seen its target."""
        return self._mob._columns.seen_ticks[self._mob._row]

    @property
    def target_in_reach(self) -> bool:
        """Whether it sees its target, and its own box, 0.8 wider all round, touches it."""
        return self._mob._senses(body.TARGET_IN_REACH)

    @property
    def target_lost(self) -> bool:
        """See `Signal.TARGET_LOST`."""
        return self._mob._senses(body.TARGET_LOST)

    def holds(self, signal: Signal) -> bool:
        """Whether the signal holds, or any of several."""
        mob = self._mob
        return mob._columns.signals[mob._row] & int(signal) != 0

    def set_signal(self, signal: Signal, holds: bool) -> None:
        """Raise or lower a signal that the engine does not watch, such as IN_LOVE."""
        columns, row, bits = self._mob._columns, self._mob._row, int(signal)
        if bits & _KERNEL_SIGNALS:
            raise ValueError(f"{signal!r} is the engine's to set")
        before = columns.signals[row]
        columns.signals[row] = before & ~bits | (bits if holds else 0)
        if before & bits and not holds:
            self._mob.goals._rouse()  # A Sleep can wait for a signal to hold, but not to end.

    def watch(self, watch: Watch) -> None:
        """Begin to look out for something. A goal's `watches` are added and removed for it."""
        self._watches += (watch,)
        self._merge_watches(watch.signal)

    def unwatch(self, watch: Watch) -> None:
        """Undo one call of `watch`."""
        if watch in self._watches:
            index = self._watches.index(watch)
            self._watches = self._watches[:index] + self._watches[index + 1 :]
            self._merge_watches(watch.signal)

    def can_see(self, other: Actor) -> bool:
        """Whether no block lies between their eyes. The answer is kept for the tick."""
        mob, now = self._mob, self._mob.now
        if self._seen is None or self._seen_at != now:
            self._seen, self._seen_at = {}, now
        seen = self._seen.get(other.runtime_id)
        if seen is None:
            # Bodies' places need no checking, which would cost more than the ray does.
            (x, y, z), (to_x, to_y, to_z) = mob.eye_position, other.eye_position
            seen = cast_ray(mob.host._grid, (x, y, z), (to_x - x, to_y - y, to_z - z)) == MISS
            self._seen[other.runtime_id] = seen
        return seen

    def nearby(self, radius: float, families: str | Iterable[str] | None = None) -> list[Actor]:
        """The other living actors within the radius, of any of these families, nearest first."""
        mob, wanted = self._mob, as_names(families or ())
        found = mob.host.entities._sift_near(mob._feet, radius, wanted)
        return [actor for actor in found if actor is not mob and is_living_one_of(actor, wanted)]

    def nearest(
        self,
        radius: float,
        families: str | Iterable[str] | None = None,
        where: Callable[[Actor], bool] | None = None,
    ) -> Actor | None:
        """The first of `nearby` that passes a test."""
        mob, wanted = self._mob, as_names(families or ())
        for actor in mob.host.entities._sift_near(mob._feet, radius, wanted):
            if actor is mob or not is_living_one_of(actor, wanted):
                continue
            if where is None or where(actor):
                return actor
        return None

    def nearest_block(
        self,
        names: str | Iterable[str],
        xz_dist: int,
        y_dist: int,
        where: Callable[[BlockPos], bool] | None = None,
    ) -> BlockPos | None:
        """The nearest block of these kinds that passes a test."""
        mob = self._mob
        found = mob.host.entities._iter_blocks(mob.position, names, xz_dist, y_dist)
        return next(filter(where, found), None)

    def random_spot(
        self,
        xz_dist: float = 10,
        y_dist: float = 7,
        *,
        towards: Point | None = None,
        away_from: Point | None = None,
        around: Point | None = None,
        shaded: bool = False,
    ) -> Vec3 | None:
        """A safe place within these distances of the mob, or of `around`. It may not be reachable.

        It is on dry land, or in the air for a flyer and in water for a swimmer. A mob that is at
        home picks only places at home.
        """
        if not (0 <= xz_dist <= _FARTHEST_SPOT and 0 <= y_dist <= _FARTHEST_SPOT):
            raise ValueError(f"distances are 0 to {_FARTHEST_SPOT}, not {xz_dist} and {y_dist}")
        if towards is not None and away_from is not None:
            raise ValueError("give towards or away_from, not both")
        mob = self._mob
        centre = mob.position if around is None else checked_position(around)
        bearing, farthest = MISS, float(xz_dist)
        if towards is not None:
            x, _, z = checked_position(towards) - centre
            bearing, farthest = math.atan2(z, x), min(farthest, math.hypot(x, z))
        elif away_from is not None:
            x, _, z = centre - checked_position(away_from)
            bearing = math.atan2(z, x) if x or z else MISS
        wish = Wish((*centre,), float(xz_dist), int(y_dist), bearing, farthest, bool(shaded))
        spot = random_spot(mob.host._grid, mob._columns.records, mob._row, wish)
        return None if spot[1] == MISS else Vec3(*spot)

    def spot_beside(self, actor: Actor) -> Vec3 | None:
        """A safe place for the mob two blocks from an actor, as a pet teleports to."""
        mob = self._mob
        walker = walker_of(mob._columns.records, mob._row)
        for offset in mob.random.sample(_RING, len(_RING)):
            spot = settle(mob.host._grid, walker, (*(actor.position + offset),), _RING_HEIGHT)
            if spot[1] != MISS:
                return Vec3(*spot)
        return None

    def _merge_watches(self, signal: Signal) -> None:
        mob, index = self._mob, body.WATCHED.index(signal)
        entities, columns, row = mob.host.entities, mob._columns, mob._row
        watches = [watch for watch in self._watches if watch.signal is signal]
        bits = entities._item_bits if signal is Signal.LURE_NEAR else entities._family_bits
        columns.watch_mask[row, index] = bits.of(n for watch in watches for n in watch.names)
        loosest = min if signal is Signal.OWNER_FAR else max
        columns.watch_radius[row, index] = loosest([watch.radius for watch in watches] or [0.0])
        if index >= body.PREY_WATCH:
            columns.scan_at[row] = 1
