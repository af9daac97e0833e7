"""Goals that take time to cast: a roar, an event sent to the target, and a summoning."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from wildrock.entity import Actor, Cause, Control, Damage, Flag, Goal, Mob, Signal, Sleep
from wildrock.entity.goals.hooks import Hook
from wildrock.entity.kernels.physics import MAX_SPEED
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.filters import Filter
from wildrock.plugins.addons.goals.reading import distance, goal_table, hook
from wildrock.plugins.addons.names import without_event
from wildrock.plugins.addons.runtime import fire_event
from wildrock.plugins.addons.storms import CROWD_RADIUS, MOST_AT_ONCE, spawn_near
from wildrock.world import Vec3

TABLE = goal_table()

MOST_SUMMONED_NEAR = 128
"""Of one kind, near a caster whose spell gives no cap."""
_PUSH_PER_STRENGTH, _LIFT_PER_STRENGTH = 0.25, 0.1

Step = tuple[int, Callable[[Mob, Actor], object]]
"""How long after the casting begins, and what is then done to the target."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Spell:
    filter: Filter
    ranges: tuple[float, float]
    weight: float
    duration: int
    cooldown: int
    sound: str
    shows: bool
    steps: tuple[Step, ...]


@dataclass(kw_only=True)
class Cast(Goal):
    """Stand and cast at its target one of the spells that suit, chosen by weight."""

    controls = Control.MOVE | Control.LOOK
    wakes_on = Signal.HAS_TARGET
    interval: float = 6
    spells: tuple[Spell, ...]
    look_at_target: bool = True

    def __post_init__(self) -> None:
        super().__post_init__()
        self._ready_at: dict[Spell, int] = {}

    def can_start(self, mob: Mob) -> bool:
        if (target := mob.target) is None:
            return False
        apart = mob.distance_to(target)
        ready = [
            spell
            for spell in self.spells
            if mob.now >= self._ready_at.get(spell, 0)
            and spell.ranges[0] <= apart <= spell.ranges[1]
            and spell.filter.test(mob, target)
        ]
        if ready:
            weights = [spell.weight for spell in ready]
            (self._spell,) = mob.random.choices(ready, weights if any(weights) else None)
            self._victim = target
        return bool(ready)

    def start(self, mob: Mob) -> None:
        self._began, self._steps = mob.now, deque(self._spell.steps)
        mob.set_flag(Flag.CASTING, self._spell.shows)
        if self._spell.sound:
            mob.make_sound(self._spell.sound)
        if self.look_at_target:
            mob.look_control.look_at(self._victim)

    def can_continue(self, mob: Mob) -> bool:
        is_over = not self._steps and mob.now >= self._began + self._spell.duration
        return self._victim.alive and not is_over

    def tick(self, mob: Mob) -> Sleep:
        while self._steps and mob.alive and mob.now >= self._began + self._steps[0][0]:
            self._steps.popleft()[1](mob, self._victim)
        due = self._steps[0][0] if self._steps else self._spell.duration
        return Sleep(self._began + due - mob.now)

    def stop(self, mob: Mob) -> None:
        self._steps.clear()
        self._ready_at[self._spell] = mob.now + self._spell.cooldown
        mob.set_flag(Flag.CASTING, False)


@dataclass(frozen=True, kw_only=True)
class _Summoning:
    identifier: str
    event: str | None
    count: int
    size: float
    is_circle: bool
    at_target: bool
    cap: int
    cap_radius: float

    def summon(self, number: int, mob: Mob, target: Actor) -> None:
        near, kind = mob.senses.nearby(self.cap_radius), without_event(self.identifier)
        if sum(each.identifier == kind for each in near) >= self.cap:
            return
        yaw = (target.position - mob.position).yaw
        if self.is_circle:
            offset = Vec3.from_angles(yaw + 360 * number / self.count, 0.0) * self.size
        else:
            offset = Vec3.from_angles(yaw, 0.0) * (self.size * (number + 1) / self.count)
        place = (target if self.at_target else mob).position + offset
        if mob.host.is_loaded(place):
            spawn_near(mob, self.identifier, place, self.event, persistent=True)


