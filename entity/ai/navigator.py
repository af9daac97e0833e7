"""Getting a mob somewhere. Python names the destination; kernels find and walk the way."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from wildrock.entity.actor import Actor, checked_position
from wildrock.entity.kernels import body
from wildrock.entity.kernels.pathfinding import Walker, search
from wildrock.entity.traits import Dimensions
from wildrock.world.geometry import Point, Vec3

if TYPE_CHECKING:
    from wildrock.entity.host import Host
    from wildrock.entity.mob import Mob

WATER_COST = 1.0
AVOIDED_WATER_COST = 8.0


class Navigator:
    """Climbs steps, keeps to gaps that fit, and stays out of lava and off cliffs."""

    __slots__ = ("_mob",)

    def __init__(self, mob: Mob) -> None:
        self._mob = mob

    @property
    def travelling(self) -> bool:
        return self._journey == body.TRAVELLING

    @property
    def arrived(self) -> bool:
        return self._journey == body.ARRIVED

    @property
    def gave_up(self) -> bool:
        """It got as close as it could, or was stuck, or the actor that it followed is gone."""
        return self._journey == body.GAVE_UP

    def move_to(self, destination: Point, speed_multiplier: float = 1.0) -> None:
        """Walk to the block that holds a point, in several legs if it is far."""
        self._set_out(checked_position(destination), speed_multiplier)

    def follow(self, leader: Actor, speed_multiplier: float = 1.0, *, within: float = 2.0) -> None:
        """Keep walking after an actor until stopped, waiting while `within` blocks of it."""
        self._set_out(leader.position, speed_multiplier)
        columns, row = self._mob._columns, self._mob._row
        columns.leader_id[row], columns.leader_row[row] = leader.runtime_id, leader._row
        columns.stop_within[row] = within

    def stop(self) -> None:
        columns, row = self._mob._columns, self._mob._row
        columns.journey[row], columns.wants_path[row] = body.IDLE, False
        columns.signals[row] |= body.PATH_ENDED

    @property
    def _journey(self) -> int:
        return self._mob._columns.journey[self._mob._row]

    def _set_out(self, to: Point, speed_multiplier: float, *, straight: bool = False) -> None:
        if not 0 <= speed_multiplier < math.inf:
            raise ValueError(f"speed_multiplier must be 0 or more, not {speed_multiplier}")
        if not self._mob.alive:
            return
        columns, row = self._mob._columns, self._mob._row
        columns.destination_x[row], columns.destination_y[row], columns.destination_z[row] = to
        columns.speed_multiplier[row] = speed_multiplier
        columns.journey[row] = body.TRAVELLING
        columns.goes_straight[row], columns.wants_path[row] = straight, not straight
        columns.leader_id[row] = columns.path_length[row] = 0
        columns.failures[row] = columns.stalled_ticks[row] = 0
        columns.closest_yet[row] = math.inf
        columns.signals[row] &= ~body.PATH_ENDED


def find_path(
    host: Host, start: Point, target: Point, dimensions: Dimensions, *, partial: bool = False
) -> list[Vec3] | None:
    """The places to stand on the way from `start` to the block at `target`, without the start.

    The search goes at most 32 blocks and 400 nodes. If that does not reach the target the result
    is None, or with `partial` the way to the nearest place found.
    """
    scratch = host.entities._scratch
    walker = Walker(dimensions.width / 2, float(dimensions.height), WATER_COST)
    start, target = checked_position(start), checked_position(target)
    index, complete, _ = search(host._grid, scratch, walker, (*start,), (*target,), 0.5)
    if not (complete or partial):
        return None
    waypoints = []
    while index != 0:
        node = scratch.nodes[index]
        waypoints.append(Vec3(float(node["x"]), float(node["y"]), float(node["z"])))
        index = node["parent"]
    return waypoints[::-1]
