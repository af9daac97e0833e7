"""The mob's legs and neck. Goals say what they want; kernels do it a little each tick."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from wildrock.entity.actor import Actor, checked_position
from wildrock.entity.kernels import body
from wildrock.entity.kernels.looking import HEAD_TURN
from wildrock.world.geometry import Point

if TYPE_CHECKING:
    from wildrock.entity.mob import Mob


class _Limb:
    __slots__ = ("_mob",)

    def __init__(self, mob: Mob) -> None:
        self._mob = mob


class MoveControl(_Limb):
    __slots__ = ()

    def move_towards(self, point: Point, speed_multiplier: float = 1.0) -> None:
        """Walk in a straight line, up steps but blind to danger. It replaces any journey."""
        self._mob.navigator._set_out(checked_position(point), speed_multiplier, body.BY_LINE)

    def steer(
        self, direction: Point, speed_multiplier: float = 1.0, *, careful: bool = True
    ) -> None:
        """Keep going one way, up steps, until stopped or stuck. It replaces any journey.

        If `careful`, it halts before a cliff or anything that would hurt.
        """
        mob, heading = self._mob, checked_position(direction)
        columns, row = mob._columns, mob._row
        if columns.gait[row] < body.FLIES:
            heading = heading._replace(y=0.0)
        guide = body.BY_CAREFUL_HEADING if careful else body.BY_HEADING
        mob.navigator._set_out(mob.position, speed_multiplier, guide)
        x, y, z = heading.normalized()
        columns.heading_x[row], columns.heading_y[row], columns.heading_z[row] = x, y, z


class LookControl(_Limb):
    __slots__ = ()

    def look_at(
        self, what: Actor | Point, *, yaw_speed: float = HEAD_TURN, pitch_speed: float = HEAD_TURN
    ) -> None:
        """Turn the head to a point, or keep it on an actor's eyes, until told otherwise.

        The speeds are the most degrees that it turns in a tick.
        """
        if not (0 <= yaw_speed < math.inf and 0 <= pitch_speed < math.inf):
            raise ValueError(f"a head turns 0 or more degrees, not {yaw_speed} and {pitch_speed}")
        columns, row = self._mob._columns, self._mob._row
        columns.yaw_speed[row], columns.pitch_speed[row] = yaw_speed, pitch_speed
        if isinstance(what, Actor):
            columns.look_mode[row] = body.LOOK_AT_ACTOR
            columns.look_id[row], columns.look_row[row] = what.runtime_id, what._row
        else:
            columns.look_x[row], columns.look_y[row], columns.look_z[row] = checked_position(what)
            columns.look_mode[row] = body.LOOK_AT_POINT

    def look_around(self, angle_of_view: float, look_time: tuple[int, int], pause: float) -> None:
        """Keep glancing about until told otherwise, with pauses of some ticks on average."""
        shortest, longest = look_time
        if not (0 <= shortest <= longest and 0 <= pause < math.inf and 0 <= angle_of_view <= 360):
            raise ValueError(f"cannot look {angle_of_view} around for {look_time}, then {pause}")
        columns, row = self._mob._columns, self._mob._row
        columns.shortest_glance[row], columns.longest_glance[row] = look_time
        columns.glance_angle[row], columns.glance_pause[row] = angle_of_view, pause
        columns.look_mode[row] = body.LOOK_AROUND
        columns.glancing[row], columns.glance_ticks[row] = False, 0

    def look_ahead(self) -> None:
        self._mob._columns.look_mode[self._mob._row] = body.LOOK_AHEAD


class JumpControl(_Limb):
    __slots__ = ()

    def jump(self) -> None:
        """Jump in this tick if on the ground, or swim upwards if in a liquid."""
        self._mob._columns.wants_jump[self._mob._row] = True

    def keep_afloat(self, chance: float) -> None:
        """From now on, swim upwards with this chance in each tick in a liquid. 0 ends that."""
        if not 0 <= chance <= 1:
            raise ValueError(f"a chance is from 0 to 1, not {chance}")
        self._mob._columns.float_chance[self._mob._row] = chance
