"""What the reactive components have in common."""

import math
from collections.abc import Iterable, Mapping
from functools import reduce
from operator import or_
from typing import Any

from wildrock.entity import Component, Effect, EffectType, Mob, Signal
from wildrock.entity.damage import Cause
from wildrock.entity.effects import MAX_LEVEL, MAX_TICKS
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.filters import Filter
from wildrock.plugins.addons.filters.about_actors import cause_named
from wildrock.world.items import full_name

POLL_TICKS = 10
FARTHEST = 64.0
"""That a sensor or an aura reaches."""

_OLD_EFFECTS = {"HEAL": "INSTANT_HEALTH", "HARM": "INSTANT_DAMAGE", "JUMP": "JUMP_BOOST"}
_OLD_PARTICLES = {
    "smoke": "basic_smoke_particle", "flame": "basic_flame_particle", "heart": "heart_particle",
    "crit": "basic_crit_particle", "explode": "explosion_particle",
    "largeexplode": "large_explosion", "hugeexplosion": "huge_explosion_emitter",
    "villagerhappy": "villager_happy", "villagerangry": "villager_angry",
}  # fmt: skip


class Polled(Component):
    """Looks every so often, or not at all while none of its `gate` signals holds."""

    gate: Signal = Signal.NONE
    every: int = POLL_TICKS

    def poll(self, mob: Mob) -> None:
        raise NotImplementedError

    def start(self, mob: Mob) -> None:
        if self.gate:
            self.set_timer(mob, math.inf, until=self.gate)
        else:
            self.set_timer(mob, 1)

    restart = start

    def on_timer(self, mob: Mob) -> None:
        if self.gate and not mob.senses.holds(self.gate):
            self.set_timer(mob, math.inf, until=self.gate)
            return
        # By id, so that a crowd that arrived together does not look together.
        self.set_timer(mob, self.every - (mob.now + mob.runtime_id) % self.every)
        self.poll(mob)


class Countdown(Component):
    """A wait that a restart of the server does not begin again."""

    _stakes = ("_due",)

    def delay(self, mob: Mob) -> int:
        raise NotImplementedError

    def restart(self, mob: Mob) -> None:
        self.set_timer(mob, max(1, self.delay(mob)))

    def start(self, mob: Mob) -> None:
        if self.ticks_left(mob) is None:
            self.restart(mob)

    def save_state(self, mob: Mob) -> Mapping[str, Any]:
        return {"ticks_left": self.ticks_left(mob)}

    def load_state(self, mob: Mob, state: Mapping[str, Any]) -> None:
        """None is a wait that had ended."""
        left = state.get("ticks_left")
        self.set_timer(mob, MAX_TICKS if left is None else left)


def gate_of(filters: Iterable[Filter]) -> Signal:
    """The signals without which none of them can pass, or NONE if there are none such."""
    signals = [each.signals for each in filters]
    return reduce(or_, signals) if signals and all(signals) else Signal.NONE


def read_cause(fields: Fields, default: Cause) -> Cause:
    """For damage that the entity deals."""
    cause = cause_named(fields.text("cause", default))
    if cause is None:
        fields.unsupported("cause")
    return cause or default


def effect_named(fields: Fields, name: str) -> EffectType | None:
    spelt = name.removeprefix("minecraft:").upper()
    kind = EffectType.__members__.get(_OLD_EFFECTS.get(spelt, spelt))
    if kind is None:
        fields.lacks(f"effect.{name}")
    return kind


def read_effect(fields: Fields, name_key: str, ticks: int) -> Effect | None:
    kind = effect_named(fields, fields.text(name_key))
    level = fields.whole("amplifier", 0, 0, MAX_LEVEL - 1) + 1
    fields.client_only("ambient", "display_on_screen_animation")
    particles = fields.flag("visible", True)
    return Effect(kind, ticks, level=level, particles=particles) if kind else None


def effect_ticks(fields: Fields, key: str, seconds: float) -> int:
    if fields.peek(key) in ("infinite", -1):
        fields.raw(key)
        return MAX_TICKS
    return fields.ticks(key, seconds)


def read_particle(fields: Fields, key: str) -> str | None:
    name = fields.text(key).lower()
    if ":" not in name and name not in _OLD_PARTICLES:
        fields.lacks(f"particle.{name}")
        return None
    return full_name(_OLD_PARTICLES.get(name, name))
