"""Goals that turn a mob's head, or have it hold a pose."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from wildrock.entity import Actor, Component, Control, Flag, Goal, Mob, Signal
from wildrock.entity.goals import LookAtPlayer, RandomLookAround, RandomLookAroundAndSit, TimerFlag
from wildrock.entity.goals.hooks import ActorTest
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.goals.reading import (
    angle_between,
    by_chance,
    distance,
    even_angle,
    families_of,
    goal_table,
    hook,
)
from wildrock.plugins.addons.translators import Piece
from wildrock.plugins.addons.values import LARGEST

TABLE = goal_table()

_ALL_AROUND = 360.0
_CONTROLS = {"move": Control.MOVE, "look": Control.LOOK, "jump": Control.JUMP}


@dataclass(kw_only=True)
class LookAt(LookAtPlayer):
    """Watch an actor that passes a test, and is within its angles of view."""

    where: ActorTest | None = None
    angle_across: float = _ALL_AROUND
    angle_up: float = _ALL_AROUND

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.families:
            self.wakes_on = Signal.NONE

    def find_sight(self, mob: Mob) -> Actor | None:
        return mob.senses.nearest(self.look_distance, self.families, lambda a: self.sees(mob, a))

    def sees(self, mob: Mob, actor: Actor) -> bool:
        if min(self.angle_across, self.angle_up) < _ALL_AROUND:
            way = actor.eye_position - mob.eye_position
            if angle_between(mob.yaw, way.yaw) > self.angle_across / 2:
                return False
            if abs(way.pitch) > self.angle_up / 2:
                return False
        return self.where is None or self.where(mob, actor)


@dataclass(kw_only=True)
class LookAtTarget(LookAt):
    """Now and then, watch its target."""

    wakes_on = Signal.HAS_TARGET

    def find_sight(self, mob: Mob) -> Actor | None:
        target = mob.target
        is_near = target is not None and mob.distance_to(target) <= self.look_distance
        return target if target and is_near and self.sees(mob, target) else None

    def can_continue(self, mob: Mob) -> bool:
        return mob.target is self._watched and super().can_continue(mob)


@dataclass(kw_only=True)
class Seat(Component):
    """Remember for how long a mob means to sit, so that it sits on after being loaded."""

    until: int = 0
    _stakes = ()

    def start(self, mob: Mob) -> None:
        handle, left = mob.goals.find(SitOn), self.until - mob.now
        if handle and isinstance(handle.goal, SitOn) and left > 0:
            rest = replace(handle.goal, interval=0, look_count=(1, 1), look_time=(left, left))
            mob.goals.add(handle.priority, rest.tuned(cooldown=LARGEST))

    def save_state(self, mob: Mob) -> dict[str, int]:
        return {"left": self.until - mob.now} if self.until > mob.now else {}

    def load_state(self, mob: Mob, state: Mapping[str, int]) -> None:
        self.until = mob.now + min(LARGEST, int(state["left"]))


@dataclass(kw_only=True)
class SitOn(RandomLookAroundAndSit):
    """RandomLookAroundAndSit, which tells its Seat."""

    def start(self, mob: Mob) -> None:
        super().start(mob)
        if seat := mob.get(Seat):
            seat.until = self._until

    def stop(self, mob: Mob) -> None:
        super().stop(mob)
        if (seat := mob.get(Seat)) and not self._is_at_ease(mob):
            seat.until = 0


def _read_look(fields: Fields) -> dict[str, Any]:
    return {
        "interval": by_chance(fields.number("probability", 0.02)),
        "look_distance": distance(fields, "look_distance", 8),
        "look_time": fields.tick_span("look_time", (2, 4)),
        "angle_across": fields.number("angle_of_view_horizontal", _ALL_AROUND, least=0),
        "angle_up": fields.number("angle_of_view_vertical", _ALL_AROUND, least=0),
    }


@TABLE("look_at_player")
def _look_at_player(fields: Fields) -> Goal:
    return LookAt(**_read_look(fields))


@TABLE("look_at_entity")
def _look_at_entity(fields: Fields) -> Goal:
    wanted = fields.filter()
    return LookAt(**_read_look(fields), families=families_of(wanted), where=wanted.test)


@TABLE("look_at_target")
def _look_at_target(fields: Fields) -> Goal:
    return LookAtTarget(**_read_look(fields))


@TABLE("random_look_around")
def _random_look_around(fields: Fields) -> Goal:
    fields.raw("look_distance")  # Mojang's files have it, but the game's schema does not.
    return RandomLookAround(
        look_time=fields.tick_span("look_time", (2, 4)), angle_of_view=even_angle(fields, 30)
    )


def _whole_span(fields: Fields, name: str, least: int, most: int) -> tuple[int, int]:
    least = fields.whole(f"min_{name}", least, least=0)
    return least, max(least, fields.whole(f"max_{name}", most))


@TABLE("random_look_around_and_sit")
def _random_look_around_and_sit(fields: Fields) -> list[Piece]:
    goal = SitOn(
        interval=by_chance(fields.number("probability", 0.02)),
        look_count=_whole_span(fields, "look_count", 1, 2),
        look_time=_whole_span(fields, "look_time", 20, 40),
        angle_of_view=even_angle(fields, 30),
        continue_if_leashed=fields.flag("continue_if_leashed"),
    )
    goal = goal.tuned(cooldown=fields.ticks("random_look_around_cooldown", 0))
    return [goal, Seat()] if fields.flag("continue_sitting_on_reload") else [goal]


@TABLE("timer_flag_1", "timer_flag_2", "timer_flag_3")
def _timer_flag(fields: Fields) -> Goal:
    goal = TimerFlag(
        flag=Flag[fields.name.rpartition(".")[2].upper()],
        duration_range=fields.tick_span("duration_range", 0),
        cooldown_range=fields.tick_span("cooldown_range", 0),
        on_start=hook(fields, "on_start"),
        on_end=hook(fields, "on_end"),
    )
    for word in map(str.lower, fields.texts("control_flags")):
        if word not in _CONTROLS:
            raise fields.bad("control_flags", f"some of {', '.join(_CONTROLS)}")
        goal.controls |= _CONTROLS[word]
    return goal
