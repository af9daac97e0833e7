"""Attacks at close quarters."""

import math
from dataclasses import dataclass
from typing import Any

from wildrock.entity import Actor, Flag, Goal, Mob, Signal, Sleep
from wildrock.entity.goals import (
    MeleeAttack,
    OcelotAttack,
)
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.filters.trigger import Trigger
from wildrock.plugins.addons.goals.reading import (
    HEAD_TURN,
    distance,
    faces,
    goal_table,
    head_speeds,
    set_persistent,
    speed,
)

TABLE = goal_table()

_ENGINE_REACH = 0.8
"""What Signal.TARGET_IN_REACH measures. Any other reach is checked in Python."""
_FASTEST_APPROACH = 0.6
"""Blocks a tick, by which it judges how long it may sleep."""
_LONGEST_SLEEP = 10
_SHARE_OF_REACH_KEPT = 0.7


@dataclass(kw_only=True)
class Strike(MeleeAttack):
    """MeleeAttack with the reach, timing and events that a pack gives it."""

    horizontal_reach: float = _ENGINE_REACH
    reach_multiplier: float | None = None
    """If given, its reach is this many of its widths, instead of a box."""
    melee_fov: float | None = None
    hit_delay: int = 0
    attack_once: bool = False
    random_stop_interval: int = 0
    yaw_speed: float = HEAD_TURN
    pitch_speed: float = HEAD_TURN
    set_persistent: bool = False
    sound: str = ""
    on_attack: Trigger = Trigger()
    on_kill: Trigger = Trigger()

    _is_spent = False
    _bored_at = math.inf
    _lands_at: int | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        asks = (self.horizontal_reach, self.reach_multiplier, self.melee_fov, self.hit_delay)
        self._is_plain = asks == (_ENGINE_REACH, None, None, 0) or not self.strikes

    def can_continue(self, mob: Mob) -> bool:
        return not self._is_spent and mob.now < self._bored_at and super().can_continue(mob)

    def start(self, mob: Mob) -> None:
        assert self._victim is not None
        look = mob.look_control.look_at
        look(self._victim, yaw_speed=self.yaw_speed, pitch_speed=self.pitch_speed)
        if self.random_stop_interval:
            self._bored_at = mob.now + mob.random.expovariate(1) * self.random_stop_interval
        if self.set_persistent:
            set_persistent(mob, self._victim)

    def tick(self, mob: Mob) -> Sleep:
        sleep = super().tick(mob) if self._is_plain else self._feel_the_way(mob)
        if self._is_spent or self.random_stop_interval:
            left = 1 if self._is_spent else self._bored_at - mob.now
            return sleep._replace(ticks=min(sleep.ticks, left))
        return sleep

    def stop(self, mob: Mob) -> None:
        self._bored_at = math.inf
        if self._lands_at is not None:
            self._lands_at = None
            mob.set_flag(Flag.DELAYED_ATTACK, False)

    def hit(self, mob: Mob, victim: Actor) -> None:
        super().hit(mob, victim)
        if self.sound:
            mob.make_sound(self.sound)
        if mob.struck_at == mob.now or victim.dead:
            self._is_spent = self.attack_once
            self.on_attack.fire(mob, victim)
            if victim.dead:
                self.on_kill.fire(mob, victim)

    def _reach(self, mob: Mob, victim: Actor) -> float:
        """From centre to centre."""
        mine, theirs = mob.dimensions.width, victim.dimensions.width
        if self.reach_multiplier is None:
            return (mine + theirs) / 2 + self.horizontal_reach
        return math.sqrt((mine * self.reach_multiplier) ** 2 + theirs)

    def _can_hit(self, mob: Mob, victim: Actor) -> bool:
        if self.reach_multiplier is None:
            reach = self.horizontal_reach
            is_near = mob.box.grown(reach, 0.0, reach).intersects(victim.box)
        else:
            is_near = mob.distance_to(victim) <= self._reach(mob, victim)
        if not (is_near and mob.senses.holds(Signal.TARGET_VISIBLE)):
            return False
        return self.melee_fov is None or faces(mob, victim, self.melee_fov)

    def _feel_the_way(self, mob: Mob) -> Sleep:
        victim, now = self._victim, mob.now
        assert victim is not None
        reach = self._reach(mob, victim)
        if not mob.navigator.travelling:
            mob.navigator.follow(victim, self.speed_multiplier, within=reach * _SHARE_OF_REACH_KEPT)
        if self._lands_at is not None and now >= self._lands_at:
            self._lands_at = None
            mob.set_flag(Flag.DELAYED_ATTACK, False)
            if self._can_hit(mob, victim):
                self.hit(mob, victim)
        elif now >= self._attack_at and self._can_hit(mob, victim):
            self._attack_at = now + self.attack_interval
            if self.hit_delay:
                self._lands_at = now + self.hit_delay
                mob.set_flag(Flag.DELAYED_ATTACK)
            else:
                self.hit(mob, victim)
        approach = min((mob.distance_to(victim) - reach) / _FASTEST_APPROACH, _LONGEST_SLEEP)
        wait = self._lands_at - now if self._lands_at else max(approach, self._attack_at - now)
        return Sleep(max(1, wait), Signal.TARGET_LOST)


