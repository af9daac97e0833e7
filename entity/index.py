"""Who is in the world, and where."""

from __future__ import annotations

import itertools
from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING, cast

import numpy as np

from wildrock.entity.actor import Actor, checked_position
from wildrock.entity.bodies import Bodies
from wildrock.entity.kernels import spatial
from wildrock.entity.kernels.collision import MISS, cast_ray
from wildrock.entity.kernels.physics import follow_client
from wildrock.entity.kernels.water import MAX_AIR
from wildrock.entity.traits import Category
from wildrock.world.geometry import Point, Vec3

if TYPE_CHECKING:
    from wildrock.entity.host import Host

_ANY_FAMILY = 1
_FAMILY_BITS = 62
_DEFAULT_EYE_LEVEL = 0.85
_FARTHEST = 1e8
"""Farther than any two points of the world are apart."""


class ActorIndex:
    """The Manager's record of actors, and the questions that it answers."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._bodies = Bodies()
        self._by_row: list[Actor | None] = []
        self._by_runtime_id: dict[int, Actor] = {}
        self._runtime_ids = itertools.count(1)
        self._players: dict[Actor, int] = {}
        self._player_rows = np.zeros(0, np.int32)
        self._family_bits: dict[str, int] = {}
        self._rows = np.zeros(0, np.int32)
        self._distances = np.zeros(0, np.float64)

    def actor_by_runtime_id(self, runtime_id: int) -> Actor | None:
        return self._by_runtime_id.get(runtime_id)

    def all_actors(self) -> list[Actor]:
        return list(self._by_runtime_id.values())

    def player_actors(self) -> list[Actor]:
        return list(self._players)

    def is_player_actor(self, runtime_id: int) -> bool:
        return self._by_runtime_id.get(runtime_id) in self._players

    def player_actor_for_epoch(self, runtime_id: int, epoch: int) -> Actor | None:
        """The player, unless they have left since something that carries this epoch was sent."""
        actor = self._by_runtime_id.get(runtime_id)
        return actor if actor is not None and self._players.get(actor) == epoch else None

    def register_player_actor(self, actor: Actor, epoch: int) -> None:
        """For the server: make mobs notice this actor as a player."""
        self._players[actor] = epoch
        self._list_player_rows()

    def deregister_player_actor(self, actor: Actor) -> None:
        """For the server: take a player who has left out of the world."""
        del self._players[actor]
        self._list_player_rows()
        self._evict(actor)

    def actors_near(
        self, centre: Point, radius: float, families: str | Iterable[str] | None = None
    ) -> list[Actor]:
        """The living actors whose feet are within the radius, of any of these families, nearest
        first. Players are of the family "player", and dropped items of "item". Spectators and
        players who are still loading are left out."""
        return list(self._iter_near(centre, radius, families))

    def nearest_player(self, centre: Point, radius: float) -> Actor | None:
        return next(self._iter_near(centre, radius, "player"), None)

    def has_line_of_sight(self, start: Point, end: Point) -> bool:
        """Whether the segment meets no block's collision shape. Unloaded land blocks it."""
        return cast_ray(self._host._grid, *_ray(start, end)) == MISS

    def hit_test(self, start: Point, end: Point, *, ignore: Actor | None = None) -> Actor | None:
        """The first hittable actor on the segment, whatever blocks are in the way."""
        bodies, spared = self._bodies, ignore.runtime_id if ignore else 0
        struck, _ = spatial.first_struck(
            bodies.records, bodies.buckets, *_ray(start, end), 0.0, spared
        )
        return self._by_runtime_id.get(struck)

    def _iter_near(
        self, centre: Point, radius: float, families: str | Iterable[str] | None
    ) -> Iterator[Actor]:
        if not radius >= 0:
            raise ValueError(f"a radius is 0 or more, not {radius}")
        wanted = (families,) if isinstance(families, str) else tuple(families or ())
        mask = self._family_mask(wanted) if wanted else _ANY_FAMILY
        bodies, around = self._bodies, (*checked_position(centre),)
        count = spatial.find_near(
            bodies.records,
            bodies.buckets,
            around,
            float(min(radius, _FARTHEST)),
            mask,
            self._rows,
            self._distances,
        )
        rows = self._rows[:count]
        if count > 1:
            rows = rows[self._distances[:count].argsort(kind="stable")]
        for actor in self._actors_in(rows):
            # Families share bits once there are many, so the kernel's answer is only a sieve.
            if actor.alive and not (wanted and actor.families.isdisjoint(wanted)):
                yield actor

    def _actors_in(self, rows: np.ndarray) -> list[Actor]:
        by_row = cast("list[Actor]", self._by_row)
        return [by_row[row] for row in rows.tolist()]

    def _family_mask(self, families: Collection[str]) -> int:
        mask, bits = 0, self._family_bits
        for family in families:
            mask |= bits.get(family) or bits.setdefault(family, 2 << len(bits) % _FAMILY_BITS)
        return mask

    def _list_player_rows(self) -> None:
        self._player_rows = np.array([player._row for player in self._players], np.int32)

    def _admit(self, actor: Actor, position: Vec3) -> int:
        """Give an actor a body. Returns its runtime id."""
        bodies = self._bodies
        row = bodies.claim_row()
        if row == len(self._by_row):
            self._by_row.append(None)
        if len(self._rows) < len(bodies.records):
            self._rows = np.zeros(len(bodies.records), np.int32)
            self._distances = np.zeros(len(bodies.records), np.float64)
        runtime_id = next(self._runtime_ids)
        actor._columns, actor._row = bodies, row
        self._by_row[row] = self._by_runtime_id[runtime_id] = actor

        bodies.runtime_id[row] = runtime_id
        bodies.dice[row] = self._host.random.getrandbits(64)
        bodies.x[row], bodies.y[row], bodies.z[row] = position
        bodies.speed_factor[row], bodies.hurt_until[row] = 1.0, -1
        bodies.air[row] = MAX_AIR
        self._describe(actor)
        spatial.link(bodies.records, bodies.buckets, row)
        return runtime_id

    def _describe(self, actor: Actor) -> None:
        """Tell the kernels an actor's size and families, which a mob's states may change."""
        bodies, row, size = self._bodies, actor._row, actor.dimensions
        bodies.families[row] = _ANY_FAMILY | self._family_mask(actor.families)
        bodies.half_width[row], bodies.height[row] = size.width / 2, size.height
        bodies.eye_height[row] = size.eye_height or size.height * _DEFAULT_EYE_LEVEL
        bodies.breath_height[row] = bodies.eye_height[row]
        bodies.step_height[row], bodies.collides[row] = size.step_height, size.has_collision

    def _evict(self, actor: Actor) -> None:
        actor.removed = True
        del self._by_runtime_id[actor.runtime_id]
        self._by_row[actor._row] = None
        actor._columns, actor._row = self._bodies.release_row(actor._row), 0
        actor._columns.hittable[0] = actor._columns.targetable[0] = False

    def _relocate(self, actor: Actor, position: Vec3) -> None:
        bodies, row = self._bodies, actor._row
        bodies.x[row], bodies.y[row], bodies.z[row] = position
        bodies.vx[row] = bodies.vy[row] = bodies.vz[row] = bodies.fall_distance[row] = 0.0
        bodies.on_ground[row] = bodies.stuck[row] = False
        # A journey goes on from the new place.
        bodies.path_index[row], bodies.path_complete[row] = bodies.path_length[row], False
        spatial.relink(bodies.records, bodies.buckets, row)

    def _follow_client(self, player: Actor, position: Point) -> None:
        assert player.category is Category.PLAYER
        bodies, to = self._bodies, (*checked_position(position),)
        follow_client(self._host._grid, bodies.records, bodies.buckets, player._row, to)


def _ray(start: Point, end: Point) -> tuple[Point, Point]:
    start = checked_position(start)
    return (*start,), (*(checked_position(end) - start),)
