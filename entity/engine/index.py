"""Who is in the world, and where."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, cast

import numpy as np

from wildrock.entity.actor import Actor, checked_position
from wildrock.entity.checks import as_names
from wildrock.entity.engine.bodies import Bodies
from wildrock.entity.kernels import spatial
from wildrock.entity.kernels.collision import MISS, cast_ray
from wildrock.entity.kernels.places import find_blocks
from wildrock.entity.kernels.senses import PLAYER_PLACE
from wildrock.entity.kernels.water import MAX_AIR
from wildrock.world.geometry import BlockPos, Point, Vec3

if TYPE_CHECKING:
    from wildrock.entity.host import Host
    from wildrock.entity.player_actor import PlayerActor
    from wildrock.world.tables import BlockTable

_ANY_FAMILY = 1
_NAME_BITS = 62
_FARTHEST_BLOCK_SEARCH = 64
_DEFAULT_EYE_LEVEL = 0.85
_FARTHEST = 1e8
"""Farther than any two points of the world are apart."""


class NameBits:
    """Gives names bits, for kernels to compare. Many names must share, so a match is a sieve."""

    def __init__(self) -> None:
        self._bits: dict[str, int] = {}

    def of(self, names: Iterable[str]) -> int:
        mask, bits = 0, self._bits
        for name in names:
            mask |= bits.get(name) or bits.setdefault(name, 2 << len(bits) % _NAME_BITS)
        return mask

    def of_known(self, name: str) -> int:
        return self._bits.get(name, 0)


class ActorIndex:
    """The Manager's record of actors, and the questions that it answers."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._bodies = Bodies()
        self._by_row: list[Actor | None] = []
        self._by_runtime_id: dict[int, Actor] = {}
        self._runtime_ids = itertools.count(1)
        self._players: dict[Actor, int] = {}
        self._player_places = np.zeros(0, PLAYER_PLACE)
        self._family_bits, self._item_bits = NameBits(), NameBits()
        self._rows = np.zeros(0, np.int32)
        self._distances = np.zeros(0, np.float64)

    def actor_by_runtime_id(self, runtime_id: int) -> Actor | None:
        return self._by_runtime_id.get(runtime_id)

    def all_actors(self) -> list[Actor]:
        self._host._check_thread()
        return list(self._by_runtime_id.values())

    def player_actors(self) -> list[PlayerActor]:
        return cast("list[PlayerActor]", list(self._players))

    def is_player_actor(self, runtime_id: int) -> bool:
        return self._by_runtime_id.get(runtime_id) in self._players

    def _player_actor_for_epoch(self, runtime_id: int, epoch: int) -> Actor | None:
        """The player, unless they have left since something that carries this epoch was sent."""
        actor = self._by_runtime_id.get(runtime_id)
        return actor if actor is not None and self._players.get(actor) == epoch else None

    def _register_player_actor(self, actor: Actor, epoch: int) -> None:
        """Make mobs notice this actor as a player."""
        self._players[actor] = epoch
        self._list_player_places()

    def _deregister_player_actor(self, actor: Actor) -> None:
        """Take a player who has left out of the world."""
        del self._players[actor]
        self._list_player_places()
        self._evict(actor)

    def actors_near(
        self, centre: Point, radius: float, families: str | Iterable[str] | None = None
    ) -> list[Actor]:
        """The living actors whose feet are within the radius, of any of these families, nearest
        first. Players are of the family "player", and dropped items of "item". Spectators and
        players who are still loading are left out."""
        return list(self._iter_near(centre, radius, families))

    def nearest_player(self, centre: Point, radius: float) -> PlayerActor | None:
        return cast("PlayerActor | None", next(self._iter_near(centre, radius, "player"), None))

    def has_line_of_sight(self, start: Point, end: Point) -> bool:
        """Whether the segment meets no block's collision shape. Unloaded land blocks it."""
        self._host._check_thread()
        return cast_ray(self._host._grid, *_ray(start, end)) == MISS

    def hit_test(self, start: Point, end: Point, *, ignore: Actor | None = None) -> Actor | None:
        """The first hittable actor on the segment, whatever blocks are in the way."""
        self._host._check_thread()
        bodies, spared = self._bodies, ignore.runtime_id if ignore else 0
        struck, _ = spatial.first_struck(
            bodies.records, bodies.buckets, *_ray(start, end), 0.0, spared
        )
        return self._by_runtime_id.get(struck)

    def blocks_near(
        self, centre: Point, names: str | Iterable[str], xz_dist: int, y_dist: int
    ) -> list[BlockPos]:
        """Where blocks of these kinds are, at most 64 away each way, nearest first.

        Only simulated chunks and the ring around them are searched.
        """
        return list(self._iter_blocks(centre, names, xz_dist, y_dist))

    def _iter_blocks(
        self, centre: Point, names: str | Iterable[str], xz_dist: int, y_dist: int
    ) -> Iterator[BlockPos]:
        self._host._check_thread()
        if not (0 <= xz_dist <= _FARTHEST_BLOCK_SEARCH and 0 <= y_dist <= _FARTHEST_BLOCK_SEARCH):
            raise ValueError(
                f"a search for blocks goes 0 to {_FARTHEST_BLOCK_SEARCH} blocks each way, "
                f"not {xz_dist} across and {y_dist} up"
            )
        kinds = frozenset(as_names(names))
        wanted, across, up = states_named(self._host._block_table, kinds), int(xz_dist), int(y_dist)
        found = np.empty(((2 * across + 1) ** 2 * (2 * up + 1), 4), np.int32)
        middle = (*checked_position(centre).block,)
        count = find_blocks(self._host._grid, wanted, middle, across, up, found)
        for index in found[:count, 3].argsort(kind="stable"):
            yield BlockPos(*found[index, :3].tolist())

    def _iter_near(
        self, centre: Point, radius: float, families: str | Iterable[str] | None
    ) -> Iterator[Actor]:
        wanted = as_names(families or ())
        for actor in self._sift_near(checked_position(centre), radius, wanted):
            if is_living_one_of(actor, wanted):
                yield actor

    def _sift_near(
        self, centre: Point, radius: float, families: tuple[str, ...]
    ) -> Iterator[Actor]:
        """Nearest first. Families share bits once there are many, so this is only a sieve.

        Most callers want one of the first few, so the rest of a crowd is found only on demand.
        """
        self._host._check_thread()
        if not radius >= 0:
            raise ValueError(f"a radius is 0 or more, not {radius}")
        bodies, bits = self._bodies, self._family_bits.of(families) or _ANY_FAMILY
        query = (*centre, float(radius) if radius < _FARTHEST else _FARTHEST, bits)
        count, is_all = spatial.find_nearest(
            bodies.records, bodies.buckets, *query, self._rows, self._distances
        )
        nearest = self._found(count) if count else []
        yield from nearest
        if not is_all:
            count = spatial.find_near(
                bodies.records, bodies.buckets, *query, self._rows, self._distances
            )
            yield from itertools.filterfalse(set(nearest).__contains__, self._found(count))

    def _found(self, count: int) -> list[Actor]:
        rows = self._rows[:count]
        if count > spatial.MOST_SORTED:
            rows = rows[self._distances[:count].argsort(kind="stable")]
        return self._actors_in(rows)

    def _actors_in(self, rows: np.ndarray) -> list[Actor]:
        by_row = cast("list[Actor]", self._by_row)
        return [by_row[row] for row in rows.tolist()]

    def _list_player_places(self) -> None:
        self._player_places = np.zeros(len(self._players), PLAYER_PLACE)
        self._player_places["row"] = [player._row for player in self._players]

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
        spatial.link(bodies.records, bodies.buckets, row)
        self._describe(actor)
        return runtime_id

    def _describe(self, actor: Actor) -> None:
        """Tell the kernels an actor's size and families, which a mob's states may change."""
        bodies, row, size = actor._columns, actor._row, actor.dimensions
        bodies.families[row] = _ANY_FAMILY | self._family_bits.of(actor.families)
        bodies.half_width[row], bodies.height[row] = size.width / 2, size.height
        bodies.eye_height[row] = size.eye_height or size.height * _DEFAULT_EYE_LEVEL
        bodies.breath_height[row] = bodies.eye_height[row]
        bodies.step_height[row], bodies.collides[row] = size.step_height, size.has_collision
        self._declare(actor)

    def _declare(self, actor: Actor) -> None:
        """Have searches find it by the families and the species that it now has."""
        bodies, row = self._bodies, actor._row
        if not actor.removed:
            spatial.declare(bodies.records, bodies.buckets, row)

    def _evict(self, actor: Actor) -> None:
        actor.removed = True
        del self._by_runtime_id[actor.runtime_id]
        self._by_row[actor._row] = None
        actor._columns, actor._row = self._bodies.release_row(actor._row), 0
        actor._columns.hittable[0] = actor._columns.targetable[0] = False

    def _relocate(self, actor: Actor, position: Vec3) -> None:
        bodies, row = self._bodies, actor._row
        bodies.vx[row] = bodies.vy[row] = bodies.vz[row] = bodies.fall_distance[row] = 0.0
        bodies.on_ground[row] = bodies.stuck[row] = False
        # A journey goes on from the new place.
        bodies.path_index[row], bodies.path_complete[row] = bodies.path_length[row], False
        self._place(actor, position)

    def _place(self, actor: Actor, position: Vec3) -> None:
        bodies, row = self._bodies, actor._row
        bodies.x[row], bodies.y[row], bodies.z[row] = position
        spatial.relink(bodies.records, bodies.buckets, row)


def is_living_one_of(actor: Actor, families: tuple[str, ...]) -> bool:
    """With no families, any will do."""
    return actor.alive and not (families and actor.families.isdisjoint(families))


@functools.lru_cache(maxsize=64)
def states_named(blocks: BlockTable, names: frozenset[str]) -> np.ndarray:
    """By state id, whether a block has one of these names."""
    wanted = np.zeros(len(blocks.arrays.traits), np.bool_)
    for name in names:
        wanted[blocks.ids_of(name)] = True
    return wanted


def _ray(start: Point, end: Point) -> tuple[Point, Point]:
    start = checked_position(start)
    return (*start,), (*(checked_position(end) - start),)
