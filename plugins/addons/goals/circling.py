"""How a phantom hunts: it wheels overhead, and now and then swoops.

The game's phantom has no navigation component, so these goals lend it wings.
"""

from dataclasses import dataclass

from wildrock.entity import Control, Gait, Goal, Mob, Signal, Sleep
from wildrock.entity.goals.gait import take_gait
from wildrock.entity.goals.hooks import Span, postpone
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.goals.reading import FARTHEST, distance, distances, goal_table, speed
from wildrock.world import Vec3

TABLE = goal_table()

_STEER_TICKS = 4
_LONGEST_SWOOP_TICKS = 400

Range = tuple[float, float]


@dataclass(kw_only=True)
class CircleAroundAnchor(Goal):
    """Fly in circles around where it began, or above its target."""

    controls = Control.MOVE
    speed_multiplier: float = 1.0
    goal_radius: float = 0.5
    angle_change: float = 15.0
    radius_range: Range = (5, 15)
    radius_change: float = 1.0
    radius_adjustment_chance: float = 0.004
    height_offset_range: Range = (0, 0)
    height_adjustment_chance: float = 0.003
    height_above_target_range: Range = (0, 0)

    _anchor: Vec3 | None = None

    def can_start(self, mob: Mob) -> bool:
        return True

    def start(self, mob: Mob) -> None:
        take_gait(mob, Gait.FLY)
        dice = mob.random
        self._radius = dice.uniform(*self.radius_range)
        self._height = dice.uniform(*self.height_offset_range)
        self._above = dice.uniform(*self.height_above_target_range)
        self._angle, self._way = dice.uniform(0, 360), dice.choice((-1, 1))
        self._spot: Vec3 | None = None

    def tick(self, mob: Mob) -> Sleep:
        self._adjust(mob)
        if mob.target is not None:
            self._anchor = mob.target.position + (0.0, self._above, 0.0)
        self._anchor = self._anchor or mob.position
        near = self.goal_radius + mob.velocity.length * _STEER_TICKS
        if not (self._spot and mob.navigator.travelling and mob.distance_to(self._spot) > near):
            self._angle += self._way * self.angle_change
            outwards = Vec3.from_angles(self._angle, 0.0) * self._radius
            self._spot = self._anchor + outwards + (0.0, self._height, 0.0)
            mob.move_control.move_towards(self._spot, self.speed_multiplier)
        return Sleep(_STEER_TICKS)

    def stop(self, mob: Mob) -> None:
        take_gait(mob, None)

    def _adjust(self, mob: Mob) -> None:
        if mob.random.random() < self.height_adjustment_chance * _STEER_TICKS:
            self._height = mob.random.uniform(*self.height_offset_range)
        if mob.random.random() < self.radius_adjustment_chance * _STEER_TICKS:
            self._radius += self.radius_change
            if self._radius > self.radius_range[1]:
                self._radius, self._way = self.radius_range[0], -self._way


@dataclass(kw_only=True)
class SwoopAttack(Goal):
    """After a wait, dive at the target until it has struck, is hurt, or meets a block."""

    controls = Control.MOVE
    wakes_on = Signal.TARGET_VISIBLE
    speed_multiplier: float = 1.0
    damage_reach: float = 0.2
    delay_range: Span = (200, 400)

    _has_waited = False

    def can_start(self, mob: Mob) -> bool:
        self._victim, is_due = mob.target, self._has_waited
        if not is_due:
            self._has_waited = True
            postpone(mob, self, mob.random.randint(*self.delay_range))
        return is_due and self._victim is not None

    def start(self, mob: Mob) -> None:
        take_gait(mob, Gait.FLY)
        self._until, self._health = mob.now + _LONGEST_SWOOP_TICKS, mob.health

    def can_continue(self, mob: Mob) -> bool:
        is_sighted = mob.target is self._victim and mob.senses.holds(Signal.TARGET_VISIBLE)
        return is_sighted and mob.now < self._until and mob.health >= self._health

    def tick(self, mob: Mob) -> Sleep | None:
        # It may cross the whole of its victim in one tick.
        victim, reach = self._victim, self.damage_reach + mob.velocity.length / 2
        assert victim is not None
        if mob.box.grown(reach, reach, reach).intersects(victim.box):
            self._until = 0
            mob.attack(victim)
        else:
            middle = victim.position + (0.0, victim.dimensions.height / 2, 0.0)
            mob.move_control.steer(middle - mob.position, self.speed_multiplier, careful=False)
        return None

    def stop(self, mob: Mob) -> None:
        take_gait(mob, None)
        self._has_waited = False


@TABLE("circle_around_anchor")
def _circle_around_anchor(fields: Fields) -> Goal:
    return CircleAroundAnchor(
        speed_multiplier=speed(fields),
        goal_radius=distance(fields, "goal_radius", 0.5),
        angle_change=fields.number("angle_change", 15, 0, 360),
        radius_range=distances(fields, "radius_range", (5, 15), -FARTHEST),
        radius_change=distance(fields, "radius_change", 1),
        radius_adjustment_chance=fields.number("radius_adjustment_chance", 0.004, 0, 1),
        height_offset_range=distances(fields, "height_offset_range", (0, 0), -FARTHEST),
        height_adjustment_chance=fields.number("height_adjustment_chance", 0.002857, 0, 1),
        height_above_target_range=distances(fields, "height_above_target_range", (0, 0), -FARTHEST),
    )


@TABLE("swoop_attack")
def _swoop_attack(fields: Fields) -> Goal:
    return SwoopAttack(
        speed_multiplier=speed(fields),
        damage_reach=distance(fields, "damage_reach", 0.2),
        delay_range=fields.tick_span("delay_range", (10, 20)),
    )
