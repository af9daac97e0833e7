"""The mob's legs and neck. Goals say what they want; kernels do it a little each tick."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.entity.actor import Actor, checked_position
from wildrock.entity.kernels import body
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
        self._mob.navigator._set_out(checked_position(point), speed_multiplier, straight=True)


class LookControl(_Limb):
    __slots__ = ()

    def look_at(self, what: Actor | Point) -> None:
        """Turn the head to a point, or keep it on an actor's eyes, until told otherwise."""
        columns, row = self._mob._columns, self._mob._row
        if isinstance(what, Actor):
            columns.look_mode[row] = body.LOOK_AT_ACTOR
            columns.look_id[row], columns.look_row[row] = what.runtime_id, what._row
        else:
            columns.look_x[row], columns.look_y[row], columns.look_z[row] = checked_position(what)
            columns.look_mode[row] = body.LOOK_AT_POINT

    def look_ahead(self) -> None:
        self._mob._columns.look_mode[self._mob._row] = body.LOOK_AHEAD


class JumpControl(_Limb):
    __slots__ = ()

    def jump(self) -> None:
        """Jump in this tick if on the ground, or swim upwards if in a liquid."""
        self._mob._columns.wants_jump[self._mob._row] = True
