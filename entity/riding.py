"""Getting on and off. Actor's `mount` and `dismount` lead here."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from wildrock.entity.appearance.reports import Seated, Teleported, Unseated
from wildrock.entity.clearance import DANGEROUS, blocks_in, is_clear, obstacles_in
from wildrock.entity.traits import Category
from wildrock.world.events import Cancellable
from wildrock.world.geometry import Box, Point, Vec3

if TYPE_CHECKING:
    from wildrock.entity.actor import Actor

_LEGS = 0.4
"""How far a seated player's feet are below the seat."""
_WAYS_OFF = (90, -90, 135, -135, 45, -45, 180, 0)
"""In degrees from the mount's heading, sides first."""
_ELBOW_ROOM = 0.1
_STEP = 1.1
_WAIST = 0.5


@dataclass(kw_only=True)
class EntityMount(Cancellable):
    """An actor is about to get on another."""

    rider: Actor
    vehicle: Actor


def mount(rider: Actor, vehicle: Actor, seat: Point) -> bool:
    host = rider.host
    below: Actor | None = vehicle
    while below is not None:
        if below is rider:
            raise ValueError(f"{rider} cannot ride {vehicle}, which is itself or is carried by it")
        below = below.vehicle
    event = EntityMount(rider=rider, vehicle=vehicle)
    if not (rider.alive and vehicle.alive and host.events.publish(event)):
        return False
    if not (rider.alive and vehicle.alive):  # A handler may have killed either.
        return False
    _unseat(rider)
    rider._rise()
    legs = _LEGS if rider.category is Category.PLAYER else 0.0
    host.entities._carry(vehicle, rider, Vec3(*seat) - (0.0, legs, 0.0))
    host._report(Seated(rider, vehicle))
    return True


def dismount(rider: Actor) -> None:
    if (vehicle := _unseat(rider)) is not None:
        rider.host.entities._relocate(rider, _way_off(rider, vehicle))
        rider.fall_distance = vehicle.fall_distance  # Jumping off is no way out of a fall.
        rider.host._report(Teleported(rider))


def part(actor: Actor) -> None:
    """Before it dies, leaves or is teleported: it gets off, and so do its riders."""
    for rider in (*actor.riders, actor):
        dismount(rider)


def _unseat(rider: Actor) -> Actor | None:
    vehicle = rider.vehicle
    if vehicle is not None:
        rider.host.entities._set_down(rider)
        rider.host._report(Unseated(rider, vehicle))
    return vehicle


def _way_off(rider: Actor, vehicle: Actor) -> Vec3:
    """Firm, harmless ground beside the mount and on its side of any wall, or else where it is."""
    host, origin, size = rider.host, vehicle.position, rider.dimensions
    apart = (vehicle.dimensions.width + size.width) / 2 + _ELBOW_ROOM
    for turn in _WAYS_OFF:
        x, _, z = origin + Vec3.from_angles(vehicle.yaw + turn, 0.0) * apart
        shaft = Box.standing_at((x, origin.y - _STEP, z), size.width / 4, 2 * _STEP)
        floors = {shape.max_y for shape in obstacles_in(host, shaft) if shape.max_y <= shaft.max_y}
        for floor in sorted(floors, key=lambda y: math.fabs(y - origin.y)):
            body = Box.standing_at((x, floor, z), size.width, size.height)
            soles = Box.standing_at((x, floor - _WAIST, z), size.width, _WAIST)
            waist = max(floor, origin.y) + _WAIST
            if (
                is_clear(host, body)
                and not any(block.traits & DANGEROUS for _, block in blocks_in(host, soles))
                and host.entities.has_line_of_sight(origin._replace(y=waist), (x, waist, z))
            ):
                return Vec3(x, floor, z)
    return origin
