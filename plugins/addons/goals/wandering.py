"""Getting about with no particular aim: on foot, on the wing, afloat and by hops."""

import math
from dataclasses import dataclass
from typing import Any

from wildrock.entity import Control, Goal, Mob, Signal, Sleep
from wildrock.entity.clearance import is_clear
from wildrock.entity.goals import (
    FloatWander,
    GoHome,
    MoveTowardsRestriction,
    MoveTowardsTarget,
    RandomFly,
    RandomHover,
    RandomStroll,
    RandomSwim,
    SlimeAttack,
    SlimeFloat,
    SlimeKeepOnJumping,
    SlimeRandomDirection,
    SwimIdle,
    SwimWander,
)
from wildrock.entity.goals.hooks import Hook, Span
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.goals.components import swimming_factor
from wildrock.plugins.addons.goals.reading import (
    FARTHEST,
    block_hook,
    by_chance,
    distance,
    goal_table,
    one_in,
    speed,
)
from wildrock.plugins.addons.values import LARGEST
from wildrock.world import Box, Face, Vec3

TABLE = goal_table()

_ATTEMPTS = 4
_BUFFER = 1.0
_TICKS_BETWEEN_WHIMS = 90
_LEAST_SWIM_INTERVAL = 10


@dataclass(kw_only=True)
class Drift(FloatWander):
    """FloatWander, as choosy about where to and for how long as a pack asks."""

    offset: Vec3 = Vec3(0, 0, 0)
    duration: Span = (0, 0)
    random_reselect: bool = False
    keeps_home: bool = True
    buffer: float = 0.0
    surface_range: tuple[float, float] | None = None
    """If given, it prefers spots this near to a block, across or up and down."""

    def find_spot(self, mob: Mob) -> Vec3 | None:
        if mob.navigator.travelling and Control.MOVE not in self.controls:
            return None
        fallback = None
        for _ in range(_ATTEMPTS if self.surface_range else 1):
            if (spot := self._any_spot(mob)) and self._is_near_a_surface(mob, spot):
                return spot
            fallback = fallback or spot
        return fallback

    def start(self, mob: Mob) -> None:
        super().start(mob)
        ticks = mob.random.randint(*self.duration) or math.inf
        if self.random_reselect:
            ticks = min(ticks, mob.random.expovariate(1) * _TICKS_BETWEEN_WHIMS)
        self._until = mob.now + ticks

    def can_continue(self, mob: Mob) -> bool:
        return mob.now < self._until and super().can_continue(mob)

    def tick(self, mob: Mob) -> Sleep:
        return Sleep(self._until - mob.now, Signal.PATH_ENDED)

    def _any_spot(self, mob: Mob) -> Vec3 | None:
        host, around = mob.host, mob.position + self.offset
        is_exempt = mob.home is not None and not self.keeps_home
        if is_exempt:
            reach = (self.xz_dist, self.y_dist, self.xz_dist)
            x, y, z = (mob.random.uniform(-most, most) for most in reach)
            spot: Vec3 | None = around + (x, y, z)
        else:
            spot = mob.senses.random_spot(self.xz_dist, self.y_dist, around=around)
        if spot is None or not host.entities.has_line_of_sight(mob.eye_position, spot):
            return None
        if is_exempt or self.buffer:
            body = Box.standing_at(spot, mob.dimensions.width, mob.dimensions.height)
            return spot if is_clear(host, body.grown(*[self.buffer] * 3)) else None
        return spot

    def _is_near_a_surface(self, mob: Mob, spot: Vec3) -> bool:
        if self.surface_range is None:
            return True
        across, up = self.surface_range
        ways = (spot.block.beside(face).centre - spot.block.centre for face in Face)
        ends = (spot + way * (up if way.y else across) for way in ways)
        return not all(mob.host.entities.has_line_of_sight(spot, end) for end in ends)


class PacedRandomSwim(RandomSwim):
    def start(self, mob: Mob) -> None:
        super().start(mob)
        mob.navigator.speed_multiplier *= swimming_factor(mob)


class PacedSwimWander(SwimWander):
    def tick(self, mob: Mob) -> Sleep:
        sleep = super().tick(mob)
        mob.navigator.speed_multiplier = self.speed_multiplier * swimming_factor(mob)
        return sleep


def _read_roaming(fields: Fields) -> dict[str, Any]:
    return {
        "speed_multiplier": speed(fields),
        "xz_dist": fields.whole("xz_dist", 10, 1, FARTHEST),
        "y_dist": fields.whole("y_dist", 7, 1, FARTHEST),
    }


@TABLE("random_stroll")
def _random_stroll(fields: Fields) -> Goal:
    return RandomStroll(**_read_roaming(fields), interval=one_in(fields))


