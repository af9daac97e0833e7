"""Running the kernels over every body, and changing what they know of a live one."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from typing import TYPE_CHECKING, cast

import numpy as np

from wildrock.entity.actor import ATTACKER_MEMORY_TICKS, Actor, checked_position
from wildrock.entity.engine.index import ActorIndex
from wildrock.entity.kernels import body
from wildrock.entity.kernels.boids import steer_bodies
from wildrock.entity.kernels.collision import is_free
from wildrock.entity.kernels.consensus import look_round
from wildrock.entity.kernels.doors import Doors, wooden_door_names
from wildrock.entity.kernels.looking import turn_bodies
from wildrock.entity.kernels.navigation import follow_paths, plan_paths
from wildrock.entity.kernels.pathfinding import new_scratch
from wildrock.entity.kernels.physics import carry_riders, follow_client, move_bodies
from wildrock.entity.kernels.senses import sense
from wildrock.entity.kernels.spatial import scan_for_families
from wildrock.entity.kernels.water import Media
from wildrock.entity.traits import Dimensions, Physics
from wildrock.world.geometry import Box, Point
from wildrock.world.rules import Difficulty

if TYPE_CHECKING:
    from wildrock.entity.host import Host
    from wildrock.entity.player_actor import PlayerActor

_SIDESTEPS = sorted(itertools.product((0, -1, 1), repeat=2), key=lambda step: sum(map(abs, step)))


class Mechanics(ActorIndex):
    """The part of the Manager that is arithmetic: senses, paths, physics and riders."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._wooden_doors = wooden_door_names(host._block_table)
        """The names of the doors that mobs can open and break."""
        self._media = Media.of(host._block_table)
        self._doors = Doors.of(host._block_table)
        self._scratch = new_scratch()
        self._next_to_plan = 0
        self._vehicles: dict[Actor, Actor] = {}
        self._rider_rows = np.zeros(0, np.int32)

    def _sense(self, now: int) -> None:
        host, bodies = self._host, self._bodies
        for player in cast("Iterable[PlayerActor]", self._players):
            row, held = player._row, player.held if player._hittable else None
            bodies.holding[row] = self._item_bits.of_known(held.name) if held else 0
            bodies.unique_id[row] = player.unique_id
            struck = (
                player.struck_at is not None and now - player.struck_at <= ATTACKER_MEMORY_TICKS
            )
            bodies.fighting[row] = struck or player.attacker is not None
        sky = body.DAYTIME if host.is_daytime else body.NIGHT
        sky |= body.RAINING if host.is_raining else 0
        peaceful = host.difficulty is Difficulty.PEACEFUL
        sense(host._grid, self._media, bodies.used, self._player_places, now, sky, peaceful)
        scan_for_families(bodies.used, bodies.buckets, now)
        look_round(bodies.used, bodies.buckets, bodies.companies, now)

    def _move(self, now: int) -> None:
        grid, doors, bodies = self._host._grid, self._doors, self._bodies
        used, paths, first = bodies.used, bodies.paths, self._next_to_plan
        self._next_to_plan = plan_paths(grid, doors, used, paths, self._scratch, now, first)
        steer_bodies(grid, used, bodies.companies, bodies.weights, now)
        follow_paths(grid, doors, used, paths, now)
        turn_bodies(used)
        move_bodies(grid, self._media, used, bodies.buckets)
        carry_riders(used, bodies.buckets, self._rider_rows)

    def _follow_client(self, actor: Actor, position: Point) -> None:
        """Put a player, or a mount that was handed to its rider's client, where the client says."""
        bodies, to = self._bodies, (*checked_position(position),)
        follow_client(self._host._grid, bodies.records, bodies.buckets, actor._row, to)

    def _hand_to_client(self, vehicle: Actor, handed: bool) -> None:
        vehicle._columns.client_steers[vehicle._row] = handed

    def _resize(self, actor: Actor, size: Dimensions) -> None:
        """One that grows beside a wall steps away from it, if there is room."""
        growth = (size.width - actor.dimensions.width) / 2
        actor.dimensions = size
        self._describe(actor)
        if growth <= 0 or actor.removed or not size.has_collision:
            return
        for x, z in _SIDESTEPS:
            feet = actor.position + (x * growth, 0.0, z * growth)
            if is_free(self._host._grid, (*Box.standing_at(feet, size.width, size.height),)):
                self._place(actor, feet)
                return

    def _set_physics(self, actor: Actor, physics: Physics, *, walks: bool) -> None:
        columns, row = actor._columns, actor._row
        moving = body.WALKING if walks else body.TUMBLING
        columns.motion[row] = body.FIXED if physics.fixed else moving
        columns.sinks[row], columns.unpushable[row] = not physics.floats, not physics.pushable
        columns.gravity[row], columns.drag[row] = physics.gravity, physics.drag
        columns.max_fall_speed[row] = physics.max_fall_speed

    def _vehicle_of(self, rider: Actor) -> Actor | None:
        return self._vehicles.get(rider)

    def _riders_of(self, vehicle: Actor) -> list[Actor]:
        """In the order in which they got on."""
        if not vehicle._senses(body.HAS_RIDER):
            return []
        return [rider for rider, carrier in self._vehicles.items() if carrier is vehicle]

    def _carry(self, vehicle: Actor, rider: Actor, seat: Point) -> None:
        """The seat is where the rider's feet go: to the vehicle's left, up, and forwards."""
        seat = checked_position(seat)
        if vehicle.removed or rider.removed:
            raise ValueError(f"{rider} cannot ride {vehicle}: one of them is gone")
        if rider is vehicle or rider in self._beneath(vehicle):
            raise ValueError(f"{rider} cannot ride {vehicle}, which it carries")
        if self._vehicles.get(rider) is not vehicle:
            self._set_down(rider)
        self._vehicles[rider] = vehicle
        bodies, row = self._bodies, rider._row
        bodies.vehicle_row[row] = vehicle._row
        bodies.seat_x[row], bodies.seat_y[row], bodies.seat_z[row] = seat
        bodies.signals[row] |= body.RIDING
        bodies.signals[vehicle._row] |= body.HAS_RIDER
        self._list_rider_rows()
        carry_riders(bodies.used, bodies.buckets, self._rider_rows)

    def _set_down(self, rider: Actor) -> None:
        """It stays where its seat was."""
        vehicle = self._vehicles.pop(rider, None)
        if vehicle is None:
            return
        self._bodies.signals[rider._row] &= ~body.RIDING
        if not self._riders_of(vehicle):
            self._bodies.signals[vehicle._row] &= ~body.HAS_RIDER
            self._hand_to_client(vehicle, False)
        self._list_rider_rows()

    def _beneath(self, rider: Actor) -> list[Actor]:
        vehicle = self._vehicles.get(rider)
        return [] if vehicle is None else [vehicle, *self._beneath(vehicle)]

    def _list_rider_rows(self) -> None:
        lowest_first = sorted(self._vehicles, key=lambda rider: len(self._beneath(rider)))
        self._rider_rows = np.array([rider._row for rider in lowest_first], np.int32)

    def _evict(self, actor: Actor) -> None:
        for rider in (*self._riders_of(actor), actor):
            self._set_down(rider)
        super()._evict(actor)