@dataclass(kw_only=True)
class KnockbackRoar(Goal):
    """Roar, which hurts those who are near and throws them back."""

    controls = Control.MOVE | Control.LOOK
    duration: int = 20
    attack_time: int = 10
    cooldown: int = 2
    radius: float = 4.0
    damage: float = 6.0
    push: float = 1.0
    lift: float = 0.4
    damage_filter: Filter
    knockback_filter: Filter
    on_end: Hook | None = None

    def can_start(self, mob: Mob) -> bool:
        return True

    def start(self, mob: Mob) -> None:
        self._strike_at: float = mob.now + min(self.attack_time, self.duration)
        self._end_at: float = mob.now + self.duration
        mob.set_flag(Flag.ROARING)

    def can_continue(self, mob: Mob) -> bool:
        return self._end_at < math.inf

    def tick(self, mob: Mob) -> Sleep | None:
        if mob.now >= self._strike_at:
            self._strike_at = math.inf
            for actor in mob.senses.nearby(self.radius):
                self._blast(mob, actor)
        if mob.now < self._end_at:
            return Sleep(min(self._strike_at, self._end_at) - mob.now)
        self._end_at = math.inf
        if self.on_end:
            self.on_end(mob)
        return None

    def stop(self, mob: Mob) -> None:
        mob.set_flag(Flag.ROARING, False)

    def _blast(self, mob: Mob, actor: Actor) -> None:
        if not actor.targetable:
            return
        if self.damage and self.damage_filter.test(mob, actor):
            actor.hurt(Damage(self.damage, Cause.ENTITY_ATTACK, attacker=mob))
        if actor.alive and self.knockback_filter.test(mob, actor):
            away = (actor.position - mob.position)._replace(y=0.0).normalized()
            actor.impulse((away * self.push)._replace(y=self.lift))


def _read_spell(fields: Fields, read_step: Callable[[Fields, int], Iterator[Step]]) -> Spell:
    steps: list[Step] = []
    for step in fields.children("sequence"):
        delay = step.ticks("base_delay", 0)
        if sound := step.text("sound_event", ""):
            steps.append((delay, partial(_make_sound, sound)))
        steps += read_step(step, delay)
    fields.client_only("particle_color")
    return Spell(
        filter=fields.filter(),
        ranges=(
            distance(fields, "min_activation_range", 1),
            distance(fields, "max_activation_range", 32),
        ),
        weight=fields.number("weight", 0, least=0),
        duration=fields.ticks("cast_duration", 0),
        cooldown=fields.ticks("cooldown_time", 0),
        sound=fields.text("start_sound_event", ""),
        shows=fields.flag("do_casting", True),
        steps=tuple(sorted(steps, key=lambda step: step[0])),
    )


def _make_sound(sound: str, mob: Mob, target: Actor) -> None:
    mob.make_sound(sound)


def _read_sending(fields: Fields, delay: int) -> Iterator[Step]:
    event = fields.text("event")
    yield delay, lambda mob, target: fire_event(target, event, mob)


def _read_summoning(fields: Fields, delay: int) -> Iterator[Step]:
    fields.only("entity_lifespan", -1)
    cap = fields.whole("summon_cap", 0, 0, MOST_SUMMONED_NEAR)
    summoning = _Summoning(
        identifier=fields.entity("entity_type"),
        event=fields.text("summon_event", "") or None,
        count=fields.whole("num_entities_spawned", 1, 0, MOST_AT_ONCE),
        size=distance(fields, "size", 1),
        is_circle=fields.choice("shape", {"line": False, "circle": True}, "line"),
        at_target=fields.choice("target", {"self": False, "target": True}, "self"),
        cap=cap or MOST_SUMMONED_NEAR,
        cap_radius=distance(fields, "summon_cap_radius", 0) or CROWD_RADIUS,
    )
    pause = fields.ticks("delay_per_summon", 0)
    for number in range(summoning.count):
        yield delay + number * pause, partial(summoning.summon, number)


@TABLE("send_event")
def _send_event(fields: Fields) -> Goal:
    spells = (_read_spell(each, _read_sending) for each in fields.children("event_choices"))
    return Cast(spells=tuple(spells), look_at_target=fields.flag("look_at_target", True))


@TABLE("summon_entity")
def _summon_entity(fields: Fields) -> Goal:
    choices = fields.children("summon_choices")
    return Cast(spells=tuple(_read_spell(each, _read_summoning) for each in choices))


@TABLE("knockback_roar")
def _knockback_roar(fields: Fields) -> Goal:
    strength = fields.number("knockback_strength", 4, least=0)
    across = fields.number("knockback_horizontal_strength", strength, least=0)
    up = fields.number("knockback_vertical_strength", strength, least=0)
    return KnockbackRoar(
        duration=fields.ticks("duration", 1),
        attack_time=fields.ticks("attack_time", 0.5),
        cooldown=fields.ticks("cooldown_time", 0.1),
        radius=distance(fields, "knockback_range", 4),
        damage=fields.number("knockback_damage", 6, least=0),
        push=min(MAX_SPEED, across * _PUSH_PER_STRENGTH),
        lift=min(up * _LIFT_PER_STRENGTH, fields.number("knockback_height_cap", 0.4, 0, MAX_SPEED)),
        damage_filter=fields.filter("damage_filters"),
        knockback_filter=fields.filter("knockback_filters"),
        on_end=hook(fields, "on_roar_end"),
    )
