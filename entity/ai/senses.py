"""What a mob can tell about the world around it."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from wildrock.entity.actor import Actor
from wildrock.entity.kernels import body
from wildrock.entity.kernels.pathfinding import Walker, find_footing
from wildrock.world.geometry import Vec3

if TYPE_CHECKING:
    from wildrock.entity.mob import Mob

_SPOT_ATTEMPTS = 10


class Senses:
    __slots__ = ("_mob", "_seen", "_seen_at")

    def __init__(self, mob: Mob) -> None:
        self._mob = mob
        self._seen: dict[int, bool] | None = None
        self._seen_at = -1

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

    def can_see(self, other: Actor) -> bool:
        """Whether no block lies between their eyes. The answer is kept for the tick."""
        mob = self._mob
        if self._seen is None or self._seen_at != mob.now:
            self._seen, self._seen_at = {}, mob.now
        seen = self._seen.get(other.runtime_id)
        if seen is None:
            seen = mob.host.entities.has_line_of_sight(mob.eye_position, other.eye_position)
            self._seen[other.runtime_id] = seen
        return seen

    def nearby(self, radius: float, families: str | Iterable[str] | None = None) -> list[Actor]:
        """The other living actors within the radius, of any of these families, nearest first."""
        mob = self._mob
        found = mob.host.entities.actors_near(mob.position, radius, families)
        return [actor for actor in found if actor is not mob]

    def nearest(
        self,
        radius: float,
        families: str | Iterable[str] | None = None,
        where: Callable[[Actor], bool] | None = None,
    ) -> Actor | None:
        """The first of `nearby` that passes a test."""
        mob = self._mob
        for actor in mob.host.entities._iter_near(mob.position, radius, families):
            if actor is not mob and (where is None or where(actor)):
                return actor
        return None

    def random_spot(self, xz_dist: int = 10, y_dist: int = 7) -> Vec3 | None:
        """A safe, dry place to stand within these distances. It may not be reachable."""
        mob = self._mob
        x, y, z = mob.position
        walker = Walker(mob.dimensions.width / 2, float(mob.dimensions.height), 0.0)
        uniform = mob.random.uniform
        for _ in range(_SPOT_ATTEMPTS):
            near = (x + uniform(-xz_dist, xz_dist), y, z + uniform(-xz_dist, xz_dist))
            spot = find_footing(mob.host._grid, walker, near, int(y_dist))
            if spot[1] != math.inf:
                return Vec3(*spot)
        return None
