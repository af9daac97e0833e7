"""Getting a mob somewhere. Python names the destination; kernels find and walk the way."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from wildrock.entity.actor import Actor, checked_position
from wildrock.entity.engine.bodies import Columns, Reading, Setting
from wildrock.entity.kernels import body
from wildrock.entity.kernels.doors import AS_THEY_ARE
from wildrock.entity.kernels.navigation import CHASE_TOLERANCE
from wildrock.entity.kernels.pathfinding import MAX_EXPANDED, search
from wildrock.entity.kernels.steps import WATER_COST, Walker, walker_of
from wildrock.entity.traits import Dimensions, Gait, Navigation
from wildrock.world.geometry import BlockPos, Point, Vec3

if TYPE_CHECKING:
    from wildrock.entity.host import Host
    from wildrock.entity.mob import Mob

_SAME_BLOCK = 0.5
_SWITCHES = ("avoid_water", "avoid_sun", "can_pass_doors", "can_open_doors", "can_break_doors")


class _Switch(Setting[bool]):
    """Changing it has the rest of the way planned again."""

    def __set__(self, owner: Any, value: bool) -> None:
        if value != self.__get__(owner, Navigator):
            super().__set__(owner, value)
            owner._replan()


class Navigator:
    """Climbs steps, keeps to gaps that fit, and stays out of lava and off cliffs.

    Its switches start as the type's Navigation has them, and may be changed on the way.
    """

    __slots__ = ("_mob", "_navigation")

    avoid_water = _Switch("avoid_water")
    avoid_sun = _Switch("avoid_sun")
    can_pass_doors = _Switch("can_pass_doors")
    can_open_doors = _Switch("can_open_doors")
    can_break_doors = _Switch("can_break_doors")
    climbing = Reading[bool]("climbing")
    """Whether it is on a wall."""

    def __init__(self, mob: Mob) -> None:
        self._mob = mob
        self._navigation: Navigation | None = None

    @property
    def travelling(self) -> bool:
        mob = self._mob
        return mob._columns.journey[mob._row] == body.TRAVELLING

    @property
    def arrived(self) -> bool:
        return self._journey == body.ARRIVED

    @property
    def gave_up(self) -> bool:
        """It got as close as it could, or was stuck, or the actor that it followed is gone."""
        return self._journey == body.GAVE_UP

    @property
    def speed_multiplier(self) -> float:
        """That of its present journey."""
        return self._columns.speed_multiplier[self._row]

    @speed_multiplier.setter
    def speed_multiplier(self, multiplier: float) -> None:
        self._columns.speed_multiplier[self._row] = _checked("speed_multiplier", multiplier)

    @property
    def door_ahead(self) -> BlockPos | None:
        """The lower half of the shut wooden door that bars its next step. It waits there."""
        columns, row = self._columns, self._row
        if not columns.signals[row] & body.DOOR_AHEAD:
            return None
        return BlockPos(columns.door_x[row], columns.door_y[row], columns.door_z[row])

    def can_reach(self, what: Actor | Point) -> bool:
        """Whether one search finds the whole way. One that fails is dear, so ask seldom."""
        self._mob.host._check_thread()
        mob = self._mob
        goal, within = (
            (what.position, CHASE_TOLERANCE) if isinstance(what, Actor) else (what, _SAME_BLOCK)
        )
        walker = walker_of(mob._columns.records, mob._row)
        return _search(mob.host, walker, mob.position, goal, within)[1]

    def move_to(
        self, destination: Point, speed_multiplier: float = 1.0, *, within: float = _SAME_BLOCK
    ) -> None:
        """Go to the block that holds a point, or `within` blocks of it, in legs if it is far."""
        self._set_out(checked_position(destination), speed_multiplier, body.BY_PATH, within)

    def follow(
        self,
        leader: Actor,
        speed_multiplier: float = 1.0,
        *,
        within: float = 2.0,
        above: float = 0.0,
    ) -> None:
        """Keep after an actor until stopped, waiting while `within` blocks of it.

        A flyer or swimmer may keep some blocks `above` the actor's feet.
        """
        place = checked_position(leader.position + (0.0, above, 0.0))
        self._set_out(place, speed_multiplier, body.BY_PATH, within)
        columns, row = self._columns, self._row
        columns.leader_id[row], columns.leader_row[row] = leader.runtime_id, leader._row
        columns.stay_above[row] = above

    def stop(self) -> None:
        columns, row = self._mob._columns, self._mob._row
        columns.journey[row], columns.wants_path[row] = body.IDLE, False
        columns.signals[row] |= body.PATH_ENDED

    @property
    def _columns(self) -> Columns:
        return self._mob._columns

    @property
    def _row(self) -> int:
        return self._mob._row

    @property
    def _journey(self) -> int:
        return self._mob._columns.journey[self._mob._row]

    def _configure(self, navigation: Navigation) -> None:
        """Take up a type's or a state's settings. A switch that they agree on is left to goals."""
        before, self._navigation = self._navigation, navigation
        columns, row = self._columns, self._row
        columns.gait[row], columns.max_turn[row] = navigation.gait.value, navigation.max_turn
        columns.perches[row] = navigation.perches and navigation.gait is Gait.FLY
        for name in _SWITCHES:
            if before is None or getattr(before, name) != getattr(navigation, name):
                getattr(columns, name)[row] = bool(getattr(navigation, name))
        if before != navigation:
            self._replan()

    def _keep_within(self, home: Vec3 | None, radius: float) -> None:
        columns, row = self._columns, self._row
        columns.signals[row] &= ~body.OUTSIDE_HOME
        columns.home_radius[row] = 0.0 if home is None else radius
        if home is not None:
            columns.home_x[row], columns.home_y[row], columns.home_z[row] = home
            if self._mob.distance_to(home) > radius:
                columns.signals[row] |= body.OUTSIDE_HOME

    def _replan(self) -> None:
        columns, row = self._columns, self._row
        if columns.journey[row] == body.TRAVELLING and columns.guide[row] == body.BY_PATH:
            columns.wants_path[row], columns.failures[row] = True, 0

    def _set_out(self, to: Point, speed_multiplier: float, guide: int, within: float = 0.0) -> None:
        self._mob.host._check_thread()
        _checked("speed_multiplier", speed_multiplier)
        _checked("within", within)
        if not self._mob.alive:
            return
        columns, row = self._mob._columns, self._mob._row
        columns.destination_x[row], columns.destination_y[row], columns.destination_z[row] = to
        columns.speed_multiplier[row], columns.stop_within[row] = speed_multiplier, within
        columns.journey[row] = body.TRAVELLING
        columns.guide[row], columns.wants_path[row] = guide, guide == body.BY_PATH
        columns.leader_id[row] = columns.path_length[row] = 0
        columns.failures[row] = columns.stalled_ticks[row] = columns.door_ticks[row] = 0
        columns.closest_yet[row] = math.inf
        columns.signals[row] &= ~body.PATH_ENDED


def find_path(
    host: Host, start: Point, target: Point, dimensions: Dimensions, *, partial: bool = False
) -> list[Vec3] | None:
    """The places to stand on the way from `start` to the block at `target`, without the start.

    The search goes at most 32 blocks and 400 nodes. If that does not reach the target the result
    is None, or with `partial` the way to the nearest place found.
    """
    half_width, height = dimensions.width / 2, float(dimensions.height)
    walker = Walker(half_width, height, body.WALKS, WATER_COST, AS_THEY_ARE, False)
    index, complete = _search(host, walker, start, target, _SAME_BLOCK)
    if not (complete or partial):
        return None
    waypoints = []
    while index != 0:
        node = host.entities._scratch.nodes[index]
        waypoints.append(Vec3(float(node["x"]), float(node["y"]), float(node["z"])))
        index = node["parent"]
    return waypoints[::-1]


def _search(
    host: Host, walker: Walker, start: Point, goal: Point, within: float
) -> tuple[int, bool]:
    entities, ends = host.entities, ((*checked_position(start),), (*checked_position(goal),))
    return search(
        host._grid, entities._doors, entities._scratch, walker, *ends, within, MAX_EXPANDED
    )[:2]


def _checked(name: str, number: float) -> float:
    if not 0 <= number < math.inf:
        raise ValueError(f"{name} must be 0 or more, not {number}")
    return number
