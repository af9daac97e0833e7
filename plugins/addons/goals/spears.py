"""Charging with a spear, which hurts by the speed at which it meets its victim."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from wildrock.entity import Actor, Flag, Goal, Mob, Sleep, Slot
from wildrock.entity.goals import MountPathing
from wildrock.plugins.addons.facts import is_doing
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.goals.melee import Strike, read_strike
from wildrock.plugins.addons.goals.reading import distance, distances, goal_table, speed
from wildrock.plugins.addons.values import TICKS_PER_SECOND

TABLE = goal_table()


class _Spear(NamedTuple):
    delay: int
    """From lowering it until it can hurt."""
    duration: int
    damage_per_speed: float


_SPEARS = {
    "minecraft:wooden_spear": _Spear(15, 300, 0.7),
    "minecraft:golden_spear": _Spear(14, 275, 0.7),
    "minecraft:stone_spear": _Spear(14, 275, 0.82),
    "minecraft:copper_spear": _Spear(13, 250, 0.82),
    "minecraft:iron_spear": _Spear(12, 225, 0.95),
    "minecraft:diamond_spear": _Spear(10, 200, 1.075),
    "minecraft:netherite_spear": _Spear(8, 175, 1.2),
}
_SHORTEST_REACH, _LONGEST_REACH = 2.0, 4.5
_LEAST_SPEED = 4.6
"""Blocks a second."""
_WAIT = Sleep(5)


@dataclass(kw_only=True)
class SpearCharge(Strike):
    """Run at the target with a spear lowered, draw off, and run at it again until its arm tires."""

    approach_distance: float = 8.0
    reposition_distance: tuple[float, float] = (2, 2)
    reposition_speed_multiplier: float = 1.0
    cooldown_distance: tuple[float, float] = (8, 8)
    cooldown_speed_multiplier: float = 1.0
    weapon_reach_multiplier: float = 1.0
    weapon_min_speed_multiplier: float = 1.0
    hijack_mount_navigation: bool = False

    def can_continue(self, mob: Mob) -> bool:
        return _spear_of(mob) is not None and super().can_continue(mob)

    def start(self, mob: Mob) -> None:
        super().start(mob)
        self._lowered_at: int | None = None
        self._is_drawing_off = False
        self._gap: float | None = None

    def tick(self, mob: Mob) -> Sleep:
        victim, spear, legs = self._victim, _spear_of(mob), self._legs(mob)
        assert victim is not None
        assert spear is not None
        if self._is_drawing_off and legs.navigator.travelling:
            return _WAIT
        if self._is_drawing_off or not legs.navigator.travelling:
            self._is_drawing_off = False
            legs.navigator.follow(victim, self.speed_multiplier, within=0.0)
        gap, before = victim.box.distance_to(mob.position), self._gap
        self._gap = gap
        if self._lowered_at is None:
            if gap > self.approach_distance:
                self._gap = None
                return _WAIT
            self._lowered_at = mob.now
            mob.set_flag(Flag.USING_ITEM)
        held_for = mob.now - self._lowered_at - spear.delay
        if held_for > spear.duration:
            self._raise_spear(mob)
            self._draw_off(legs, victim, self.cooldown_distance, self.cooldown_speed_multiplier)
        elif gap <= _LONGEST_REACH * self.weapon_reach_multiplier:
            if held_for >= 0 and before is not None:
                self._thrust(mob, victim, spear, (before - gap) * TICKS_PER_SECOND)
            if gap < (_SHORTEST_REACH + _LONGEST_REACH) / 2 * self.weapon_reach_multiplier:
                pace = self.reposition_speed_multiplier
                self._draw_off(legs, victim, self.reposition_distance, pace)
        return Sleep(1)

    def stop(self, mob: Mob) -> None:
        super().stop(mob)
        self._raise_spear(mob)

    def _thrust(self, mob: Mob, victim: Actor, spear: _Spear, closing: float) -> None:
        is_fast = closing >= _LEAST_SPEED * self.weapon_min_speed_multiplier
        if is_fast and mob.now >= self._attack_at and mob.senses.can_see(victim):
            self._attack_at = mob.now + self.attack_interval
            usual = mob.attack_damage
            mob.attack_damage = usual + math.floor(closing * spear.damage_per_speed)
            try:
                self.hit(mob, victim)
            finally:
                mob.attack_damage = usual

    def _draw_off(self, legs: Mob, victim: Actor, span: tuple[float, float], pace: float) -> None:
        away = (legs.position - victim.position)._replace(y=0.0).normalized()
        self._is_drawing_off, self._gap = True, None
        legs.navigator.move_to(victim.position + away * legs.random.uniform(*span), pace)

    def _raise_spear(self, mob: Mob) -> None:
        self._lowered_at = None
        mob.set_flag(Flag.USING_ITEM, False)

    def _legs(self, mob: Mob) -> Mob:
        mount = mob.vehicle
        if self.hijack_mount_navigation and isinstance(mount, Mob):
            return mount if is_doing(mount, MountPathing) else mob
        return mob


def _spear_of(mob: Mob) -> _Spear | None:
    held = mob.equipment[Slot.HAND]
    return _SPEARS.get(held.name) if held else None


@TABLE("use_kinetic_weapon")
def _use_kinetic_weapon(fields: Fields) -> Goal:
    strike = read_strike(fields)
    if strike["melee_fov"] is not None:
        fields.unsupported("melee_fov")
    return SpearCharge(
        **strike,
        approach_distance=distance(fields, "approach_distance", 8),
        reposition_distance=distances(fields, "reposition_distance", 2),
        reposition_speed_multiplier=speed(fields, "reposition_speed_multiplier"),
        cooldown_distance=distances(fields, "cooldown_distance", 8),
        cooldown_speed_multiplier=speed(fields, "cooldown_speed_multiplier"),
        weapon_reach_multiplier=distance(fields, "weapon_reach_multiplier", 1),
        weapon_min_speed_multiplier=distance(fields, "weapon_min_speed_multiplier", 1),
        hijack_mount_navigation=fields.flag("hijack_mount_navigation"),
    )