@TABLE("random_swim")
def _random_swim(fields: Fields) -> Goal:
    return PacedRandomSwim(
        **_read_roaming(fields),
        interval=max(_LEAST_SWIM_INTERVAL, one_in(fields)),
        avoid_surface=fields.flag("avoid_surface", True),
    )


@TABLE("random_fly")
def _random_fly(fields: Fields) -> Goal:
    fields.only("y_offset", 0)
    fields.only("avoid_damage_blocks", True)
    trees = fields.flag("can_land_on_trees", True)
    return RandomFly(**_read_roaming(fields), can_land_on_trees=trees)


@TABLE("random_hover")
def _random_hover(fields: Fields) -> Goal:
    least, most = (min(FARTHEST, max(0, round(end))) for end in fields.span("hover_height", 0))
    if (rise := fields.whole("y_offset", 0, -FARTHEST)) > 0:
        fields.unsupported("y_offset")
    return RandomHover(
        **_read_roaming(fields),
        interval=one_in(fields),
        hover_height=(least, most),
        y_offset=max(0, -rise),
    )


@TABLE("float_wander")
def _float_wander(fields: Fields) -> Goal:
    fields.flag("must_reach")  # It picks only spots that a straight line reaches.
    fields.only("allow_navigating_through_liquids", False)
    surface_range = distance(fields, "surface_xz_dist", 8), distance(fields, "surface_y_dist", 8)
    goal = Drift(
        **_read_roaming(fields),
        offset=Vec3(0, fields.number("y_offset", 0, -FARTHEST, FARTHEST), 0),
        duration=fields.tick_span("float_duration", 0),
        random_reselect=fields.flag("random_reselect"),
        keeps_home=fields.flag("use_home_position_restriction", True),
        buffer=_BUFFER * fields.flag("additional_collision_buffer"),
        surface_range=surface_range if fields.flag("navigate_around_surface") else None,
    )
    if not fields.flag("float_wander_has_move_control", True):
        goal.controls = Control.NONE
    return goal


@TABLE("swim_idle")
def _swim_idle(fields: Fields) -> Goal:
    interval = by_chance(fields.number("success_rate", 0.1))
    return SwimIdle(interval=interval, duration=fields.ticks("idle_time", 5))


@TABLE("swim_wander")
def _swim_wander(fields: Fields) -> Goal:
    return PacedSwimWander(
        interval=by_chance(fields.number("interval", 0.00833)),
        speed_multiplier=speed(fields),
        look_ahead=distance(fields, "look_ahead", 5),
        duration=fields.ticks("wander_time", 5),
    )


@TABLE("go_home")
def _go_home(fields: Fields) -> Goal:
    def at_home(key: str) -> Hook | None:
        """Its filters may ask what block the home is."""
        fire = block_hook(fields, key)
        return (lambda mob: mob.home and fire(mob, mob.home.block)) if fire else None

    return GoHome(
        interval=one_in(fields),
        speed_multiplier=speed(fields),
        goal_radius=distance(fields, "goal_radius", 0.5),
        on_home=at_home("on_home"),
        on_failed=at_home("on_failed"),
    )


@TABLE("move_towards_home_restriction", "move_towards_restriction")
def _move_towards_home_restriction(fields: Fields) -> Goal:
    return MoveTowardsRestriction(speed_multiplier=speed(fields))


@TABLE("move_towards_target")
def _move_towards_target(fields: Fields) -> Goal:
    radius = distance(fields, "within_radius", 0) or FARTHEST
    return MoveTowardsTarget(speed_multiplier=speed(fields), within_radius=radius)


@TABLE("slime_keep_on_jumping")
def _slime_keep_on_jumping(fields: Fields) -> Goal:
    return SlimeKeepOnJumping(speed_multiplier=speed(fields))


@TABLE("slime_random_direction")
def _slime_random_direction(fields: Fields) -> Goal:
    least = max(1, fields.ticks("min_change_direction_time", 2))
    return SlimeRandomDirection(
        change_time=(least, min(LARGEST, least + fields.ticks("add_random_time_range", 3))),
        turn_range=fields.number("turn_range", 360, 0, 360),
    )


@TABLE("slime_attack")
def _slime_attack(fields: Fields) -> Goal:
    fields.only("set_persistent", False)
    return SlimeAttack(
        speed_multiplier=speed(fields),
        duration=fields.ticks("grow_tired_cooldown_time", 15),
        yaw_speed=fields.number("y_max_rotation", 10, least=0),
        pitch_speed=fields.number("x_max_rotation", 10, least=0),
    )


@TABLE("slime_float")
def _slime_float(fields: Fields) -> Goal:
    return SlimeFloat(
        speed_multiplier=speed(fields, default=1.2),
        chance_per_tick_to_float=fields.number("jump_chance_percentage", 0.8, 0, 1),
    )
