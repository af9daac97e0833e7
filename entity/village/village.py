"""A group of houses, and those who live in or threaten them."""

from __future__ import annotations

import math
from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING

from wildrock.world.geometry import BlockPos, Face, Point, Vec3

if TYPE_CHECKING:
    from wildrock.entity.actor import Actor
    from wildrock.entity.host import Host

LEAST_RADIUS = 32.0
VILLAGERS_PER_DOOR = 0.35
GRUDGE_TICKS = 300

OUTSKIRTS = 16.0
"""How far beyond its radius a mob still counts as being at a village."""
_YARD = 8.0
"""How far a village reaches beyond its farthest door."""
_CENSUS_TICKS = 20


@dataclass(frozen=True, slots=True, kw_only=True, order=True)
class Door:
    """A wooden door with more roof on one side than on the other."""

    position: BlockPos
    """Its lower half."""
    inwards: Face

    def step(self, blocks: int) -> BlockPos:
        """So far into the house, or out of it if negative."""
        x, _, z = BlockPos(0, 0, 0).beside(self.inwards)
        return self.position.offset(x * blocks, 0, z * blocks)

    def depth_of(self, point: Point) -> float:
        """How far a point is past the middle of the doorway, going in."""
        x, _, z = BlockPos(0, 0, 0).beside(self.inwards)
        offset = Vec3(*point) - self.position.centre
        return offset.x * x + offset.z * z


class Village:
    """Nothing here is ticked: each figure is worked out when it is asked for, and then kept."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._doors: dict[BlockPos, Door] = {}
        self._extent: tuple[Vec3, float] | None = None
        self._population = 0
        self._counted_at = -math.inf
        self._grudges: dict[Actor, int] = {}
        """The tick at which each is forgotten."""

    def __repr__(self) -> str:
        return f"<Village of {len(self._doors)} doors at {tuple(self.centre.block)}>"

    @property
    def doors(self) -> Collection[Door]:
        return self._doors.values()

    @property
    def centre(self) -> Vec3:
        """The mean of its doors."""
        return self._measure()[0]

    @property
    def radius(self) -> float:
        return self._measure()[1]

    @property
    def population(self) -> int:
        """The villagers within its radius, as counted at most a second ago."""
        if self._host.entities.now - self._counted_at >= _CENSUS_TICKS:
            self.count_villagers()
        return self._population

    @property
    def capacity(self) -> int:
        """The population at which its villagers stop breeding."""
        return int(len(self._doors) * VILLAGERS_PER_DOOR)

    @property
    def aggressors(self) -> list[Actor]:
        """Those still alive who have hurt one of its villagers in the last 300 ticks."""
        now = self._host.entities.now
        self._grudges = {a: end for a, end in self._grudges.items() if a.alive and end > now}
        return list(self._grudges)

    def add_aggressor(self, actor: Actor) -> None:
        self._grudges = {other: self._grudges[other] for other in self.aggressors}
        self._grudges[actor] = self._host.entities.now + GRUDGE_TICKS

    def count_villagers(self) -> int:
        """The population at this very moment."""
        entities = self._host.entities
        self._population = len(entities.actors_near(self.centre, self.radius, "villager"))
        self._counted_at = entities.now
        return self._population

    def _put(self, door: Door) -> None:
        self._doors[door.position], self._extent = door, None

    def _take(self, pos: BlockPos) -> Door:
        # Whoever still holds a village that has lost its last door may yet ask where it was.
        self._extent = self._measure() if len(self._doors) == 1 else None
        return self._doors.pop(pos)

    def _measure(self) -> tuple[Vec3, float]:
        if self._extent is None:
            places = [pos.bottom_centre for pos in self._doors]
            centre = Vec3(*(sum(axis) / len(places) for axis in zip(*places, strict=True)))
            farthest = max(map(centre.distance_to, places))
            self._extent = centre, max(LEAST_RADIUS, farthest + _YARD)
        return self._extent
