"""Leaping and charging at the target, and swelling beside it."""

from dataclasses import dataclass

from wildrock.entity import Goal, Mob
from wildrock.entity.goals import (
    AquaticChargeAttack,
    ChargeAttack,
    LeapAtTarget,
    Swell,
)
from wildrock.entity.kernels.physics import MAX_SPEED
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.goals.reading import (
    by_chance,
    distance,
    goal_table,
    speed,
)
from wildrock.plugins.addons.values import LARGEST

TABLE = goal_table()


@dataclass(kw_only=True)
class Leap(LeapAtTarget):
    """LeapAtTarget, from a wall or the water too if it may."""

    must_be_on_ground: bool = True

    def has_footing(self, mob: Mob) -> bool:
        if self.must_be_on_ground:
            return mob.on_ground
        return mob.on_ground or mob.in_water or mob.navigator.climbing


@TABLE("leap_at_target")
def _leap_at_target(fields: Fields) -> Goal:
    fields.raw("target_dist")  # Mojang's files have it, but the game's schema does not.
    return Leap(
        yd=fields.number("yd", 0, 0, MAX_SPEED),
        must_be_on_ground=fields.flag("must_be_on_ground", True),
    )


@TABLE("swell")
def _swell(fields: Fields) -> Goal:
    start = distance(fields, "start_distance", 10)
    stop = max(start, distance(fields, "stop_distance", 2))
    return Swell(start_distance=start, stop_distance=stop)


@TABLE("charge_attack")
def _charge_attack(fields: Fields) -> Goal:
    return ChargeAttack(
        interval=by_chance(fields.number("success_rate", 0.1428)),
        speed_multiplier=speed(fields),
        min_distance=distance(fields, "min_distance", 2),
        max_distance=distance(fields, "max_distance", 3),
        sound=fields.text("sound_event", "charge"),
    )


@TABLE("aquatic_charge_attack")
def _aquatic_charge_attack(fields: Fields) -> Goal:
    return AquaticChargeAttack(
        max_distance=distance(fields, "max_charge_distance", 16),
        charge_speed=fields.number("charge_speed", 0.06, 0, MAX_SPEED),
        attack_reach=distance(fields, "attack_reach", 0.05),
        overshoot=distance(fields, "charge_overshoot_distance", 1.5),
        knockback_force=fields.number("knockback_force", 2, 0, LARGEST),
        cooldown_range=fields.tick_span("charge_cooldown_time", (2, 6)),
    )