@dataclass(kw_only=True)
class Stomp(Strike):
    """Rear up as the target comes near, and come down on it."""

    rearing_multiplier: float = 2.0

    def tick(self, mob: Mob) -> Sleep:
        victim = self._victim
        assert victim is not None
        is_near = mob.distance_to(victim) <= self._reach(mob, victim) * self.rearing_multiplier
        is_ready = mob.now + _LONGEST_SLEEP >= self._attack_at
        mob.set_flag(Flag.STANDING, is_near and is_ready)
        sleep = super().tick(mob)
        return sleep._replace(ticks=min(sleep.ticks, _LONGEST_SLEEP / 2))

    def stop(self, mob: Mob) -> None:
        super().stop(mob)
        mob.set_flag(Flag.STANDING, False)


@dataclass(kw_only=True)
class Stalk(OcelotAttack, Strike):
    """OcelotAttack, of a target that is not too far."""

    max_distance: float = 15.0

    def can_continue(self, mob: Mob) -> bool:
        victim = self._victim
        is_near = victim is not None and mob.distance_to(victim) <= self.max_distance
        return is_near and super().can_continue(mob)


def read_strike(fields: Fields) -> dict[str, Any]:
    """What all of the game's melee goals take."""
    fields.only("track_target", True)
    fov = fields.number("melee_fov", 360, 0, 360)
    return head_speeds(fields) | {
        "speed_multiplier": speed(fields),
        "attack_interval": max(1, fields.ticks("cooldown_time", 1)),
        "families": tuple(filter(None, fields.texts("attack_types"))),
        "can_spread_on_fire": fields.flag("can_spread_on_fire"),
        "require_complete_path": fields.flag("require_complete_path"),
        "attack_once": fields.flag("attack_once"),
        "random_stop_interval": fields.whole("random_stop_interval", 0, least=0),
        "set_persistent": fields.flag("set_persistent"),
        "melee_fov": fov if fov < 360 else None,
        "on_attack": fields.trigger("on_attack"),
        "on_kill": fields.trigger("on_kill"),
    }


def _by_multiplier(fields: Fields) -> dict[str, Any]:
    if "reach_multiplier" not in fields:
        return {}
    multiplier = distance(fields, "reach_multiplier", 0)
    return {"reach_multiplier": multiplier, "strikes": multiplier > 0}


@TABLE("melee_box_attack")
def _melee_box_attack(fields: Fields) -> Goal:
    reach = distance(fields, "horizontal_reach", _ENGINE_REACH)
    return Strike(**read_strike(fields), horizontal_reach=reach)


@TABLE("melee_attack")
def _melee_attack(fields: Fields) -> Goal:
    return Strike(**read_strike(fields), **_by_multiplier(fields))


@TABLE("delayed_attack")
def _delayed_attack(fields: Fields) -> Goal:
    duration = max(1, fields.ticks("attack_duration", 0.75))
    strike = read_strike(fields) | _by_multiplier(fields)
    strike["attack_interval"] = duration
    return Strike(
        **strike,
        hit_delay=round(duration * fields.number("hit_delay_pct", 0.5, 0, 1)),
        sound=fields.text("sound_event", "attack.strong"),
    )


@TABLE("stomp_attack")
def _stomp_attack(fields: Fields) -> Goal:
    return Stomp(
        **read_strike(fields),
        reach_multiplier=distance(fields, "stomp_range_multiplier", 2),
        rearing_multiplier=distance(fields, "no_damage_range_multiplier", 2),
    )


@TABLE("ocelotattack")
def _ocelot_attack(fields: Fields) -> Goal:
    return Stalk(
        **head_speeds(fields) | _by_multiplier(fields),
        attack_interval=max(1, fields.ticks("cooldown_time", 1)),
        speed_multiplier=speed(fields, "walk_speed_multiplier", 0.8),
        sneak_speed_multiplier=speed(fields, "sneak_speed_multiplier", 0.6),
        sprint_speed_multiplier=speed(fields, "sprint_speed_multiplier", 1.33),
        max_sneak_range=distance(fields, "max_sneak_range", 15),
        max_sprint_range=distance(fields, "max_sprint_range", 4),
        max_distance=distance(fields, "max_distance", 15),
    )
